"""The generators that work under any variant: any alphabet, any moves, and dead ends.

They may yield puzzles that break the variant's rules, which `PuzzleGenerator` drops.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from ..puzzle import Puzzle
from ..seeded import SeededRandom, generator
from ..variant import Move, Variant
from .general_builder import Graph, cut, puzzle_on
from .graphs import MAX_DEPTH


def length_near(variant: Variant, wanted: int) -> int:
    """Return the word length nearest to `wanted` that the variant allows."""
    return max(variant.lengths[0], min(wanted, variant.lengths[1]))


def roomy_length(variant: Variant, words: int = 0) -> int:
    """Return the least word length at which a chain of `words` words has room to avoid itself."""
    lengths = range(2 + variant.edits, variant.lengths[1])
    enough = (n for n in lengths if len(variant.alphabet) ** n >= 400 * (words + 1))
    return length_near(variant, next(enough, variant.lengths[1]))


def _lengths(variant: Variant) -> range:
    return range(variant.lengths[0], variant.lengths[1] + 1)


def room_for(variant: Variant, most: int) -> int:
    """Return how many words, up to `most`, a puzzle of the variant can leave open to a search.

    Where the list holds dead ends, each open word needs several of them around it.
    """
    walls = 2 * variant.lengths[1] if variant.dead_ends else 1
    return min(most, variant.sizes[1] // walls)


def _both_ways(rng: SeededRandom, variant: Variant, way: Sequence[str]) -> Iterator[Puzzle]:
    yield puzzle_on(rng, variant, way[0], way[-1], way)
    yield puzzle_on(rng, variant, way[-1], way[0], way)


@generator("corners", classic=False)
def corners(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield ladders of no, one and two moves, with every choice of which words are listed."""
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


@generator("every_letter", classic=False)
def every_letter(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield, for each letter and kind of move, ladders whose first or last move writes it."""
    for move in sorted(variant.moves) if not variant.dead_ends else ():
        only = replace(variant, moves=frozenset({move}))
        for letter in variant.alphabet:
            graphs = (Graph.new(rng, only, roomy_length(variant)) for _ in range(500))
            moves = ((graph.words[0], graph.moved(graph.words[0])) for graph in graphs)
            for start, step in islice(
                (m for m in moves if m[1].count(letter) > m[0].count(letter)), 1
            ):
                yield from islice(_through(rng, variant, start, step), 2)


@generator("every_position", classic=False)
def every_position(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield, for every length and position, a ladder that needs a move there, whole and cut."""
    for length, move in product(_lengths(variant), sorted(variant.moves)):
        for at in range(length + variant.mixes_lengths):
            [start] = Graph.new(rng, variant, length).words
            for step in _steps_at(rng, variant, start, at, move):
                yield from _through(rng, variant, start, step)


@generator("every_turn", classic=False)
def every_turn(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield ladders on which each wheel turns nearly all the way round, in each direction."""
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
    also = [rng.between(0, len(word) - 1)]
    also = also if move is Move.REPLACE_TWO else []  # It is drawn anyway, to keep the sequence.
    return [rng.changed(word, dict.fromkeys([at, *also]), variant.alphabet)]


def _through(rng: SeededRandom, variant: Variant, start: str, step: str) -> Iterator[Puzzle]:
    graph = Graph(rng, variant, start)
    way = [start, *graph.chain(1, graph.add(step))]
    yield from _both_ways(rng, variant, way)
    yield cut(variant, puzzle_on(rng, variant, start, way[-1], way), step)


@generator("near_misses", classic=False)
def near_misses(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield ends that only look one move apart: letters are swapped, shifted or added twice."""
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


@generator("every_depth", classic=False)
def every_depth(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield ladders of 2 to 10 moves, each whole, cut in the middle, and cut at the target."""
    for moves in range(2, 11):
        way = Graph.new(rng, variant, roomy_length(variant, moves)).chain(moves)
        yield (puzzle := puzzle_on(rng, variant, way[0], way[-1], way))
        yield from (cut(variant, puzzle, word) for word in (way[len(way) // 2], way[-1]))
        for turn in range(1, 4 if moves == 3 else 0):
            yield replace(puzzle, words=(*puzzle.words[turn:], *puzzle.words[:turn]))


def crowded_puzzle(rng: SeededRandom, variant: Variant) -> Puzzle:
    """Return a puzzle of a few words over a few letters, with whatever edges arise."""
    letters = "".join(rng.shuffled(variant.alphabet)[: rng.between(2, 4)])
    graph = Graph.new(rng, variant, length_near(variant, rng.between(2, 4)), letters)
    size = rng.between(4, max(4, room_for(variant, 10)))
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


@generator("crowded_words", classic=False)
def crowded_words(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    return (crowded_puzzle(rng, variant) for _ in range(50))


@generator("rival_routes", classic=False)
def rival_routes(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield rings of words, on which one way to the target is slightly longer than the other."""
    for _ in range(20):
        if ring := next(filter(None, (_ring(rng, variant) for _ in range(12))), None):
            target = ring[(len(ring) - 1) // 2]
            yield from _both_ways(rng, variant, [*ring, target])


def _ring(rng: SeededRandom, variant: Variant) -> list[str] | None:
    """Return a short cycle of words over three letters, or None if a random walk finds none."""
    letters = "".join(rng.shuffled(variant.alphabet)[:3])
    graph = Graph.new(rng, variant, length_near(variant, 2 + variant.edits), letters)
    way = graph.words
    for _ in range(60):
        touching = graph.touching(word := graph.moved(way[-1]))
        if touching == {way[-1], way[0]} and len(way) > 3 and word not in way:
            return [*way, word]
        # Changing only the first few positions keeps a long word near its start.
        if touching == {way[-1]} and word not in way and word[4:] == way[0][4:] and len(way) < 9:
            graph.add(word)
    return None


@generator("every_branch", classic=False)
def every_branch(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield forks with the target behind each branch in turn, and short rows of diamonds."""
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
    """Yield a puzzle whose one ladder has up to `size` words, and its twin cut in the middle."""
    way = Graph.new(rng, variant, roomy_length(variant, size)).chain(size - 1)
    return _whole_and_cut(rng, variant, way, len(way) // 2)


def diamond_twins(rng: SeededRandom, variant: Variant, count: int) -> Iterator[Puzzle]:
    """Yield a puzzle on up to `count` diamonds in a row, and its twin cut in the middle."""
    length = max(roomy_length(variant, 3 * count), length_near(variant, 5))
    way = Graph.new(rng, variant, length).diamonds(count)
    return _whole_and_cut(rng, variant, way, len(way) // 6 * 3)


@generator("long_ladders", classic=False)
def long_ladders(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    return chain_twins(rng, variant, room_for(variant, MAX_DEPTH))


@generator("longest_ladders", classic=False)
def longest_ladders(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield a ladder as long as the list may be, to defeat comparing every pair of words."""
    return chain_twins(rng, variant, room_for(variant, variant.sizes[1]))


@generator("many_paths", classic=False)
def many_paths(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield a row of diamonds, to defeat a search that visits a word once for each path to it."""
    return diamond_twins(rng, variant, (room_for(variant, 220) - 1) // 3)


@generator("open_country", classic=False)
def open_country(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield locks whose dead ends leave the start free, so a search may visit every setting."""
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
