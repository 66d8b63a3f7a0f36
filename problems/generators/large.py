"""Cases that tell a slow method from a fast one. Each comes with an unreachable twin.

A twin is cut in the middle, so it is hard from either end.
"""

from collections.abc import Iterator
from itertools import product

from ..dice import Dice
from ..puzzle import Puzzle, Rules
from .sketch import pose, sketch, whole, without

MOST_WORDS = 5000


def diamond_twins(
    dice: Dice, rules: Rules, count: int, length: int = 4, size: int = 0
) -> tuple[Puzzle, Puzzle]:
    """A chain of diamonds, padded with trees to `size` words."""
    drawing = sketch(dice, rules, length)
    hubs = drawing.diamonds(count)[::3]
    puzzle = pose(dice, rules, hubs[0], hubs[-1], drawing.bush(size))
    return puzzle, without(puzzle, hubs[len(hubs) // 2])


def chain_twins(dice: Dice, rules: Rules, size: int, length: int = 4) -> tuple[Puzzle, Puzzle]:
    chain = sketch(dice, rules, length).chain(size)
    puzzle = whole(dice, rules, chain)
    return puzzle, without(puzzle, chain[size // 2])


def cloud_twins(dice: Dice, rules: Rules, size: int) -> tuple[Puzzle, Puzzle]:
    """Two dense clouds of five-letter words with no letter in common, and a bridge."""
    letters = dice.letters(10)
    near, far = (
        dice.shuffled(map("".join, product(alphabet, repeat=5)))[: size // 2 - 2]
        for alphabet in (letters[:5], letters[5:])
    )
    bridge = [far[0][:i] + near[0][i:] for i in range(rules.edits, 5, rules.edits)]
    puzzle = pose(dice, rules, near[-1], far[-1], near + bridge + far)
    return puzzle, without(puzzle, bridge[len(bridge) // 2])


def many_paths(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    """Defeats any search that visits a word once for each path to it."""
    yield from diamond_twins(dice, rules, count=60)


def many_paths_among_trees(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    yield from diamond_twins(dice, rules, count=60, size=600)


def large_dictionary(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    """Defeats scans, and trying 26 x 26 letters."""
    yield from diamond_twins(dice, rules, count=40, length=6, size=MOST_WORDS)


def pairwise_scans(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    """One long chain, bare and behind a shared prefix that an early exit cannot skip."""
    prefix = dice.word(6)
    twins = chain_twins(dice, rules, MOST_WORDS)
    yield from (puzzle.respelled(lambda word: prefix + word) for puzzle in twins)
    yield from twins


def repeated_expansion(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    """Diamonds, before a shared suffix that slows a scan from the right."""
    suffix = dice.word(6)
    for puzzle in diamond_twins(dice, rules, count=(MOST_WORDS - 1) // 3):
        yield puzzle.respelled(lambda word: word + suffix)


def dense_clouds(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    """Frontiers of a thousand words."""
    yield from cloud_twins(dice, rules, MOST_WORDS)
