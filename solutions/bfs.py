"""Breadth-first search: meet words in order of distance, so the first ladder is a shortest one.

Each word is expanded at most once: O(words + moves) time and O(words) memory, beside the cost of
finding neighbours.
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
    """A shortest ladder, or [] if there is none."""
    parents: Parents = {start: None}  # Also the set of words seen.
    queue = deque([start])
    while queue and target not in parents:
        word = queue.popleft()
        for neighbor in neighbors(word):
            # Marked on the way into the queue, a word is queued once however many paths reach it.
            if neighbor not in parents:
                parents[neighbor] = word
                queue.append(neighbor)
    return trail(parents, target) if target in parents else []


def has_path_one_edit(start: str, target: str, words: list[str]) -> bool:
    return bool(search(start, target, wildcard_buckets([*words, target], edits=1)))


def has_path_one_or_two_edits(start: str, target: str, words: list[str]) -> bool:
    return bool(search(start, target, wildcard_buckets([*words, target], edits=2)))


def shortest_path_one_or_two_edits(start: str, target: str, words: list[str]) -> list[str]:
    return search(start, target, wildcard_buckets([*words, target], edits=2))


def ladder_length(begin_word: str, end_word: str, word_list: list[str]) -> int:
    if end_word not in word_list:
        return 0
    return len(search(begin_word, end_word, wildcard_buckets(word_list, edits=1)))
