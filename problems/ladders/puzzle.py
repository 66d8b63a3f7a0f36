"""One input to a part: a start word, a target word and a list of words."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import filterfalse
from operator import ne
from typing import Any

Ladder = tuple[str, ...]
"""The words from the start to the target, both included. An empty tuple means no ladder."""


def distance(one: str, other: str) -> int:
    """Return the number of positions at which two words of one length differ."""
    return sum(map(ne, one, other))


@dataclass(frozen=True)
class Puzzle:
    """A question about getting from `start` to `target`, given a list of `words`."""

    start: str
    target: str
    words: tuple[str, ...]
    extras: tuple[Any, ...] = ()
    """The further arguments of a private part: words, ints, bools, and tuples of those."""

    @classmethod
    def parse(cls, text: str) -> "Puzzle":
        """Return the puzzle that `text` writes as `start target word word ...`."""
        start, target, *words = text.split()
        return cls(start, target, tuple(words))

    @property
    def length(self) -> int:
        """The number of letters in the start word."""
        return len(self.start)

    @property
    def every_word(self) -> tuple[str, ...]:
        """The start, the target, and then the listed words."""
        return (self.start, self.target, *self.words)

    @property
    def letters(self) -> str:
        """The different letters in the puzzle's words, in the order in which they first appear."""
        return "".join(dict.fromkeys("".join(self.every_word)))

    def without(self, *removed: str) -> "Puzzle":
        """Return the puzzle with the `removed` words taken out of its list."""
        kept = filterfalse(set(removed).__contains__, self.words)
        return replace(self, words=tuple(kept))

    def respelled(self, respell: Callable[[str], str]) -> "Puzzle":
        """Return the puzzle with each word replaced by `respell(word)`."""
        words, extras = tuple(map(respell, self.words)), _respelled(self.extras, respell)
        return Puzzle(respell(self.start), respell(self.target), words, extras)

    def relettered(self, old: str, new: str) -> "Puzzle":
        """Return the puzzle with each letter `old[i]` replaced by `new[i]`, where `new` has one."""
        table = dict(zip(map(ord, old), new, strict=False))
        return self.respelled(lambda word: word.translate(table))


def _respelled(value: Any, respell: Callable[[str], str]) -> Any:
    if isinstance(value, tuple):
        return tuple(_respelled(item, respell) for item in value)
    return respell(value) if isinstance(value, str) else value
