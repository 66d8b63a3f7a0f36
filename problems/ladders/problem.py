"""Word ladders as a `Problem`: this joins the rest of the package to the judge."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..answers import Fault
from ..diagnosis import Assumption, Experiment, GrowthTest
from ..mistakes import Mistake, defined_in
from ..problem import Diagram, Problem, ShrinkStep
from ..signature import ListOf, Scalar, Type
from . import experiments, mistakes, probes, shrink_steps
from .answers import Answer
from .oracle import shortest_ladder
from .prediction import LadderMisreading, predictions
from .puzzle import ALPHABET, Ladder, Puzzle, Rules, typed_words

TINY_WORDS, TINY_LENGTH = 5, 3


def ladder_parameters(start: str, target: str, words: str) -> dict[str, Type]:
    """The parameters of a ladder function that gives them these names."""
    return {start: Scalar.WORD, target: Scalar.WORD, words: ListOf(Scalar.WORD)}


@dataclass(frozen=True, eq=False)
class LadderProblem(Problem[Puzzle, Ladder]):
    """A question whose answer follows from any one shortest ladder."""

    rules: Rules
    answer: Answer
    known_misreadings: tuple[LadderMisreading, ...] = ()
    known_assumptions: tuple[Assumption, ...] = ()

    def arguments(self, given: Puzzle) -> tuple[object, ...]:
        return given.start, given.target, given.words

    def solve(self, given: Puzzle) -> Ladder:
        return shortest_ladder(given, self.rules)

    def expected(self, solution: Ladder) -> object:
        return self.answer.of(solution)

    def check(self, given: Puzzle, solution: Ladder, got: Any) -> Fault | None:
        if self.answer.check:
            return self.answer.check(given, self.rules, solution, got)
        return super().check(given, solution, got)

    def case_limit(self, given: Puzzle) -> float:
        """Enough to try all pairs of letters, or to fill a table for all pairs of words."""
        count, length = len(given.words), given.length
        return 200 + count * length**2 / 2 + (count * (length + 1)) ** 2 / 600

    def case_files(self) -> Iterable[Path]:
        folder = Path(__file__).parent
        names = ("answers", "groups", "oracle", "problem", "puzzle", "seeded")
        return [*(folder / f"{name}.py" for name in names), *sorted(folder.glob("generators/*.py"))]

    def objection(self, given: Puzzle) -> str | None:
        return self.rules.objection(given)

    def size(self, given: Puzzle) -> int:
        return len(given.words)

    def complexity(self, given: Puzzle) -> tuple[int, int, int, str]:
        return len(given.words), given.length, len(given.letters), "".join(given.every_word)

    def shrink_steps(self) -> Sequence[ShrinkStep[Puzzle]]:
        return shrink_steps.steps(self.rules)

    def simplify_together(self, calls: Sequence[Puzzle]) -> Sequence[Puzzle]:
        used = "".join(dict.fromkeys("".join(word for p in calls for word in p.every_word)))
        return [puzzle.relettered(used, ALPHABET[: len(used)]) for puzzle in calls]

    def spares(self) -> Iterable[Puzzle]:
        return probes.spares(self.rules)

    def probes(self) -> Sequence[Puzzle]:
        return probes.probes(self.rules)

    def second_opinions(self) -> Sequence[Puzzle]:
        return probes.second_opinions(self.rules)

    def variations(self, given: Puzzle) -> Sequence[Puzzle]:
        return probes.variations(given, self.rules)

    def is_tiny(self, given: Puzzle) -> bool:
        return len(given.words) <= TINY_WORDS and given.length <= TINY_LENGTH

    def misreadings(self) -> Sequence[LadderMisreading]:
        return self.known_misreadings

    def predict(self, readings: Sequence[LadderMisreading], given: Puzzle) -> Sequence[object]:
        return predictions(readings, given, self.rules, self.answer.of)

    def assumptions(self) -> Sequence[Assumption]:
        return self.known_assumptions

    def experiments(self) -> Sequence[Experiment]:
        return experiments.experiments(self.rules)

    def growth_tests(self) -> Sequence[GrowthTest]:
        return probes.growth_tests(self.rules)

    def mistakes(self) -> Iterable[Mistake]:
        return defined_in(vars(mistakes))

    def diagram(self, given: Puzzle, solution: Ladder) -> Diagram:
        return Diagram(given.start, given.target, given.words, solution)

    def is_move(self, one: str, other: str) -> bool:
        return self.rules.is_move(one, other)

    def may_enter(self, diagram: Diagram, word: str) -> bool:
        return word in diagram.words or not self.rules.needs_target

    def parse(self, text: str) -> Puzzle:
        words = typed_words(text.lower())
        if len(words) < 2:
            raise ValueError(
                "Type the start, the target, then the dictionary: hit cog hot dot dog cog"
            )
        return Puzzle.parse(" ".join(words))
