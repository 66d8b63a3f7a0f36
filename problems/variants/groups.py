"""The groups of a variant. docs/verdicts.md gives the reasons for the limits."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..ladders import seeded
from ..ladders.generators import edges, graphs
from ..ladders.puzzle import Puzzle
from ..part import Generator, Group
from . import generators
from .generators import VariantGenerator
from .problem import VariantProblem

MIN_TIMED = 50
"""In a shorter list, any method is quick enough."""


def _own(problem: VariantProblem, generator: VariantGenerator, seed: str) -> list[Puzzle]:
    drawn = generators.generate(generator, problem.variant, seed)
    return [puzzle for puzzle in drawn if not (problem.lists_ladders and problem.objection(puzzle))]


def _borrowed(
    problem: VariantProblem, generator: seeded.PuzzleGenerator, seed: str
) -> list[Puzzle]:
    rules = problem.variant.ladder_rules
    drawn = seeded.generate(generator, rules, seed) if rules else ()
    return [puzzle for puzzle in drawn if not problem.objection(puzzle)]


def _ordinary(problem: VariantProblem, generator: Generator, seed: str) -> list[Puzzle]:
    """So that a fault on an edge case costs the same groups on every seed."""
    return [puzzle for puzzle in generator(seed) if not problem.variant.is_edge_case(puzzle)]


def variant_groups(
    problem: VariantProblem,
    examples: Sequence[Puzzle],
    random: Sequence[VariantGenerator] = (),
    timed: Sequence[VariantGenerator] = generators.TIMED,
    timed_of_ladders: Sequence[seeded.PuzzleGenerator] = (),
    timed_limit: int = 1500,
) -> tuple[Group, ...]:
    """The cases of parts 1-4 are borrowed as far as the variant admits them."""

    def cases(
        own: Sequence[VariantGenerator], borrowed: Sequence[seeded.PuzzleGenerator]
    ) -> tuple[Generator, ...]:
        return (
            *(partial(_own, problem, each) for each in own),
            *(partial(_borrowed, problem, each) for each in borrowed),
        )

    drawn = cases((*generators.RANDOM, *random), graphs.RANDOM)
    # With dead ends, even a tiny case may be answered by visiting every word there is.
    slower = 6 if problem.variant.dead_ends else 1
    small = (
        Group("examples", 0.1, 200 * slower**2, (lambda seed: examples,)),
        Group("edges", 0.25, 8000 * slower, cases(generators.EDGES, edges.EDGES)),
        Group("random", 0.35, 8000 * slower, tuple(partial(_ordinary, problem, g) for g in drawn)),
    )
    if problem.variant.sizes[1] < MIN_TIMED:
        return tuple(replace(g, weight=w) for g, w in zip(small, (0.1, 0.4, 0.5), strict=True))
    return (*small, Group("timed", 0.3, timed_limit, cases(timed, timed_of_ladders), large=True))
