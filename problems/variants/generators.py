"""Cases for any variant, each generator named for what it covers or defeats.

A generator may yield puzzles that the variant does not admit. Those are dropped.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product

from ..ladders.generators.graphs import DEEPEST
from ..ladders.puzzle import Puzzle
from ..ladders.seeded import SeededRandom
from .builder import Graph, cut, puzzle_on
from .rules import Move, Variant

VariantGenerator = Callable[[SeededRandom, Variant], Iterable[Puzzle]]


@lru_cache(maxsize=128)
def generate(generator: VariantGenerator, variant: Variant, seed: str) -> tuple[Puzzle, ...]:
    """The generator's puzzles. Its name is part of its seed, so renaming it changes them."""
    rng = SeededRandom(f"{seed}/{generator.__name__}")
    return tuple(filter(variant.admits, generator(rng, variant)))


def length_near(variant: Variant, wanted: int) -> int:
    return max(variant.lengths[0], min(wanted, variant.lengths[1]))


def roomy_length(variant: Variant, words: int = 0) -> int:
    """The least that leaves a chain of so many words room to wind."""
    lengths = range(3 + (Move.REPLACE_TWO in variant.moves), variant.lengths[1])
    enough = (n for n in lengths if len(variant.alphabet) ** n >= 400 * (words + 1))
    return length_near(variant, next(enough, variant.lengths[1]))


def _lengths(variant: Variant) -> range:
    return range(variant.lengths[0], variant.lengths[1] + 1)


