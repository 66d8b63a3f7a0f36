"""Ways to find the words one move away from a word, kept apart from the searches that use them.

A finder takes a dictionary and the most letters that a move may change, and returns a function
from a word to its neighbours. It refuses any count but 1 or 2.
The costs are for N words of L letters and one edit.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import combinations
from operator import ne

Neighbors = Callable[[str], Iterable[str]]
"""May give a neighbour more than once, but never the word itself."""
Finder = Callable[[Collection[str], int], Neighbors]


def check_edits(edits: int) -> None:
    """Raises ValueError unless a move changes at most one letter or at most two."""
    if edits not in (1, 2):
        raise ValueError(f"a move may change 1 or 2 letters, not {edits!r}")


def distance(one: str, other: str) -> int:
    return sum(map(ne, one, other))


def wildcard_patterns(word: str, edits: int) -> list[str]:
    """hot gives *ot, h*t and ho* for one edit, and **t, *o* and h** for two."""
    if edits == 1 or len(word) == 1:
        return [f"{word[:i]}*{word[i + 1 :]}" for i in range(len(word))]
    pairs = combinations(range(len(word)), 2)
    return [f"{word[:i]}*{word[i + 1 : j]}*{word[j + 1 :]}" for i, j in pairs]


def distance_scan(words: Collection[str], edits: int) -> Neighbors:
    """Compare with every word. No set-up, O(N L) a word."""
    check_edits(edits)
    return lambda word: [other for other in words if 0 < distance(word, other) <= edits]


def letter_swap(words: Collection[str], edits: int) -> Neighbors:
    """Try every letter at every position. O(N L) set-up, O(26 L^2) a word."""
    check_edits(edits)
    known = set(words)
    alphabet = sorted(set("".join(words)))

    def swaps(word: str, first: int, edits_left: int) -> Iterator[str]:
        for i in range(first, len(word)):
            head, tail = word[:i], word[i + 1 :]
            changed = [head + letter + tail for letter in alphabet if letter != word[i]]
            yield from changed
            if edits_left > 1:
                for halfway in changed:
                    yield from swaps(halfway, i + 1, edits_left - 1)

    return lambda word: [other for other in swaps(word, 0, edits) if other in known]


def wildcard_buckets(words: Collection[str], edits: int) -> Neighbors:
    """File each word under its patterns: neighbours share one. O(N L^2) set-up, O(L^2) a word."""
    check_edits(edits)
    buckets = defaultdict(list)
    for word in words:
        for pattern in wildcard_patterns(word, edits):
            buckets[pattern].append(word)

    def neighbors(word: str) -> list[str]:
        patterns = wildcard_patterns(word, edits)
        return [other for p in patterns for other in buckets.get(p, ()) if other != word]

    return neighbors


def regular_expression(words: Collection[str], edits: int) -> Neighbors:
    """Match the patterns against all words at once. A scan in C: O(N L^2) a word at worst."""
    check_edits(edits)
    text = "\n".join(words)

    def neighbors(word: str) -> list[str]:
        patterns = (re.escape(p).replace(r"\*", ".") for p in wildcard_patterns(word, edits))
        matches = re.findall(f"^(?:{'|'.join(patterns)})$", text, re.MULTILINE)
        return [other for other in matches if other != word]

    return neighbors
