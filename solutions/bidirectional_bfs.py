"""Bidirectional breadth-first search: search from both ends until the two searches meet.

The worst case is O(words + moves), as for a search from one end. But if each word has b new
neighbours and the ladder has d moves, this search expands about 2 b^(d/2) words instead of b^d.
"""

from .neighbors import Neighbors, wildcard_buckets
from .trail import Parents, trail

__all__ = [
    "has_path_one_edit",
    "has_path_one_or_two_edits",
    "ladder_length",
    "shortest_path_one_or_two_edits",
]


def search(start: str, target: str, neighbors: Neighbors) -> list[str]:
    """Return a shortest ladder from `start` to `target`, or [] if there is none."""
    if start == target:
        return [start]
    near: Parents = {start: None}
    far: Parents = {target: None}
    frontier, far_frontier = [start], [target]
    while frontier:
        # Finish a level before changing sides, or the searches could meet on a longer ladder.
        level = []
        for word in frontier:
            for neighbor in neighbors(word):
                if neighbor in far:
                    ladder = trail(near, word) + trail(far, neighbor)[::-1]
                    return ladder if start in near else ladder[::-1]
                if neighbor not in near:
                    near[neighbor] = word
                    level.append(neighbor)
        frontier = level
        if len(frontier) > len(far_frontier):  # The smaller frontier is cheaper to grow.
            near, far, frontier, far_frontier = far, near, far_frontier, frontier
    return []


def has_path_one_edit(start: str, target: str, words: list[str]) -> bool:
    """Return whether a ladder through `words` joins `start` to `target`, one letter a move."""
    return bool(search(start, target, wildcard_buckets([*words, target], edits=1)))


def has_path_one_or_two_edits(start: str, target: str, words: list[str]) -> bool:
    """Return whether a ladder through `words` joins `start` to `target`, 1 or 2 letters a move."""
    return bool(search(start, target, wildcard_buckets([*words, target], edits=2)))


def shortest_path_one_or_two_edits(start: str, target: str, words: list[str]) -> list[str]:
    """Return a shortest ladder from `start` to `target`, 1 or 2 letters a move, or [] if none."""
    return search(start, target, wildcard_buckets([*words, target], edits=2))


def ladder_length(begin_word: str, end_word: str, word_list: list[str]) -> int:
    """Return the number of words in a shortest ladder of one-letter moves, or 0 if none."""
    if end_word not in word_list:
        return 0
    return len(search(begin_word, end_word, wildcard_buckets(word_list, edits=1)))
