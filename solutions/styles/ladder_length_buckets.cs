using System.Collections.Generic;

public class Solution
{
    public int LadderLength(string beginWord, string endWord, IList<string> wordList)
    {
        var buckets = new Dictionary<string, List<string>>();
        foreach (string word in wordList)
        {
            for (int i = 0; i < word.Length; i++)
            {
                string pattern = word.Substring(0, i) + "*" + word.Substring(i + 1);
                if (!buckets.ContainsKey(pattern))
                {
                    buckets[pattern] = new List<string>();
                }
                buckets[pattern].Add(word);
            }
        }

        var seen = new HashSet<string> { beginWord };
        var queue = new Queue<string>();
        queue.Enqueue(beginWord);
        int length = 1;
        while (queue.Count > 0)
        {
            int size = queue.Count;
            for (int count = 0; count < size; count++)
            {
                string word = queue.Dequeue();
                if (word == endWord)
                {
                    return length;
                }
                for (int i = 0; i < word.Length; i++)
                {
                    string pattern = word.Substring(0, i) + "*" + word.Substring(i + 1);
                    if (!buckets.TryGetValue(pattern, out var bucket))
                    {
                        continue;
                    }
                    foreach (string other in bucket)
                    {
                        if (!seen.Contains(other))
                        {
                            seen.Add(other);
                            queue.Enqueue(other);
                        }
                    }
                }
            }
            length++;
        }
        return 0;
    }
}
