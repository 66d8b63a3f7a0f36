"""A private part's further parameters: the values that each may take, and how they are drawn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..ladders.oracle import BestLadders
from ..ladders.seeded import SeededRandom
from ..ladders.variant import span
from ..signature import ListOf, Scalar, Type

WORDS, INTS = ListOf(Scalar.WORD), ListOf(Scalar.INT)
PAIRS = ListOf(WORDS)
TYPES = (*Scalar, WORDS, INTS, PAIRS)
"""The types that a further parameter may have."""
MAX_SMALL_LIST = 6
"""The most entries that a further list has in a small test case, if its sizes allow so few."""


@dataclass(frozen=True)
class Extra:
    """One parameter besides the start, the target and the word list."""

    name: str
    type: Type
    range: tuple[int, int] = (0, 3)
    """The lowest and the highest value of an int, or of each int in a list."""
    sizes: tuple[int, int] = (0, MAX_SMALL_LIST)
    """The fewest and the most entries in a list."""
    listed: bool = True
    """Whether each word is one of the word list's."""

    @property
    def rule(self) -> str:
        """The values that the parameter takes, as a sentence for the statement."""
        word = "from the list" if self.listed else "that need not be in the list"
        return (
            f"`{self.name}` "
            + {
                Scalar.BOOL: "is true or false.",
                Scalar.INT: f"is {span(self.range)}.",
                Scalar.WORD: f"is a word {word}.",
                INTS: f"has {span(self.sizes)} ints, each {span(self.range)}.",
                WORDS: f"has {span(self.sizes)} different words {word}.",
                PAIRS: f"has {span(self.sizes)} pairs of words {word}.",
            }[self.type]
        )

    def allows(self, value: Any, listed: set[str]) -> bool:
        """Return whether `value` keeps to the `rule`, given the words that are `listed`."""
        items = value if isinstance(self.type, ListOf) else (value,)
        ints = items if self.type in (Scalar.INT, INTS) else ()
        return (
            (items is not value or self.sizes[0] <= len(items) <= self.sizes[1])
            and all(self.range[0] <= number <= self.range[1] for number in ints)
            and (not self.listed or listed.issuperset(words_in(value)))
            and (self.type != WORDS or len(set(items)) == len(items))
            and (self.type != PAIRS or all(len(pair) == 2 for pair in items))
        )

    def plain(self, best: BestLadders) -> Any:
        """Return a value that leaves a search as much of the puzzle of `best` to do as it can."""
        words = self._on_ladder(best) or self._pool(best)
        return {
            Scalar.BOOL: False,
            Scalar.INT: self.range[1],
            Scalar.WORD: words[len(words) // 2],
            INTS: self.range[1:] * self.sizes[0],
            WORDS: tuple(self._pool(best)[: self.sizes[0]]),
            PAIRS: ((words[0], words[-1]),) * max(1, self.sizes[0]),
        }[self.type]

    def drawn(self, rng: SeededRandom, best: BestLadders, large: bool) -> Any:
        """Return a random value for the puzzle of `best`, which is at its limit if `large`."""
        pool, (low, high) = self._pool(best), self.range
        on_ladder = self._on_ladder(best) or pool

        def word() -> str:
            if not self.listed and rng.chance(0.15):
                return rng.word(best.puzzle.length, best.variant.alphabet)
            return rng.pick(on_ladder if rng.chance(0.4) else pool)

        def number() -> int:  # On a small graph, only small numbers change the answer.
            small = rng.between(low, min(high, low + 4))
            return high if large else rng.pick([small] * 6 + [high, rng.between(low, high)])

        def pair() -> tuple[str, str]:  # A search for each query should have far to go.
            is_far = large and rng.chance(0.8)
            return (rng.pick(pool), rng.pick(on_ladder[-3:])) if is_far else (word(), word())

        few = max(self.sizes[0], min(self.sizes[1], rng.pick((1, 2, MAX_SMALL_LIST))))
        entries = range(self.sizes[1] if large else rng.between(self.sizes[0], few))
        draw: dict[Type, Callable[[], object]] = {
            Scalar.BOOL: lambda: rng.chance(0.5),
            Scalar.INT: number,
            Scalar.WORD: word,
            INTS: lambda: tuple(number() for _ in entries),
            WORDS: lambda: tuple(dict.fromkeys(word() for _ in entries)),
            PAIRS: lambda: tuple(pair() for _ in entries),
        }
        return draw[self.type]()

    def simpler(self, value: Any) -> Iterator[Any]:
        """Yield values that are simpler than `value`, those that remove most first."""
        if self.type is Scalar.BOOL:
            yield False
        elif self.type is Scalar.INT:
            yield from self._nearer_to_zero(value)
        elif isinstance(self.type, ListOf):
            size = len(value)
            while size:
                yield from (value[:at] + value[at + size :] for at in range(0, len(value), size))
                size //= 2
        for at, number in enumerate(value if self.type == INTS else ()):
            yield from ((*value[:at], n, *value[at + 1 :]) for n in self._nearer_to_zero(number))

    def _nearer_to_zero(self, number: int) -> Sequence[int]:
        nearest = min(max(0, self.range[0]), self.range[1])
        return nearest, (nearest + number) // 2, number - 1 if number > 0 else number + 1

    def _pool(self, best: BestLadders) -> Sequence[str]:
        """Return the words to choose from. An empty list gives the target, which `allows` bars."""
        puzzle = best.puzzle
        return puzzle.words or [puzzle.target] if self.listed else puzzle.every_word

    def _on_ladder(self, best: BestLadders) -> list[str]:
        listed = set(best.puzzle.words)
        return [word for word in best.ladder if word in listed or not self.listed]


def words_in(value: object) -> Iterator[str]:
    """Yield every word in an argument, however deep in its tuples."""
    if isinstance(value, str):
        yield value
    for item in value if isinstance(value, tuple) else ():
        yield from words_in(item)
