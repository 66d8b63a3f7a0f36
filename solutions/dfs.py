"""Depth-first search: follow one trail as far as it goes before trying another.

Finding some ladder takes O(words + moves). Finding a shortest one takes a new search for each
depth, and each may expand a word once for every depth: O(d^2 (words + moves)) at worst for a
ladder of d moves. That is always right, but too slow for the timed cases of part 4.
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
    """The first ladder found, which may be far from shortest, or [] if there is none."""
    parents: Parents = {start: None}  # Also the set of words seen.
    stack = [start]  # Not recursion: a long ladder would overflow Python's stack.
    while stack and target not in parents:
        word = stack.pop()
        for neighbor in neighbors(word):
            if neighbor not in parents:
                parents[neighbor] = word
                stack.append(neighbor)
    return trail(parents, target) if target in parents else []


def explore(start: str, limit: int, neighbors: Neighbors) -> Parents:
    """Links to every word within `limit` moves of the start."""
    parents: Parents = {start: None}
    best_depth = {start: 0}
    stack = [start]
    while stack:
        word = stack.pop()
        depth = best_depth[word] + 1
        for neighbor in neighbors(word) if depth <= limit else ():
            # "Seen" is not enough: a word first met far down may later be met with moves to spare.
            if neighbor not in best_depth or depth < best_depth[neighbor]:
                best_depth[neighbor] = depth
                parents[neighbor] = word
                stack.append(neighbor)
    return parents


def deepen(start: str, target: str, neighbors: Neighbors) -> list[str]:
    """A shortest ladder by iterative deepening, or [] if there is none."""
    if not search(start, target, neighbors):
        return []
    limit = 0
    while target not in (parents := explore(start, limit, neighbors)):
        limit += 1
    return trail(parents, target)


def has_path_one_edit(start: str, target: str, words: list[str]) -> bool:
    return bool(search(start, target, wildcard_buckets([*words, target], edits=1)))


def has_path_one_or_two_edits(start: str, target: str, words: list[str]) -> bool:
    return bool(search(start, target, wildcard_buckets([*words, target], edits=2)))


def shortest_path_one_or_two_edits(start: str, target: str, words: list[str]) -> list[str]:
    return deepen(start, target, wildcard_buckets([*words, target], edits=2))


def ladder_length(begin_word: str, end_word: str, word_list: list[str]) -> int:
    if end_word not in word_list:
        return 0
    return len(deepen(begin_word, end_word, wildcard_buckets(word_list, edits=1)))
