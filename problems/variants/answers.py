"""The answers that variants ask for, and how each is checked."""

from collections.abc import Callable
from itertools import pairwise, starmap
from typing import Any

from ..answers import Fault, shown, value_fault
from .oracle import Search

MAX_WORDS = 100_000
"""In a list of all the ladders."""
Check = Callable[[Search, Any, Any], Fault | None]
"""Takes the search, a right answer and the submission's."""


def word_count(search: Search) -> int:
    return len(search.ladder)


def total_cost(search: Search) -> int:
    """The number of moves where each costs 1, or -1 if there is no ladder."""
    return sum(starmap(search.cost, pairwise(search.ladder))) if search else -1


def all_ladders(search: Search) -> list[list[str]]:
    return list(map(list, search.ladders()))


def equal(search: Search, expected: Any, got: Any) -> Fault | None:
    if got != expected and -1 in (got, expected):  # Here 0 may be an answer like any other.
        kind = "missed" if got == -1 else "invented"
        return Fault(kind, f"Expected {shown(expected)}, got {shown(got)}.")
    return value_fault(expected, got)


def any_order(search: Search, expected: list[Any], got: list[Any]) -> Fault | None:
    """The same items, each as often."""
    wanted, given = sorted(expected), sorted(got)
    if given == wanted:
        return None
    known, sent = set(map(repr, wanted)), set(map(repr, given))
    if extra := [item for item in given if repr(item) not in known][:1]:
        return Fault("invented", f"{shown(extra[0])} does not belong in the answer.")
    counts = f"The list's length is {len(given):,}, and should be {len(wanted):,}."
    if missing := [item for item in wanted if repr(item) not in sent][:1]:
        kind = "incomplete" if got else "missed"
        return Fault(kind, f"{shown(missing[0])} is missing. {counts}")
    often = next(item for item in given if given.count(item) != wanted.count(item))
    return Fault("repeated", f"{shown(often)} is listed {given.count(often)} times. {counts}")


def any_ladder(search: Search, expected: list[str], got: list[str]) -> Fault | None:
    """Any ladder that keeps to the rules, and is as long as the expected one."""
    puzzle, variant = search.puzzle, search.variant
    if not (got and expected):
        return value_fault(expected, got)
    if (got[0], got[-1]) != (puzzle.start, puzzle.target):
        return Fault("ends", f"The path must run from {puzzle.start!r} to {puzzle.target!r}.")
    known = set(puzzle.every_word)
    for one, other in pairwise(got):
        if other not in known or not variant.is_move(one, other):
            return Fault("move", f"No move leads from {shown(one)} to {shown(other)}.")
    if len(got) != len(expected):
        return Fault("long", f"The path has {len(got)} words, not {len(expected)}.")
    return None
