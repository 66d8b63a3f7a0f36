"""Checks the two ends of a ladder, and says why there is none."""

from solutions.neighbors import Neighbors
from solutions.wordlist import normal

from ..errors import InputError

MAX_LETTERS = 64


def checked_ends(start: str, target: str) -> tuple[str, str]:
    """The two words as a word list would hold them. Raises InputError."""
    start, target = normal(start.strip()), normal(target.strip())
    for word in (start, target):
        if not word.isalpha() or len(word) > MAX_LETTERS:
            raise InputError(f"{word[:70]!r} is not a word. Use 1 to {MAX_LETTERS} letters only.")
    if len(start) != len(target):
        raise InputError(
            f"{start} has {len(start)} letters and {target} has {len(target)}. "
            "Choose two words of one length."
        )
    return start, target


def why_no_ladder(start: str, target: str, near: Neighbors) -> str:
    """A clause that says which end is cut off."""
    for end in (target, start):
        if not list(near(end)):
            return f"{end} has no neighbours in the dictionary"
    # Flood from both ends in step, so the cost is that of the smaller island.
    islands = [({end}, [end]) for end in (start, target)]
    while all(todo for _, todo in islands):
        for seen, todo in islands:
            new = set(near(todo.pop())) - seen
            seen |= new
            todo += new
    end, (seen, _) = next(
        pair for pair in zip((start, target), islands, strict=True) if not pair[1][1]
    )
    some = ", ".join(sorted(seen - {end})[:5]) + (", ..." if len(seen) > 6 else "")
    return f"{end} is on an island of {len(seen):,} words, with {some}"
