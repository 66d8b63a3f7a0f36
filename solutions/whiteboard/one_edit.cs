// Part 1: one-edit. Words are nodes and moves are edges, so any traversal will do.

using System.Collections.Generic;

public class Solution
{
    public bool HasPathOneEdit(string start, string target, IList<string> words)
    {
        var nodes = new List<string>(words) { target }; // The target counts even if not listed.
        var seen = new HashSet<string> { start };
        var stack = new Stack<string>();
        stack.Push(start);
        while (stack.Count > 0)
        {
            string word = stack.Pop();
            if (word == target)
            {
                return true;
            }
            foreach (string other in nodes)
            {
                // Every move can be undone, so without `seen` the search would never end.
                if (!seen.Contains(other) && IsMove(word, other))
                {
                    seen.Add(other);
                    stack.Push(other);
                }
            }
        }
        return false;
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
        return differences == 1;
    }
}
