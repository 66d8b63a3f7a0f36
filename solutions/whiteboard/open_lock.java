// Part 7: open-lock. Breadth-first search over the lock's settings, generated as needed.

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

class Solution {
    public int openLock(List<String> deadends, String target) {
        String start = "0".repeat(target.length());
        // Count dead ends as seen, so that none is entered.
        Set<String> seen = new HashSet<>(deadends);
        if (seen.contains(start)) {
            return -1;
        }
        seen.add(start);
        Queue<String> queue = new ArrayDeque<>();
        queue.add(start);
        int turns = 0;
        while (!queue.isEmpty()) {
            int size = queue.size();
            for (int count = 0; count < size; count++) {
                String setting = queue.poll();
                if (setting.equals(target)) {
                    return turns;
                }
                for (int i = 0; i < setting.length(); i++) {
                    for (int step : new int[] {1, -1}) {
                        // Add 10, since -1 % 10 is -1.
                        int digit = (setting.charAt(i) - '0' + step + 10) % 10;
                        String other = setting.substring(0, i) + digit + setting.substring(i + 1);
                        if (!seen.contains(other)) {
                            seen.add(other);
                            queue.add(other);
                        }
                    }
                }
            }
            turns++;
        }
        return -1;
    }
}
