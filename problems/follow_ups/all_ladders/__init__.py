"""Part 5: every shortest ladder, as in LeetCode 126."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ...diagnosis import GrowthTest
from ...ladders import mistakes
from ...ladders.answers import ALL_SHORTEST_LADDERS
from ...ladders.generators.builder import make_puzzle
from ...ladders.generators.general import diamond_twins
from ...ladders.generators.general_builder import Graph, cut, puzzle_on
from ...ladders.generators.large import dead_ends_first, wide_level
from ...ladders.groups import standard_groups
from ...ladders.probes import growing
from ...ladders.problem import LadderProblem, ladder_parameters
from ...ladders.puzzle import Puzzle
from ...ladders.seeded import SeededRandom, generator
from ...ladders.variant import ALPHABET, Variant
from ...part import Part
from ...signature import Signature


def _past_dead_ends(variant: Variant, rng: SeededRandom, count: int) -> list[Puzzle]:
    """Return a long ladder with `count` dead-end diamonds at each end, and its cut twin."""
    graph = Graph.new(rng, variant, 5)
    way = graph.chain(4 * count + 2)
    for end in (way[0], way[-1]):
        graph.diamonds(count, end)
    puzzle = puzzle_on(rng, variant, way[0], way[-1], graph.words)
    return [puzzle, cut(variant, puzzle, way[len(way) // 2])]


@generator("routes_to_nowhere", classic=False)
def routes_to_nowhere(rng: SeededRandom, variant: Variant) -> list[Puzzle]:
    """Return puzzles that defeat a search which carries every path along, from either end."""
    return _past_dead_ends(variant, rng, 36)


@generator("many_ladders", classic=False)
def many_ladders(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield a puzzle whose answer has 2,048 ladders, and its twin that has none."""
    return diamond_twins(rng, variant, 11)


@generator("many_parents")
def many_parents(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield a puzzle whose target has 48 parents, to defeat a fixed-size list of parents.

    The start has 48 children too. No listed word has one letter of each end.
    """
    start = rng.word(2)
    target = rng.changed(start, (0, 1))
    firsts, seconds = ([c for c in ALPHABET if c not in (start[i], target[i])] for i in (0, 1))
    words = [letter + end[1] for letter in firsts for end in (start, target)]
    words += [end[0] + letter for letter in seconds for end in (start, target)]
    yield make_puzzle(rng, variant, start, target, words)


def _growth(variant: Variant) -> list[GrowthTest]:
    series = partial(growing, variant, _past_dead_ends, range(4, 30, 2))
    small = _past_dead_ends(variant, SeededRandom("small"), 1)[0]
    return [GrowthTest(mistakes.FOLLOWS_EVERY_ROUTE, "dead ends that fork", series, 4, small)]


TRAPS = ("aa bb ab ba bb", "aaa bbb aba baa bba bbb", "aa bb ab ac cb bb")
PROBLEM = LadderProblem(
    Variant(lengths=(1, 5), sizes=(1, 500)),
    ALL_SHORTEST_LADDERS,
    traps=tuple(map(Puzzle.parse, TRAPS)),
    growth=_growth,
)
PARAMETERS = ladder_parameters("begin_word", "end_word", "word_list")
PART = Part(
    number=5,
    id="all-ladders",
    signature=Signature(("find_ladders",), PARAMETERS, PROBLEM.answer.type, any_sequence=True),
    problem=PROBLEM,
    groups=standard_groups(
        PROBLEM,
        ("cat dog cot cog dot dog", "cat dog cot cog dot"),
        timed=(many_ladders, routes_to_nowhere, dead_ends_first, wide_level, many_parents),
    ),
    folder=Path(__file__).parent,
)
