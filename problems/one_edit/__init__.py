"""Part 1: whether one-letter moves lead from the start to the target."""

from pathlib import Path

from ..ladders.answers import YES_OR_NO
from ..ladders.generators.large import FOR_SMALL_LISTS
from ..ladders.groups import standard_groups, stretch_group
from ..ladders.problem import LadderProblem, ladder_parameters
from ..ladders.variant import MAX_WORDS, Variant
from ..part import Part
from ..signature import Signature

VARIANT = Variant(sizes=(0, MAX_WORDS), needs_target=False, distinct=False)
PROBLEM = LadderProblem(VARIANT, YES_OR_NO)
EXAMPLES = ("hit cog hot dot dog lot log cog", "hit cog hot dot lot cog")
PART = Part(
    number=1,
    id="one-edit",
    signature=Signature(
        ("has_path_one_edit",), ladder_parameters("start", "target", "words"), YES_OR_NO.type
    ),
    problem=PROBLEM,
    groups=standard_groups(PROBLEM, EXAMPLES, FOR_SMALL_LISTS, classic_only=True),
    folder=Path(__file__).parent,
    stretch=stretch_group(PROBLEM),
)
