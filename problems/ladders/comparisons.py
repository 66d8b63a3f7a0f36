"""The three ways to compare a submission's answer with the expected answer."""

from enum import StrEnum
from itertools import pairwise
from typing import Any

from ..answers import CaseError, Fault, shown, value_fault
from .oracle import BestLadders
from .puzzle import distance


class Compare(StrEnum):
    """Which answers count as right. The values are those of `compare` in a private part.toml."""

    EQUAL = "equal"
    ANY_ORDER = "any-order"
    """The answer is a list, and its items may come in any order."""
    ANY_LADDER = "any-ladder"
    """The answer is any valid ladder that is as long as the expected ladder."""

    def fault(self, best: BestLadders, expected: Any, got: Any) -> Fault | None:
        """Return what is wrong with the answer `got` to the puzzle that `best` solves, or None."""
        if self is Compare.ANY_LADDER:
            return _ladder_fault(best, expected, got)
        return (
            _items_fault(expected, got) if self is Compare.ANY_ORDER else value_fault(expected, got)
        )

    def essence(self, expected: Any) -> object:
        """Return a value that is the same for `expected` and for every other right answer."""
        if self is Compare.ANY_LADDER:
            return len(expected)
        return sorted(expected) if self is Compare.ANY_ORDER else expected


def _items_fault(expected: list[Any], got: list[Any]) -> Fault | None:
    """Return a fault unless the two lists hold the same items, each equally often."""
    wanted, given = sorted(expected), sorted(got)
    if given == wanted:
        return None
    known, sent = set(map(repr, wanted)), set(map(repr, given))
    if extra := [item for item in given if repr(item) not in known][:1]:
        return Fault("invented", f"{shown(extra[0])} does not belong in the answer.")
    counts = f"The list's length is {len(given):,}, and should be {len(wanted):,}."
    counts = "The list has another item twice." if len(given) == len(wanted) else counts
    if missing := [item for item in wanted if repr(item) not in sent][:1]:
        kind = "incomplete" if got else "missed"
        return Fault(kind, f"{shown(missing[0])} is missing. {counts}")
    often = next(item for item in given if given.count(item) != wanted.count(item))
    return Fault("repeated", f"{shown(often)} is listed {given.count(often)} times. {counts}")


def _ladder_fault(best: BestLadders, expected: list[str], got: list[str]) -> Fault | None:
    """Return a fault unless `got` is a valid ladder with as many words as `expected`.

    Raises CaseError if `got` is valid and beats the oracle, which would be a fault of the kit's.
    """
    if not got:
        missed = Fault("missed", f"Got [], but there is a path of length {len(expected)}.")
        return missed if expected else None
    if fault := _broken_rule(best, got):
        return fault
    if len(got) < len(best.ladder) or (not best and got[-1] in best.open_words):
        raise CaseError(f"the path {shown(got)} is valid, and better than {shown(best.ladder)}")
    if len(got) == len(expected):
        return None
    # Only a private part's reference can have rules that a valid, shorter path breaks.
    flaw = "not shortest" if len(got) > len(expected) > 0 else "not of the expected length"
    message = f"The path is valid but {flaw}: it has {len(got)} words, not {len(expected)}."
    return Fault("long", message)


def _broken_rule(best: BestLadders, path: list[str]) -> Fault | None:
    puzzle, variant = best.puzzle, best.variant
    if path[0] != puzzle.start:
        return Fault("start", f"The path must begin with {puzzle.start!r}, not {shown(path[0])}.")
    if path[-1] != puzzle.target:
        return Fault("end", f"The path must end with {puzzle.target!r}, not {shown(path[-1])}.")
    for word in path[:-1]:
        if word not in best.open_words and (word != puzzle.start or variant.dead_ends):
            why = "is no open setting" if variant.dead_ends else "is not in the dictionary"
            return Fault("word", f"The path uses {shown(word)}, which {why}.")
    for one, other in pairwise(path):
        if not variant.is_move(one, other):
            why = f"changes {distance(one, other)} letters. A move changes {_EDITS[variant.edits]}"
            why = why if variant.only_replaces else "is not a legal move"
            return Fault("move", f"The step from {one!r} to {other!r} {why}.")
    return None


_EDITS = {1: "exactly 1 letter", 2: "1 or 2 letters"}
