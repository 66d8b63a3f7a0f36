// Part 3: shortest-path. Breadth-first search meets the nearest words first.

using System.Collections.Generic;

public class Solution
{
    public IList<string> ShortestPathOneOrTwoEdits(string start, string target, IList<string> words)
    {
        var nodes = new List<string>(words) { target }; // The target counts even if not listed.
        // Doubles as the set of words seen.
        var parent = new Dictionary<string, string> { [start] = start };
        var queue = new Queue<string>();
        queue.Enqueue(start);
        while (queue.Count > 0)
        {
            string word = queue.Dequeue();
            if (word == target)
            {
                var path = new List<string> { word };
                while (path[^1] != start)
                {
                    path.Add(parent[path[^1]]);
                }
                path.Reverse();
                return path;
            }
            foreach (string other in nodes)
            {
                if (!parent.ContainsKey(other) && IsMove(word, other))
                {
                    parent[other] = word;
                    queue.Enqueue(other);
                }
            }
        }
        return new List<string>();
    }

    private static bool IsMove(string one, string other)
    {
        int differences = 0;
        for (int i = 0; i < one.Length; i++)
        {
            if (one[i] != other[i])
            {
                differences++;
            }
        }
        return differences == 1 || differences == 2;
    }
}
