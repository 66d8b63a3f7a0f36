"""The groups that the ladder parts share. docs/verdicts.md gives the reasons for the limits."""

from functools import partial

from ..part import Generator, Group
from .generators.edges import EDGES
from .generators.graphs import RANDOM
from .generators.large import large_dictionary
from .puzzle import Puzzle, Rules
from .seeded import PuzzleGenerator, generate


def _under(rules: Rules, generators: tuple[PuzzleGenerator, ...]) -> tuple[Generator, ...]:
    return tuple(partial(generate, generator, rules) for generator in generators)


def _ordinary(generator: PuzzleGenerator, rules: Rules, seed: str) -> list[Puzzle]:
    return [puzzle for puzzle in generate(generator, rules, seed) if not rules.is_edge_case(puzzle)]


def standard_groups(
    rules: Rules,
    examples: tuple[str, ...],
    timed: tuple[PuzzleGenerator, ...],
    timed_limit: int = 1500,
) -> tuple[Group, ...]:
    """The four scored groups. An example is written `start target word word ...`."""
    return (
        Group("examples", 0.1, 200, (lambda seed: map(Puzzle.parse, examples),)),
        Group("edges", 0.25, 8000, _under(rules, EDGES)),
        Group("random", 0.35, 8000, tuple(partial(_ordinary, each, rules) for each in RANDOM)),
        Group("timed", 0.3, timed_limit, _under(rules, timed), large=True),
    )


def stretch_group(rules: Rules) -> Group:
    """The optional group of large dictionaries, which is not scored."""
    return Group("stretch", 0.0, 600, _under(rules, (large_dictionary,)), large=True)
