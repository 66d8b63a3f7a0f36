"""The rules of a part: its alphabet, its moves, its sizes, and what its list of words means."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import combinations

from .puzzle import Puzzle, distance

ALPHABET = "abcdefghijklmnopqrstuvwxyz"
MAX_LENGTH, MAX_WORDS = 10, 5000


class Move(StrEnum):
    """A way to turn one word into another. Every move can be undone by a move of its own kind."""

    REPLACE = "replace"
    REPLACE_TWO = "replace-two"
    INSERT_DELETE = "insert-delete"
    TURN = "turn"
    """Changes a letter to the one before or after it in the alphabet, as on a lock's wheel."""


ONE_LETTER = frozenset({Move.REPLACE})
ONE_OR_TWO_LETTERS = frozenset({Move.REPLACE, Move.REPLACE_TWO})


@dataclass(frozen=True)
class Variant:
    """The rules of one part. The defaults are those of part 4, LeetCode's Word Ladder."""

    alphabet: str = ALPHABET
    lengths: tuple[int, int] = (1, MAX_LENGTH)
    """The fewest and the most letters in a word."""
    sizes: tuple[int, int] = (1, MAX_WORDS)
    """The fewest and the most entries in the list of words."""
    moves: frozenset[Move] = ONE_LETTER
    needs_target: bool = True
    """Whether a target that is missing from the list is out of reach."""
    distinct: bool = True
    """Whether the start always differs from the target, and the list holds no word twice."""
    dead_ends: bool = False
    """Whether the list holds the words to avoid. Every search then starts from `origin`."""

    @cached_property
    def edits(self) -> int:
        """The most letters that one move may change."""
        return 2 if Move.REPLACE_TWO in self.moves else 1

    @cached_property
    def mixes_lengths(self) -> bool:
        """Whether the words of one puzzle may differ in length."""
        return Move.INSERT_DELETE in self.moves

    @cached_property
    def only_replaces(self) -> bool:
        """Whether the moves are just those that put any letter in the place of another."""
        return self.moves in (ONE_LETTER, ONE_OR_TWO_LETTERS)

    @cached_property
    def classic(self) -> "Variant | None":
        """The nearest rules over a-z whose moves only replace letters, as in parts 1-4.

        Puzzles made for those rules are worth asking under this variant too. The value is None
        if the alphabet, the moves or the dead ends of this variant make such puzzles useless.
        """
        if self.alphabet != ALPHABET or self.dead_ends or Move.REPLACE not in self.moves:
            return None
        return Variant(
            sizes=(1 if self.distinct else 0, MAX_WORDS),
            moves=self.moves & ONE_OR_TWO_LETTERS,
            needs_target=self.needs_target,
            distinct=self.distinct,
        )

    @property
    def is_classic(self) -> bool:
        """Whether words are short strings over a-z, and moves only replace letters."""
        return bool(self.classic) and self.only_replaces and self.lengths[0] == 1

    def origin(self, length: int) -> str:
        """Return the word that repeats the alphabet's first letter `length` times, such as 0000."""
        return self.alphabet[0] * length

    def turned(self, word: str) -> Iterator[str]:
        """Yield each word that one turn of one letter makes of `word`."""
        letters = self.alphabet
        for i, letter in enumerate(word):
            at = letters.index(letter)
            yield word[:i] + letters[at - 1] + word[i + 1 :]
            yield word[:i] + letters[(at + 1) % len(letters)] + word[i + 1 :]

    def patterns(self, word: str) -> list[str]:
        """Return the wildcard patterns of `word`, in which `\\0` stands for any letter.

        Two words share a pattern exactly when they are equal or one move apart.
        """
        found, places = [], range(len(word))
        if Move.REPLACE in self.moves:  # REPLACE_TWO and INSERT_DELETE never come without it.
            found += [f"{word[:i]}\0{word[i + 1 :]}" for i in places]
        if Move.REPLACE_TWO in self.moves:
            pairs = combinations(places, 2)
            found += [f"{word[:i]}\0{word[i + 1 : j]}\0{word[j + 1 :]}" for i, j in pairs]
        if Move.INSERT_DELETE in self.moves:
            found += [f"{word[:i]}\0{word[i:]}" for i in range(len(word) + 1)]
        if Move.TURN in self.moves:
            found += [f"{min(word, other)}\0{max(word, other)}" for other in self.turned(word)]
        return found

    def is_move(self, one: str, other: str) -> bool:
        """Return whether a single move turns the word `one` into the word `other`."""
        if self.only_replaces:
            return len(one) == len(other) and 0 < distance(one, other) <= self.edits
        return one != other and not set(self.patterns(one)).isdisjoint(self.patterns(other))

    def objection(self, puzzle: Puzzle) -> str | None:
        """Return the rule about inputs that `puzzle` breaks, in words, or None if it is valid."""
        if objection := self.spelling_objection(puzzle.every_word):
            return objection
        listed = set(puzzle.words)
        if self.distinct and puzzle.start == puzzle.target:
            return "the start and the target must differ"
        if not self.sizes[0] <= len(puzzle.words) <= self.sizes[1]:
            return f"the list must have {span(self.sizes)} entries"
        if self.distinct and len(listed) < len(puzzle.words):
            return "the list must not hold a word twice"
        if self.dead_ends and puzzle.start != self.origin(puzzle.length):
            return f"the start must be {self.origin(puzzle.length)}"
        if self.dead_ends and puzzle.target in listed:
            return "the target must not be a dead end"
        return None

    def spelling_objection(self, words: Sequence[str]) -> str | None:
        """Return the rule on lengths and letters that the `words` of one input break, or None."""
        lengths = set(map(len, words))
        if len(lengths) > 1 and not self.mixes_lengths:
            return "all words must have one length"
        if min(lengths) < self.lengths[0] or max(lengths) > self.lengths[1]:
            return f"each word must have {span(self.lengths)} letters"
        if "".join(words).strip(self.alphabet):
            return f"words may use only the letters {self.alphabet.replace(ALPHABET, 'a-z')}"
        return None

    def admitted(self, puzzles: Iterable[Puzzle]) -> list[Puzzle]:
        """Return the `puzzles` that are valid inputs under these rules."""
        return [puzzle for puzzle in puzzles if not self.objection(puzzle)]

    def is_edge_case(self, puzzle: Puzzle) -> bool:
        """Return whether `puzzle` is of a kind that code often handles separately, or forgets."""
        return bool(self.edge_kinds(puzzle))

    def edge_kinds(self, puzzle: Puzzle) -> set[str]:
        """Return each kind of edge case that `puzzle` is, in words."""
        start, target, words = puzzle.start, puzzle.target, puzzle.words
        kinds = {
            "the start is the target": start == target,
            "the ends are one move apart": self.is_move(start, target),
            "the list is empty": not words,
            "the list holds a word twice": len(set(words)) < len(words),
            "the target is not in the list": self.needs_target and target not in words,
            "the start is a dead end": self.dead_ends and start in words,
        }
        return {kind for kind, applies in kinds.items() if applies}


def span(bounds: tuple[int, int]) -> str:
    """Return a lower and an upper bound in words: "1 to 5,000", or "8" if the two are equal."""
    return " to ".join(f"{bound:,}" for bound in dict.fromkeys(bounds))
