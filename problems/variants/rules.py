"""The settings of a variant: its words, its moves, and what its list means."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from ..ladders.puzzle import ALPHABET, Puzzle, Rules


class Move(StrEnum):
    """Each can be undone."""

    REPLACE = "replace"
    REPLACE_TWO = "replace-two"
    INSERT_DELETE = "insert-delete"
    TURN = "turn"
    """To the letter before or after it in the alphabet, whose last is next to its first."""


@dataclass(frozen=True)
class Variant:
    alphabet: str = ALPHABET
    lengths: tuple[int, int] = (1, 10)
    sizes: tuple[int, int] = (1, 5000)
    """The fewest and the most entries in the list."""
    moves: frozenset[Move] = frozenset({Move.REPLACE})
    needs_target: bool = True
    """Whether a target that is missing from the list is out of reach."""
    distinct: bool = True
    """Whether the two ends differ, and the list has no word twice."""
    dead_ends: bool = False
    """Whether the list holds the words to avoid. The start is then the first word there is."""

    @property
    def mixes_lengths(self) -> bool:
        return Move.INSERT_DELETE in self.moves

    @property
    def turns(self) -> bool:
        return Move.TURN in self.moves

    @property
    def ladder_rules(self) -> Rules | None:
        """The rules of parts 1-4 whose cases make sense here too, if there are any."""
        if self.alphabet != ALPHABET or self.dead_ends or Move.REPLACE not in self.moves:
            return None
        return Rules(1 + (Move.REPLACE_TWO in self.moves), self.needs_target, self.distinct)

    def origin(self, length: int) -> str:
        return self.alphabet[0] * length

    def turned(self, word: str) -> Iterator[str]:
        """The words that are one turn away."""
        letters = self.alphabet
        for i, letter in enumerate(word):
            at = letters.index(letter)
            yield word[:i] + letters[at - 1] + word[i + 1 :]
            yield word[:i] + letters[(at + 1) % len(letters)] + word[i + 1 :]

    def patterns(self, word: str) -> list[str]:
        """Two words are a move apart, or equal, exactly if they share one. `\\0` is any letter."""
        found, places = [], range(len(word))
        if Move.REPLACE in self.moves or Move.REPLACE_TWO in self.moves:
            found += [f"{word[:i]}\0{word[i + 1 :]}" for i in places]
        if Move.REPLACE_TWO in self.moves:
            pairs = combinations(places, 2)
            found += [f"{word[:i]}\0{word[i + 1 : j]}\0{word[j + 1 :]}" for i, j in pairs]
        if Move.INSERT_DELETE in self.moves:  # It comes only with REPLACE.
            found += [f"{word[:i]}\0{word[i:]}" for i in range(len(word) + 1)]
        if Move.TURN in self.moves:
            found += [f"{min(word, other)}\0{max(word, other)}" for other in self.turned(word)]
        return found

    def is_move(self, one: str, other: str) -> bool:
        return one != other and not set(self.patterns(one)).isdisjoint(self.patterns(other))

    def objection(self, puzzle: Puzzle) -> str | None:
        """Which promise about the input this puzzle breaks, if any."""
        lengths, listed = set(map(len, puzzle.every_word)), set(puzzle.words)
        if len(lengths) > 1 and not self.mixes_lengths:
            return "all words must have one length"
        if min(lengths) < self.lengths[0] or max(lengths) > self.lengths[1]:
            return f"words have {span(self.lengths)} letters"
        if not set("".join(puzzle.every_word)) <= set(self.alphabet):
            return f"words use only {self.alphabet}"
        if not self.sizes[0] <= len(puzzle.words) <= self.sizes[1]:
            return f"the list has {span(self.sizes)} entries"
        if self.distinct and (puzzle.start == puzzle.target or len(listed) < len(puzzle.words)):
            return "the two ends differ, and the list has no word twice"
        if self.dead_ends and (
            puzzle.start != self.origin(puzzle.length) or puzzle.target in listed
        ):
            return "the start is fixed, and the target is no dead end"
        return None

    def is_edge_case(self, puzzle: Puzzle) -> bool:
        """Whether the puzzle is of a kind that code often handles apart, or forgets."""
        return (
            not set(self.patterns(puzzle.start)).isdisjoint(self.patterns(puzzle.target))
            or not 0 < len(puzzle.words) == len(set(puzzle.words))
            or (self.needs_target and puzzle.target not in puzzle.words)
            or (self.dead_ends and puzzle.start in puzzle.words)
        )

    def admits(self, puzzle: Puzzle) -> bool:
        return self.objection(puzzle) is None


def span(bounds: tuple[int, int]) -> str:
    """Such as "1 to 5,000", or "8"."""
    return " to ".join(f"{bound:,}" for bound in dict.fromkeys(bounds))
