from collections import deque


class Solution:
    def ladderLength(self, beginWord, endWord, wordList):
        words = set(wordList)
        seen = {beginWord}
        queue = deque([(beginWord, 1)])
        while queue:
            word, length = queue.popleft()
            if word == endWord:
                return length
            for i in range(len(word)):
                for letter in "abcdefghijklmnopqrstuvwxyz":
                    other = word[:i] + letter + word[i + 1 :]
                    if other in words and other not in seen:
                        seen.add(other)
                        queue.append((other, length + 1))
        return 0
