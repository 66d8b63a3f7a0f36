"""Cases that tell a slow method from a fast one. Each comes with an unreachable twin.

A twin is cut in the middle, so it is hard from either end.
"""

from collections.abc import Iterator
from itertools import product

from ..puzzle import Puzzle, Rules
from ..seeded import SeededRandom
from .builder import end_to_end, make_puzzle, new_graph, without

MOST_WORDS = 5000


def diamond_twins(
    rng: SeededRandom, rules: Rules, count: int, length: int = 4, size: int = 0
) -> tuple[Puzzle, Puzzle]:
    """A chain of diamonds, padded with trees to `size` words."""
    graph = new_graph(rng, rules, length)
    hubs = graph.diamonds(count)[::3]
    puzzle = make_puzzle(rng, rules, hubs[0], hubs[-1], graph.pad_with_trees(size))
    return puzzle, without(puzzle, hubs[len(hubs) // 2])


def chain_twins(
    rng: SeededRandom, rules: Rules, size: int, length: int = 4
) -> tuple[Puzzle, Puzzle]:
    chain = new_graph(rng, rules, length).chain(size)
    puzzle = end_to_end(rng, rules, chain)
    return puzzle, without(puzzle, chain[size // 2])


def cloud_twins(rng: SeededRandom, rules: Rules, size: int) -> tuple[Puzzle, Puzzle]:
    """Two dense clouds of five-letter words with no letter in common, and a bridge."""
    letters = rng.letters(10)
    near, far = (
        rng.shuffled(map("".join, product(alphabet, repeat=5)))[: size // 2 - 2]
        for alphabet in (letters[:5], letters[5:])
    )
    bridge = [far[0][:i] + near[0][i:] for i in range(rules.edits, 5, rules.edits)]
    puzzle = make_puzzle(rng, rules, near[-1], far[-1], near + bridge + far)
    return puzzle, without(puzzle, bridge[len(bridge) // 2])


def many_paths(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Defeats any search that visits a word once for each path to it."""
    yield from diamond_twins(rng, rules, count=60)


def many_paths_among_trees(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    yield from diamond_twins(rng, rules, count=60, size=600)


def large_dictionary(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Defeats scans, and trying 26 x 26 letters."""
    yield from diamond_twins(rng, rules, count=40, length=6, size=MOST_WORDS)


def pairwise_scans(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """One long chain, bare and behind a shared prefix that an early exit cannot skip."""
    prefix = rng.word(6)
    twins = chain_twins(rng, rules, MOST_WORDS)
    yield from (puzzle.respelled(lambda word: prefix + word) for puzzle in twins)
    yield from twins


def repeated_expansion(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Diamonds, before a shared suffix that slows a scan from the right."""
    suffix = rng.word(6)
    for puzzle in diamond_twins(rng, rules, count=(MOST_WORDS - 1) // 3):
        yield puzzle.respelled(lambda word: word + suffix)


def dense_clouds(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Frontiers of a thousand words."""
    yield from cloud_twins(rng, rules, MOST_WORDS)
