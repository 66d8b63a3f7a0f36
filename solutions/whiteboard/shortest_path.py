"""Part 3: shortest-path. Breadth-first search meets the nearest words first."""

from collections import deque


def is_move(one: str, other: str) -> bool:
    return sum(a != b for a, b in zip(one, other, strict=True)) in (1, 2)


def shortest_path_one_or_two_edits(start: str, target: str, words: list[str]) -> list[str]:
    """Return a shortest ladder, or [] if none. O(N^2 L) time for N words of L letters."""
    nodes = [*words, target]  # The target counts even if it is not listed.
    parent = {start: start}  # Maps each word seen to the word before it.
    queue = deque([start])
    while queue:
        word = queue.popleft()
        if word == target:
            path = [word]
            while path[-1] != start:
                path.append(parent[path[-1]])
            return path[::-1]
        for other in nodes:
            if other not in parent and is_move(word, other):
                parent[other] = word
                queue.append(other)
    return []
