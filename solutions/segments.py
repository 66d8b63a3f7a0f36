"""Finds neighbours with an index whose size and cost grow linearly, for large dictionaries."""

from collections.abc import Collection, Iterator
from itertools import combinations

from .neighbors import Neighbors, check_edits, distance


class _Buckets:
    """An index that groups words by their letters in two slices, `one` and `other`.

    Each group is a linked list of positions in the word list. With a Python list for each group, a
    million small lists would keep the garbage collector busier than the search.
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
        """Yield the indexed words that have the same letters as `word` in both slices."""
        place = self._last.get(word[self._one] + word[self._other])
        while place is not None:
            yield self._words[place]
            place = self._previous[place]


def segment_index(words: Collection[str], edits: int) -> Neighbors:
    """Return a function that finds the `words` within `edits` letters of a word, by segments.

    A word's letters are dealt like cards into `edits + 2` segments. A move leaves at least two
    segments unchanged, so each pair of segments is a key. That makes 3 keys a word for one edit and
    6 for two, where wildcard buckets need 10 and 45 for ten letters.

    Using one segment fewer, with each segment as a key, would also be right, but too many words
    would share each short key. Dealing the letters keeps a common prefix from filling a whole key.
    """
    check_edits(edits)
    listed = list(words)
    segments = [slice(first, None, edits + 2) for first in range(edits + 2)]
    indexes = [_Buckets(listed, *pair) for pair in combinations(segments, 2)]

    def neighbors(word: str) -> list[str]:
        candidates = dict.fromkeys(other for index in indexes for other in index.sharing(word))
        return [other for other in candidates if other != word and distance(word, other) <= edits]

    return neighbors
