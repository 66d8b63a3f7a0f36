from pathlib import Path

from ..answers import YES_OR_NO
from ..generators.large import many_paths
from ..groups import STRETCH, standard_groups
from ..known_misreadings import ABOUT_FREE_INPUTS, OF_TWO_LETTER_MOVES, OF_YES_OR_NO, of_moves
from ..part import Part
from ..puzzle import Rules

RULES = Rules(edits=2)
PART = Part(
    number=2,
    id="two-edit",
    entry_names=("has_path_one_or_two_edits",),
    rules=RULES,
    answer=YES_OR_NO,
    groups=standard_groups(
        examples=("code math coda cada mata", "code math coda mata"), timed=(many_paths,)
    ),
    folder=Path(__file__).parent,
    stretch=STRETCH,
    misreadings=(*OF_YES_OR_NO, *OF_TWO_LETTER_MOVES, *of_moves(RULES)),
    assumptions=ABOUT_FREE_INPUTS,
)
