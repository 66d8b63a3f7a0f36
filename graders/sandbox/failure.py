"""Describes why loading a submission, or calling its function, produced no result."""

from dataclasses import dataclass
from enum import StrEnum

from ..report import Frame, Verdict


class FailureKind(StrEnum):
    """The categories of failure, from which a verdict is derived."""

    # The judge detects these kinds by watching the worker process.
    TIME = "time"
    ASLEEP = "asleep"
    MEMORY = "memory"
    CRASH = "crash"
    INTERFERENCE = "interference"
    # The worker reports these kinds itself.
    EXCEPTION = "exception"
    STACK_OVERFLOW = "stack-overflow"
    SYNTAX = "syntax"
    MISSING_LIBRARY = "missing-library"
    REFUSED = "refused"
    NO_INPUT = "no-input"
    NO_THREAD = "no-thread"
    CANNOT_CALL = "cannot-call"
    BAD_MEMORY_ACCESS = "bad-memory-access"


@dataclass(frozen=True)
class Failure:
    """The reason why loading a submission, or calling its function, produced no result."""

    kind: FailureKind
    text: str
    """A description of the failure for people to read. Code must never branch on this text."""
    frames: tuple[Frame, ...] = ()
    """The submission's stack frames at the time of the failure, outermost first."""
    error_type: str = ""
    """The language's name for the error, such as "KeyError", used to tell exceptions apart."""
    at_load: bool = False
    """Whether the failure happened while the submission was loading, rather than in a call."""
    remark: str = ""
    """A sentence of language-specific advice about the failure, or an empty string."""
    mistake: str | None = None
    """The id of a known mistake, such as "python-2", if the error alone identifies the mistake."""

    @property
    def verdict(self) -> Verdict:
        """Return the verdict that a submission gets for this failure."""
        if self.kind is FailureKind.MEMORY:
            return Verdict.MEMORY_LIMIT
        if self.at_load or self.kind is FailureKind.MISSING_LIBRARY:
            return Verdict.LOAD_ERROR
        if self.kind in (FailureKind.TIME, FailureKind.ASLEEP):
            return Verdict.TIME_LIMIT
        return Verdict.RUNTIME_ERROR
