"""Part 6: the fewest mutations from one gene to another, as in LeetCode 433."""

from pathlib import Path

from ...ladders import mistakes
from ...ladders.answers import MOVE_COUNT
from ...ladders.groups import standard_groups
from ...ladders.misreadings import LadderMisreading
from ...ladders.oracle import BestLadders
from ...ladders.problem import LadderProblem, ladder_parameters
from ...ladders.puzzle import distance
from ...ladders.variant import Variant
from ...part import Part
from ...signature import Signature


def _straight_there(right: object, best: BestLadders) -> list[int]:
    """Return the answers of code that only counts differing letters, and may check the end gene."""
    puzzle = best.puzzle
    differing = distance(puzzle.start, puzzle.target)
    return [differing] if puzzle.target in puzzle.words else [differing, -1]


PROBLEM = LadderProblem(
    Variant("ACGT", lengths=(8, 8), sizes=(0, 10)),
    MOVE_COUNT,
    own_misreadings=(LadderMisreading(mistakes.IGNORES_LIST, returns=_straight_there),),
)
PARAMETERS = ladder_parameters("start_gene", "end_gene", "bank")
EXAMPLES = (
    "GATTACAA GATTACAT GATTACAT",
    "GATTACAA CATTACGT GATTACAT GATTACGT CATTACGT",
    "GATTACAA GATTACGT GATTACGT",
)
PART = Part(
    number=6,
    id="gene-mutation",
    signature=Signature(("min_mutation",), PARAMETERS, MOVE_COUNT.type),
    problem=PROBLEM,
    groups=standard_groups(PROBLEM, EXAMPLES),
    folder=Path(__file__).parent,
)
