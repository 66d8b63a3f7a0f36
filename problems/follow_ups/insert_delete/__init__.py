from pathlib import Path

from ...ladders import mistakes as of_ladders
from ...ladders.generators.large import dead_ends_first, dense_clouds
from ...ladders.problem import ladder_parameters
from ...ladders.puzzle import Puzzle
from ...part import Part
from ...signature import Scalar, Signature
from ...variants import mistakes
from ...variants.answers import total_cost, word_count
from ...variants.groups import variant_groups
from ...variants.misreadings import (
    OF_LISTS,
    any_path,
    for_no_ladder,
    only_moves,
    other_moves,
    searching,
    when_found,
)
from ...variants.problem import VariantProblem
from ...variants.rules import Move, Variant


def _with_deletions(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


def _inserts_before_the_end(one: str, other: str) -> bool:
    return len(other) <= len(one) or one in {other[:i] + other[i + 1 :] for i in range(len(one))}


PROBLEM = VariantProblem(
    Variant(moves=frozenset({Move.REPLACE, Move.INSERT_DELETE})),
    word_count,
    readings=(
        for_no_ladder(None, -1, False),
        *when_found(of_ladders.COUNTS_MOVES, total_cost),
        *searching(mistakes.NO_INSERTION, only_moves(lambda a, b: len(b) <= len(a))),
        *searching(mistakes.NO_DELETION, only_moves(lambda a, b: len(b) >= len(a))),
        *searching(mistakes.SAME_LENGTH_ONLY, only_moves(lambda a, b: len(b) == len(a))),
        *searching(mistakes.NO_APPENDING, only_moves(_inserts_before_the_end)),
        *searching(
            mistakes.SHARED_DELETION,
            other_moves(lambda a, b: bool(_with_deletions(a) & _with_deletions(b))),
        ),
        any_path(of_ladders.NOT_SHORTEST, lambda _, path: len(path)),
        *OF_LISTS,
    ),
    traps=tuple(map(Puzzle.parse, ("a ab ab", "ab a a", "b ab ab", "ab ba ba", "a abc ab abc"))),
)
EXAMPLES = ("at coast cat coat cot coast", "at coast cat coast", "coat at cat at")
PART = Part(
    number=8,
    id="insert-delete",
    signature=Signature(
        ("edit_ladder_length",),
        ladder_parameters("begin_word", "end_word", "word_list"),
        Scalar.INT,
    ),
    problem=PROBLEM,
    groups=variant_groups(
        PROBLEM,
        list(map(Puzzle.parse, EXAMPLES)),
        timed_of_ladders=(dense_clouds, dead_ends_first),
        timed_limit=2200,
    ),
    folder=Path(__file__).parent,
)
