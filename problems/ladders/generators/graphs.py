"""The classic generators of the random group: random graphs of modest size.

The graphs hold few cycles, so an answer that is right but exponential passes here and loses only
the timed group.
"""

from collections.abc import Iterator
from itertools import count, islice

from ..puzzle import Puzzle
from ..seeded import SeededRandom, generator
from ..variant import Variant
from .builder import ClassicGraph, end_to_end, make_puzzle
from .edges import crowded_puzzle
from .routes import ROUTES

MAX_DEPTH = 230
"""The most words in a ladder that a recursive search has to cope with.

Python 3.12 ends recursion through `any` and `lru_cache` at depth 249, whatever the limit.
"""


@generator("crowded_words")
def crowded_words(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles of a few words over two or three letters, where coincidences are likely."""
    puzzles = (crowded_puzzle(rng, variant) for _ in count())
    return islice((p for p in puzzles if not (variant.objection(p) or variant.is_edge_case(p))), 40)


@generator("trees_with_shortcuts")
def trees_with_shortcuts(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles on trees that have up to four extra edges, some with a word taken out."""
    for _ in range(24):
        alphabet = rng.letters(rng.between(3, 5))
        length = variant.edits + 3
        graph = ClassicGraph(rng, variant, length, alphabet)
        spare_edges, size = 4, rng.between(7, 16)
        for _ in range(60):
            positions = rng.shuffled(range(length))[: rng.between(1, variant.edits)]
            word = rng.changed(rng.pick(graph.words[-4:]), positions, alphabet)
            touching = graph.touching(word)
            if word not in touching and len(touching) - 1 <= spare_edges:
                spare_edges -= len(touching) - 1
                graph.add(word)
            if len(graph.words) == size:
                break
        puzzle = end_to_end(rng, variant, graph.words)
        yield puzzle.without(rng.pick(graph.words[:-1])) if rng.chance(0.3) else puzzle


@generator("wide_frontiers")
def wide_frontiers(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles on a tree with some fifty words on one level, of which one is the way on."""
    words = ClassicGraph(rng, variant, 5).pad_with_trees(90)
    for _ in range(3):
        yield make_puzzle(rng, variant, words[0], rng.pick(words[-20:]), words)


@generator("long_ladders")
def long_ladders(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    chain = ClassicGraph(rng, variant, variant.edits + 2).chain(MAX_DEPTH)
    yield end_to_end(rng, variant, chain)
    yield end_to_end(rng, variant, chain[:60]).without(chain[30])


RANDOM = (crowded_words, trees_with_shortcuts, *ROUTES, wide_frontiers, long_ladders)
