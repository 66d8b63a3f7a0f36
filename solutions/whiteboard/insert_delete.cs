// Part 8: insert-delete. Wildcard buckets, where a star can also go between letters.

using System.Collections.Generic;

public class Solution
{
    public int EditLadderLength(string beginWord, string endWord, IList<string> wordList)
    {
        var buckets = new Dictionary<string, List<string>>();
        foreach (string word in wordList)
        {
            foreach (string pattern in Patterns(word))
            {
                buckets.TryAdd(pattern, new List<string>());
                buckets[pattern].Add(word);
            }
        }
        var length = new Dictionary<string, int> { [beginWord] = 1 };
        var queue = new Queue<string>();
        queue.Enqueue(beginWord);
        while (queue.Count > 0)
        {
            string word = queue.Dequeue();
            foreach (string pattern in Patterns(word))
            {
                // One visit reaches every word in a bucket, so remove the bucket.
                if (!buckets.Remove(pattern, out var bucket))
                {
                    continue;
                }
                foreach (string other in bucket)
                {
                    if (!length.ContainsKey(other))
                    {
                        length[other] = length[word] + 1;
                        queue.Enqueue(other);
                    }
                }
            }
        }
        return length.GetValueOrDefault(endWord, 0);
    }

    // The star may stand for no letter, so that c*t fits both cat and ct.
    private static IEnumerable<string> Patterns(string word)
    {
        for (int i = 0; i < word.Length; i++)
        {
            yield return word[..i] + "*" + word[(i + 1)..];
            yield return word[..i] + "*" + word[i..];
        }
        yield return word + "*";
    }
}
