"""An index that stays small and linear on large dictionaries."""

from collections.abc import Collection, Iterator
from itertools import combinations

from .neighbors import Neighbors, check_edits, distance


class _Buckets:
    """The words that agree on two slices.

    A bucket is a chain of places in the word list. With a list for each, a million small lists
    would keep the garbage collector busier than the search.
    """

    def __init__(self, words: list[str], one: slice, other: slice) -> None:
        self._words, self._one, self._other = words, one, other
        self._last: dict[str, int] = {}
        self._previous: list[int | None] = []
        for place, word in enumerate(words):
            key = word[one] + word[other]
            self._previous.append(self._last.get(key))
            self._last[key] = place

    def sharing(self, word: str) -> Iterator[str]:
        place = self._last.get(word[self._one] + word[self._other])
        while place is not None:
            yield self._words[place]
            place = self._previous[place]


def segment_index(words: Collection[str], edits: int) -> Neighbors:
    """Deal a word's letters into `edits + 2` segments: a move leaves two of them untouched.

    That is 3 keys a word for one edit and 6 for two, where wildcard buckets need 10 and 45 for
    ten letters. One segment fewer, with one untouched, would be right too, but such short keys get
    crowded. Dealing the letters round keeps a shared prefix from filling a whole key.
    """
    check_edits(edits)
    listed = list(words)
    segments = [slice(first, None, edits + 2) for first in range(edits + 2)]
    indexes = [_Buckets(listed, *pair) for pair in combinations(segments, 2)]

    def neighbors(word: str) -> list[str]:
        candidates = dict.fromkeys(other for index in indexes for other in index.sharing(word))
        return [other for other in candidates if other != word and distance(word, other) <= edits]

    return neighbors
