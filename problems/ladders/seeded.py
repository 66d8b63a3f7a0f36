"""Random choices and puzzles that depend only on a seed, on every machine and Python version."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import TypeVar

from ..answers import CaseError
from .puzzle import Puzzle
from .variant import ALPHABET, Variant

T = TypeVar("T")


class NoRoom(CaseError):
    """Raised when the words chosen so far leave no room for another, so a generator starts over."""


class SeededRandom:
    """A source of random choices that gives the same sequence for a seed in every Python version.

    It uses only `Random.random`, the one method whose sequence Python promises to keep.
    """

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
        """Return `count` different letters of a-z in a random order."""
        return "".join(self.shuffled(ALPHABET)[:count])

    def word(self, length: int, alphabet: str = ALPHABET) -> str:
        return "".join([self.pick(alphabet) for _ in range(length)])

    def changed(self, word: str, positions: Iterable[int], alphabet: str = ALPHABET) -> str:
        """Return `word` with a different random letter at each of the `positions`."""
        for i in positions:
            word = word[:i] + self.pick(alphabet.replace(word[i], "")) + word[i + 1 :]
        return word


Draw = Callable[[SeededRandom, Variant], Iterable[Puzzle]]


@dataclass(frozen=True)
class PuzzleGenerator:
    """Makes one family of puzzles for any variant and seed."""

    stream: str
    """Is mixed into the seed. Changing it changes the cases, and renaming `draw` does not."""
    draw: Draw
    classic: bool
    """Whether `draw` understands only the words and moves of parts 1-4: see `Variant.classic`."""

    def __call__(self, variant: Variant, seed: str) -> Sequence[Puzzle]:
        """Return this generator's puzzles for `seed`, as far as they are valid under `variant`."""
        drawn_under = variant.classic if self.classic else variant
        puzzles = _drawn(self, drawn_under, seed) if drawn_under else ()
        # A classic generator keeps to its own rules, and checking 5,000 words again takes time.
        return puzzles if self.classic and drawn_under == variant else variant.admitted(puzzles)


@lru_cache(maxsize=256)  # Parts that have the same rules share their puzzles.
def _drawn(generator: PuzzleGenerator, variant: Variant, seed: str) -> tuple[Puzzle, ...]:
    rng = SeededRandom(f"{seed}/{generator.stream}")
    for _ in range(100):
        with suppress(NoRoom):
            return tuple(generator.draw(rng, variant))
    raise NoRoom(f"the generator {generator.stream} cannot make its cases under {variant}")


def generator(stream: str, *, classic: bool = True) -> Callable[[Draw], PuzzleGenerator]:
    """Return a decorator that makes a `PuzzleGenerator` of a function that yields puzzles."""
    return lambda draw: PuzzleGenerator(stream, draw, classic)
