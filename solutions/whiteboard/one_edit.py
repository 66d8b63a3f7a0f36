"""Part 1: one-edit. Words are nodes and moves are edges, so any traversal will do."""


def is_move(one: str, other: str) -> bool:
    return sum(a != b for a, b in zip(one, other, strict=True)) == 1


def has_path_one_edit(start: str, target: str, words: list[str]) -> bool:
    """Depth-first search. O(N^2 L) time for N words of L letters."""
    nodes = {*words, target}  # The target counts even if it is not listed.
    seen = {start}
    stack = [start]
    while stack:
        word = stack.pop()
        if word == target:
            return True
        for other in nodes:
            # Every move can be undone, so without `seen` this would loop.
            if other not in seen and is_move(word, other):
                seen.add(other)
                stack.append(other)
    return False
