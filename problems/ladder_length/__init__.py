"""Part 4: the number of words in a shortest ladder, as in LeetCode 127."""

from pathlib import Path

from ..ladders.answers import WORD_COUNT
from ..ladders.generators.large import FOR_LARGE_LISTS
from ..ladders.groups import standard_groups
from ..ladders.problem import LadderProblem, ladder_parameters
from ..ladders.variant import Variant
from ..part import Part
from ..signature import Signature

PROBLEM = LadderProblem(Variant(), WORD_COUNT)
PARAMETERS = ladder_parameters("begin_word", "end_word", "word_list")
EXAMPLES = ("hit cog hot dot dog lot log cog", "hit cog hot dot dog lot log", "a c a b c")
PART = Part(
    number=4,
    id="ladder-length",
    signature=Signature(("ladder_length", "word_ladder"), PARAMETERS, WORD_COUNT.type),
    problem=PROBLEM,
    groups=standard_groups(PROBLEM, EXAMPLES, FOR_LARGE_LISTS, 1200, classic_only=True),
    folder=Path(__file__).parent,
)
