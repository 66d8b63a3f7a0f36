public class Solution {
    public int LadderLength(string beginWord, string endWord, IList<string> wordList) {
        var words = new HashSet<string>(wordList);
        var seen = new HashSet<string>();
        seen.Add(beginWord);
        var queue = new Queue<(string, int)>();
        queue.Enqueue((beginWord, 1));
        while (queue.Count > 0) {
            var (word, length) = queue.Dequeue();
            if (word == endWord) return length;
            for (int i = 0; i < word.Length; i++) {
                char[] letters = word.ToCharArray();
                foreach (char letter in "abcdefghijklmnopqrstuvwxyz") {
                    letters[i] = letter;
                    var other = new string(letters);
                    if (words.Contains(other) && seen.Add(other)) queue.Enqueue((other, length + 1));
                }
            }
        }
        return 0;
    }
}
