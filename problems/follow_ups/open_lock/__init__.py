"""Part 7: the fewest turns that open a lock which has dead ends, as in LeetCode 752."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ...ladders import mistakes
from ...ladders.answers import MOVE_COUNT
from ...ladders.groups import standard_groups
from ...ladders.misreadings import LadderMisreading, WordTest, fewer_moves
from ...ladders.problem import LadderProblem
from ...ladders.puzzle import Puzzle
from ...ladders.variant import Move, Variant
from ...part import Part
from ...signature import ListOf, Scalar, Signature, Type

START = "0000"
VARIANT = Variant(
    "0123456789",
    lengths=(4, 4),
    sizes=(1, 500),
    moves=frozenset({Move.TURN}),
    needs_target=False,
    distinct=False,
    dead_ends=True,
)


def _turns_by(*steps: int) -> WordTest:
    """Return a test that allows only the turns which change a digit by one of the `steps`."""
    return lambda one, other: sum(map(int, other)) - sum(map(int, one)) in steps


def _keeping(is_kept: Callable[[str], bool]) -> Callable[[Puzzle], Puzzle]:
    """Return a function that takes from a puzzle the dead ends which fail `is_kept`."""
    return lambda puzzle: replace(puzzle, words=tuple(filter(is_kept, puzzle.words)))


PROBLEM = LadderProblem(
    VARIANT,
    MOVE_COUNT,
    own_misreadings=(
        *fewer_moves(VARIANT, mistakes.NO_WRAP, _turns_by(1, -1), _turns_by(1, -1, -9)),
        *fewer_moves(VARIANT, mistakes.ONE_DIRECTION, _turns_by(1, -9), _turns_by(-1, 9)),
        LadderMisreading(mistakes.DEAD_START, _keeping(START.__ne__)),
        LadderMisreading(mistakes.IGNORES_DEAD_ENDS, _keeping(START.__eq__)),
        LadderMisreading(mistakes.IGNORES_DEAD_ENDS, _keeping(lambda word: False)),
    ),
    traps=(
        *(Puzzle(START, target, ("5555",)) for target in ("0009", "0001", "9100")),
        # The way round needs a turn down from 1, and then one up from 9.
        Puzzle(START, "0002", ("0001", "0009", "0090", "0900", "9000")),
        Puzzle(START, "0002", ("0001", "0009", "0010", "0100", "1000")),
    ),
)
PARAMETERS: dict[str, Type] = {"deadends": ListOf(Scalar.WORD), "target": Scalar.WORD}
EXAMPLES = ("1111 0009", "0001 0002", "0000 0001", "1111 0000")
PART = Part(
    number=7,
    id="open-lock",
    signature=Signature(("open_lock",), PARAMETERS, MOVE_COUNT.type),
    problem=PROBLEM,
    groups=standard_groups(PROBLEM, EXAMPLES, timed_limit=3000),
    folder=Path(__file__).parent,
)
