// Part 1: one-edit. Words are nodes and moves are edges, so any traversal will do.

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

class Solution {
    public boolean hasPathOneEdit(String start, String target, List<String> words) {
        List<String> nodes = new ArrayList<>(words);
        nodes.add(target); // The target counts even if it is not listed.
        Set<String> seen = new HashSet<>();
        seen.add(start);
        Deque<String> stack = new ArrayDeque<>();
        stack.push(start);
        while (!stack.isEmpty()) {
            String word = stack.pop();
            if (word.equals(target)) {
                return true;
            }
            for (String other : nodes) {
                // Every move can be undone, so without `seen` the search would never end.
                if (!seen.contains(other) && isMove(word, other)) {
                    seen.add(other);
                    stack.push(other);
                }
            }
        }
        return false;
    }

    private boolean isMove(String one, String other) {
        int differences = 0;
        for (int i = 0; i < one.length(); i++) {
            if (one.charAt(i) != other.charAt(i)) {
                differences++;
            }
        }
        return differences == 1;
    }
}
