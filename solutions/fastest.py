"""The strategy to use when you only want the ladder."""

from collections.abc import Collection, Iterable

from .bidirectional_bfs import search
from .bitset import bitset
from .neighbors import Neighbors
from .segments import segment_index

MAX_WORDS_FOR_BITSETS = 16_000
"""Past this, a search that visits every word is better served by an index that grows linearly."""


def fastest_finder(words: Collection[str], edits: int) -> Neighbors:
    if len(words) <= MAX_WORDS_FOR_BITSETS:
        return bitset(words, edits)
    return segment_index(words, edits)


def find_ladder(start: str, target: str, words: Iterable[str], *, max_edits: int = 1) -> list[str]:
    """A shortest ladder from start to target, both included, or [] if there is none.

    A move changes up to `max_edits` letters, 1 or 2. Neither end has to be in `words`, and words
    of another length are passed over.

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
