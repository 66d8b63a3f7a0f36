"""Why a call or a load gave no result."""

from dataclasses import dataclass
from enum import StrEnum

from ..report import Frame, Verdict


class FailureKind(StrEnum):
    # Seen from outside the process.
    TIME = "time"
    ASLEEP = "asleep"
    MEMORY = "memory"
    CRASH = "crash"
    INTERFERENCE = "interference"
    # Told by the worker.
    EXCEPTION = "exception"
    STACK_OVERFLOW = "stack-overflow"
    SYNTAX = "syntax"
    MISSING_LIBRARY = "missing-library"
    REFUSED = "refused"
    NO_INPUT = "no-input"
    NO_THREAD = "no-thread"


@dataclass(frozen=True)
class Failure:
    kind: FailureKind
    text: str
    """For people to read. No code may decide anything by it."""
    frames: tuple[Frame, ...] = ()
    error_type: str = ""
    """The language's own name for the error, which tells one exception from another."""
    at_load: bool = False
    remark: str = ""
    """A sentence from the language on what to do about it."""
    mistake: str | None = None
    """The id of a mistake that the language can name from the error alone."""

    @property
    def verdict(self) -> Verdict:
        if self.kind is FailureKind.MEMORY:
            return Verdict.MEMORY_LIMIT
        if self.at_load or self.kind is FailureKind.MISSING_LIBRARY:
            return Verdict.LOAD_ERROR
        if self.kind in (FailureKind.TIME, FailureKind.ASLEEP):
            return Verdict.TIME_LIMIT
        return Verdict.RUNTIME_ERROR
