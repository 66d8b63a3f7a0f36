"""Builds word graphs under any variant's moves, for the general generators."""

from collections.abc import Iterable, Iterator, Sequence

from ..oracle import BestLadders
from ..puzzle import Puzzle
from ..seeded import SeededRandom
from ..variant import Move, Variant
from .builder import WordGraph

TRIES = 40


class Graph(WordGraph):
    """A word graph that grows by random moves of any kind, and stops early if it has no room."""

    def __init__(self, rng: SeededRandom, variant: Variant, first: str, letters: str = "") -> None:
        """Start the graph with the word `first`. New words use only the `letters`, if given."""
        self._rng, self._variant, self._alphabet = rng, variant, letters or variant.alphabet
        self._moves = sorted(variant.moves)
        super().__init__(variant.patterns, first)

    @classmethod
    def new(cls, rng: SeededRandom, variant: Variant, length: int, letters: str = "") -> "Graph":
        """Return a graph of one word that has `length` letters and is a valid start."""
        word = rng.word(length, letters or variant.alphabet)
        return cls(rng, variant, variant.origin(length) if variant.dead_ends else word, letters)

    def moved(self, word: str) -> str:
        """Return a random word that is one move away from `word`."""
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

    def chain(self, moves: int, start: str | None = None) -> list[str]:
        """Add a route of up to `moves` moves from `start` or the last word, and return its words.

        The route has no shortcut. Where it cannot go on, it backs up and tries another way.
        """
        way = longest = [start or self.words[-1]]
        for _ in range(2 * moves):
            if len(way) > moves or not way:
                break
            if word := self.attach(way[-1], (self.moved(way[-1]) for _ in range(TRIES))):
                way.append(word)
            else:
                longest, way = max(longest, way, key=len), way[:-1]
        return max(longest, way, key=len)

    def diamonds(self, count: int, start: str | None = None) -> list[str]:
        """Add up to `count` diamonds in a row from `start` or the last word; return their words.

        A diamond joins two words by two equally short routes.
        """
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
    """Return a puzzle in which a search may visit just the `words` and the two ends.

    Each end is listed by chance, where the variant leaves that free.
    """
    between = [word for word in dict.fromkeys(words) if word not in (start, target)]
    if variant.dead_ends:
        return Puzzle(start, target, tuple(rng.shuffled(_walls(variant, start, target, between))))
    if variant.needs_target or rng.chance(0.5) or not between:
        between.append(target)
    if rng.chance(0.3) and len(between) < variant.sizes[1]:
        between.append(start)
    return Puzzle(start, target, tuple(rng.shuffled(between)))


def _walls(variant: Variant, start: str, target: str, between: list[str]) -> Iterator[str]:
    """Return the dead ends that confine a search to the two ends and the words `between`."""
    inside, near = (
        {start, target, *between},
        BestLadders(Puzzle(start, target, ()), variant).neighbours,
    )
    beside = (other for word in (start, *between, target) for other in near(word))
    return (word for word in dict.fromkeys(beside) if word not in inside)


def cut(variant: Variant, puzzle: Puzzle, link: str) -> Puzzle:
    """Return the twin of `puzzle` in which no ladder may pass through the word `link`."""
    twin = puzzle.without(link)
    return Puzzle(twin.start, twin.target, (*twin.words, link)) if variant.dead_ends else twin
