"""The three kinds of answer, and how each is checked."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..answers import CaseError, Fault, shown
from .puzzle import Ladder, Puzzle, Rules, distance


@dataclass(frozen=True)
class Answer:
    """What a part's function returns."""

    of: Callable[[Ladder], object]
    """A right answer, given a shortest ladder or the empty one."""
    check: Callable[[Puzzle, Rules, Ladder, Any], Fault | None] | None = None
    """Only where other answers are right too."""


def _broken_rule(puzzle: Puzzle, rules: Rules, path: list[str]) -> Fault | None:
    if path[0] != puzzle.start:
        return Fault("start", f"The path must begin with {puzzle.start!r}, not {shown(path[0])}.")
    if path[-1] != puzzle.target:
        return Fault("end", f"The path must end with {puzzle.target!r}, not {shown(path[-1])}.")
    known = set(puzzle.every_word)
    for word in path:
        if word not in known:
            return Fault("word", f"The path uses {shown(word)}, which is not in the dictionary.")
    for one, other in pairwise(path):
        if not rules.is_move(one, other):
            return Fault(
                "move",
                f"The step from {one!r} to {other!r} changes {distance(one, other)} letters. "
                f"A move changes at least 1 and at most {rules.edits}.",
            )
    return None


def _check_path(puzzle: Puzzle, rules: Rules, ladder: Ladder, got: list[str]) -> Fault | None:
    shortest = len(ladder)
    if not got:
        missed = Fault("missed", f"Got [], but there is a path of length {shortest}.")
        return missed if shortest else None
    if fault := _broken_rule(puzzle, rules, got):
        return fault
    if not shortest or len(got) < shortest:
        raise CaseError(f"{shown(got)} is valid, and better than {shown(ladder)}")
    if len(got) > shortest:
        message = f"The path is valid but not shortest: it has {len(got)} words, not {shortest}."
        return Fault("long", message)
    return None


YES_OR_NO = Answer(bool)
WORD_COUNT = Answer(len)
ANY_SHORTEST_PATH = Answer(list, _check_path)
