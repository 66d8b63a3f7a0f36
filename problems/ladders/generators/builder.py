"""Builds word graphs that have the intended edges and no others."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..oracle import masks_for, position_sets, wildcard_keys
from ..puzzle import ALPHABET, Puzzle, Rules
from ..seeded import NoRoom, SeededRandom

TRIES = 300
Move = tuple[int, ...]
"""The positions that it changes."""


class GraphBuilder:
    """Grows a graph from its first word. A method raises NoRoom if it finds no way to go on."""

    def __init__(self, rng: SeededRandom, rules: Rules, first: str) -> None:
        self.words: list[str] = []
        self._rng = rng
        columns = tuple(range(len(first)))
        self._moves = position_sets(columns, rules.edits)
        self._masks = masks_for(columns, rules.edits)
        self._sharing: dict[int, list[str]] = defaultdict(list)
        self._keys: dict[str, list[int]] = {}
        """Those of every word that has been looked at."""
        self.add(first)

    def _keys_of(self, word: str) -> list[int]:
        keys = self._keys[word] = wildcard_keys(word, self._masks)
        return keys

    def add(self, word: str) -> str:
        """Add the word whatever it touches, and return it."""
        self.words.append(word)
        for key in self._keys.get(word) or self._keys_of(word):
            self._sharing[key].append(word)
        return word

    def touching(self, word: str) -> set[str]:
        """The words added so far that are at most a move away."""
        return set().union(*filter(None, map(self._sharing.get, self._keys_of(word))))

    def open_moves(self, word: str) -> list[Move]:
        """The sets of positions along which a word of the graph has no neighbour yet."""
        sharing, keys = self._sharing, self._keys[word]
        return [move for at, move in enumerate(self._moves) if len(sharing[keys[at]]) == 1]

    def attach(self, parent: str, candidates: Iterable[str]) -> str | None:
        """Add the first candidate that is new, and touches the parent and nothing else."""
        for word in candidates:
            if word != parent and self.touching(word) == {parent}:
                return self.add(word)
        return None

    def attach_by(
        self, parent: str, moves: Sequence[Sequence[int]], tries: int = TRIES
    ) -> str | None:
        """Attach a word by one of these moves."""
        for _ in range(tries if moves else 0):
            word = self._rng.changed(parent, self._rng.pick(moves))
            if self.touching(word) == {parent}:
                return self.add(word)
        return None

    def step(self) -> str:
        """Attach any word to the last one."""
        last = self.words[-1]
        if word := self.attach_by(last, self.open_moves(last)):
            return word
        raise NoRoom

    def chain(self, size: int) -> list[str]:
        """Extend the chain until there are `size` words, and return them."""
        while len(self.words) < size:
            self.step()
        return self.words

    def diamonds(self, count: int) -> list[str]:
        """Join hub to hub by two equally short routes, which makes 2 ** count shortest ladders."""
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
        """Pad with trees, level by level: they stay shallow, and a recursive search with them."""
        for parent in self.words:
            for move in self.open_moves(parent):
                if len(self.words) >= size:
                    return self.words
                self.attach_by(parent, [move], tries=4)
        raise NoRoom


@lru_cache(maxsize=256)
def _disjoint_pairs(moves: tuple[Move, ...]) -> list[tuple[Move, Move]]:
    return [(one, other) for one in moves for other in moves if not set(one) & set(other)]


def new_graph(
    rng: SeededRandom, rules: Rules, length: int, alphabet: str = ALPHABET
) -> GraphBuilder:
    """A graph of one random word."""
    return GraphBuilder(rng, rules, rng.word(length, alphabet))


def make_puzzle(
    rng: SeededRandom, rules: Rules, start: str, target: str, words: Iterable[str]
) -> Puzzle:
    """A puzzle on these words, in any order, and with each end listed or not where that is free."""
    listed = [word for word in dict.fromkeys(words) if word not in (start, target)]
    if rng.chance(0.3):
        listed.append(start)
    if rules.needs_target or rng.chance(0.5) or (rules.distinct and not listed):
        listed.append(target)
    return Puzzle(start, target, tuple(rng.shuffled(listed)))


def end_to_end(rng: SeededRandom, rules: Rules, chain: Sequence[str]) -> Puzzle:
    """The puzzle from the first of these words to the last."""
    return make_puzzle(rng, rules, chain[0], chain[-1], chain)


def without(puzzle: Puzzle, link: str) -> Puzzle:
    """The unreachable twin of a puzzle whose every ladder passes through `link`."""
    return Puzzle(puzzle.start, puzzle.target, tuple(filter(link.__ne__, puzzle.words)))
