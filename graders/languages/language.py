"""The interface that every language implements, and the results of looking for a function."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from problems.part import Part

from ..intake.submission import Submission
from ..sandbox.context import RunContext
from ..sandbox.failure import Failure
from ..syntax.grammar import Grammar
from .program import Program as Program
from .program import Runtime
from .runner import Runner

if TYPE_CHECKING:
    from .inspector import Edit, Inspector


@dataclass(frozen=True)
class Found:
    """The function that a submission offers for a part. The receiver must close the runner."""

    runner: Runner
    failure: Failure | None = None
    """Why the function did not load, or None if it loaded."""
    notes: tuple[str, ...] = ()
    """Remarks for the report on how the function was chosen and loaded."""
    doubt: str | None = None
    """Why a person should check that the function found is the one that the author meant."""
    needs: Failure | None = None
    """The failure of a top-level statement that should have set up data for the function."""
    excuse: str | None = None
    """Why a failure may be the kit's doing. A person should check any verdict but `accepted`."""
    rivals: tuple["Found", ...] = ()
    """Other functions or objects that are as likely to be meant. Their workers are not running."""


def likeliest(tied: Mapping[str, Found], others: Sequence[str] = ()) -> Found:
    """Return the first of the `tied` functions that loads, with the others that load as its rivals.

    The keys of `tied` name the functions for a reader, and `others` names less likely functions.
    Each result gets a note and a doubt that will be true if that function is the one graded.
    """

    def as_graded(label: str) -> Found:
        found, equals = tied[label], [other for other in tied if other != label]
        notes, doubt = found.notes, found.doubt
        if also := ", ".join([*equals, *others][:5]):
            notes = (f"{label} was graded. The function is also in {also}.", *notes)
        if equals:
            doubt = f"{label} was graded, but {', '.join(equals[:3])} may be the answer instead."
        return replace(found, notes=notes, doubt=doubt)

    loading = [label for label in tied if not tied[label].failure] or list(tied)[:1]
    for label in tied.keys() - loading[:1]:
        tied[label].runner.close()
    best, *rivals = map(as_graded, loading)
    return replace(best, rivals=(*best.rivals, *rivals))


@dataclass(frozen=True)
class Missing:
    """The reason why a part counts as not attempted."""

    message: str
    stub_file: str | None = None
    """The path of the file that holds an unwritten stub of the function, if there is one."""
    doubt: str | None = None
    """Why a person should check that the part really was not attempted."""


@dataclass(frozen=True)
class Unnamed:
    """A function that lacks a part's name, but takes its arguments and so may be the answer."""

    program: Program
    name: str
    calls: frozenset[str]
    """The names that the function uses, directly or through other functions."""


@dataclass(frozen=True)
class OtherFunctions:
    """The functions in a submission that neither have a part's name nor help one that does."""

    names: Sequence[str]
    candidates: Sequence[Unnamed]
    """The functions that take the part's arguments."""
    found: Found | None = None
    """What loading the files revealed: the part's function, or that the only file does not load."""


@dataclass(frozen=True)
class Slip:
    """A correct answer with a bug put into one line, for a debugging drill."""

    text: str
    """The whole answer, with the bug."""
    line: int
    wrong: str
    """The changed line, with the bug."""
    right: str
    """The changed line as it was before the bug was put in."""
    mistakes: frozenset[str]
    """The ids of the mistakes that the kit may name when a learner writes this bug."""


class Finder(Protocol):
    """Finds the functions in one submission. An `entry` is a name to use instead of the part's."""

    def may_hold(self, part: Part, entry: str | None = None) -> bool:
        """Return False if the text alone shows that no function has the name that `part` needs."""

    def defines(self, name: str) -> bool:
        """Return whether the submission's text defines a function called `name`."""

    def find(self, part: Part, entry: str | None = None) -> Found | Missing:
        """Load and return the function that has the name for `part`, or say why there is none."""

    def other_functions(self, part: Part) -> OtherFunctions:
        """Return the functions that might answer `part`, for use when none has the part's name."""


class Language(Runtime, Protocol):
    """Everything that the rest of the kit may ask of a programming language."""

    sample_command: str
    """The shell command with which a candidate runs the sample tests."""

    @property
    def grammar(self) -> Grammar:
        """The tree-sitter grammar and query that parse the language's files."""

    def shortcoming(self) -> str:
        """Return what the kit cannot do with this machine's toolchain and how to mend it, or ""."""

    def get_ready(self) -> None:
        """Start, without waiting for it, the process that the first grading will need."""

    def function_name(self, part: Part) -> str:
        """Return the name of the function for `part`, as this language spells it."""

    def finder(
        self, submission: Submission, context: RunContext, parts: Sequence[Part] = ()
    ) -> Finder:
        """Return a finder for `submission`, which runs no code until it is asked for a function.

        `parts` are the parts that the finder will be asked for, so that one build can serve all.
        """

    def inspector(self, program: Program, context: RunContext) -> "Inspector":
        """Return an inspector for `program`. The caller must close it."""

    def token_edits(self, file: str, text: str, line: int) -> Iterable["Edit"]:
        """Return the small edits that may let the file `text` load, given an error on `line`."""

    def stub(self, part: Part) -> str:
        """Return the text of the file from which a learner starts `part`."""

    def sample_tests(self, files: Mapping[Part, str]) -> dict[str, str]:
        """Return, by file name, test files that run each part's examples without the kit.

        `files` gives the file name of each part's stub, which will be in the same folder.
        """

    def slips(self, text: str) -> list[Slip]:
        """Return each way to put one bug into `text`, which is one of the kit's own answers."""
