// Part 6: gene-mutation. Breadth-first search as in part 4, but counting moves.

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

class Solution {
    public int minMutation(String startGene, String endGene, List<String> bank) {
        Map<String, Integer> mutations = new HashMap<>(); // Doubles as the set of genes seen.
        mutations.put(startGene, 0); // Count moves, not genes.
        Queue<String> queue = new ArrayDeque<>();
        queue.add(startGene);
        while (!queue.isEmpty()) {
            String gene = queue.poll();
            if (gene.equals(endGene)) {
                return mutations.get(gene);
            }
            // Scanning ten genes beats trying all 24 mutations.
            for (String other : bank) {
                if (!mutations.containsKey(other) && isMutation(gene, other)) {
                    mutations.put(other, mutations.get(gene) + 1);
                    queue.add(other);
                }
            }
        }
        return -1;
    }

    private boolean isMutation(String one, String other) {
        int differences = 0;
        for (int i = 0; i < one.length(); i++) {
            if (one.charAt(i) != other.charAt(i)) {
                differences++;
            }
        }
        return differences == 1;
    }
}
