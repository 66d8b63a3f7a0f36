"""Random graphs of modest size.

They hold few cycles, so an answer that is right but exponential passes here and loses only the
timed group.
"""

from collections.abc import Iterator

from ..dice import Dice
from ..puzzle import Puzzle, Rules
from .routes import ROUTES
from .sketch import pose, sketch, whole, without

DEEPEST = 190
"""Python 3.12 ends recursion through `any` and `lru_cache` at depth 249, whatever the limit."""


def crowded_words(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    """A few words over two or three letters, where every coincidence is likely."""
    for _ in range(50):
        alphabet = dice.letters(dice.between(2, 3))
        length = dice.between(rules.edits, rules.edits + 3)
        start, target, *words = (dice.word(length, alphabet) for _ in range(dice.between(3, 7)))
        if dice.chance(0.8 if rules.needs_target else 0.3):
            words.insert(dice.between(0, len(words)), target)
        puzzle = Puzzle(start, target, tuple(dict.fromkeys(words) if rules.tidy else words))
        if rules.admits(puzzle):
            yield puzzle


def tangles(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    """Trees with up to four extra edges, some of them with a word taken out."""
    for _ in range(24):
        alphabet = dice.letters(dice.between(3, 5))
        length = rules.edits + 3
        drawing = sketch(dice, rules, length, alphabet)
        spare_edges, size = 4, dice.between(7, 16)
        for _ in range(60):
            positions = dice.shuffled(range(length))[: dice.between(1, rules.edits)]
            word = dice.changed(dice.pick(drawing.words[-4:]), positions, alphabet)
            touching = drawing.touching(word)
            if word not in touching and len(touching) - 1 <= spare_edges:
                spare_edges -= len(touching) - 1
                drawing.add(word)
            if len(drawing.words) == size:
                break
        puzzle = whole(dice, rules, drawing.words)
        yield without(puzzle, dice.pick(drawing.words[:-1])) if dice.chance(0.3) else puzzle


def wide_frontiers(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    """A tree with some fifty words on one level, of which one leads to the target."""
    words = sketch(dice, rules, 5).bush(90)
    for _ in range(3):
        yield pose(dice, rules, words[0], dice.pick(words[-20:]), words)


def long_ladders(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    chain = sketch(dice, rules, rules.edits + 2).chain(DEEPEST)
    yield whole(dice, rules, chain)
    yield without(whole(dice, rules, chain[:60]), chain[30])


RANDOM = (crowded_words, tangles, *ROUTES, wide_frontiers, long_ladders)
