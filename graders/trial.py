"""One case, and what a submission did with it."""

from dataclasses import dataclass
from functools import cached_property

from problems.answers import Fault
from problems.case import Case
from problems.part import Part
from problems.puzzle import Puzzle

from .report import Verdict
from .running.outcome import Outcome


@dataclass(frozen=True)
class Trial:
    part: Part
    case: Case
    outcome: Outcome
    earlier: tuple[Puzzle, ...] = ()
    """The calls before it, whose leavings it may have met."""

    @property
    def puzzle(self) -> Puzzle:
        return self.case.puzzle

    @cached_property
    def fault(self) -> Fault | None:
        """What is wrong with the returned value, if there is one."""
        outcome = self.outcome
        return None if outcome.failure else self.part.answer.check(self.case, outcome.value)

    @property
    def verdict(self) -> Verdict:
        return self.outcome.failure or (Verdict.WRONG_ANSWER if self.fault else Verdict.ACCEPTED)

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.ACCEPTED

    @property
    def broke_a_limit(self) -> bool:
        return self.verdict in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)

    @property
    def symptom(self) -> tuple[object, ...]:
        """Equal for two trials that fail in the same way."""
        if self.fault:
            return (self.fault.kind,)
        error = self.outcome.detail.partition(":")[0]
        # Which line overflows the stack is a matter of chance.
        place = () if error == "RecursionError" else self.outcome.frames[-1:]
        return (self.verdict, error, place)
