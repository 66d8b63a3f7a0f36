from pathlib import Path

from ..answers import WORD_COUNT
from ..generators.large import dense_clouds, pairwise_scans, repeated_expansion
from ..groups import standard_groups
from ..known_misreadings import END_LISTED_LAST, OF_WORD_COUNTS, START_LISTED, of_moves
from ..part import Part
from ..puzzle import Rules

RULES = Rules(edits=1, needs_target=True, tidy=True)
PART = Part(
    number=4,
    id="ladder-length",
    entry_names=("ladder_length", "word_ladder"),
    rules=RULES,
    answer=WORD_COUNT,
    groups=standard_groups(
        examples=("hit cog hot dot dog lot log cog", "hit cog hot dot dog lot log", "a c a b c"),
        timed=(pairwise_scans, repeated_expansion, dense_clouds),
    ),
    folder=Path(__file__).parent,
    misreadings=(*OF_WORD_COUNTS, *of_moves(RULES)),
    assumptions=(START_LISTED, END_LISTED_LAST),
)
