"""Word ladders as a `Problem`, which joins the rest of this package to the judge."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from ..answers import Fault, Satisfying
from ..diagnosis import Assumption, Experiment, GrowthTest
from ..mistakes import Mistake, defined_in
from ..problem import Diagram, Problem, ShrinkStep
from ..signature import ListOf, Scalar, Type
from . import mistakes, probes
from .answers import Answer
from .comparisons import Compare
from .experiments import experiments
from .misreadings import LadderMisreading, assumptions_of, every_path, misreadings_of
from .oracle import BestLadders, Cost, unit_cost
from .puzzle import Puzzle
from .shrink_steps import shrink_steps
from .variant import ALPHABET, Variant

MAX_ANSWER_WORDS = 100_000
"""The most words in an answer that lists all the shortest ladders."""


def ladder_parameters(start: str, target: str, words: str) -> dict[str, Type]:
    """Return the three parameters of a ladder function, under the given names."""
    return {start: Scalar.WORD, target: Scalar.WORD, words: ListOf(Scalar.WORD)}


@dataclass(frozen=True, eq=False)
class LadderProblem(Problem[Puzzle, BestLadders]):
    """A question whose answer follows from the cheapest ladders between two words."""

    variant: Variant
    answer: Answer
    cost: Cost = unit_cost
    own_misreadings: tuple[LadderMisreading, ...] = ()
    """The misreadings of this part alone. Those of its variant and its answer come with them."""
    traps: tuple[Puzzle, ...] = ()
    """Extra probes, which tell the part's own misreadings apart where the usual probes do not."""
    growth: Callable[[Variant], Sequence[GrowthTest]] = probes.growth_tests

    def arguments(self, given: Puzzle) -> tuple[object, ...]:
        if self.variant.dead_ends:
            return given.words, given.target
        return given.start, given.target, given.words

    def solve(self, given: Puzzle) -> BestLadders:
        best = BestLadders(given, self.variant, self.cost)
        _ = best.ladder  # Search now, while the worker is busy with the same case.
        return best

    def expected(self, solution: BestLadders) -> object:
        return self.answer.of(solution)

    def check(self, given: Puzzle, solution: BestLadders, got: Any) -> Fault | None:
        return self.answer.compare.fault(solution, self.expected(solution), got)

    def case_limit(self, given: Puzzle) -> float:
        """Return time enough to compare all pairs of words, or to visit every setting of a lock."""
        count = len(given.words)
        length = max(map(len, given.every_word)) if self.variant.mixes_lengths else given.length
        if self.variant.dead_ends:
            return 200 + math.pow(len(self.variant.alphabet), length) * (1 + count / 250) / 8
        return 200 + count * length**2 / 2 + (count * (length + 1)) ** 2 / 600

    def objection(self, given: Puzzle) -> str | None:
        objection = self.variant.objection(given)
        if not objection and self.has_too_many_ladders(given):
            return f"the shortest ladders must have at most {MAX_ANSWER_WORDS:,} words in all"
        return objection

    def has_too_many_ladders(self, given: Puzzle) -> bool:
        """Return whether the answer to `given` would be a list of ladders too long to return."""
        if len(given.words) <= probes.MAX_PROBED or not self.answer.lists_ladders:
            return False
        best = self.solve(given)
        return best.count * len(best.ladder) > MAX_ANSWER_WORDS

    def size(self, given: Puzzle) -> int:
        return len(given.words)

    def complexity(self, given: Puzzle) -> tuple[Any, ...]:
        text = "".join(given.every_word)
        return len(given.words), len(text), len(set(text)), text.translate(self._letter_ranks)

    @cached_property
    def _letter_ranks(self) -> dict[int, int]:
        return {ord(letter): rank for rank, letter in enumerate(self.variant.alphabet)}

    def shrink_steps(self) -> Sequence[ShrinkStep[Puzzle]]:
        return shrink_steps(self.variant)

    def simplify_together(self, calls: Sequence[Puzzle]) -> Sequence[Puzzle]:
        used = "".join(dict.fromkeys("".join(puzzle.letters for puzzle in calls)))
        return [puzzle.relettered(used, self.variant.alphabet) for puzzle in calls]

    def spares(self) -> Iterable[Puzzle]:
        return probes.spares(self.variant)

    def probes(self) -> Sequence[Puzzle]:
        return (*self.variant.admitted(self.traps), *probes.probes(self.variant))

    def second_opinions(self) -> Sequence[Puzzle]:
        return probes.second_opinions(self.variant)

    def variations(self, given: Puzzle) -> Sequence[Puzzle]:
        return probes.variations(given, self.variant)

    def is_tiny(self, given: Puzzle) -> bool:
        short = given.length <= max(3, min(self.variant.lengths[0], 8))
        return short and len(given.words) <= 5 and not self.variant.dead_ends

    def is_edge_case(self, given: Puzzle) -> bool:
        return self.variant.is_edge_case(given)

    def misreadings(self) -> Sequence[LadderMisreading]:
        return (*self.own_misreadings, *self.answer.misreadings, *misreadings_of(self.variant))

    def predict(self, readings: Sequence[LadderMisreading], given: Puzzle) -> Sequence[object]:
        best = BestLadders(given, self.variant, self.cost)
        for reading in readings:
            best = reading.applied_to(best)
        loose = any(reading.loose for reading in readings)
        has_choice = loose or self.answer.compare is Compare.ANY_LADDER
        ladders = (every_path(best) if loose else best) if best and has_choice else ()
        found = [replace(best, chosen=ladder) for ladder in ladders] or [best]
        answers = list(map(self.answer.of, found))
        for returns in filter(None, (reading.returns for reading in readings)):
            answers = [returned for answer in answers for returned in returns(answer, best)]
        if self.answer.compare is not Compare.ANY_ORDER:
            return answers
        return [Satisfying(partial(_same_items, a)) if isinstance(a, list) else a for a in answers]

    def assumptions(self) -> Sequence[Assumption]:
        return list(assumptions_of(self.variant))

    def experiments(self) -> Sequence[Experiment]:
        return experiments(self.variant)

    def growth_tests(self) -> Sequence[GrowthTest]:
        return self.growth(self.variant)

    def mistakes(self) -> Iterable[Mistake]:
        return defined_in(vars(mistakes))

    def vocabulary(self) -> dict[str, str]:
        variant = self.variant
        start = variant.origin(variant.lengths[1]) if variant.dead_ends else ""
        return {"alphabet": variant.alphabet, "start": start}

    def twin(self, given: Puzzle) -> Puzzle | None:
        """Return `given` with its ladder broken at a word that is next to neither end."""
        variant, ladder = self.variant, self.solve(given).ladder
        if len(ladder) < 5:
            return None
        link = ladder[len(ladder) // 2]
        if variant.dead_ends:
            return replace(given, words=(*given.words, link))
        # The list keeps its length, so that counting the words tells nothing.
        for stranger in (letter * len(link) for letter in reversed(variant.alphabet)):
            if not any(w == stranger or variant.is_move(w, stranger) for w in given.every_word):
                return replace(
                    given, words=tuple(stranger if w == link else w for w in given.words)
                )
        return None

    def edge_kinds(self, given: Puzzle) -> set[str]:
        rare = {
            "a word has one letter": min(map(len, given.every_word)) == 1,
            "the start is in the list": given.start in given.words,
        }
        return self.variant.edge_kinds(given) | {kind for kind in rare if rare[kind]}

    @property
    def knows_the_search(self) -> bool:
        """Whether the oracle's moves and ladders are those that a right answer follows."""
        return True

    def diagram(self, given: Puzzle, solution: BestLadders) -> Diagram | None:
        if self.variant.dead_ends:
            return None
        ladder = solution.ladder if self.knows_the_search else None
        return Diagram(given.start, given.target, given.words, ladder)

    def is_move(self, one: str, other: str) -> bool:
        return self.variant.is_move(one, other)

    def may_enter(self, diagram: Diagram, word: str) -> bool:
        return word in diagram.words or not self.variant.needs_target

    def parse(self, text: str) -> Puzzle:
        """Return the puzzle in `text`: plain words, or pasted arguments with names and quotes."""
        text = text.lower() if self.variant.alphabet == ALPHABET else text
        words = re.sub(r"""\w+\s*[=(:]|["',[\]()]""", " ", text).split()
        if len(words) < 2 and self.variant.dead_ends:
            raise ValueError("Type the dead ends and then the target, with spaces between.")
        if len(words) < 2:
            raise ValueError("Type the start, the target and then the list, with spaces between.")
        if self.variant.dead_ends:
            return Puzzle(self.variant.origin(len(words[-1])), words[-1], tuple(words[:-1]))
        return Puzzle(words[0], words[1], tuple(words[2:]))


def _same_items(predicted: list[object], got: list[object]) -> bool:
    return sorted(map(repr, got)) == sorted(map(repr, predicted))
