from collections import defaultdict
from string import ascii_lowercase
from typing import List


class Solution:
    def findLadders(self, beginWord: str, endWord: str, wordList: List[str]) -> List[List[str]]:
        words = set(wordList) - {beginWord}
        parents = defaultdict(list)
        layer = {beginWord}
        while layer and endWord not in layer:
            nxt = set()
            for w in layer:
                for i in range(len(w)):
                    for c in ascii_lowercase:
                        v = w[:i] + c + w[i + 1:]
                        if v in words:
                            nxt.add(v)
                            parents[v] = [w]
            words -= nxt
            layer = nxt

        def build(w):
            if w == beginWord:
                return [[w]]
            return [p + [w] for u in parents[w] for p in build(u)]

        return build(endWord)
