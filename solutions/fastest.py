"""Finds a shortest ladder with the fastest search and neighbour finder in this package."""

from collections.abc import Collection, Iterable

from .bidirectional_bfs import search
from .bitset import bitset
from .neighbors import Neighbors
from .segments import segment_index

MAX_WORDS_FOR_BITSETS = 16_000
"""The most words for which the bitset finder is used.

With more words, the segment index is faster in a search that visits every word.
"""


def fastest_finder(words: Collection[str], edits: int) -> Neighbors:
    """Return a function that finds the `words` within `edits` letters of a word.

    The function uses bitsets or a segment index, whichever is faster for this many words.
    """
    if len(words) <= MAX_WORDS_FOR_BITSETS:
        return bitset(words, edits)
    return segment_index(words, edits)


def find_ladder(start: str, target: str, words: Iterable[str], *, max_edits: int = 1) -> list[str]:
    """Return a shortest ladder from `start` to `target`, both included, or [] if there is none.

    A move changes up to `max_edits` letters, which must be 1 or 2. Neither `start` nor `target`
    has to be in `words`. Words of another length are ignored.

    >>> find_ladder("cold", "warm", ["cord", "card", "ward", "ladder"])
    ['cold', 'cord', 'card', 'ward', 'warm']
    """
    if max_edits not in (1, 2):
        raise ValueError(f"max_edits must be 1 or 2, not {max_edits!r}")
    length = len(start)
    if len(target) != length:
        raise ValueError(f"{start!r} and {target!r} must have the same length")
    if isinstance(words, str):
        raise TypeError("words must be a collection of words, not one string")
    usable = [word for word in words if len(word) == length]
    usable.append(target)
    return search(start, target, fastest_finder(usable, max_edits))
