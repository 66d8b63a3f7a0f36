"""One case and what a submission did with it, and what is known about why."""

from dataclasses import dataclass
from functools import cached_property

from problems.answers import Fault, shown
from problems.mistakes import Mistake
from problems.part import Case

from ..languages.protocol import Outcome
from ..report import Verdict
from ..sandbox.failure import FailureKind


@dataclass(frozen=True)
class CaseResult:
    case: Case
    outcome: Outcome
    earlier: tuple[Case, ...] = ()
    """The calls made before it, which may have left state behind."""

    @cached_property
    def fault(self) -> Fault | None:
        """What is wrong with the returned value, if there is one."""
        return None if self.outcome.failure else self.case.check(self.outcome.value)

    @property
    def verdict(self) -> Verdict:
        if self.outcome.failure:
            return self.outcome.failure.verdict
        return Verdict.WRONG_ANSWER if self.fault else Verdict.ACCEPTED

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.ACCEPTED

    @property
    def broke_a_limit(self) -> bool:
        return self.verdict in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)

    @property
    def needs_a_failed_line(self) -> bool:
        """Whether the call failed because a statement of the top level had."""
        return bool(self.outcome.failure and self.outcome.failure.at_load)

    @property
    def failure_kind(self) -> FailureKind | None:
        return self.outcome.failure.kind if self.outcome.failure else None

    @property
    def got(self) -> str:
        """The returned value, or what happened instead."""
        return self.outcome.failure.text if self.outcome.failure else shown(self.outcome.value)

    @property
    def symptom(self) -> tuple[object, ...]:
        """Equal for two results that fail in the same way."""
        if not (failure := self.outcome.failure):
            return (self.fault and self.fault.kind,)
        # Which line overflows the stack is a matter of chance.
        place = () if failure.kind is FailureKind.STACK_OVERFLOW else failure.frames[-1:]
        return (failure.kind, failure.error_type, place)


@dataclass(frozen=True)
class Slowness:
    """For code that is right but too slow."""

    small: CaseResult
    """On an input of the same shape that can be followed by hand."""
    case: Case
    steps: int
    """What it takes on `case`, which is large enough to show the waste."""


@dataclass(frozen=True)
class Explanation:
    """The failure to show, and its cause if that is known."""

    result: CaseResult
    mistake: Mistake | None = None
    detail: str = ""
    slowness: Slowness | None = None
    literal: bool = True
    """Whether it also fails when the arguments are written as literals."""
    needs_our_order: bool = False
    """Whether it fails only in some orders of its hash tables."""

    @property
    def shown(self) -> CaseResult:
        """The result whose input a person is to look at."""
        return self.slowness.small if self.slowness else self.result
