// Part 6: gene-mutation. Breadth-first search as in part 4, but counting moves.

using System.Collections.Generic;

public class Solution
{
    public int MinMutation(string startGene, string endGene, IList<string> bank)
    {
        var seen = new HashSet<string> { startGene };
        var queue = new Queue<(string, int)>();
        queue.Enqueue((startGene, 0)); // Count moves, not genes.
        while (queue.Count > 0)
        {
            var (gene, mutations) = queue.Dequeue();
            if (gene == endGene)
            {
                return mutations;
            }
            // Scanning ten genes beats trying all 24 mutations.
            foreach (string other in bank)
            {
                if (!seen.Contains(other) && IsMutation(gene, other))
                {
                    seen.Add(other);
                    queue.Enqueue((other, mutations + 1));
                }
            }
        }
        return -1;
    }

    private static bool IsMutation(string one, string other)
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
