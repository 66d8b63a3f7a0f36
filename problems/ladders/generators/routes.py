"""A few routes between two words, laid out to mislead a search about which is shortest."""

from collections.abc import Iterator, Sequence

from ..puzzle import Puzzle, Rules
from ..seeded import SeededRandom
from .builder import make_puzzle


def _route(rng: SeededRandom, start: str, target: str, moves: Sequence[Sequence[int]]) -> list[str]:
    """Make the moves, giving a position the target's letter when it changes for the last time."""
    word, route = start, []
    for done, move in enumerate(moves, 1):
        word = rng.changed(word, move)
        settled = set(move).difference(*moves[done:])
        word = "".join([target[i] if i in settled else word[i] for i in range(len(word))])
        route.append(word)
    return route


def _rounds(order: Sequence[int], edits: int, count: int) -> list[list[int]]:
    """Moves that go round and round the positions."""
    return [[order[(n * edits + i) % len(order)] for i in range(edits)] for n in range(count)]


def rival_routes(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """One shortest route among two that are a move longer.

    Defeats a search that takes the first ladder it finds, and a bidirectional search that changes
    sides in the middle of a level. Both depend on luck with the order, hence the many cases.
    """
    length = rules.edits + 2
    for index in range(36):
        moves = (3, 3, 5, 3, 4, 5)[index % 6]
        start = rng.word(length)
        target = rng.changed(start, range(length))
        order, words = rng.shuffled(range(length)), []
        for turn, count in enumerate((moves, moves + 1, moves + 1)):
            rounds = _rounds(order[turn:] + order[:turn], rules.edits, count)
            words += _route(rng, start, target, rounds)
        yield make_puzzle(rng, rules, start, target, words)


def tempting_routes(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """The longer route looks more like the target all the way. Defeats greed and bad heuristics."""
    edits = rules.edits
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
        yield make_puzzle(rng, rules, start, target, words)


def _rivals(
    rng: SeededRandom, rules: Rules, length: int, *routes: Sequence[Sequence[int]]
) -> Puzzle:
    """Routes between two words that differ everywhere, with the positions in any order."""
    start = rng.word(length)
    target = rng.changed(start, range(length))
    order = rng.shuffled(range(length))
    placed = ([[order[i] for i in move] for move in route] for route in routes)
    words = [word for route in placed for word in _route(rng, start, target, route)]
    return make_puzzle(rng, rules, start, target, words)


def late_detours(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """The longer route strays only near its end, which even a slight overestimate falls for."""
    edits, straight = rules.edits, 8 // rules.edits
    short = _rounds(range(7, -1, -1), edits, straight + 1)
    direct = _rounds(range(8), edits, straight)
    for _ in range(2):
        yield _rivals(rng, rules, 8, short, direct + direct[-2:])


def thrifty_routes(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """The longer route changes fewer letters in all. Defeats counting letters instead of moves."""
    thrifty = [[0], [1, 2], [3], [4, 5], [6]]
    for _ in range(2 if rules.edits > 1 else 0):
        yield _rivals(rng, rules, 7, _rounds(range(6, -1, -1), 2, 4), thrifty)


def second_arrivals(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Two routes join, and the longer arrives from nearer the target.

    Defeats a best-first search that keeps the first way to a word instead of the best.
    """
    edits = rules.edits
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
            rng, rules, start, target, short + long + _route(rng, junction, target, onward)
        )


def round_trips(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """The ends are nearly neighbours, but the ladder has to spoil every letter on its way."""
    order, start = rng.shuffled(range(8)), rng.word(8)
    target = rng.changed(start, order[3 : 4 + rules.edits])
    moves = _rounds(order, rules.edits, 16 // rules.edits)
    yield make_puzzle(rng, rules, start, target, _route(rng, start, target, moves))


ROUTES = (rival_routes, tempting_routes, late_detours, thrifty_routes, second_arrivals, round_trips)
