// Part 7: open-lock. Breadth-first search over the lock's settings, generated as needed.

using System.Collections.Generic;

public class Solution
{
    public int OpenLock(IList<string> deadends, string target)
    {
        string start = new string('0', target.Length);
        // Count dead ends as seen, so that none is entered.
        var seen = new HashSet<string>(deadends);
        if (seen.Contains(start))
        {
            return -1;
        }
        seen.Add(start);
        var queue = new Queue<(string, int)>();
        queue.Enqueue((start, 0));
        while (queue.Count > 0)
        {
            var (setting, turns) = queue.Dequeue();
            if (setting == target)
            {
                return turns;
            }
            for (int i = 0; i < setting.Length; i++)
            {
                foreach (int step in new[] { 1, -1 })
                {
                    // Add 10, since -1 % 10 is -1.
                    int digit = (setting[i] - '0' + step + 10) % 10;
                    string other = setting[..i] + digit + setting[(i + 1)..];
                    if (!seen.Contains(other))
                    {
                        seen.Add(other);
                        queue.Enqueue((other, turns + 1));
                    }
                }
            }
        }
        return -1;
    }
}
