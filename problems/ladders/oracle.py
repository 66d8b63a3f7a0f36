"""The oracle, which finds a puzzle's right ladders.

It shares no code with `solutions`, so that each can be checked against the other.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from itertools import combinations, pairwise, product, starmap

from .puzzle import Ladder, Puzzle
from .variant import Move, Variant

Neighbours = Callable[[str], list[str]]
"""Takes a word, and returns the words to which one move may lead from it."""
Cost = Callable[[str, str], int]
"""Takes two words that are one move apart, and returns what that move costs."""
MoveTest = Callable[[Puzzle, str, str], bool]
"""Takes a puzzle and two of its words, and returns whether to move from the first to the second."""


def unit_cost(one: str, other: str) -> int:
    """Return 1, the cost of every move in a part that only counts moves."""
    return 1


@dataclass(frozen=True)
class BestLadders:
    """All the cheapest ladders of a puzzle, found on demand. The object is false if none exists."""

    puzzle: Puzzle
    variant: Variant
    cost: Cost = unit_cost
    move: MoveTest | None = None
    """Replaces the variant's own moves, to predict what code with a wrong rule would find."""
    chosen: Ladder = ()
    """A ladder to give as `ladder`, to predict what code that settles on it would answer."""

    def __bool__(self) -> bool:
        return bool(self.ladder)

    def __iter__(self) -> Iterator[Ladder]:
        """Yield every cheapest ladder. There may be exponentially many."""
        unfinished: list[Ladder] = [(self.puzzle.target,)] if self else []
        while unfinished:
            if before := self._parents[(tail := unfinished.pop())[0]]:
                unfinished += [(word, *tail) for word in reversed(before)]
            else:
                yield tail

    @cached_property
    def ladder(self) -> Ladder:
        """One cheapest ladder, or an empty tuple if the target cannot be reached."""
        variant, target = self.variant, self.puzzle.target
        if self.chosen:
            return self.chosen
        plain = variant.only_replaces and variant.alphabet.isascii() and not variant.dead_ends
        if plain and self.cost is unit_cost and not self.move:
            return _ladder_by_bitmasks(self.puzzle, variant)
        backwards = [target] if target in self._parents else []
        while backwards and (before := self._parents[backwards[-1]]):
            backwards.append(before[0])
        return tuple(reversed(backwards))

    @property
    def total_cost(self) -> int:
        """The sum of the costs of the moves in `ladder`, or -1 if there is no ladder."""
        return sum(starmap(self.cost, pairwise(self.ladder))) if self else -1

    @cached_property
    def count(self) -> int:
        """The number of cheapest ladders."""
        ways: dict[str, int] = {}
        for word, before in self._parents.items():
            ways[word] = sum(map(ways.__getitem__, before)) or 1
        return ways.get(self.puzzle.target, 0)

    @cached_property
    def open_words(self) -> Collection[str]:
        """The words on which a move may end."""
        puzzle, variant = self.puzzle, self.variant
        if variant.dead_ends:
            every = map("".join, product(variant.alphabet, repeat=puzzle.length))
            dead = set(puzzle.words)
            return dict.fromkeys(word for word in every if word not in dead)
        listed = puzzle.words if variant.needs_target else (*puzzle.words, puzzle.target)
        return dict.fromkeys(listed)

    @cached_property
    def neighbours(self) -> Neighbours:
        """The function that gives a word's neighbours, by `move` if set and else by the variant."""
        puzzle, move = self.puzzle, self.move
        if not move:
            return self._legal_moves()
        # A lock has too many settings to test them all, so there `move` can only rule moves out.
        tried = self._legal_moves() if self.variant.dead_ends else lambda _: self.open_words
        return lambda word: [other for other in tried(word) if move(puzzle, word, other)]

    def _legal_moves(self) -> Neighbours:
        variant = self.variant
        if variant.dead_ends and variant.moves == {Move.TURN}:
            dead = set(self.puzzle.words)
            return lambda word: [other for other in variant.turned(word) if other not in dead]
        sharing = defaultdict(list)
        for word in self.open_words:
            for pattern in variant.patterns(word):
                sharing[pattern].append(word)
        return lambda word: [o for p in variant.patterns(word) if p in sharing for o in sharing[p]]

    @cached_property
    def _parents(self) -> dict[str, list[str]]:
        """Maps each word that Dijkstra's search settles to the words before it on cheapest ways."""
        start, neighbours = self.puzzle.start, self.neighbours
        if self.variant.dead_ends and start in self.puzzle.words:
            return {}
        best, waiting = {start: 0}, [(0, start)]
        parents: dict[str, list[str]] = {start: []}
        settled: dict[str, list[str]] = {}
        while waiting and self.puzzle.target not in settled:
            spent, word = heappop(waiting)
            if word in settled:
                continue
            settled[word] = parents[word]
            for other in neighbours(word):
                if other not in settled:
                    total = spent + self.cost(word, other)
                    if total < best.get(other, total + 1):
                        best[other], parents[other] = total, [word]
                        heappush(waiting, (total, other))
                    elif total == best[other] and parents[other][-1] != word:
                        parents[other].append(word)
        return settled


@cache
def position_sets(columns: tuple[int, ...], edits: int) -> tuple[tuple[int, ...], ...]:
    """Return each largest set of the positions in `columns` that one move may change."""
    return tuple(combinations(columns, min(edits, len(columns))))


@cache
def masks_for(columns: tuple[int, ...], edits: int) -> list[int]:
    """Return a bitmask for each of the `position_sets`, covering the bytes at those positions.

    Read as numbers, two words are at most a move apart exactly when `word | mask` is the same for
    both under some mask.
    """
    return [sum(0xFF << 8 * i for i in move) for move in position_sets(columns, edits)]


def _varying_columns(words: tuple[str, ...]) -> tuple[int, ...]:
    text, length = "".join(words), len(words[0])
    return tuple(i for i in range(length) if text[i::length].count(text[i]) < len(words))


@lru_cache(maxsize=512)  # Parts that have the same rules share their puzzles.
def _ladder_by_bitmasks(puzzle: Puzzle, variant: Variant) -> Ladder:
    """Return one shortest ladder, or an empty tuple, by a fast BFS that only replaces letters."""
    if variant.needs_target and puzzle.target != puzzle.start and puzzle.target not in puzzle.words:
        return ()
    listed = (*puzzle.words, puzzle.target, puzzle.start)
    masks = masks_for(_varying_columns(listed), variant.edits)
    numbers = [int.from_bytes(word, "little") for word in map(str.encode, listed)]
    unvisited = defaultdict(list)
    for mask in masks:
        for number in numbers:
            unvisited[number | mask].append(number)

    target, start = numbers[-2:]
    came_from, order = {start: 0}, [start]
    for number in order:
        for mask in masks:
            for other in unvisited.pop(number | mask, ()):
                if other not in came_from:
                    came_from[other] = number
                    order.append(other)
        if target in came_from:
            ladder = [target]
            while number := came_from[ladder[-1]]:
                ladder.append(number)
            return tuple(map(dict(zip(numbers, listed, strict=True)).__getitem__, reversed(ladder)))
    return ()
