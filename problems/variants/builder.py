"""Builds graphs under any variant's moves. Where the words leave no room, it builds less."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..ladders.puzzle import Puzzle
from ..ladders.seeded import SeededRandom
from .oracle import moves_in
from .rules import Move, Variant

TRIES = 40


class Graph:
    """Grows from one word, and knows which of its words a new one would touch."""

    def __init__(self, rng: SeededRandom, variant: Variant, first: str, letters: str = "") -> None:
        """New words use only the `letters`, if any are given."""
        self.words: list[str] = []
        self._rng, self._variant, self._alphabet = rng, variant, letters or variant.alphabet
        self._moves = sorted(variant.moves)
        self._sharing: dict[str, list[str]] = defaultdict(list)
        self.add(first)

    @classmethod
    def new(cls, rng: SeededRandom, variant: Variant, length: int, letters: str = "") -> "Graph":
        """Of one word that may be a start."""
        word = rng.word(length, letters or variant.alphabet)
        return cls(rng, variant, variant.origin(length) if variant.dead_ends else word, letters)

    def add(self, word: str) -> str:
        self.words.append(word)
        for pattern in self._variant.patterns(word):
            self._sharing[pattern].append(word)
        return word

    def touching(self, word: str) -> set[str]:
        """The words so far that are at most a move away."""
        sharing = self._sharing
        return {o for p in self._variant.patterns(word) if p in sharing for o in sharing[p]}

    def moved(self, word: str) -> str:
        """A random word that is one move away."""
        rng, (shortest, longest) = self._rng, self._variant.lengths
        move, places = rng.pick(self._moves), range(len(word))
        if move is Move.TURN:
            return rng.pick(list(self._variant.turned(word)))
        if move is Move.INSERT_DELETE and rng.chance(0.5) and len(word) > shortest:
            at = rng.pick(places)
            return word[:at] + word[at + 1 :]
        if move is Move.INSERT_DELETE and len(word) < longest:
            at = rng.between(0, len(word))
            return word[:at] + rng.pick(self._alphabet) + word[at:]
        changed = rng.shuffled(places)[:2] if move is Move.REPLACE_TWO else [rng.pick(places)]
        return rng.changed(word, changed, self._alphabet)

    def attach(self, parent: str) -> str | None:
        """Add a new word that touches the parent and nothing else."""
        for _ in range(TRIES):
            word = self.moved(parent)
            if word != parent and self.touching(word) == {parent}:
                return self.add(word)
        return None

    def chain(self, moves: int, start: str | None = None) -> list[str]:
        """Go on from `start`, or the last word, and back up out of a corner. Returns the way."""
        way = longest = [start or self.words[-1]]
        for _ in range(2 * moves):
            if len(way) > moves or not way:
                break
            if word := self.attach(way[-1]):
                way.append(word)
            else:
                longest, way = max(longest, way, key=len), way[:-1]
        return max(longest, way, key=len)

    def diamonds(self, count: int, start: str | None = None) -> list[str]:
        """Join hub to hub by two equally short routes. Returns the hubs, and each route's word."""
        way = [start or self.words[-1]]
        for _ in range(count):
            way += self._diamond(way[-1])
        return way

    def _diamond(self, hub: str) -> Sequence[str]:
        for _ in range(4 * TRIES):
            left, right = self.moved(hub), self.moved(hub)
            if len({len(hub), len(left), len(right)}) > 1:
                continue
            far = "".join(a if a != h else b for h, a, b in zip(hub, left, right, strict=True))
            is_move = self._variant.is_move
            joined = is_move(left, far) and is_move(right, far) and not is_move(left, right)
            alone = self.touching(left) == {hub} == self.touching(right) and not self.touching(far)
            if left != right and joined and alone:
                return [self.add(word) for word in (left, right, far)]
        return ()


def puzzle_on(
    rng: SeededRandom, variant: Variant, start: str, target: str, words: Iterable[str]
) -> Puzzle:
    """A puzzle in which these words are open, and each end is listed or not where that is free."""
    between = [word for word in dict.fromkeys(words) if word not in (start, target)]
    if variant.dead_ends:
        return Puzzle(start, target, tuple(rng.shuffled(_walls(variant, start, target, between))))
    if variant.needs_target or rng.chance(0.5) or not between:
        between.append(target)
    if rng.chance(0.3) and len(between) < variant.sizes[1]:
        between.append(start)
    return Puzzle(start, target, tuple(rng.shuffled(between)))


def _walls(variant: Variant, start: str, target: str, between: list[str]) -> Iterator[str]:
    """The dead ends that shut a search in among these words."""
    inside, near = {start, target, *between}, moves_in(Puzzle(start, target, ()), variant)
    beside = (other for word in (start, *between, target) for other in near(word))
    return (word for word in dict.fromkeys(beside) if word not in inside)


def cut(variant: Variant, puzzle: Puzzle, link: str) -> Puzzle:
    """The twin in which no ladder may pass through `link`."""
    others = tuple(word for word in puzzle.words if word != link)
    return Puzzle(puzzle.start, puzzle.target, (*others, *[link] * variant.dead_ends))
