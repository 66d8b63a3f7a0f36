from pathlib import Path

from ..answers import YES_OR_NO
from ..generators.large import many_paths_among_trees
from ..groups import STRETCH, standard_groups
from ..known_misreadings import ABOUT_FREE_INPUTS, OF_YES_OR_NO, of_moves
from ..part import Part
from ..puzzle import Rules

RULES = Rules(edits=1)
PART = Part(
    number=1,
    id="one-edit",
    entry_names=("has_path_one_edit",),
    rules=RULES,
    answer=YES_OR_NO,
    groups=standard_groups(
        examples=("hit cog hot dot dog lot log cog", "hit cog hot dot lot cog"),
        timed=(many_paths_among_trees,),
    ),
    folder=Path(__file__).parent,
    stretch=STRETCH,
    misreadings=(*OF_YES_OR_NO, *of_moves(RULES)),
    assumptions=ABOUT_FREE_INPUTS,
)
