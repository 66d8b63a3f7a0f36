// Part 3: shortest-path. Breadth-first search meets the nearest words first.

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

class Solution {
    public List<String> shortestPathOneOrTwoEdits(String start, String target, List<String> words) {
        List<String> nodes = new ArrayList<>(words);
        nodes.add(target); // The target counts even if it is not listed.
        Map<String, String> parent = new HashMap<>(); // Doubles as the set of words seen.
        parent.put(start, start);
        Queue<String> queue = new ArrayDeque<>();
        queue.add(start);
        while (!queue.isEmpty()) {
            String word = queue.poll();
            if (word.equals(target)) {
                List<String> path = new ArrayList<>();
                path.add(word);
                while (!word.equals(start)) {
                    word = parent.get(word);
                    path.add(word);
                }
                Collections.reverse(path);
                return path;
            }
            for (String other : nodes) {
                if (!parent.containsKey(other) && isMove(word, other)) {
                    parent.put(other, word);
                    queue.add(other);
                }
            }
        }
        return List.of();
    }

    private boolean isMove(String one, String other) {
        int differences = 0;
        for (int i = 0; i < one.length(); i++) {
            if (one.charAt(i) != other.charAt(i)) {
                differences++;
            }
        }
        return differences == 1 || differences == 2;
    }
}
