import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

class Solution {
    public int ladderLength(String beginWord, String endWord, List<String> wordList) {
        Map<String, List<String>> buckets = new HashMap<>();
        for (String word : wordList) {
            for (int i = 0; i < word.length(); i++) {
                String pattern = word.substring(0, i) + "*" + word.substring(i + 1);
                buckets.computeIfAbsent(pattern, key -> new ArrayList<>()).add(word);
            }
        }

        Set<String> seen = new HashSet<>();
        seen.add(beginWord);
        Queue<String> queue = new ArrayDeque<>();
        queue.add(beginWord);
        int length = 1;
        while (!queue.isEmpty()) {
            int size = queue.size();
            for (int count = 0; count < size; count++) {
                String word = queue.poll();
                if (word.equals(endWord)) {
                    return length;
                }
                for (int i = 0; i < word.length(); i++) {
                    String pattern = word.substring(0, i) + "*" + word.substring(i + 1);
                    for (String other : buckets.getOrDefault(pattern, List.of())) {
                        if (!seen.contains(other)) {
                            seen.add(other);
                            queue.add(other);
                        }
                    }
                }
            }
            length++;
        }
        return 0;
    }
}
