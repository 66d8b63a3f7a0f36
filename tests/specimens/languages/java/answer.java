class Solution {
    public int ladderLength(String beginWord, String endWord, List<String> wordList) {
        Set<String> words = new HashSet<>(wordList);
        Set<String> seen = new HashSet<>();
        seen.add(beginWord);
        Queue<String> queue = new ArrayDeque<>();
        queue.add(beginWord);
        for (int length = 1; !queue.isEmpty(); length++) {
            for (int left = queue.size(); left > 0; left--) {
                String word = queue.poll();
                if (word.equals(endWord)) return length;
                for (int i = 0; i < word.length(); i++) {
                    char[] letters = word.toCharArray();
                    for (char letter : "abcdefghijklmnopqrstuvwxyz".toCharArray()) {
                        letters[i] = letter;
                        String other = new String(letters);
                        if (words.contains(other) && seen.add(other)) queue.add(other);
                    }
                }
            }
        }
        return 0;
    }
}
