"""The `Problem` interface: all that the graders may ask about a part's inputs and answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from .answers import Fault, value_fault
from .diagnosis import Assumption, Experiment, GrowthTest, Misreading
from .mistakes import Mistake

Input = TypeVar("Input", bound=Hashable)
Solution = TypeVar("Solution")

ShrinkStep = Callable[[Input, Callable[[Input], bool]], None]
"""A function that takes a failing input and `adopt`, and calls `adopt` with simpler inputs.

`adopt` returns True if an input is simpler and still fails. The step then goes on from that input.
"""


@dataclass(frozen=True)
class Diagram:
    """An input as a search from one word to another, which reports show and draw."""

    start: str
    target: str
    words: tuple[str, ...]
    ladder: tuple[str, ...] | None
    """A right ladder, which is empty if there is none, or None if the kit does not know one."""


class Problem(ABC, Generic[Input, Solution]):
    """The code behind a part: its inputs, its oracle, and how to shrink and probe the inputs.

    A verdict needs only `arguments` and `solve`. Each other method improves the explanations.
    """

    # Verdicts.

    @abstractmethod
    def arguments(self, given: Input) -> tuple[object, ...]:
        """Return the graded function's arguments for the input `given`. Tuples arrive as lists."""

    @abstractmethod
    def solve(self, given: Input) -> Solution:
        """Solve the input `given`, and return whatever `expected` and `check` need to know."""

    def expected(self, solution: Solution) -> object:
        """Return a right answer for the graded function to give, from the oracle's `solution`."""
        return solution

    def check(self, given: Input, solution: Solution, got: Any) -> Fault | None:
        """Return what is wrong with the answer `got`, which has the right type, or None."""
        return value_fault(self.expected(solution), got)

    def answer_key(self, given: Input) -> object:
        """Return a value that changes just when the right answers to `given` do, for a digest.

        Only a problem whose answers can change without a new release of the kit needs to.
        """
        return None

    def case_limit(self, given: Input) -> float:
        """Return the time limit for the input `given` in a small group, in workloads."""
        return 200

    def objection(self, given: Input) -> str | None:
        """Return the statement's rule that the input `given` breaks, in words, or None."""
        return None

    # Shrinking.

    def size(self, given: Input) -> int:
        """Return how many list items a person would have to read in the input `given`."""
        return sum(len(value) for value in self.arguments(given) if isinstance(value, tuple))

    def size_in_words(self, given: Input) -> str:
        """Return the size of the input `given` for a message, such as "5,000 words"."""
        return f"{self.size(given):,} words"

    def complexity(self, given: Input) -> tuple[Any, ...]:
        """Return a sort key that is lower for a simpler input.

        Only finitely many inputs may have a lower key than any one input, so that shrinking ends.
        """
        return self.size(given), len(repr(given)), repr(given)

    def shrink_steps(self) -> Sequence[ShrinkStep[Input]]:
        """Return the ways to make an input simpler, in the order in which to try them."""
        return ()

    def simplify_together(self, calls: Sequence[Input]) -> Sequence[Input]:
        """Return plainer forms of the inputs in `calls` that keep what those have in common."""
        return calls

    def spares(self) -> Iterable[Input]:
        """Return many small inputs to start shrinking from, when a failure will not shrink."""
        return ()

    # Naming a mistake.

    def probes(self) -> Sequence[Input]:
        """Return tiny inputs on which different misreadings give different answers."""
        return ()

    def second_opinions(self) -> Sequence[Input]:
        """Return small inputs unlike the probes, to refute a mistake that only fits the probes."""
        return ()

    def variations(self, given: Input) -> Sequence[Input]:
        """Return inputs that differ from the input `given` only in ways that should not matter."""
        return ()

    def is_tiny(self, given: Input) -> bool:
        """Return whether even the slowest right method would answer the input `given` at once."""
        return False

    def is_edge_case(self, given: Input) -> bool:
        """Return whether code often answers the input `given` apart from its main method."""
        return False

    def misreadings(self) -> Sequence[Misreading]:
        """Return the wrong readings of the rules whose answers `predict` can work out."""
        return ()

    def predict(self, readings: Sequence[Any], given: Input) -> Sequence[object]:
        """Return every answer to the input `given` that code with all the `readings` could give."""
        return ()

    def assumptions(self) -> Sequence[Assumption]:
        """Return the things that code may wrongly take for granted about an input."""
        return ()

    def experiments(self) -> Sequence[Experiment]:
        """Return the tests for mistakes that no misreading or assumption describes."""
        return ()

    def growth_tests(self) -> Sequence[GrowthTest]:
        """Return series of growing inputs that show why code is slow, in the order to try them."""
        return ()

    def mistakes(self) -> Iterable[Mistake]:
        """Return every mistake that this problem's misreadings, assumptions and tests can name."""
        return ()

    def vocabulary(self) -> dict[str, str]:
        """Return the `alphabet`, and the `start` if no argument gives it, for repairs to use."""
        return {"alphabet": "", "start": ""}

    # Partial credit.

    def twin(self, given: Input) -> Input | None:
        """Return an input that only a real search can tell from `given`, or None."""
        return None

    def edge_kinds(self, given: Input) -> set[str]:
        """Return the kinds of edge case that `given` is, each as the words after "only when"."""
        return set()

    # Showing an input.

    def diagram(self, given: Input, solution: Solution) -> Diagram | None:
        """Return the input `given` as words to draw, or None if only its arguments can be shown."""
        return None

    def is_move(self, one: str, other: str) -> bool:
        """Return whether a drawing of an input joins the words `one` and `other` by an edge."""
        return False

    def may_enter(self, diagram: Diagram, word: str) -> bool:
        """Return whether a move may end on `word` in the input that `diagram` shows."""
        return True

    def typed(self, arguments: Sequence[object]) -> str:
        """Return the graded function's `arguments` as a learner would type them for `parse`."""
        lists = (value if isinstance(value, list | tuple) else [value] for value in arguments)
        return " ".join(str(item) for items in lists for item in items)

    def parse(self, text: str) -> Input:
        """Return the input that a learner typed as `text`, or raise ValueError with advice."""
        raise ValueError("This part cannot read a typed input.")
