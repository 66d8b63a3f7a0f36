// Part 5: all-ladders. Find each word's parents level by level, then walk back from the end.

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

class Solution {
    public List<List<String>> findLadders(String beginWord, String endWord, List<String> wordList) {
        Set<String> unseen = new HashSet<>(wordList);
        unseen.remove(beginWord);
        Map<String, List<String>> parents = new HashMap<>();
        Set<String> level = Set.of(beginWord);
        while (!level.isEmpty() && !level.contains(endWord)) {
            Set<String> following = new HashSet<>();
            for (String word : level) {
                for (String other : unseen) {
                    if (isMove(word, other)) {
                        parents.computeIfAbsent(other, key -> new ArrayList<>()).add(word);
                        following.add(other);
                    }
                }
            }
            level = following;
            unseen.removeAll(level); // After the level, so a word can have many parents.
        }
        return laddersTo(endWord, beginWord, parents);
    }

    // Walking backwards meets no dead ends: every parent leads to the first word.
    private List<List<String>> laddersTo(
            String word, String beginWord, Map<String, List<String>> parents) {
        List<List<String>> ladders = new ArrayList<>();
        if (word.equals(beginWord)) {
            ladders.add(new ArrayList<>(List.of(word)));
            return ladders;
        }
        for (String parent : parents.getOrDefault(word, List.of())) {
            for (List<String> way : laddersTo(parent, beginWord, parents)) {
                way.add(word);
                ladders.add(way);
            }
        }
        return ladders;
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