def _room(variant: Variant, most: int) -> int:
    """How many open words fit in a list. Each needs several dead ends around it."""
    walls = 2 * variant.lengths[1] if variant.dead_ends else 1
    return min(most, variant.sizes[1] // walls)


def _both_ways(rng: SeededRandom, variant: Variant, way: Sequence[str]) -> Iterator[Puzzle]:
    yield puzzle_on(rng, variant, way[0], way[-1], way)
    yield puzzle_on(rng, variant, way[-1], way[0], way)


def corners(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Ladders of no, one and two moves, with every choice of which words are listed."""
    for length in dict.fromkeys(
        (variant.lengths[0], length_near(variant, 2), roomy_length(variant))
    ):
        way = Graph.new(rng, variant, length).chain(3)
        start, words = way[0], [*way, *way[-1:] * (4 - len(way))]
        for target in dict.fromkeys(words[:3]):
            for choice in range(2 ** len(way)):
                listed = tuple(word for at, word in enumerate(way) if choice >> at & 1)
                yield Puzzle(start, target, listed)
        yield Puzzle(start, words[2], (words[1], *words[1:3], words[2]))
        yield Puzzle(start, words[2], (start, start, words[3], words[3]))


def every_letter(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """For each letter and each kind of move, a ladder whose first or last move writes it."""
    for move in sorted(variant.moves) if not variant.dead_ends else ():
        only = replace(variant, moves=frozenset({move}))
        for letter in variant.alphabet:
            graphs = (Graph.new(rng, only, roomy_length(variant)) for _ in range(500))
            moves = ((graph.words[0], graph.moved(graph.words[0])) for graph in graphs)
            for start, step in islice(
                (m for m in moves if m[1].count(letter) > m[0].count(letter)), 1
            ):
                yield from islice(_through(rng, variant, start, step), 2)


def every_position(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """At every length and position: a ladder that needs a move there, and a gap that is none."""
    for length, move in product(_lengths(variant), sorted(variant.moves)):
        for at in range(length + variant.mixes_lengths):
            [start] = Graph.new(rng, variant, length).words
            for step in _steps_at(rng, variant, start, at, move):
                yield from _through(rng, variant, start, step)


def every_turn(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Each wheel goes all the way round, in each direction."""
    for length in _lengths(variant) if Move.TURN in variant.moves else ():
        for at, direction in product(range(length), (1, -1)):
            start, letters = variant.origin(length), variant.alphabet
            wheel = [letters[direction * turns % len(letters)] for turns in range(len(letters))]
            way = [start[:at] + letter + start[at + 1 :] for letter in wheel]
            # The first turn is barred the other way, and the ladder leaves by another wheel.
            aside = Graph(rng, variant, way[-2])
            for word in way[:-2]:
                aside.add(word)
            yield puzzle_on(rng, variant, start, aside.chain(1, way[-2])[-1], way[:-1])


def _steps_at(rng: SeededRandom, variant: Variant, word: str, at: int, move: Move) -> list[str]:
    if move is Move.INSERT_DELETE:
        return [word[:at] + rng.pick(variant.alphabet) + word[at:]]
    if at == len(word):
        return []
    if move is Move.TURN:
        return list(variant.turned(word))[2 * at : 2 * at + 2]
    also = [rng.between(0, len(word) - 1)] * (move is Move.REPLACE_TWO)
    return [rng.changed(word, dict.fromkeys([at, *also]), variant.alphabet)]


def _through(rng: SeededRandom, variant: Variant, start: str, step: str) -> Iterator[Puzzle]:
    graph = Graph(rng, variant, start)
    way = [start, *graph.chain(1, graph.add(step))]
    yield from _both_ways(rng, variant, way)
    yield cut(variant, puzzle_on(rng, variant, start, way[-1], way), step)


def near_misses(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Ends that look a move apart: two letters swapped, one shifted through, or two added."""
    for length in _lengths(variant) if not variant.dead_ends else ():
        for _ in range(3):
            word, a, b = (rng.word(size, variant.alphabet) for size in (length, 1, 1))
            at = rng.between(0, length - 1)
            swapped = word[:at] + word[at : at + 2][::-1] + word[at + 2 :]
            others = (
                swapped,
                word[::-1],
                word[1:] + a,
                a + word + b,
                word[:at] + a + b + word[at + 1 :],
            )
            for other in others:
                ends = rng.shuffled((word, other))
                yield puzzle_on(rng, variant, ends[0], ends[1], ())


def every_depth(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Ladders of 2 to 10 moves, whole and cut, with each word first in the list in turn."""
    for moves in range(2, 11):
        way = Graph.new(rng, variant, roomy_length(variant, moves)).chain(moves)
        yield (puzzle := puzzle_on(rng, variant, way[0], way[-1], way))
        yield from (cut(variant, puzzle, word) for word in (way[len(way) // 2], way[-1]))
        for turn in range(1, 4 if moves == 3 else 0):
            yield replace(puzzle, words=(*puzzle.words[turn:], *puzzle.words[:turn]))


def crowded_puzzle(rng: SeededRandom, variant: Variant) -> Puzzle:
    """A few words of a few letters, which touch one another as they happen to."""
    letters = "".join(rng.shuffled(variant.alphabet)[: rng.between(2, 4)])
    graph = Graph.new(rng, variant, length_near(variant, rng.between(2, 4)), letters)
    size = rng.between(4, max(4, _room(variant, 10)))
    for _ in range(3 * size):
        word = graph.moved(rng.pick(graph.words[-4:]))
        if word not in graph.words and len(graph.words) < size:
            graph.add(word)
    puzzle = puzzle_on(rng, variant, graph.words[0], graph.words[-1], graph.words)
    return (
        cut(variant, puzzle, rng.pick(graph.words[1:-1] or graph.words))
        if rng.chance(0.25)
        else puzzle
    )


def crowded_words(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    return (crowded_puzzle(rng, variant) for _ in range(50))


def rival_routes(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Rings, with the target where one way round is a move or two longer than the other."""
    for _ in range(20):
        if ring := next(filter(None, (_ring(rng, variant) for _ in range(12))), None):
            target = ring[(len(ring) - 1) // 2]
            yield from _both_ways(rng, variant, [*ring, target])


def _ring(rng: SeededRandom, variant: Variant) -> list[str] | None:
    """A random walk over three letters, if it comes back to its start soon."""
    letters = "".join(rng.shuffled(variant.alphabet)[:3])
    graph = Graph.new(
        rng, variant, length_near(variant, 3 + (Move.REPLACE_TWO in variant.moves)), letters
    )
    way = graph.words
    for _ in range(60):
        touching = graph.touching(word := graph.moved(way[-1]))
        if touching == {way[-1], way[0]} and len(way) > 3 and word not in way:
            return [*way, word]
        # Changing only the first few positions keeps a long word near its start.
        if touching == {way[-1]} and word not in way and word[4:] == way[0][4:] and len(way) < 9:
            graph.add(word)
    return None


def every_branch(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """A fork, with the target behind each prong in turn, and some diamonds."""
    for _ in range(2):
        graph = Graph.new(rng, variant, roomy_length(variant, 8))
        fork = graph.chain(1)[-1]
        for tip in [graph.chain(2, fork)[-1] for _ in range(3)]:
            yield from _both_ways(rng, variant, [*graph.words, tip])
    for count in (1, 2, 3):
        yield from _both_ways(
            rng, variant, Graph.new(rng, variant, roomy_length(variant, 9)).diamonds(count)
        )


def _whole_and_cut(
    rng: SeededRandom, variant: Variant, way: Sequence[str], link: int
) -> Iterator[Puzzle]:
    yield (puzzle := puzzle_on(rng, variant, way[0], way[-1], way))
    yield cut(variant, puzzle, way[link])


def chain_twins(rng: SeededRandom, variant: Variant, size: int) -> Iterator[Puzzle]:
    way = Graph.new(rng, variant, roomy_length(variant, size)).chain(size - 1)
    return _whole_and_cut(rng, variant, way, len(way) // 2)


def diamond_twins(rng: SeededRandom, variant: Variant, count: int) -> Iterator[Puzzle]:
    length = max(roomy_length(variant, 3 * count), length_near(variant, 5))
    way = Graph.new(rng, variant, length).diamonds(count)
    return _whole_and_cut(rng, variant, way, len(way) // 6 * 3)


def long_ladders(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    return chain_twins(rng, variant, _room(variant, DEEPEST))


def longest_ladders(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Defeats comparing every pair, where the list may be long."""
    return chain_twins(rng, variant, _room(variant, variant.sizes[1]))


def many_paths(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Defeats any search that visits a word once for each path to it."""
    return diamond_twins(rng, variant, (_room(variant, 220) - 1) // 3)


def open_country(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Dead ends that shut nothing in but perhaps the target, so a search may meet every word."""
    if not variant.dead_ends:
        return
    start = variant.origin(variant.lengths[1])
    farthest = variant.alphabet[len(variant.alphabet) // 2] * len(start)
    for target, count in (
        (farthest, 1),
        (rng.word(len(start), variant.alphabet), variant.sizes[1]),
    ):
        dead = (rng.word(len(start), variant.alphabet) for _ in range(count))
        yield Puzzle(start, target, tuple(word for word in dead if word not in (start, target)))
    yield Puzzle(start, farthest, puzzle_on(rng, variant, farthest, farthest, ()).words)


EDGES = (corners, every_letter, every_position, every_turn, near_misses, every_depth)
RANDOM = (crowded_words, rival_routes, every_branch, long_ladders)
TIMED = (many_paths, longest_ladders, open_country)
