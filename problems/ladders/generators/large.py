"""The classic generators of the timed group, which stop slow methods and those that cut corners.

Most puzzles come with a twin that lacks a word in the middle of the ladder. The twin has no
ladder, and is hard to search from either end.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from ..puzzle import Puzzle
from ..seeded import SeededRandom, generator
from ..variant import MAX_WORDS, Variant
from .builder import ClassicGraph, end_to_end, make_puzzle


def diamond_twins(
    rng: SeededRandom, variant: Variant, count: int, length: int = 4, size: int = 0
) -> tuple[Puzzle, Puzzle]:
    """Return a puzzle on `count` diamonds in a row, padded to `size` words, and its cut twin."""
    graph = ClassicGraph(rng, variant, length)
    hubs = graph.diamonds(count)[::3]
    puzzle = make_puzzle(rng, variant, hubs[0], hubs[-1], graph.pad_with_trees(size))
    return puzzle, puzzle.without(hubs[len(hubs) // 2])


def chain_twins(
    rng: SeededRandom, variant: Variant, size: int, length: int = 4
) -> tuple[Puzzle, Puzzle]:
    """Return a puzzle whose one ladder has `size` words, and its twin that is cut in the middle."""
    chain = ClassicGraph(rng, variant, length).chain(size)
    puzzle = end_to_end(rng, variant, chain)
    return puzzle, puzzle.without(chain[size // 2])


def cloud_twins(rng: SeededRandom, variant: Variant, size: int) -> tuple[Puzzle, Puzzle]:
    """Return a puzzle on two dense clusters of words joined by one bridge, and its cut twin."""
    letters = rng.letters(10)
    near, far = (
        rng.shuffled(map("".join, product(alphabet, repeat=5)))[: size // 2 - 2]
        for alphabet in (letters[:5], letters[5:])
    )
    bridge = [far[0][:i] + near[0][i:] for i in range(variant.edits, 5, variant.edits)]
    puzzle = make_puzzle(rng, variant, near[-1], far[-1], near + bridge + far)
    return puzzle, puzzle.without(bridge[len(bridge) // 2])


@generator("many_paths")
def many_paths(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield 60 diamonds in a row, to defeat a search that visits a word once per path to it."""
    yield from diamond_twins(rng, variant, count=60)


@generator("dead_ends_first")
def dead_ends_first(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield a ladder whose every word has 13 mutual neighbours beside it that lead nowhere.

    The puzzle defeats a search that tries every path and gives up after a fixed number of steps.
    """
    graph = ClassicGraph(rng, variant, variant.edits + 3)
    ladder = list(graph.chain(12))
    for word in ladder[1:-1]:
        lines = (
            [word[:at] + letter + word[at + 1 :] for letter in rng.letters() if letter != word[at]]
            for at in range(len(word))
        )
        free = ([other for other in line if graph.touching(other) == {word}] for line in lines)
        for other in max(rng.shuffled(free), key=lambda line: min(len(line), 13))[:13]:
            graph.add(other)
    yield make_puzzle(rng, variant, ladder[0], ladder[-1], graph.words)


def _grid_with_one_exit(
    rng: SeededRandom, variant: Variant, sides: Sequence[int]
) -> Iterator[Puzzle]:
    """Yield puzzles on a full grid of words, where only one of the farthest words leads onwards.

    `sides` gives the number of letters at each position. The exit word comes first in the list and
    in the alphabet, then last, then anywhere. Other words look more like the target than it does.
    """
    letters = rng.letters()
    columns = [letters[:side] for side in sides] + [letters[0]] * 3
    grid = sorted(map("".join, product(*columns)))
    farthest = [word for word in grid if letters[0] not in word[:-3]]
    for exit_word, order in (
        (farthest[0], grid),
        (farthest[-1], grid),
        (rng.pick(farthest), rng.shuffled(grid)),
    ):
        # The way out first writes a letter that the grid lacks, and then changes all the others.
        target = rng.changed(exit_word[:-3], range(len(sides)), letters[1 : min(sides)])
        target += letters[-1] * 3
        cuts = [*range(len(target) - variant.edits, 0, -variant.edits), 0]
        way_out = [exit_word[:cut] + target[cut:] for cut in cuts]
        yield Puzzle(letters[0] * len(columns), target, (*order, *way_out))


@generator("wide_level")
def wide_level(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles where 168 words wait at once, to defeat a capped queue or a beam search."""
    return _grid_with_one_exit(rng, variant, (8, 25))


@generator("very_wide_level")
def very_wide_level(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles on which a breadth-first search has 4,096 words waiting at once."""
    return _grid_with_one_exit(rng, variant, (17, 17, 17))


@generator("large_dictionary")
def large_dictionary(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles of 5,000 words, to defeat scanning the list and trying 26 x 26 letters."""
    yield from diamond_twins(rng, variant, count=40, length=6, size=MAX_WORDS)


@generator("pairwise_scans")
def pairwise_scans(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield a ladder of 5,000 words, also with a shared prefix that slows every comparison."""
    prefix = rng.word(6)
    twins = chain_twins(rng, variant, MAX_WORDS)
    yield from (puzzle.respelled(lambda word: prefix + word) for puzzle in twins)
    yield from twins


@generator("repeated_expansion")
def repeated_expansion(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield 5,000 words in diamonds, with a shared suffix that slows comparing from the right."""
    suffix = rng.word(6)
    for puzzle in diamond_twins(rng, variant, count=(MAX_WORDS - 1) // 3):
        yield puzzle.respelled(lambda word: word + suffix)


@generator("dense_clouds")
def dense_clouds(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles on which a breadth-first search has about a thousand words on one level."""
    yield from cloud_twins(rng, variant, MAX_WORDS)


FOR_SMALL_LISTS = (many_paths, dead_ends_first, wide_level)
FOR_LARGE_LISTS = (
    pairwise_scans,
    repeated_expansion,
    dense_clouds,
    dead_ends_first,
    very_wide_level,
)
