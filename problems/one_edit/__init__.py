from pathlib import Path

from ..ladders.answers import YES_OR_NO
from ..ladders.generators.large import FOR_SMALL_LISTS
from ..ladders.groups import standard_groups, stretch_group
from ..ladders.misreadings import ABOUT_FREE_INPUTS, OF_YES_OR_NO, of_moves
from ..ladders.problem import LadderProblem, ladder_parameters
from ..ladders.puzzle import Rules
from ..part import Part
from ..signature import Scalar, Signature

RULES = Rules(edits=1)
PART = Part(
    number=1,
    id="one-edit",
    signature=Signature(
        ("has_path_one_edit",), ladder_parameters("start", "target", "words"), Scalar.BOOL
    ),
    problem=LadderProblem(RULES, YES_OR_NO, (*OF_YES_OR_NO, *of_moves(RULES)), ABOUT_FREE_INPUTS),
    groups=standard_groups(
        RULES,
        examples=("hit cog hot dot dog lot log cog", "hit cog hot dot lot cog"),
        timed=FOR_SMALL_LISTS,
    ),
    folder=Path(__file__).parent,
    stretch=stretch_group(RULES),
)
