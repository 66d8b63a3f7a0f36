// Part 9: cheapest-ladder. Dijkstra's algorithm: always expand the cheapest word so far.

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

class Solution {
    private record Entry(int cost, String word) {}

    public int cheapestLadder(String beginWord, String endWord, List<String> wordList) {
        Map<String, List<String>> buckets = new HashMap<>();
        for (String word : wordList) {
            for (int i = 0; i < word.length(); i++) {
                String pattern = word.substring(0, i) + "*" + word.substring(i + 1);
                buckets.computeIfAbsent(pattern, key -> new ArrayList<>()).add(word);
            }
        }
        Set<String> done = new HashSet<>();
        Queue<Entry> heap = new PriorityQueue<>(Comparator.comparingInt(Entry::cost));
        heap.add(new Entry(0, beginWord));
        while (!heap.isEmpty()) {
            Entry entry = heap.poll();
            String word = entry.word();
            // A word's cost is final only when the word is expanded.
            if (word.equals(endWord)) {
                return entry.cost();
            }
            if (done.contains(word)) {
                continue;
            }
            done.add(word);
            for (int i = 0; i < word.length(); i++) {
                String pattern = word.substring(0, i) + "*" + word.substring(i + 1);
                for (String other : buckets.getOrDefault(pattern, List.of())) {
                    if (!done.contains(other)) {
                        int total = entry.cost() + Math.abs(word.charAt(i) - other.charAt(i));
                        heap.add(new Entry(total, other));
                    }
                }
            }
        }
        return -1;
    }
}
