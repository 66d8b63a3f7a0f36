// Part 2: two-edit. The search of part 1, but a move may change one or two letters.

using System.Collections.Generic;

public class Solution
{
    public bool HasPathOneOrTwoEdits(string start, string target, IList<string> words)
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
            // Scanning a few hundred words beats trying every two-letter change.
            foreach (string other in nodes)
            {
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
        return differences == 1 || differences == 2;
    }
}
