"""Part 8: the words in a shortest ladder whose moves may also insert or delete a letter."""

from pathlib import Path

from ...ladders import mistakes
from ...ladders.answers import WORD_COUNT
from ...ladders.generators.general import TIMED
from ...ladders.generators.large import dead_ends_first, dense_clouds
from ...ladders.groups import standard_groups
from ...ladders.misreadings import fewer_moves, wrong_moves
from ...ladders.problem import LadderProblem, ladder_parameters
from ...ladders.puzzle import Puzzle
from ...ladders.variant import Move, Variant
from ...part import Part
from ...signature import Signature

VARIANT = Variant(moves=frozenset({Move.REPLACE, Move.INSERT_DELETE}))


def _share_a_deletion(one: str, other: str) -> bool:
    ones, others = ({w[:at] + w[at + 1 :] for at in range(len(w) + 1)} for w in (one, other))
    return not ones.isdisjoint(others)


def _inserts_before_the_end(one: str, other: str) -> bool:
    return len(other) <= len(one) or one in {other[:i] + other[i + 1 :] for i in range(len(one))}


PROBLEM = LadderProblem(
    VARIANT,
    WORD_COUNT,
    own_misreadings=(
        *fewer_moves(VARIANT, mistakes.NO_INSERTION, lambda a, b: len(b) <= len(a)),
        *fewer_moves(VARIANT, mistakes.NO_DELETION, lambda a, b: len(b) >= len(a)),
        *fewer_moves(VARIANT, mistakes.SAME_LENGTH_ONLY, lambda a, b: len(b) == len(a)),
        *fewer_moves(VARIANT, mistakes.NO_APPENDING, _inserts_before_the_end),
        *wrong_moves(VARIANT, mistakes.SHARED_DELETION, _share_a_deletion),
    ),
    traps=tuple(map(Puzzle.parse, ("a ab ab", "ab a a", "b ab ab", "ab ba ba", "a abc ab abc"))),
)
PARAMETERS = ladder_parameters("begin_word", "end_word", "word_list")
EXAMPLES = ("at coast cat coat cot coast", "at coast cat coast", "coat at cat at")
PART = Part(
    number=8,
    id="insert-delete",
    signature=Signature(("edit_ladder_length",), PARAMETERS, WORD_COUNT.type),
    problem=PROBLEM,
    groups=standard_groups(PROBLEM, EXAMPLES, (*TIMED, dense_clouds, dead_ends_first), 2200),
    folder=Path(__file__).parent,
)
