"""The result of running a submission on one test case."""

from dataclasses import dataclass
from functools import cached_property

from problems.answers import Fault, shown
from problems.part import Case

from ..languages.protocol import Outcome
from ..report import Verdict
from ..sandbox.failure import FailureKind


@dataclass(frozen=True)
class CaseResult:
    """A test case, and the value or the failure that the submission gave for the case."""

    case: Case
    outcome: Outcome
    earlier: tuple[Case, ...] = ()
    """The cases that ran before this case in the same worker, and may have left state behind."""

    @cached_property
    def fault(self) -> Fault | None:
        """Return what is wrong with the returned value. None if it is right or there is none."""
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
        """Return whether the call ran out of time or out of memory."""
        return self.verdict in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)

    @property
    def failed_at_load(self) -> bool:
        """Return whether the call failed because a top-level statement had failed while loading."""
        return bool(self.outcome.failure and self.outcome.failure.at_load)

    @property
    def failure_kind(self) -> FailureKind | None:
        return self.outcome.failure.kind if self.outcome.failure else None

    @property
    def got(self) -> str:
        """Return the text of the returned value, or of the error if the call returned nothing."""
        return self.outcome.failure.text if self.outcome.failure else shown(self.outcome.value)

    @property
    def symptom(self) -> tuple[object, ...]:
        """Return a key that is equal for two results that fail in the same way."""
        if not (failure := self.outcome.failure):
            return (self.fault and self.fault.kind,)
        # Which line overflows the stack is a matter of chance.
        place = () if failure.kind is FailureKind.STACK_OVERFLOW else failure.frames[-1:]
        return (failure.kind, failure.error_type, place)
