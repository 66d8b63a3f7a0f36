"""All that the judge may ask about the inputs and the answers of a part."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .answers import Fault, value_fault
from .mistakes import Mistake

if TYPE_CHECKING:
    from .diagnosis import Assumption, Experiment, GrowthTest, Misreading

Input = TypeVar("Input", bound=Hashable)
Solution = TypeVar("Solution")

ShrinkStep = Callable[[Input, Callable[[Input], bool]], None]
"""Takes a failing input and `adopt`, and offers simpler inputs to that. `adopt` returns True if
the one offered is simpler and still fails, and the step should then go on from that one."""


@dataclass(frozen=True)
class Diagram:
    """An input as a search from one word to another, which reports show and draw."""

    start: str
    target: str
    words: tuple[str, ...]
    ladder: tuple[str, ...]


class Problem(ABC, Generic[Input, Solution]):
    """Only `arguments` and `solve` are needed for a verdict. The rest improves explanations."""

    # Verdicts.

    @abstractmethod
    def arguments(self, given: Input) -> tuple[object, ...]:
        """The function's arguments, in order. A tuple among them arrives as a list."""

    @abstractmethod
    def solve(self, given: Input) -> Solution:
        """The oracle: whatever `expected` and `check` need to know about this input."""

    def expected(self, solution: Solution) -> object:
        """A right value for the function to return."""
        return solution

    def check(self, given: Input, solution: Solution, got: Any) -> Fault | None:
        """What is wrong with a returned value, if anything. It has the signature's type."""
        return value_fault(self.expected(solution), got)

    def case_limit(self, given: Input) -> float:
        """The most time that one case of a small group may take, in calibration workloads."""
        return 200

    def case_files(self) -> Iterable[Path]:
        """The files, beside the part's own `__init__.py`, that decide its cases and answers."""
        return ()

    def objection(self, given: Input) -> str | None:
        """Which of the statement's promises an input breaks, if any."""
        return None

    # Shrinking.

    def size(self, given: Input) -> int:
        """How many items a person would have to read."""
        return sum(len(value) for value in self.arguments(given) if isinstance(value, tuple))

    def complexity(self, given: Input) -> tuple[Any, ...]:
        """Lower is simpler. Only finitely many inputs may be simpler than any one."""
        return self.size(given), len(repr(given)), repr(given)

    def shrink_steps(self) -> Sequence[ShrinkStep[Input]]:
        """The ways to make an input simpler, in the order in which to try them."""
        return ()

    def simplify_together(self, calls: Sequence[Input]) -> Sequence[Input]:
        """Plainer forms of several inputs that still have the same things in common."""
        return calls

    def spares(self) -> Iterable[Input]:
        """Many small inputs to start from again, when a failure will not shrink."""
        return ()

    # Naming a mistake.

    def probes(self) -> Sequence[Input]:
        """Tiny inputs that tell the misreadings apart."""
        return ()

    def second_opinions(self) -> Sequence[Input]:
        """Small inputs unlike the probes, which could refute a mistake that fits those."""
        return ()

    def variations(self, given: Input) -> Sequence[Input]:
        """Inputs that differ from this one only in ways that should not matter."""
        return ()

    def is_tiny(self, given: Input) -> bool:
        """Whether even the slowest method would answer this input at once."""
        return False

    def misreadings(self) -> Sequence[Misreading]:
        """Wrong readings of the rules, for which `predict` can give the answers."""
        return ()

    def predict(self, readings: Sequence[Any], given: Input) -> Sequence[object]:
        """Every value that code with all of these misreadings could return."""
        return ()

    def assumptions(self) -> Sequence[Assumption]:
        """What code may wrongly take for granted about an input."""
        return ()

    def experiments(self) -> Sequence[Experiment]:
        """Tests for the mistakes that no misreading or assumption describes."""
        return ()

    def growth_tests(self) -> Sequence[GrowthTest]:
        """Series of growing inputs that show why code is slow, in the order to try them."""
        return ()

    def mistakes(self) -> Iterable[Mistake]:
        """Every mistake that the methods above can name."""
        return ()

    # Showing an input.

    def diagram(self, given: Input, solution: Solution) -> Diagram | None:
        """None where an input is not a list of words, and only its arguments can be shown."""
        return None

    def is_move(self, one: str, other: str) -> bool:
        """Whether a drawing joins these two words of a diagram."""
        return False

    def may_enter(self, diagram: Diagram, word: str) -> bool:
        """Whether a move may end on this word of a diagram."""
        return True

    def parse(self, text: str) -> Input:
        """An input that a learner typed. Raises ValueError with what to type instead."""
        raise ValueError("This part cannot read a typed input.")
