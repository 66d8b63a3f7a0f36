"""Random graphs of modest size.

They hold few cycles, so an answer that is right but exponential passes here and loses only the
timed group. They hold no edge case, so a fault on one costs the same groups on every seed.
"""

from collections.abc import Iterator
from itertools import count, islice

from ..puzzle import Puzzle, Rules
from ..seeded import SeededRandom
from .builder import end_to_end, make_puzzle, new_graph, without
from .edges import crowded_puzzle
from .routes import ROUTES

DEEPEST = 230
"""Python 3.12 ends recursion through `any` and `lru_cache` at depth 249, whatever the limit."""


def crowded_words(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """A few words over two or three letters, where every coincidence is likely."""
    puzzles = (crowded_puzzle(rng, rules) for _ in count())
    return islice((p for p in puzzles if rules.admits(p) and not rules.is_edge_case(p)), 40)


def trees_with_shortcuts(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Trees with up to four extra edges, some of them with a word taken out."""
    for _ in range(24):
        alphabet = rng.letters(rng.between(3, 5))
        length = rules.edits + 3
        graph = new_graph(rng, rules, length, alphabet)
        spare_edges, size = 4, rng.between(7, 16)
        for _ in range(60):
            positions = rng.shuffled(range(length))[: rng.between(1, rules.edits)]
            word = rng.changed(rng.pick(graph.words[-4:]), positions, alphabet)
            touching = graph.touching(word)
            if word not in touching and len(touching) - 1 <= spare_edges:
                spare_edges -= len(touching) - 1
                graph.add(word)
            if len(graph.words) == size:
                break
        puzzle = end_to_end(rng, rules, graph.words)
        yield without(puzzle, rng.pick(graph.words[:-1])) if rng.chance(0.3) else puzzle


def wide_frontiers(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """A tree with some fifty words on one level, of which one leads to the target."""
    words = new_graph(rng, rules, 5).pad_with_trees(90)
    for _ in range(3):
        yield make_puzzle(rng, rules, words[0], rng.pick(words[-20:]), words)


def long_ladders(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    chain = new_graph(rng, rules, rules.edits + 2).chain(DEEPEST)
    yield end_to_end(rng, rules, chain)
    yield without(end_to_end(rng, rules, chain[:60]), chain[30])


RANDOM = (crowded_words, trees_with_shortcuts, *ROUTES, wide_frontiers, long_ladders)
