"""Ways to find a word's neighbours: the dictionary words that are one move away from it.

Each finder takes a dictionary and the most letters that a move may change, which must be 1 or 2.
The finder returns a function from a word to its neighbours, which any search can use. The costs
given below are for moves that change one letter.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import combinations

Neighbors = Callable[[str], Iterable[str]]
"""A function from a word to its neighbours. A neighbour may repeat; the word itself is omitted."""
Finder = Callable[[Collection[str], int], Neighbors]
"""A function that builds `Neighbors` from the words and the most letters that a move changes."""


def check_edits(edits: int) -> None:
    """Raise ValueError unless `edits`, the most letters that a move may change, is 1 or 2."""
    if edits not in (1, 2):
        raise ValueError(f"a move may change 1 or 2 letters, not {edits!r}")


def distance(one: str, other: str) -> int:
    """Return the number of positions at which the words `one` and `other` differ."""
    return sum(a != b for a, b in zip(one, other, strict=False))


def wildcard_patterns(word: str, edits: int) -> list[str]:
    """Return every pattern made by replacing `edits` letters of `word` with a star.

    For one edit, hot gives *ot, h*t and ho*. For two edits, hot gives **t, *o* and h**.
    """
    if edits == 1 or len(word) == 1:
        return [f"{word[:i]}*{word[i + 1 :]}" for i in range(len(word))]
    pairs = combinations(range(len(word)), 2)
    return [f"{word[:i]}*{word[i + 1 : j]}*{word[j + 1 :]}" for i, j in pairs]


def distance_scan(words: Collection[str], edits: int) -> Neighbors:
    """Return a function that finds the `words` within `edits` letters of a word, by a scan.

    The function compares the word with every word. For N words of L letters there is no set-up, and
    each lookup takes O(N L) time.
    """
    check_edits(edits)

    def neighbors(word: str) -> list[str]:
        return [other for other in words if 0 < distance(word, other) <= edits]

    return neighbors


def letter_swap(words: Collection[str], edits: int) -> Neighbors:
    """Return a function that finds the `words` within `edits` letters of a word, by swapping.

    The function tries every letter at every position. For N words of L letters the set-up takes O(N
    L) time, and each lookup O(26 L^2).
    """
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
    """Return a function that finds the `words` within `edits` letters of a word, by pattern.

    Each word is filed under its patterns, such as h*t, and neighbours share a pattern. For N words
    of L letters the set-up takes O(N L^2) time, and each lookup O(L^2).
    """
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
    """Return a function that finds the `words` within `edits` letters of a word, by regex.

    The function matches the word's patterns against all words at once. This is a scan that runs in
    C: for N words of L letters, each lookup takes O(N L^2) time at worst.
    """
    check_edits(edits)
    text = "\n".join(words)

    def neighbors(word: str) -> list[str]:
        patterns = (re.escape(p).replace(r"\*", ".") for p in wildcard_patterns(word, edits))
        matches = re.findall(f"^(?:{'|'.join(patterns)})$", text, re.MULTILINE)
        return [other for other in matches if other != word]

    return neighbors
