"""Part 2: two-edit. Depth-first search as in part 1, but a move may change one or two letters."""


def is_move(one: str, other: str) -> bool:
    return sum(a != b for a, b in zip(one, other, strict=True)) in (1, 2)


def has_path_one_or_two_edits(start: str, target: str, words: list[str]) -> bool:
    """Return whether a ladder joins `start` to `target`. O(N^2 L) for N words of L letters."""
    nodes = {*words, target}  # The target counts even if it is not listed.
    seen = {start}
    stack = [start]
    while stack:
        word = stack.pop()
        if word == target:
            return True
        # Scanning a few hundred words beats trying every two-letter change.
        for other in nodes:
            if other not in seen and is_move(word, other):
                seen.add(other)
                stack.append(other)
    return False
