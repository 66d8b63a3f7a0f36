"""The three kinds of answer, and how each is checked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from .case import Case
from .puzzle import Ladder, distance


class OracleError(Exception):
    """A submission has shown the expected answer to be wrong."""


@dataclass(frozen=True)
class Foreign:
    """A returned value that is not None, a bool, an int or a list of words."""

    type_name: str
    text: str = field(default="", compare=False)

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Fault:
    kind: str
    """Two wrong answers of one kind are the same failure to the shrinker."""
    message: str


@dataclass(frozen=True)
class Answer:
    """What a part's function returns."""

    of: Callable[[Ladder], object]
    check: Callable[[Case, object], Fault | None]


def shown(value: object, width: int = 200) -> str:
    text = repr(value)
    return text if len(text) <= width else f"{text[: width - 25]} ... {text[-20:]}"


def same(one: object, other: object) -> bool:
    """Equal, and of one type: to Python alone, True is 1."""
    return type(one) is type(other) and one == other


def _type_fault(expected: object, got: object, wanted: str) -> Fault:
    name = got.type_name if isinstance(got, Foreign) else type(got).__name__
    found = "None" if got is None else f"of type {name}"
    return Fault(
        f"type {name}",
        f"Expected {shown(expected)}, got {shown(got)}. "
        f"Types count: the answer must be {wanted}, and this is {found}.",
    )


def check_value(expected: object, got: object, wanted: str) -> Fault | None:
    """The check for any part with a single right answer. `wanted` names its type in words."""
    if type(got) is not type(expected):
        return _type_fault(expected, got, wanted)
    if got == expected:
        return None
    kind = "invented" if not expected else "missed" if not got else "miscounted"
    return Fault(kind, f"Expected {shown(expected)}, got {shown(got)}.")


def _broken_rule(case: Case, path: list[str]) -> Fault | None:
    puzzle, edits = case.puzzle, case.rules.edits
    if path[0] != puzzle.start:
        return Fault("start", f"The path must begin with {puzzle.start!r}, not {shown(path[0])}.")
    if path[-1] != puzzle.target:
        return Fault("end", f"The path must end with {puzzle.target!r}, not {shown(path[-1])}.")
    known = set(puzzle.every_word)
    for word in path:
        if word not in known:
            return Fault("word", f"The path uses {shown(word)}, which is not in the dictionary.")
    for one, other in pairwise(path):
        if not case.rules.is_move(one, other):
            return Fault(
                "move",
                f"The step from {one!r} to {other!r} changes {distance(one, other)} letters. "
                f"A move changes at least 1 and at most {edits}.",
            )
    return None


def _check_path(case: Case, got: object) -> Fault | None:
    shortest = len(case.ladder)
    if not isinstance(got, list):
        return _type_fault(list(case.ladder), got, "a list of words")
    if not got:
        missed = Fault("missed", f"Got [], but there is a path of length {shortest}.")
        return missed if shortest else None
    if fault := _broken_rule(case, got):
        return fault
    if not shortest or len(got) < shortest:
        raise OracleError(f"{shown(got)} is valid, and better than {shown(case.ladder)}")
    if len(got) > shortest:
        message = f"The path is valid but not shortest: it has {len(got)} words, not {shortest}."
        return Fault("long", message)
    return None


YES_OR_NO = Answer(bool, lambda case, got: check_value(bool(case.ladder), got, "a bool"))
WORD_COUNT = Answer(len, lambda case, got: check_value(len(case.ladder), got, "an int"))
ANY_SHORTEST_PATH = Answer(list, _check_path)
