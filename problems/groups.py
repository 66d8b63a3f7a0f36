"""The groups that the parts share. docs/verdicts.md gives the reasons for the limits."""

from collections.abc import Iterator

from .case import Generator, Group
from .dice import Dice
from .generators.edges import EDGES
from .generators.graphs import RANDOM
from .generators.large import large_dictionary
from .puzzle import Puzzle, Rules

STRETCH = Group("stretch", 0.0, 600, (large_dictionary,), large=True)


def standard_groups(examples: tuple[str, ...], timed: tuple[Generator, ...]) -> tuple[Group, ...]:
    """The four groups. An example is written `start target word word ...`."""

    def statement_examples(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
        return map(Puzzle.parse, examples)

    return (
        Group("examples", 0.1, 200, (statement_examples,)),
        Group("edges", 0.25, 8000, EDGES),
        Group("random", 0.35, 8000, RANDOM),
        Group("timed", 0.3, 1200, timed, large=True),
    )
