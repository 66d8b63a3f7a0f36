"""An input to the problem, and the rules that a part applies to it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from operator import ne

ALPHABET = "abcdefghijklmnopqrstuvwxyz"
LONGEST_WORD = 10

Ladder = tuple[str, ...]
"""Words from start to target, both included. Empty when there is no ladder."""


def distance(one: str, other: str) -> int:
    """The number of positions at which two words of one length differ."""
    return sum(map(ne, one, other))


def typed_words(text: str) -> list[str]:
    """Takes plain words, and also pasted arguments with their names, quotes and brackets."""
    return re.sub(r"""\w+\s*[=(:]|["',[\]()]""", " ", text).split()


@dataclass(frozen=True)
class Puzzle:
    start: str
    target: str
    words: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Puzzle":
        """Read `start target word word ...`."""
        start, target, *words = text.split()
        return cls(start, target, tuple(words))

    @property
    def length(self) -> int:
        return len(self.start)

    @property
    def every_word(self) -> tuple[str, ...]:
        return (self.start, self.target, *self.words)

    @property
    def letters(self) -> list[str]:
        return sorted(set("".join(self.every_word)))

    def respelled(self, respell: Callable[[str], str]) -> "Puzzle":
        """The puzzle with each word put through `respell`."""
        return Puzzle(respell(self.start), respell(self.target), tuple(map(respell, self.words)))

    def relettered(self, old: str, new: str) -> "Puzzle":
        """The puzzle with each letter of `old` replaced by the letter of `new` in its place."""
        table = str.maketrans(old, new)
        return self.respelled(lambda word: word.translate(table))


@dataclass(frozen=True)
class Rules:
    edits: int
    """A move changes at least one letter and at most this many."""
    needs_target: bool = False
    """Whether a target that is missing from the dictionary is out of reach."""
    distinct: bool = False
    """Whether inputs promise a dictionary with words but no duplicates, and two different ends."""

    def __post_init__(self) -> None:
        if self.edits not in (1, 2):
            raise ValueError(f"the generators support moves of 1 or 2 letters, not {self.edits}")

    def is_move(self, one: str, other: str) -> bool:
        return len(one) == len(other) and 0 < distance(one, other) <= self.edits

    def objection(self, puzzle: Puzzle) -> str | None:
        """Which promise about the input this puzzle breaks, if any."""
        words = puzzle.every_word
        if set(map(len, words)) != {puzzle.length}:
            return "all words must have one length"
        if not 1 <= puzzle.length <= LONGEST_WORD:
            return f"words have 1 to {LONGEST_WORD} letters"
        if not set("".join(words)) <= set(ALPHABET):
            return "words use only the letters a-z"
        if self.distinct and puzzle.start == puzzle.target:
            return "the two ends must differ"
        if self.distinct and not 0 < len(puzzle.words) == len(set(puzzle.words)):
            return "the list needs at least one word, and no word twice"
        return None

    def is_edge_case(self, puzzle: Puzzle) -> bool:
        """Whether the puzzle is of a kind that code often handles apart, or forgets."""
        return (
            distance(puzzle.start, puzzle.target) <= self.edits
            or not 0 < len(puzzle.words) == len(set(puzzle.words))
            or (self.needs_target and puzzle.target not in puzzle.words)
        )

    def admits(self, puzzle: Puzzle) -> bool:
        return self.objection(puzzle) is None
