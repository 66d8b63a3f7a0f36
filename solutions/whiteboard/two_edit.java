// Part 2: two-edit. The search of part 1, but a move may change one or two letters.

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

class Solution {
    public boolean hasPathOneOrTwoEdits(String start, String target, List<String> words) {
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
            // Scanning a few hundred words beats trying every two-letter change.
            for (String other : nodes) {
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
        return differences == 1 || differences == 2;
    }
}
