"""A puzzle with its right ladder, and the groups in which cases are run."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .dice import DeadEnd, Dice
from .oracle import shortest_ladder
from .puzzle import Ladder, Puzzle, Rules

Generator = Callable[[Dice, Rules], Iterable[Puzzle]]


@dataclass(frozen=True)
class Case:
    puzzle: Puzzle
    rules: Rules

    @cached_property
    def ladder(self) -> Ladder:
        return shortest_ladder(self.puzzle, self.rules)


@dataclass(frozen=True)
class Group:
    name: str
    weight: float
    limit: int
    """CPU time, as a multiple of the judge's calibration workload."""
    generators: tuple[Generator, ...]
    large: bool = False
    """Large cases have the limit each, and run only after every earlier group has passed."""

    def limit_for(self, puzzle: Puzzle) -> float:
        """The most that one case may take, so that an endless loop on a tiny one shows at once.

        It grows as the cost of trying all pairs of letters at all pairs of positions does.
        """
        return self.limit if self.large else 200 + len(puzzle.words) * puzzle.length**2 / 2

    def cases(self, rules: Rules, seed: str) -> Iterator[Case]:
        for generator in self.generators:
            yield from generate(generator, rules, seed)


@lru_cache(maxsize=128)  # Room for every generator of one seed: a round generates each once.
def generate(generator: Generator, rules: Rules, seed: str) -> tuple[Case, ...]:
    dice = Dice(f"{seed}/{generator.__name__}")
    for _ in range(100):
        with suppress(DeadEnd):
            return tuple(Case(puzzle, rules) for puzzle in generator(dice, rules))
    raise DeadEnd(f"{generator.__name__} cannot draw its cases under {rules}")
