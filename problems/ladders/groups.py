"""The groups of cases that every part has. docs/verdicts.md gives the reasons for their limits."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..part import Generator, Group
from .generators import edges, general, graphs
from .generators.large import large_dictionary
from .problem import LadderProblem
from .puzzle import Puzzle
from .seeded import PuzzleGenerator

MIN_TIMED = 50
"""A part whose lists are all shorter than this has no timed group: any method is quick enough."""


def standard_groups(
    problem: LadderProblem,
    examples: Sequence[str | Puzzle],
    timed: Sequence[PuzzleGenerator] = general.TIMED,
    timed_limit: int = 1500,
    *,
    random: Sequence[PuzzleGenerator] = (),
    classic_only: bool = False,
) -> tuple[Group, ...]:
    """Return the scored groups of a part: examples, edges, random and timed.

    An example may be text for `problem.parse`. `random` adds generators to the random group.
    `classic_only` leaves out the general generators, which parts 1-4 have no need of.
    """
    variant = problem.variant
    puzzles = [problem.parse(each) if isinstance(each, str) else each for each in examples]
    more_edges, more_random = ((), ()) if classic_only else (general.EDGES, general.RANDOM)

    def cases(
        generators: Sequence[PuzzleGenerator], edge_cases: bool = True
    ) -> tuple[Generator, ...]:
        return tuple(partial(_puzzles, problem, each, edge_cases) for each in generators)

    # The random group has no edge case, so that a fault on one costs the same groups on every seed.
    ordinary = cases((*more_random, *random, *graphs.RANDOM), edge_cases=False)
    # With dead ends, even a tiny case may be answered by visiting every word there is.
    slower = 6 if variant.dead_ends else 1
    small = (
        Group("examples", 0.1, 200 * slower**2, (lambda seed: puzzles,)),
        Group("edges", 0.25, 8000 * slower, cases((*more_edges, *edges.EDGES))),
        Group("random", 0.35, 8000 * slower, ordinary),
    )
    if variant.sizes[1] < MIN_TIMED:
        return tuple(replace(g, weight=w) for g, w in zip(small, (0.1, 0.4, 0.5), strict=True))
    return (*small, Group("timed", 0.3, timed_limit, cases(timed), large=True))


def stretch_group(problem: LadderProblem) -> Group:
    """Return the optional group of 5,000-word cases, which is reported but not scored."""
    return Group("stretch", 0.0, 600, (partial(large_dictionary, problem.variant),), large=True)


def _puzzles(
    problem: LadderProblem, generator: PuzzleGenerator, edge_cases: bool, seed: str
) -> list[Puzzle]:
    return [
        puzzle
        for puzzle in generator(problem.variant, seed)
        if edge_cases or not problem.variant.is_edge_case(puzzle)
        if not problem.has_too_many_ladders(puzzle)
    ]
