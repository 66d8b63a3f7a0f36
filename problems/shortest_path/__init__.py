"""Part 3: any shortest ladder whose moves change one or two letters."""

from pathlib import Path

from ..ladders.answers import ANY_SHORTEST_LADDER
from ..ladders.generators.large import FOR_SMALL_LISTS
from ..ladders.groups import standard_groups, stretch_group
from ..ladders.problem import LadderProblem, ladder_parameters
from ..ladders.variant import MAX_WORDS, ONE_OR_TWO_LETTERS, Variant
from ..part import Part
from ..signature import Signature

VARIANT = Variant(
    sizes=(0, MAX_WORDS), moves=ONE_OR_TWO_LETTERS, needs_target=False, distinct=False
)
PROBLEM = LadderProblem(VARIANT, ANY_SHORTEST_LADDER)
EXAMPLES = ("code math coda cada mata", "code math coda mata")
PART = Part(
    number=3,
    id="shortest-path",
    signature=Signature(
        ("shortest_path_one_or_two_edits",),
        ladder_parameters("start", "target", "words"),
        ANY_SHORTEST_LADDER.type,
    ),
    problem=PROBLEM,
    groups=standard_groups(PROBLEM, EXAMPLES, FOR_SMALL_LISTS, classic_only=True),
    folder=Path(__file__).parent,
    stretch=stretch_group(PROBLEM),
)
