"""Checks the start and target words of a ladder, and explains why no ladder joins them."""

from solutions.neighbors import Neighbors
from solutions.wordlist import normal

from ..errors import InputError

MAX_LETTERS = 64


def checked_word(given: str) -> str:
    """Return `given` in lower case, as a word list would hold it, or raise InputError."""
    word = normal(given.strip())
    if not word.isalpha() or len(word) > MAX_LETTERS:
        raise InputError(f"{word[:70]!r} is not a word. Use 1 to {MAX_LETTERS} letters only.")
    return word


def checked_ends(start: str, target: str) -> tuple[str, str]:
    """Return `start` and `target` as checked words. Raise InputError if their lengths differ."""
    start, target = checked_word(start), checked_word(target)
    if len(start) != len(target):
        raise InputError(
            f"{start} has {len(start)} letters and {target} has {len(target)}. "
            "Choose two words of one length."
        )
    return start, target


def why_no_ladder(start: str, target: str, near: Neighbors) -> str:
    """Return a clause that says which of `start` and `target` is cut off from the other words.

    `near` gives the neighbours of a word. No ladder may exist between `start` and `target`.
    """
    for end in (target, start):
        if not list(near(end)):
            return f"{end} has no neighbours in the dictionary"
    # Explore from both ends in turn, so that the work is bounded by the smaller connected group.
    groups = [(end, {end}, [end]) for end in (start, target)]
    while all(todo for _, _, todo in groups):
        for _, seen, todo in groups:
            new = set(near(todo.pop())) - seen
            seen |= new
            todo += new
    end, seen = next((end, seen) for end, seen, todo in groups if not todo)
    some = ", ".join(sorted(seen - {end})[:5]) + (", ..." if len(seen) > 6 else "")
    return f"{end} is in an isolated group of {len(seen):,} words, with {some}"
