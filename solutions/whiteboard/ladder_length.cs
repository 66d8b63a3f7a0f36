// Part 4: ladder-length. Breadth-first search that looks neighbours up in a set.

using System.Collections.Generic;

public class Solution
{
    public int LadderLength(string beginWord, string endWord, IList<string> wordList)
    {
        var unseen = new HashSet<string>(wordList); // An unlisted end word is never reached.
        unseen.Remove(beginWord);
        var queue = new Queue<(string, int)>();
        queue.Enqueue((beginWord, 1)); // Count words, not moves.
        while (queue.Count > 0)
        {
            var (word, length) = queue.Dequeue();
            if (word == endWord)
            {
                return length;
            }
            // Trying at most 260 strings beats scanning 5,000 words.
            for (int i = 0; i < word.Length; i++)
            {
                char[] letters = word.ToCharArray();
                for (char letter = 'a'; letter <= 'z'; letter++)
                {
                    letters[i] = letter;
                    string other = new string(letters);
                    if (unseen.Contains(other))
                    {
                        unseen.Remove(other); // Mark the word now, to queue it only once.
                        queue.Enqueue((other, length + 1));
                    }
                }
            }
        }
        return 0;
    }
}
