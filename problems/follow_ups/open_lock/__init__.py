from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ...ladders import mistakes as of_ladders
from ...ladders.puzzle import Puzzle
from ...part import Part
from ...signature import ListOf, Scalar, Signature
from ...variants import mistakes
from ...variants.answers import total_cost, word_count
from ...variants.groups import variant_groups
from ...variants.misreadings import (
    RETURNS_NOTHING,
    SKIPS_POSITION,
    Reading,
    for_no_ladder,
    only_moves,
    searching,
)
from ...variants.oracle import Search
from ...variants.problem import VariantProblem
from ...variants.rules import Move, Variant

START = "0000"


def _turns(*steps: int) -> Callable[[Search], Search]:
    """It makes only the turns that change a digit by one of these amounts."""
    return only_moves(lambda one, other: sum(map(int, other)) - sum(map(int, one)) in steps)


def _keeping(dead: Callable[[str], bool]) -> Callable[[Search], Search]:
    def change(search: Search) -> Search:
        words = tuple(filter(dead, search.puzzle.words))
        return replace(search, puzzle=replace(search.puzzle, words=words))

    return change


def _or_none_at_once(search: Search, answer: object) -> list[object]:
    """Much code answers for a lock that is open already before it searches."""
    return [answer, *[0] * (search.puzzle.target == START)]


PROBLEM = VariantProblem(
    Variant(
        "0123456789",
        lengths=(4, 4),
        sizes=(1, 500),
        moves=frozenset({Move.TURN}),
        needs_target=False,
        distinct=False,
        dead_ends=True,
    ),
    total_cost,
    readings=(
        for_no_ladder(None, 0, False),
        Reading(mistakes.COUNTS_WORDS, lambda s, _: _or_none_at_once(s, word_count(s) or -1)),
        *searching(mistakes.NO_WRAP, _turns(1, -1), _turns(1, -1, -9)),
        *searching(mistakes.ONE_DIRECTION, _turns(1, -9), _turns(-1, 9)),
        *searching(mistakes.DEAD_START, _keeping(START.__ne__)),
        *searching(mistakes.IGNORES_DEAD_ENDS, _keeping(START.__eq__), _keeping("".__eq__)),
        Reading(
            of_ladders.EQUAL_ENDS,
            lambda search, answer: [-1, 2] if search.puzzle.target == START else [answer(search)],
        ),
        RETURNS_NOTHING,
        *SKIPS_POSITION,
    ),
    traps=(
        *(Puzzle(START, target, ("5555",)) for target in ("0009", "0001", "9100")),
        # The way round needs a turn down from 1, and then one up from 9.
        Puzzle(START, "0002", ("0001", "0009", "0090", "0900", "9000")),
        Puzzle(START, "0002", ("0001", "0009", "0010", "0100", "1000")),
    ),
)
EXAMPLES = ("1111 0009", "0001 0002", "0000 0001", "1111 0000")
PART = Part(
    number=7,
    id="open-lock",
    signature=Signature(
        ("open_lock",), {"deadends": ListOf(Scalar.WORD), "target": Scalar.WORD}, Scalar.INT
    ),
    problem=PROBLEM,
    groups=variant_groups(PROBLEM, list(map(PROBLEM.parse, EXAMPLES)), timed_limit=3000),
    folder=Path(__file__).parent,
)
