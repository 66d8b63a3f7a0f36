"""All that the judge may ask of a language."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from problems.part import Part

from ..intake.submission import SourceFormat, Submission
from ..report import Frame
from ..sandbox.context import RunContext
from ..sandbox.failure import Failure
from ..sandbox.process import Launch

if TYPE_CHECKING:
    from .runner import Runner


@dataclass(frozen=True)
class Program:
    """What a worker runs for one part."""

    language: Language
    files: Mapping[str, str]
    main: str
    entry: str = ""
    """The function to call, as the language writes it."""
    root: str = ""
    """The name of the folder that the files came from, by which they may import one another."""
    data: Mapping[str, str] = field(default_factory=dict)
    """Text files that it may open."""
    crlf: frozenset[str] = frozenset()
    """The files whose lines ended in CR LF as they were sent."""
    hash_seed: int = 0
    """Decides the order of its hash tables, where the language lets that be fixed."""
    inspected: bool = False
    """Whether its worker must also answer an `Inspector`."""
    quiet: bool = False
    """Whether to skip a print, arguments and all, once its output would be thrown away."""
    stopped: dict[tuple[str, int], Failure] = field(default_factory=dict)
    """The top-level statements that have cost a worker its life. Later workers pass over them."""
    failure: Failure | None = None
    """Why it could not be built. Then no worker is started."""


@dataclass(frozen=True)
class Found:
    """An attempt at a part. Whoever gets it must close the runner."""

    runner: Runner
    failure: Failure | None = None
    """Why the function did not load, if it did not."""
    notes: tuple[str, ...] = ()
    doubt: str | None = None
    """Why a person should check that this is the function that was meant."""
    needs: Failure | None = None
    """The failure of a statement that was to set up data that the function reads."""


@dataclass(frozen=True)
class Missing:
    """Why a part counts as not attempted."""

    message: str
    stub_file: str | None = None
    doubt: str | None = None
    """Why a person should check that it really is not attempted."""


@dataclass(frozen=True)
class Unnamed:
    """A function that takes a part's arguments, and is neither a named answer nor its helper."""

    program: Program
    name: str
    calls: frozenset[str]
    """The names that it uses, directly or not."""


@dataclass(frozen=True)
class OtherFunctions:
    """What a submission holds beside the functions that have a part's name."""

    names: Sequence[str]
    candidates: Sequence[Unnamed]
    found: Found | None = None
    """What only loading could show: the function after all, or that a lone file does not load."""


class Token(NamedTuple):
    """A tuple, because a round makes millions of them."""

    text: str
    line: int
    is_name: bool
    """Whether its author chose it, and so a copier could change it."""


@dataclass(frozen=True)
class Function:
    """A function as the search for copies sees it."""

    name: str
    owner: str
    """The name of its class, if it has one."""
    lines: range
    tokens: tuple[Token, ...]
    """Those of its body, without comments, layout and whatever else changes nothing."""


@dataclass(frozen=True)
class Slip:
    """A working answer with one line spoilt, for a drill."""

    text: str
    line: int
    wrong: str
    right: str
    mistakes: frozenset[str]
    """The ids of those that a learner who made this slip may have been told of."""


class Finder(Protocol):
    """Finds the functions in one submission. `entry` is a name to use instead of the part's."""

    def may_hold(self, part: Part, entry: str | None = None) -> bool:
        """False if it is plain, without running anything, that no function has the name."""

    def defines(self, name: str) -> bool:
        """Whether the text itself defines a function of this name."""

    def find(self, part: Part, entry: str | None = None) -> Found | Missing:
        """The function that has the name, loaded."""

    def other_functions(self, part: Part) -> OtherFunctions:
        """For when no function has the part's name."""


class Language(SourceFormat, Hashable, Protocol):
    id: str
    order_advice: str
    """How a person gives their own run the order of hash tables that a worker has. Empty if a
    worker's order is no different."""
    sample_command: str
    """How a candidate runs the sample tests."""
    passes_scans: bool
    """Whether it is so fast that no limit tells a scan of all pairs from a good answer."""
    inspects: bool
    """Whether its worker can count steps, trace a call and propose edits."""
    runs_ahead: bool
    """Whether its worker takes several calls at once, and a new one costs next to nothing."""

    def get_ready(self) -> None:
        """Begin, and do not wait for, what its first confined worker will need."""

    def version(self) -> str:
        """That of the compiler or interpreter. Raises JudgeError, which says what to install."""

    def function_name(self, part: Part) -> str:
        """The name of the part's function, as this language spells it."""

    def finder(
        self, submission: Submission, context: RunContext, parts: Sequence[Part] = ()
    ) -> Finder:
        """Runs nothing until it is asked for a function. `parts` are those that it will be."""

    def launch(self, program: Program, context: RunContext) -> Launch:
        """How to start a worker for the program, confined if the context says so."""

    def stub(self, part: Part) -> str:
        """The file that a learner starts from."""

    def sample_tests(self, files: Mapping[Part, str]) -> dict[str, str]:
        """By name, the files that try each part's examples, and need no kit.

        `files` gives the name of each part's stub, which lies beside them.
        """

    def functions(self, text: str) -> list[Function]:
        """Those in a file, read without running it, in time that is linear in its length."""

    def slips(self, text: str) -> list[Slip]:
        """The ways to spoil one of the kit's own answers, without its comments."""

    def lines_to_paste(
        self, program: Program, calls: Sequence[Sequence[object]], literal: bool
    ) -> list[str]:
        """Code that calls the function with each list of arguments, and prints the last result.

        Unless `literal`, equal strings must be separate objects, as they are in a worker.
        """

    def place(self, program: Program, frame: Frame) -> str:
        """Where a line is, in words, such as "line 3 of a.py"."""
