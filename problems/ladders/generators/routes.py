"""Classic generators of a few routes between two words, which hide the shortest route."""

from collections.abc import Iterator, Sequence

from ..puzzle import Puzzle
from ..seeded import SeededRandom, generator
from ..variant import Variant
from .builder import make_puzzle


def _route(rng: SeededRandom, start: str, target: str, moves: Sequence[Sequence[int]]) -> list[str]:
    """Return the words after `start` on a route that changes the positions in `moves` in turn.

    A position gets the target's letter when it changes for the last time.
    """
    word, route = start, []
    for done, move in enumerate(moves, 1):
        word = rng.changed(word, move)
        settled = set(move).difference(*moves[done:])
        word = "".join([target[i] if i in settled else word[i] for i in range(len(word))])
        route.append(word)
    return route


def _rounds(order: Sequence[int], edits: int, count: int) -> list[list[int]]:
    """Return `count` moves of `edits` positions each, cycling through the positions in `order`."""
    return [[order[(n * edits + i) % len(order)] for i in range(edits)] for n in range(count)]


@generator("rival_routes")
def rival_routes(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles with one shortest route and two routes that are one move longer.

    They defeat a search that takes the first ladder it finds, and a bidirectional search that
    changes sides in the middle of a level. Either can be lucky with the order, so there are many.
    """
    length = variant.edits + 2
    for index in range(36):
        moves = (3, 3, 5, 3, 4, 5)[index % 6]
        start = rng.word(length)
        target = rng.changed(start, range(length))
        order, words = rng.shuffled(range(length)), []
        for turn, count in enumerate((moves, moves + 1, moves + 1)):
            rounds = _rounds(order[turn:] + order[:turn], variant.edits, count)
            words += _route(rng, start, target, rounds)
        yield make_puzzle(rng, variant, start, target, words)


@generator("tempting_routes")
def tempting_routes(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles whose longer route looks more like the target, to defeat a greedy search."""
    edits = variant.edits
    length = 2 * edits + 1 + edits // 2
    for index in range(8):
        moves = 4 + index % 2
        start = rng.word(length)
        target = rng.changed(start, range(length))
        order = rng.shuffled(range(length))
        short = _rounds(order[::-1], edits, moves)
        long = [order[:edits], *_rounds(order[edits:], edits, moves + index // 6)]
        del long[-1][1:]  # A last move of one letter makes it look nearer still.
        words = _route(rng, start, target, short) + _route(rng, start, target, long)
        yield make_puzzle(rng, variant, start, target, words)


def _rivals(
    rng: SeededRandom, variant: Variant, length: int, *routes: Sequence[Sequence[int]]
) -> Puzzle:
    """Return a puzzle with these `routes` between two words that differ at every position."""
    start = rng.word(length)
    target = rng.changed(start, range(length))
    order = rng.shuffled(range(length))
    placed = ([[order[i] for i in move] for move in route] for route in routes)
    words = [word for route in placed for word in _route(rng, start, target, route)]
    return make_puzzle(rng, variant, start, target, words)


@generator("late_detours")
def late_detours(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles whose longer route strays only near its end, to defeat a faulty A* search."""
    edits, straight = variant.edits, 8 // variant.edits
    short = _rounds(range(7, -1, -1), edits, straight + 1)
    direct = _rounds(range(8), edits, straight)
    for _ in range(2):
        yield _rivals(rng, variant, 8, short, direct + direct[-2:])


@generator("thrifty_routes")
def thrifty_routes(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles whose longer route changes fewer letters, to defeat counting letters."""
    thrifty = [[0], [1, 2], [3], [4, 5], [6]]
    for _ in range(2 if variant.edits > 1 else 0):
        yield _rivals(rng, variant, 7, _rounds(range(6, -1, -1), 2, 4), thrifty)


@generator("second_arrivals")
def second_arrivals(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles in which two routes join, and the longer comes from nearer the target.

    They defeat a best-first search that keeps the first way to a word instead of the best.
    """
    edits = variant.edits
    core, rest = list(range(edits + 2)), list(range(edits + 2, 2 * edits + 3))
    for moves in (3, 3, 4, 4):
        start = rng.word(len(core + rest))
        junction = rng.changed(start, core)
        short = _route(rng, start, junction, _rounds(core, edits, moves)[::-1])
        turns = _rounds(core[edits:] + core[:edits], edits, moves + 1)[::-1]
        long = _route(rng, start, junction, turns)
        target = rng.changed(long[-2], rest)
        onward = [move for step in _rounds(rest, edits, 2) for move in (step, turns[-1])]
        yield make_puzzle(
            rng, variant, start, target, short + long + _route(rng, junction, target, onward)
        )


@generator("round_trips")
def round_trips(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield a puzzle whose ends are almost neighbours, but whose ladder changes every letter."""
    order, start = rng.shuffled(range(8)), rng.word(8)
    target = rng.changed(start, order[3 : 4 + variant.edits])
    moves = _rounds(order, variant.edits, 16 // variant.edits)
    yield make_puzzle(rng, variant, start, target, _route(rng, start, target, moves))


ROUTES = (rival_routes, tempting_routes, late_detours, thrifty_routes, second_arrivals, round_trips)
