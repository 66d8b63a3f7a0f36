"""Cases that tell a slow method from a fast one, and a fast one from one that cuts corners.

Most come with an unreachable twin, which is cut in the middle, so it is hard from either end.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from ..puzzle import Puzzle, Rules
from ..seeded import SeededRandom
from .builder import end_to_end, make_puzzle, new_graph, without

MAX_WORDS = 5000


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


def dead_ends_first(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Beside each word of the ladder lie 13 that all touch one another, and lead nowhere.

    Defeats a search that tries every path, and gives up after so many steps.
    """
    graph = new_graph(rng, rules, rules.edits + 3)
    ladder = list(graph.chain(12))
    for word in ladder[1:-1]:
        lines = (
            [word[:at] + letter + word[at + 1 :] for letter in rng.letters() if letter != word[at]]
            for at in range(len(word))
        )
        free = ([other for other in line if graph.touching(other) == {word}] for line in lines)
        for other in max(rng.shuffled(free), key=lambda line: min(len(line), 13))[:13]:
            graph.add(other)
    yield make_puzzle(rng, rules, ladder[0], ladder[-1], graph.words)


def _grid_with_one_exit(rng: SeededRandom, rules: Rules, sides: Sequence[int]) -> Iterator[Puzzle]:
    """Every word of a grid, and a way out from one of the many that are farthest from the start.

    That one comes first in the list and in the alphabet, then last, then anywhere. Others look
    more like the target than it does.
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
        cuts = [*range(len(target) - rules.edits, 0, -rules.edits), 0]
        way_out = [exit_word[:cut] + target[cut:] for cut in cuts]
        yield Puzzle(letters[0] * len(columns), target, (*order, *way_out))


def wide_level(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """168 words wait at once. Defeats a cap on the queue, and a beam."""
    return _grid_with_one_exit(rng, rules, (8, 25))


def very_wide_level(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """4,096 words wait at once."""
    return _grid_with_one_exit(rng, rules, (17, 17, 17))


def large_dictionary(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Defeats scans, and trying 26 x 26 letters."""
    yield from diamond_twins(rng, rules, count=40, length=6, size=MAX_WORDS)


def pairwise_scans(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """One long chain, bare and behind a shared prefix that an early exit cannot skip."""
    prefix = rng.word(6)
    twins = chain_twins(rng, rules, MAX_WORDS)
    yield from (puzzle.respelled(lambda word: prefix + word) for puzzle in twins)
    yield from twins


def repeated_expansion(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Diamonds, before a shared suffix that slows a scan from the right."""
    suffix = rng.word(6)
    for puzzle in diamond_twins(rng, rules, count=(MAX_WORDS - 1) // 3):
        yield puzzle.respelled(lambda word: word + suffix)


def dense_clouds(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Frontiers of a thousand words."""
    yield from cloud_twins(rng, rules, MAX_WORDS)


FOR_SMALL_LISTS = (many_paths, dead_ends_first, wide_level)
FOR_LARGE_LISTS = (
    pairwise_scans,
    repeated_expansion,
    dense_clouds,
    dead_ends_first,
    very_wide_level,
)
