"""Depth-first search: follow one path as far as it goes before trying another.

Finding any ladder takes O(words + moves) time. Finding a shortest ladder takes a new search for
each depth limit, and each search may expand a word once for every depth. For a ladder of d moves
the worst case is O(d^2 (words + moves)), which is too slow for the timed cases of part 4.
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
    """Return some ladder from `start` to `target`, not always a shortest, or [] if none."""
    parents: Parents = {start: None}  # The keys are the words seen so far.
    stack = [start]  # Recursion would overflow Python's call stack on a long ladder.
    while stack and target not in parents:
        word = stack.pop()
        for neighbor in neighbors(word):
            if neighbor not in parents:
                parents[neighbor] = word
                stack.append(neighbor)
    return trail(parents, target) if target in parents else []


def explore(start: str, limit: int, neighbors: Neighbors) -> Parents:
    """Return a map from each word within `limit` moves of `start` to the word before it."""
    parents: Parents = {start: None}
    best_depth = {start: 0}
    stack = [start]
    while stack:
        word = stack.pop()
        depth = best_depth[word] + 1
        for neighbor in neighbors(word) if depth <= limit else ():
            # Visit a word again if this path is shorter, as more moves are then left to go on with.
            if neighbor not in best_depth or depth < best_depth[neighbor]:
                best_depth[neighbor] = depth
                parents[neighbor] = word
                stack.append(neighbor)
    return parents


def deepen(start: str, target: str, neighbors: Neighbors) -> list[str]:
    """Return a shortest ladder from `start` to `target` by iterative deepening, or [] if none."""
    if not search(start, target, neighbors):
        return []
    limit = 0
    while target not in (parents := explore(start, limit, neighbors)):
        limit += 1
    return trail(parents, target)


def has_path_one_edit(start: str, target: str, words: list[str]) -> bool:
    """Return whether a ladder through `words` joins `start` to `target`, one letter a move."""
    return bool(search(start, target, wildcard_buckets([*words, target], edits=1)))


def has_path_one_or_two_edits(start: str, target: str, words: list[str]) -> bool:
    """Return whether a ladder through `words` joins `start` to `target`, 1 or 2 letters a move."""
    return bool(search(start, target, wildcard_buckets([*words, target], edits=2)))


def shortest_path_one_or_two_edits(start: str, target: str, words: list[str]) -> list[str]:
    """Return a shortest ladder from `start` to `target`, 1 or 2 letters a move, or [] if none."""
    return deepen(start, target, wildcard_buckets([*words, target], edits=2))


def ladder_length(begin_word: str, end_word: str, word_list: list[str]) -> int:
    """Return the number of words in a shortest ladder of one-letter moves, or 0 if none."""
    if end_word not in word_list:
        return 0
    return len(deepen(begin_word, end_word, wildcard_buckets(word_list, edits=1)))
