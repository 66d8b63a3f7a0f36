"""Random graphs of modest size.

They hold few cycles, so an answer that is right but exponential passes here and loses only the
timed group.
"""

from collections.abc import Iterator, Sequence

from ..dice import Dice
from ..puzzle import Puzzle, Rules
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


def _route(dice: Dice, start: str, target: str, moves: Sequence[Sequence[int]]) -> list[str]:
    """Make the moves, giving a position the target's letter when it changes for the last time."""
    word, route = start, []
    for done, move in enumerate(moves, 1):
        word = dice.changed(word, move)
        settled = set(move).difference(*moves[done:])
        word = "".join([target[i] if i in settled else word[i] for i in range(len(word))])
        route.append(word)
    return route


def _rounds(order: Sequence[int], edits: int, count: int) -> list[list[int]]:
    """Moves that go round and round the positions."""
    return [[order[(n * edits + i) % len(order)] for i in range(edits)] for n in range(count)]


def rival_routes(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    """One shortest route among two that are a move longer.

    Defeats a search that takes the first ladder it finds, and a bidirectional search that changes
    sides in the middle of a level. Both depend on luck with the order, hence the many cases.
    """
    length = rules.edits + 2
    for index in range(36):
        moves = (3, 3, 5, 3, 4, 5)[index % 6]
        start = dice.word(length)
        target = dice.changed(start, range(length))
        order, words = dice.shuffled(range(length)), []
        for turn, count in enumerate((moves, moves + 1, moves + 1)):
            rounds = _rounds(order[turn:] + order[:turn], rules.edits, count)
            words += _route(dice, start, target, rounds)
        yield pose(dice, rules, start, target, words)


def tempting_routes(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    """The longer route looks more like the target all the way. Defeats greed and bad heuristics."""
    edits = rules.edits
    length = 2 * edits + 1 + edits // 2
    for index in range(8):
        moves = 4 + index % 2
        start = dice.word(length)
        target = dice.changed(start, range(length))
        order = dice.shuffled(range(length))
        short = _rounds(order[::-1], edits, moves)
        long = [order[:edits], *_rounds(order[edits:], edits, moves + index // 6)]
        del long[-1][1:]  # A last move of one letter makes it look nearer still.
        words = _route(dice, start, target, short) + _route(dice, start, target, long)
        yield pose(dice, rules, start, target, words)


def wide_frontiers(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    """A tree with some fifty words on one level, of which one leads to the target."""
    words = sketch(dice, rules, 5).bush(90)
    for _ in range(3):
        yield pose(dice, rules, words[0], dice.pick(words[-20:]), words)


def long_ladders(dice: Dice, rules: Rules) -> Iterator[Puzzle]:
    chain = sketch(dice, rules, rules.edits + 2).chain(DEEPEST)
    yield whole(dice, rules, chain)
    yield without(whole(dice, rules, chain[:60]), chain[30])


RANDOM = (crowded_words, tangles, rival_routes, tempting_routes, wide_frontiers, long_ladders)
