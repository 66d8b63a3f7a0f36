// Part 8: insert-delete. Wildcard buckets, where a star can also go between letters.

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

class Solution {
    public int editLadderLength(String beginWord, String endWord, List<String> wordList) {
        Map<String, List<String>> buckets = new HashMap<>();
        for (String word : wordList) {
            for (String pattern : patterns(word)) {
                buckets.computeIfAbsent(pattern, key -> new ArrayList<>()).add(word);
            }
        }
        Map<String, Integer> length = new HashMap<>();
        length.put(beginWord, 1);
        Queue<String> queue = new ArrayDeque<>();
        queue.add(beginWord);
        while (!queue.isEmpty()) {
            String word = queue.poll();
            for (String pattern : patterns(word)) {
                for (String other : buckets.getOrDefault(pattern, List.of())) {
                    if (!length.containsKey(other)) {
                        length.put(other, length.get(word) + 1);
                        queue.add(other);
                    }
                }
                buckets.remove(pattern); // Each bucket needs only one visit.
            }
        }
        return length.getOrDefault(endWord, 0);
    }

    // The star may stand for no letter, so that c*t fits both cat and ct.
    private List<String> patterns(String word) {
        List<String> found = new ArrayList<>();
        for (int i = 0; i < word.length(); i++) {
            found.add(word.substring(0, i) + "*" + word.substring(i + 1));
            found.add(word.substring(0, i) + "*" + word.substring(i));
        }
        found.add(word + "*");
        return found;
    }
}
