"""Part 2: two-edit. The search of part 1, with another test for a move."""


def is_move(one: str, other: str) -> bool:
    return sum(a != b for a, b in zip(one, other, strict=True)) in (1, 2)


def has_path_one_or_two_edits(start: str, target: str, words: list[str]) -> bool:
    """Depth-first search. O(N^2 L) time for N words of L letters."""
    nodes = {*words, target}  # The target counts even if it is not listed.
    seen = {start}
    stack = [start]
    while stack:
        word = stack.pop()
        if word == target:
            return True
        # A few hundred words are fewer than the strings two letters away.
        for other in nodes:
            if other not in seen and is_move(word, other):
                seen.add(other)
                stack.append(other)
    return False
