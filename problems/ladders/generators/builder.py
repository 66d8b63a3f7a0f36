"""Builds word graphs that have the intended edges and no others, for the classic generators."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache

from ..oracle import masks_for, position_sets
from ..puzzle import Puzzle
from ..seeded import NoRoom, SeededRandom
from ..variant import ALPHABET, Variant

TRIES = 300
Positions = tuple[int, ...]
"""The positions in a word that one move changes."""


class WordGraph:
    """A growing set of words that knows which of them a new word would be a neighbour of."""

    def __init__(self, keys_of: Callable[[str], Sequence[Hashable]], first: str) -> None:
        """`keys_of` gives a word's keys. Two words share a key if they are at most a move apart."""
        self.words: list[str] = []
        self._keys_of = keys_of
        self._keys: dict[str, Sequence[Hashable]] = {}
        """The keys of each word that has been looked at, which are kept in case it is added."""
        self._sharing: dict[Hashable, list[str]] = defaultdict(list)
        self.add(first)

    def add(self, word: str) -> str:
        """Add `word` to the graph, whichever words it is a neighbour of, and return it."""
        self.words.append(word)
        for key in self._keys.get(word) or self._keys.setdefault(word, self._keys_of(word)):
            self._sharing[key].append(word)
        return word

    def touching(self, word: str) -> set[str]:
        """Return the words of the graph that are at most one move away from `word`."""
        keys = self._keys[word] = self._keys_of(word)
        return set().union(*filter(None, map(self._sharing.get, keys)))

    def attach(self, parent: str, candidates: Iterable[str]) -> str | None:
        """Add and return the first of the `candidates` whose only neighbour is `parent`, if any."""
        for word in candidates:
            if word != parent and self.touching(word) == {parent}:
                return self.add(word)
        return None


class ClassicGraph(WordGraph):
    """A word graph that grows to an exact shape by replacing letters, or else raises NoRoom."""

    def __init__(self, rng: SeededRandom, variant: Variant, length: int, letters: str = ALPHABET):
        """Start the graph with one random word of `length` of the `letters`."""
        columns = tuple(range(length))
        self._rng, self._moves = rng, position_sets(columns, variant.edits)
        masks = masks_for(columns, variant.edits)

        def keys_of(word: str) -> list[int]:
            number = int.from_bytes(word.encode(), "little")
            return [number | mask for mask in masks]

        super().__init__(keys_of, rng.word(length, letters))

    def open_moves(self, word: str) -> list[Positions]:
        """Return the sets of positions at which no neighbour of `word` differs from it yet."""
        sharing, keys = self._sharing, self._keys[word]
        return [move for at, move in enumerate(self._moves) if len(sharing[keys[at]]) == 1]

    def attach_by(
        self, parent: str, moves: Sequence[Sequence[int]], tries: int = TRIES
    ) -> str | None:
        """Add and return a word that differs from `parent` at one of the sets of positions `moves`.

        The new word has no other neighbour. Returns None if `tries` random words all have one.
        """
        for _ in range(tries if moves else 0):  # Faster than `attach`, on the largest cases.
            word = self._rng.changed(parent, self._rng.pick(moves))
            if self.touching(word) == {parent}:
                return self.add(word)
        return None

    def step(self) -> str:
        """Add and return a random word whose only neighbour is the word that was added last."""
        last = self.words[-1]
        if word := self.attach_by(last, self.open_moves(last)):
            return word
        raise NoRoom

    def chain(self, size: int) -> list[str]:
        """Extend the graph as a chain until it has `size` words, and return all its words."""
        while len(self.words) < size:
            self.step()
        return self.words

    def diamonds(self, count: int) -> list[str]:
        """Add `count` diamonds in a row, and return all the graph's words.

        A diamond joins two words by two equally short routes, so 2 ** count ladders are shortest.
        """
        for _ in range(count):
            self._diamond(self.words[-1])
        return self.words

    def _diamond(self, hub: str) -> None:
        moves = self.open_moves(hub)
        splits = _disjoint_pairs(tuple(moves))
        for _ in range(TRIES if splits else 0):
            one, other = self._rng.pick(splits)
            left = self._rng.changed(hub, one)
            if self.touching(left) != {hub}:
                continue
            far = self._rng.changed(left, other)
            right = "".join([far[i] if i in other else hub[i] for i in range(len(hub))])
            if not self.touching(far) and self.touching(right) == {hub}:
                for word in (left, right, far):
                    self.add(word)
                return
        raise NoRoom

    def pad_with_trees(self, size: int) -> list[str]:
        """Add side branches until the graph has `size` words, and return all its words.

        The branches grow level by level, so that a recursive search of them stays shallow.
        """
        for parent in self.words:
            for move in self.open_moves(parent):
                if len(self.words) >= size:
                    return self.words
                self.attach_by(parent, [move], tries=4)
        raise NoRoom


@lru_cache(maxsize=256)
def _disjoint_pairs(moves: tuple[Positions, ...]) -> list[tuple[Positions, Positions]]:
    return [(one, other) for one in moves for other in moves if not set(one) & set(other)]


def make_puzzle(
    rng: SeededRandom, variant: Variant, start: str, target: str, words: Iterable[str]
) -> Puzzle:
    """Return a puzzle that lists the `words` shuffled, and each end by chance where it may."""
    listed = [word for word in dict.fromkeys(words) if word not in (start, target)]
    if rng.chance(0.3):
        listed.append(start)
    if variant.needs_target or rng.chance(0.5) or (variant.distinct and not listed):
        listed.append(target)
    return Puzzle(start, target, tuple(rng.shuffled(listed)))


def end_to_end(rng: SeededRandom, variant: Variant, chain: Sequence[str]) -> Puzzle:
    """Return a puzzle on the words of `chain`, from its first word to its last."""
    return make_puzzle(rng, variant, chain[0], chain[-1], chain)
