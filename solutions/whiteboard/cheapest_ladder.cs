// Part 9: cheapest-ladder. Dijkstra's algorithm: always expand the cheapest word so far.

using System;
using System.Collections.Generic;

public class Solution
{
    public int CheapestLadder(string beginWord, string endWord, IList<string> wordList)
    {
        var buckets = new Dictionary<string, List<string>>();
        foreach (string word in wordList)
        {
            for (int i = 0; i < word.Length; i++)
            {
                string pattern = word[..i] + "*" + word[(i + 1)..];
                buckets.TryAdd(pattern, new List<string>());
                buckets[pattern].Add(word);
            }
        }
        var done = new HashSet<string>();
        var heap = new PriorityQueue<string, int>();
        heap.Enqueue(beginWord, 0);
        while (heap.TryDequeue(out var word, out int cost))
        {
            // A word's cost is final only when the word is expanded.
            if (word == endWord)
            {
                return cost;
            }
            if (done.Contains(word))
            {
                continue;
            }
            done.Add(word);
            for (int i = 0; i < word.Length; i++)
            {
                string pattern = word[..i] + "*" + word[(i + 1)..];
                if (!buckets.TryGetValue(pattern, out var bucket))
                {
                    continue;
                }
                foreach (string other in bucket)
                {
                    if (!done.Contains(other))
                    {
                        heap.Enqueue(other, cost + Math.Abs(word[i] - other[i]));
                    }
                }
            }
        }
        return -1;
    }
}
