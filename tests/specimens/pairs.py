"""Pairs of right answers to part 4 whose difference is known."""

from dataclasses import dataclass

CAUSES = {"list": "list-for-set", "scan": "scan", "ends": "one-end", "index": "set-up"}


@dataclass(frozen=True)
class Pair:
    kind: str
    slow: str
    fast: str
    lines: tuple[int, ...]
    """Those of the slow one that may be blamed."""


SWAP = """
def neighbors_among(word_list):
    known = set(word_list)

    def neighbors(word):
        for i in range(len(word)):
            for letter in "abcdefghijklmnopqrstuvwxyz":
                other = word[:i] + letter + word[i + 1 :]
                if other in known:
                    yield other

    return neighbors
"""
BUCKETS = """
def neighbors_among(word_list):
    buckets = {}
    for word in word_list:
        for i in range(len(word)):
            buckets.setdefault((word[:i], word[i + 1 :]), []).append(word)

    def neighbors(word):
        for i in range(len(word)):
            yield from buckets.get((word[:i], word[i + 1 :]), ())

    return neighbors
"""
SCAN = """
def neighbors_among(word_list):
    def neighbors(word):
        for other in word_list:
            if sum(a != b for a, b in zip(word, other)) == 1:
                yield other

    return neighbors
"""
ONE_END = """
def ladder_length(begin_word, end_word, word_list):
    neighbors = neighbors_among(word_list)
    queue, lengths = [begin_word], {begin_word: 1}
    for current in queue:
        for near in neighbors(current):
            if near == end_word:
                return lengths[current] + 1
            if near not in lengths:
                lengths[near] = lengths[current] + 1
                queue.append(near)
    return 0
"""
TWO_ENDS = """
def ladder_length(begin_word, end_word, word_list):
    if end_word not in word_list:
        return 0
    neighbors = neighbors_among(word_list)
    here, there, seen, length = {begin_word}, {end_word}, {begin_word, end_word}, 2
    while here:
        level = {near for current in here for near in neighbors(current)}
        if level & there:
            return length
        level -= seen
        seen |= level
        here, there = sorted((level, there), key=len)
        length += 1
    return 0
"""


def _pair(kind, slow, fast, blamed):
    return Pair(kind, slow, fast, (slow.partition(blamed)[0].count("\n") + 1,))


PAIRS = {
    "a list for a set": _pair(
        "list", SWAP.replace("set(", "list(") + ONE_END, SWAP + ONE_END, "in known"
    ),
    "a scan for buckets": _pair("scan", SCAN + ONE_END, BUCKETS + ONE_END, "for other in"),
    "one end for two": _pair("ends", SWAP + ONE_END, SWAP + TWO_ENDS, "for current in"),
    "an index that is not repaid": _pair("index", BUCKETS + ONE_END, SWAP + ONE_END, "for word in"),
}
