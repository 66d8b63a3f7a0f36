from pathlib import Path

from ...ladders import mistakes as of_ladders
from ...ladders.problem import ladder_parameters
from ...ladders.puzzle import Puzzle, distance
from ...part import Part
from ...signature import Scalar, Signature
from ...variants import mistakes
from ...variants.answers import total_cost, word_count
from ...variants.groups import variant_groups
from ...variants.misreadings import (
    OF_LISTS,
    Reading,
    any_path,
    for_no_ladder,
    other_moves,
    searching,
    when_found,
)
from ...variants.oracle import Search
from ...variants.problem import VariantProblem
from ...variants.rules import Variant


def _straight_there(search: Search) -> list[int]:
    """With the test for a listed end, or without."""
    puzzle = search.puzzle
    return [distance(puzzle.start, puzzle.target), *[-1] * (puzzle.target not in puzzle.words)]


PROBLEM = VariantProblem(
    Variant("ACGT", lengths=(8, 8), sizes=(0, 10)),
    total_cost,
    readings=(
        for_no_ladder(None, 0, False),
        *when_found(mistakes.COUNTS_WORDS, word_count),
        Reading(mistakes.IGNORES_LIST, lambda search, _: _straight_there(search)),
        *searching(of_ladders.TOO_MANY_LETTERS, other_moves(lambda a, b: distance(a, b) <= 2)),
        any_path(of_ladders.NOT_SHORTEST, lambda _, path: len(path) - 1),
        *OF_LISTS,
    ),
)
EXAMPLES = (
    "GATTACAA GATTACAT GATTACAT",
    "GATTACAA CATTACGT GATTACAT GATTACGT CATTACGT",
    "GATTACAA GATTACGT GATTACGT",
)
PART = Part(
    number=6,
    id="gene-mutation",
    signature=Signature(
        ("min_mutation",), ladder_parameters("start_gene", "end_gene", "bank"), Scalar.INT
    ),
    problem=PROBLEM,
    groups=variant_groups(PROBLEM, list(map(Puzzle.parse, EXAMPLES))),
    folder=Path(__file__).parent,
)
