"""Seeded choices that come out the same on every machine and Python version."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from .puzzle import ALPHABET

T = TypeVar("T")


class DeadEnd(Exception):
    """The choices so far leave no way on. Generation starts over, with the dice as they are."""


class Dice:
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
