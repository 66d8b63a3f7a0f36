"""Part 1: one-edit. Depth-first search, with words as nodes and moves as edges."""


def is_move(one: str, other: str) -> bool:
    return sum(a != b for a, b in zip(one, other, strict=True)) == 1


def has_path_one_edit(start: str, target: str, words: list[str]) -> bool:
    """Return whether a ladder joins `start` to `target`. O(N^2 L) for N words of L letters."""
    nodes = {*words, target}  # The target counts even if it is not listed.
    seen = {start}
    stack = [start]
    while stack:
        word = stack.pop()
        if word == target:
            return True
        for other in nodes:
            # Every move can be undone, so without `seen` the search would never end.
            if other not in seen and is_move(word, other):
                seen.add(other)
                stack.append(other)
    return False
