"""Breadth-first search: visit words in order of distance, so the first ladder is a shortest.

Each word is expanded at most once, so the search takes O(words + moves) time and O(words) memory,
plus the cost of finding neighbours.
"""

from collections import deque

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
    parents: Parents = {start: None}  # The keys are the words seen so far.
    queue = deque([start])
    while queue and target not in parents:
        word = queue.popleft()
        for neighbor in neighbors(word):
            # Mark a word as it enters the queue, so that it is never queued twice.
            if neighbor not in parents:
                parents[neighbor] = word
                queue.append(neighbor)
    return trail(parents, target) if target in parents else []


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
