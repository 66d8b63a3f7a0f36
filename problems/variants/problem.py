"""A variant as a `Problem`, and its groups of cases."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from ..answers import Fault, Satisfying
from ..diagnosis import Diagnosis, Evidence, Experiment, GrowthTest, Observation
from ..ladders import mistakes as of_ladders
from ..ladders.puzzle import Puzzle, typed_words
from ..ladders.seeded import SeededRandom
from ..mistakes import Mistake, defined_in
from ..problem import Diagram, Problem, ShrinkStep
from . import generators, mistakes, shrink_steps
from .answers import MAX_WORDS, Check, equal
from .generators import generate
from .misreadings import Answer, Reading, only_moves, searching
from .oracle import Cost, Search, one_each
from .rules import Variant

MAX_PROBED = 24
"""The longest list in a probe. A dead end is needed on every side of each open word."""


@dataclass(frozen=True, eq=False)
class VariantProblem(Problem[Puzzle, Search]):
    variant: Variant
    answer: Answer
    compare: Check = equal
    cost: Cost = one_each
    lists_ladders: bool = False
    """Whether the answer grows with the number of ladders, so that inputs must have few."""
    readings: tuple[Reading, ...] = ()
    traps: tuple[Puzzle, ...] = ()
    """Tiny puzzles that tell the readings apart, where chance would not."""
    growth: Callable[[Variant], Sequence[GrowthTest]] | None = None

    def arguments(self, given: Puzzle) -> tuple[object, ...]:
        if self.variant.dead_ends:
            return given.words, given.target
        return given.start, given.target, given.words

    def solve(self, given: Puzzle) -> Search:
        search = Search(given, self.variant, self.cost)
        _ = search.ladder  # Now, while the worker is busy with the same case.
        return search

    def expected(self, solution: Search) -> object:
        return self.answer(solution)

    def check(self, given: Puzzle, solution: Search, got: Any) -> Fault | None:
        return self.compare(solution, self.expected(solution), got)

    def case_limit(self, given: Puzzle) -> float:
        """Enough to fill a table for all pairs of words, or to visit every word there is."""
        count, length = len(given.words), max(map(len, given.every_word))
        if self.variant.dead_ends:
            return 200 + math.pow(len(self.variant.alphabet), length) * (1 + count / 250) / 8
        return 200 + count * length**2 / 2 + (count * (length + 1)) ** 2 / 600

    def case_files(self) -> Iterable[Path]:
        names = ("answers", "builder", "generators", "groups", "oracle", "problem", "rules")
        return [Path(__file__).with_name(f"{name}.py") for name in names]

    def objection(self, given: Puzzle) -> str | None:
        if objection := self.variant.objection(given):
            return objection
        if self.lists_ladders and len(given.words) > MAX_PROBED:
            search = self.solve(given)
            if search.count * len(search.ladder) > MAX_WORDS:
                return f"the answer has at most {MAX_WORDS:,} words"
        return None

    def size(self, given: Puzzle) -> int:
        return len(given.words)

    def complexity(self, given: Puzzle) -> tuple[int, int, int, list[int]]:
        text = "".join(given.every_word)
        return (
            len(given.words),
            len(text),
            len(set(text)),
            list(map(self.variant.alphabet.find, text)),
        )

    def shrink_steps(self) -> Sequence[ShrinkStep[Puzzle]]:
        return shrink_steps.steps(self.variant)

    def spares(self) -> Iterable[Puzzle]:
        kinds = (generators.crowded_words, generators.rival_routes)
        return (p for seed in "123" for kind in kinds for p in generate(kind, self.variant, seed))

    def probes(self) -> Sequence[Puzzle]:
        return self._probes

    @cached_property
    def _probes(self) -> tuple[Puzzle, ...]:
        short = (self.variant.lengths[0], generators.length_near(self.variant, 3))
        letters = self.variant.alphabet[: None if self.variant.turns else 4]
        plain = replace(self.variant, lengths=short, alphabet=letters)
        kinds = (generators.corners, generators.every_position, generators.every_branch)
        drawn = [p for kind in kinds for p in generate(kind, plain, "probes")]
        drawn += generate(generators.crowded_words, plain, "probes")[:16]
        drawn += generate(generators.rival_routes, plain, "probes")[:12]
        small = (puzzle for puzzle in drawn if len(puzzle.words) <= max(MAX_PROBED, plain.sizes[0]))
        return tuple(filter(self.variant.admits, dict.fromkeys((*self.traps, *small))))

    def second_opinions(self) -> Sequence[Puzzle]:
        drawn = generate(generators.every_depth, self.variant, "second")
        return [puzzle for puzzle in drawn if len(puzzle.words) <= 8]

    def variations(self, given: Puzzle) -> Sequence[Puzzle]:
        return [replace(given, words=given.words[::-1])]

    def is_tiny(self, given: Puzzle) -> bool:
        return len(given.words) <= 5 and given.length <= 8 and not self.variant.dead_ends

    def misreadings(self) -> Sequence[Reading]:
        return self.readings

    def predict(self, readings: Sequence[Reading], given: Puzzle) -> Sequence[object]:
        search = self.solve(given)

        def in_any_order(predicted: list[object]) -> Satisfying:
            return Satisfying(lambda got: sorted(map(repr, got)) == sorted(map(repr, predicted)))

        answers = readings[0].answers(search, self.answer)
        return [in_any_order(each) if isinstance(each, list) else each for each in answers]

    def experiments(self) -> Sequence[Experiment]:
        return [self._missing_letter]

    def _missing_letter(self, evidence: Evidence) -> Diagnosis | None:
        """It fails only on puzzles that hold one letter, and misses ladders that write it."""
        drawn = generate(generators.every_letter, self.variant, "probes")
        shown = evidence.counterexample
        if not (shown.fault and shown.fault.kind == "missed") or len(drawn) > 120:
            return None
        seen = [shown, *evidence.on_probes, *map(evidence.run, drawn)]
        failed = [each for each in seen if not each.passed]
        for letter in shown.case.input.letters:
            lacking = searching(of_ladders.MISSING_LETTER, only_moves(partial(_spares, letter)))
            if len(failed) > 1 and all(self._follows(lacking[0], each) for each in seen):
                return Diagnosis(of_ladders.MISSING_LETTER, f"It cannot move to {letter!r}.")
        return None

    def _follows(self, reading: Reading, seen: Observation) -> bool:
        """Whether it is right just where code with this misreading would be."""
        [predicted] = self.predict([reading], seen.case.input)
        return seen.passed == (seen.case.check(predicted) is None)

    def growth_tests(self) -> Sequence[GrowthTest]:
        return (self.growth or _usual_growth)(self.variant)

    def mistakes(self) -> Iterable[Mistake]:
        return [*defined_in(vars(of_ladders)), *defined_in(vars(mistakes))]

    def diagram(self, given: Puzzle, solution: Search) -> Diagram | None:
        if self.variant.dead_ends:
            return None
        return Diagram(given.start, given.target, given.words, solution.ladder)

    def is_move(self, one: str, other: str) -> bool:
        return self.variant.is_move(one, other)

    def may_enter(self, diagram: Diagram, word: str) -> bool:
        return word in diagram.words or not self.variant.needs_target

    def parse(self, text: str) -> Puzzle:
        words = typed_words(text)
        if len(words) < 2:
            order = (
                "dead ends, then the target"
                if self.variant.dead_ends
                else "start, the target, then the list"
            )
            raise ValueError(f"Type the {order}, with spaces between.")
        if self.variant.dead_ends:
            return Puzzle(self.variant.origin(len(words[-1])), words[-1], tuple(words[:-1]))
        return Puzzle(words[0], words[1], tuple(words[2:]))


def _spares(letter: str, one: str, other: str) -> bool:
    return other.count(letter) <= one.count(letter)


def _usual_growth(variant: Variant) -> list[GrowthTest]:
    """Exponential time first: such code may look quadratic on a chain too."""

    def diamonds(count: int) -> list[Puzzle]:
        return list(generators.diamond_twins(SeededRandom("growth"), variant, count))

    def chain(size: int) -> list[Puzzle]:
        return list(generators.chain_twins(SeededRandom("growth"), variant, size))

    def series(
        make: Callable[[int], list[Puzzle]], sizes: Iterable[int], failed: int
    ) -> Iterator[list[Puzzle]]:
        for puzzles in map(make, sizes):
            if len(puzzles[0].words) >= failed or not all(map(variant.admits, puzzles)):
                return
            yield puzzles

    forks, chains = range(4, 42, 2), (12, 25, 50, 100, 200, 400, 800, 1600)
    tests = [
        GrowthTest(
            of_ladders.EXPONENTIAL,
            "routes that fork and rejoin",
            partial(series, diamonds, forks),
            4,
            diamonds(2)[0],
        ),
        GrowthTest(
            of_ladders.QUADRATIC, "a chain", partial(series, chain, chains), 1.6, chain(5)[0]
        ),
    ]
    return [test for test in tests if variant.admits(test.small) and not variant.dead_ends]
