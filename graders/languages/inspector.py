"""What explaining may ask about a program in any language: steps, traces and candidate edits."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from problems.part import Case

from ..report import Frame
from .profiles import Profile, Visit
from .program import Program
from .protocol import Outcome
from .record import Record

P = TypeVar("P", bound=Program)
NO_WORDS = frozenset[str]()
LISTING_TIME = 1200
"""The CPU time allowed for listing a submission's candidate edits, in calibration workloads."""


@dataclass(frozen=True)
class Edit:
    """A candidate fix to one file of a submission."""

    file: str
    line: int
    """The number of the line to point the author to."""
    mistake: str
    """The id of the mistake that the edit fixes, or "" if the edit shows no one mistake."""
    hunks: Sequence[list[Any]]
    """The changes, each as [index of its first line, number of lines removed, new lines]."""
    cost: float = 0.0
    """How unlikely a slip the edit undoes, from about 1 for a common slip to 6 for a far guess."""

    def applied_to(self, text: str) -> str:
        """Return the `text` of the edit's file with the edit applied."""
        lines = text.split("\n")
        for first, count, new in sorted(self.hunks, key=lambda hunk: hunk[:2], reverse=True):
            lines[first : first + count] = new
        return "\n".join(lines)

    def of(self, program: P) -> P:
        """Return `program` with this edit. Pass the result to `Runtime.rebuilt` before it runs."""
        return program.edited(self.file, self.applied_to)


NO_EDIT = Edit("", 0, "", ())


@dataclass(frozen=True)
class Clues:
    """The facts about a failure that help the worker to rank its candidate edits."""

    slow: bool
    mistake: str | None
    crash: tuple[str, int] | None
    """The file and the line number at which the code raised an exception, if it did."""
    rules: Mapping[str, str]
    """The words that the part's rules supply: see `Problem.vocabulary`."""


@dataclass(frozen=True)
class Counted:
    """A call's outcome and its steps. A call stopped at its step limit fails with the kind TIME."""

    outcome: Outcome
    steps: int
    hottest: Frame | None = None
    """The line that took the most steps. It is reported only for unedited code."""
    hottest_steps: int = 0


class Inspector(ABC):
    """Runs a program in workers of its own, which count and watch it. It decides no verdict."""

    restarts = 0
    """How many requests have killed a worker, so that a new worker had to be started."""
    steps_per_edit: int
    """The number of Python's steps that take as long as getting one edit ready to run."""
    speed = 1
    """About how many of the program's steps take as long as one step of Python's."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def close(self) -> None:
        """End the workers."""

    @abstractmethod
    def run(self, case: Case, max_steps: int, edit: Edit | None = NO_EDIT) -> Counted:
        """Load the code with the edit applied, and call it on the case for up to `max_steps` steps.

        If `edit` is None, the code that is already loaded is called again, with no reset.
        """

    @abstractmethod
    def profile(
        self,
        case: Case,
        limit: float,
        watched: Sequence[str] | None = (),
        words: Set[str] = NO_WORDS,
    ) -> Profile | None:
        """Return a call's steps by line and the `words` its variables take, or None if it fails.

        `watched` lists the variables to follow, each as `file:line:name`, and None follows all.
        `limit` is the CPU time allowed, in calibration workloads.
        """

    @abstractmethod
    def edits(
        self, calls: Sequence[Case], examples: Sequence[Case], clues: Clues
    ) -> tuple[list[Edit], int, int]:
        """Return the candidate edits, simplest first, and the steps of `calls` and of `examples`.

        The last of the `calls` is the failing call. The `examples` show the variables' types.
        """

    @abstractmethod
    def watch(self, case: Case, word: str, max_steps: int) -> tuple[Outcome, list[Visit]]:
        """Return a call's outcome, and what it did with strings that match the regex `word`."""

    @abstractmethod
    def record(self, calls: Sequence[Case], edit: Edit | None = None) -> Record:
        """Make the calls in order, on the code with any `edit`, and return the last call's record.

        The record is empty if the worker dies.
        """
