import java.util.HashSet;
import java.util.List;
import java.util.Set;

class Solution {
    public int ladderLength(String beginWord, String endWord, List<String> wordList) {
        Set<String> unseen = new HashSet<>(wordList);
        if (!unseen.contains(endWord)) {
            return 0;
        }
        unseen.remove(beginWord);
        unseen.remove(endWord);
        Set<String> near = Set.of(beginWord);
        Set<String> far = Set.of(endWord);
        int length = 1;
        while (!near.isEmpty()) {
            if (near.size() > far.size()) {
                Set<String> larger = near;
                near = far;
                far = larger;
            }
            Set<String> following = new HashSet<>();
            for (String word : near) {
                for (int i = 0; i < word.length(); i++) {
                    char[] letters = word.toCharArray();
                    for (char letter = 'a'; letter <= 'z'; letter++) {
                        letters[i] = letter;
                        String other = new String(letters);
                        if (far.contains(other)) {
                            return length + 1;
                        }
                        if (unseen.contains(other)) {
                            unseen.remove(other);
                            following.add(other);
                        }
                    }
                }
            }
            near = following;
            length++;
        }
        return 0;
    }
}
