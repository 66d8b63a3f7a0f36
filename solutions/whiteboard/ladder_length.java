// Part 4: ladder-length. Breadth-first search that looks neighbours up in a set.

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

class Solution {
    public int ladderLength(String beginWord, String endWord, List<String> wordList) {
        Set<String> unseen = new HashSet<>(wordList); // An unlisted end word is never reached.
        unseen.remove(beginWord);
        Queue<String> queue = new ArrayDeque<>();
        queue.add(beginWord);
        int length = 1; // Count words, not moves.
        while (!queue.isEmpty()) {
            int size = queue.size();
            for (int count = 0; count < size; count++) {
                String word = queue.poll();
                if (word.equals(endWord)) {
                    return length;
                }
                // Trying at most 260 strings beats scanning 5,000 words.
                for (int i = 0; i < word.length(); i++) {
                    char[] letters = word.toCharArray();
                    for (char letter = 'a'; letter <= 'z'; letter++) {
                        letters[i] = letter;
                        String other = new String(letters);
                        if (unseen.contains(other)) {
                            unseen.remove(other); // Mark the word now, to queue it only once.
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
