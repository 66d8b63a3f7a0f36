from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ...answers import Satisfying
from ...diagnosis import GrowthTest
from ...ladders import mistakes as of_ladders
from ...ladders.generators.large import dead_ends_first, wide_level
from ...ladders.problem import ladder_parameters
from ...ladders.puzzle import Puzzle
from ...ladders.seeded import SeededRandom
from ...mistakes import Mistake
from ...part import Part
from ...signature import ListOf, Scalar, Signature
from ...variants import mistakes
from ...variants.answers import all_ladders, any_order
from ...variants.builder import Graph, cut, puzzle_on
from ...variants.generators import diamond_twins
from ...variants.groups import variant_groups
from ...variants.misreadings import OF_LISTS, Reading, every_path, for_no_ladder
from ...variants.oracle import Search
from ...variants.problem import VariantProblem
from ...variants.rules import Variant


def _past_dead_ends(rng: SeededRandom, variant: Variant, count: int) -> list[Puzzle]:
    """One long ladder, and at each of its ends a chain of diamonds that leads nowhere."""
    graph = Graph.new(rng, variant, 5)
    way = graph.chain(4 * count + 2)
    for end in (way[0], way[-1]):
        graph.diamonds(count, end)
    puzzle = puzzle_on(rng, variant, way[0], way[-1], graph.words)
    return [puzzle, cut(variant, puzzle, way[len(way) // 2])]


def routes_to_nowhere(rng: SeededRandom, variant: Variant) -> list[Puzzle]:
    """Defeats carrying paths along, from either end or from both."""
    return _past_dead_ends(rng, variant, 36)


def many_ladders(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """An answer of 2,048 ladders."""
    return diamond_twins(rng, variant, 11)


def _growth(variant: Variant) -> list[GrowthTest]:
    def series(failed: int) -> Iterator[list[Puzzle]]:
        return (_past_dead_ends(SeededRandom("growth"), variant, n) for n in range(4, 30, 2))

    small = _past_dead_ends(SeededRandom("small"), variant, 1)[0]
    return [GrowthTest(mistakes.FOLLOWS_EVERY_ROUTE, "dead ends that fork", series, 4, small)]


Ladders = list[tuple[str, ...]]


def _listing(mistake: Mistake, fits: Callable[[Ladders, Ladders, Search], bool]) -> Reading:
    """`fits` takes the ladders that were returned, the right ones, and the search."""

    def predicted(search: Search) -> Satisfying:
        def test(got: list[Any]) -> bool:
            is_nested = PART.signature.returns.matches(got)
            return is_nested and fits(sorted(map(tuple, got)), sorted(search.ladders()), search)

        return Satisfying(test)

    return Reading(mistake, lambda search, answer: [predicted(search)])


def _some_of(got: Ladders, right: Ladders, search: Search) -> bool:
    return len(got) == len(set(got)) and set(got) <= set(right) and bool(got) == bool(right)


READINGS = (
    for_no_ladder(None, 0, [[]]),
    _listing(mistakes.LADDER_TWICE, lambda got, right, _: set(got) == set(right)),
    _listing(mistakes.LADDERS_LOST, _some_of),
    _listing(
        mistakes.LONGER_LADDERS,
        lambda g, r, s: set(r) <= set(g) <= set(every_path(s)) and len(g) == len(set(g)),
    ),
    _listing(of_ladders.PATH_REVERSED, lambda got, right, _: sorted(g[::-1] for g in got) == right),
    *OF_LISTS,
)
PROBLEM = VariantProblem(
    Variant(lengths=(1, 5), sizes=(1, 500)),
    all_ladders,
    any_order,
    lists_ladders=True,
    readings=READINGS,
    traps=tuple(
        map(Puzzle.parse, ("aa bb ab ba bb", "aaa bbb aba baa bba bbb", "aa bb ab ac cb bb"))
    ),
    growth=_growth,
)
PART = Part(
    number=5,
    id="all-ladders",
    signature=Signature(
        ("find_ladders",),
        ladder_parameters("begin_word", "end_word", "word_list"),
        ListOf(ListOf(Scalar.WORD)),
        any_sequence=True,
    ),
    problem=PROBLEM,
    groups=variant_groups(
        PROBLEM,
        [Puzzle.parse("cat dog cot cog dot dog"), Puzzle.parse("cat dog cot cog dot")],
        timed=(many_ladders, routes_to_nowhere),
        timed_of_ladders=(dead_ends_first, wide_level),
    ),
    folder=Path(__file__).parent,
)
