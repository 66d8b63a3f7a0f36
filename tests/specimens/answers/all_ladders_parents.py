from collections import defaultdict


class Solution:
    def findLadders(self, beginWord, endWord, wordList):
        unseen = set(wordList)
        parents = defaultdict(list)
        level = {beginWord}
        while level:
            unseen -= level
            following = set()
            for word in level:
                for i in range(len(word)):
                    for letter in "abcdefghijklmnopqrstuvwxyz":
                        other = word[:i] + letter + word[i + 1 :]
                        if other in unseen:
                            parents[other].append(word)
                            following.add(other)
            level = following

        def back(word):
            if word == beginWord:
                return [[word]]
            return [[*way, word] for parent in parents[word] for way in back(parent)]

        return back(endWord)
