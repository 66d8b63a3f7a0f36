from pathlib import Path

from ..answers import ANY_SHORTEST_PATH
from ..generators.large import many_paths
from ..groups import STRETCH, standard_groups
from ..known_misreadings import ABOUT_FREE_INPUTS, OF_PATHS, OF_TWO_LETTER_MOVES, of_moves
from ..part import Part
from ..puzzle import Rules

RULES = Rules(edits=2)
PART = Part(
    number=3,
    id="shortest-path",
    entry_names=("shortest_path_one_or_two_edits",),
    rules=RULES,
    answer=ANY_SHORTEST_PATH,
    groups=standard_groups(
        examples=("code math coda cada mata", "code math coda mata"), timed=(many_paths,)
    ),
    folder=Path(__file__).parent,
    stretch=STRETCH,
    misreadings=(*OF_PATHS, *OF_TWO_LETTER_MOVES, *of_moves(RULES)),
    assumptions=ABOUT_FREE_INPUTS,
)
