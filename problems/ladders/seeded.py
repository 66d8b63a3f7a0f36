"""Seeded choices that come out the same on every machine and Python version."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import TypeVar

from ..answers import CaseError
from .puzzle import ALPHABET, Puzzle, Rules

T = TypeVar("T")


class NoRoom(CaseError):
    """The words chosen so far leave no room for the next, so the generator must start over."""


class SeededRandom:
    """Built on `Random.random` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed.encode(errors="surrogatepass")).random

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def between(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def letters(self, count: int = len(ALPHABET)) -> str:
        """Different letters in a random order."""
        return "".join(self.shuffled(ALPHABET)[:count])

    def word(self, length: int, alphabet: str = ALPHABET) -> str:
        return "".join([self.pick(alphabet) for _ in range(length)])

    def changed(self, word: str, positions: Iterable[int], alphabet: str = ALPHABET) -> str:
        """The word with another letter at each of the positions."""
        for i in positions:
            word = word[:i] + self.pick(alphabet.replace(word[i], "")) + word[i + 1 :]
        return word


PuzzleGenerator = Callable[[SeededRandom, Rules], Iterable[Puzzle]]


@lru_cache(maxsize=128)  # Parts that have the same rules share their puzzles.
def generate(generator: PuzzleGenerator, rules: Rules, seed: str) -> tuple[Puzzle, ...]:
    """The generator's puzzles. Its name is part of its seed, so renaming it changes them."""
    rng = SeededRandom(f"{seed}/{generator.__name__}")
    for _ in range(100):
        with suppress(NoRoom):
            return tuple(generator(rng, rules))
    raise NoRoom(f"{generator.__name__} cannot generate its cases under {rules}")
