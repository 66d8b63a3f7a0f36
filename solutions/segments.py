"""An index for two edits that stays small on large dictionaries."""

from collections import defaultdict
from collections.abc import Collection
from itertools import combinations

from .neighbors import Neighbors, distance


def segment_index(words: Collection[str], edits: int) -> Neighbors:
    """Deal a word's letters into `edits + 2` segments: a move leaves two of them untouched.

    That is 6 keys a word for two edits, where wildcard buckets need 45 for ten letters. Three
    segments with one untouched would also be right, but keys of three letters get crowded.
    Dealing the letters round keeps a shared prefix from filling a whole key.
    """
    count = edits + 2

    def keys(word: str) -> list[str]:
        segments = [word[i::count] for i in range(count)]
        return [one + other for one, other in combinations(segments, 2)]

    indexes: list[dict[str, list[str]]] = [defaultdict(list) for _ in keys("")]
    for word in words:
        for index, key in zip(indexes, keys(word), strict=True):
            index[key].append(word)

    def neighbors(word: str) -> list[str]:
        return [
            other
            for index, key in zip(indexes, keys(word), strict=True)
            for other in index.get(key, ())
            if other != word and distance(word, other) <= edits
        ]

    return neighbors
