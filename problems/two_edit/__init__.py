from pathlib import Path

from ..ladders.answers import YES_OR_NO
from ..ladders.generators.large import FOR_SMALL_LISTS
from ..ladders.groups import standard_groups, stretch_group
from ..ladders.misreadings import ABOUT_FREE_INPUTS, OF_TWO_LETTER_MOVES, OF_YES_OR_NO, of_moves
from ..ladders.problem import LadderProblem, ladder_parameters
from ..ladders.puzzle import Rules
from ..part import Part
from ..signature import Scalar, Signature

RULES = Rules(edits=2)
PART = Part(
    number=2,
    id="two-edit",
    signature=Signature(
        ("has_path_one_or_two_edits",), ladder_parameters("start", "target", "words"), Scalar.BOOL
    ),
    problem=LadderProblem(
        RULES, YES_OR_NO, (*OF_YES_OR_NO, *OF_TWO_LETTER_MOVES, *of_moves(RULES)), ABOUT_FREE_INPUTS
    ),
    groups=standard_groups(
        RULES, examples=("code math coda cada mata", "code math coda mata"), timed=FOR_SMALL_LISTS
    ),
    folder=Path(__file__).parent,
    stretch=stretch_group(RULES),
)
