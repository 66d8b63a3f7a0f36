from pathlib import Path

from ..ladders.answers import WORD_COUNT
from ..ladders.generators.large import FOR_LARGE_LISTS
from ..ladders.groups import standard_groups
from ..ladders.misreadings import END_LISTED_LAST, OF_WORD_COUNTS, START_LISTED, of_moves
from ..ladders.problem import LadderProblem, ladder_parameters
from ..ladders.puzzle import Rules
from ..part import Part
from ..signature import Scalar, Signature

RULES = Rules(edits=1, needs_target=True, distinct=True)
PART = Part(
    number=4,
    id="ladder-length",
    signature=Signature(
        ("ladder_length", "word_ladder"),
        ladder_parameters("begin_word", "end_word", "word_list"),
        Scalar.INT,
    ),
    problem=LadderProblem(
        RULES, WORD_COUNT, (*OF_WORD_COUNTS, *of_moves(RULES)), (START_LISTED, END_LISTED_LAST)
    ),
    groups=standard_groups(
        RULES,
        examples=("hit cog hot dot dog lot log cog", "hit cog hot dot dog lot log", "a c a b c"),
        timed=FOR_LARGE_LISTS,
        timed_limit=1200,
    ),
    folder=Path(__file__).parent,
)
