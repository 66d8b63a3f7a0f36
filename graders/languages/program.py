"""The code that a worker runs, and what the judge must know of its language to run it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, Self

from ..intake.submission import SourceFormat
from ..report import Frame
from ..sandbox.context import RunContext
from ..sandbox.failure import Failure
from ..sandbox.process import Launch


@dataclass(frozen=True)
class Program:
    """The files that a worker loads for one part, and the function that it calls in them."""

    language: Runtime
    files: Mapping[str, str]
    """The text of each source file, by its path in the submission."""
    main: str
    """The path of the file that holds the function."""
    entry: str = ""
    """The function to call, written as the language would write it."""
    root: str = ""
    """The name of the submission's folder, which the files may use to import one another."""
    data: Mapping[str, str] = field(default_factory=dict)
    """The text of each data file that the program may open, by its path."""
    crlf: frozenset[str] = frozenset()
    """The paths of the files whose lines ended in CR LF when they were submitted."""
    hash_seed: int = 0
    """The seed that decides the order of hash tables, if the language lets that order be fixed."""
    inspected: bool = False
    """Whether the worker must also answer the requests of an `Inspector`."""
    quiet: bool = False
    """Whether to skip each print, and its arguments, once its output would be thrown away."""
    stopped: dict[tuple[str, int], Failure] = field(default_factory=dict)
    """The top-level statements that ended a worker, by file and index. Later workers skip them."""
    failure: Failure | None = None
    """Why the program could not be built. No worker is started for a program with a failure."""

    def edited(self, file: str, change: Callable[[str], str]) -> Self:
        """Return the program with the text that `change` makes of the text of `file`."""
        return replace(self, files={**self.files, file: change(self.files[file])})

    @property
    def sanitized(self) -> Program | None:
        """The same program built with checks on its use of memory, or None if there is none."""
        return None


class Runtime(SourceFormat, Hashable, Protocol):
    """The part of a `Language` that runs a program and describes the results."""

    id: str
    """The language's name in `--language` and in reports, such as "cpp"."""
    order_advice: str
    """Advice on how to get a worker's order of hash tables outside the kit. It is empty if a
    worker's order is the language's usual order."""
    passes_scans: bool
    """Whether the language is so fast that comparing all pairs of words fits the time limits."""
    is_interpreted: bool
    """Whether the language's code is loaded at once, and is as fast on its first call as later."""
    runs_ahead: bool
    """Whether the language's worker accepts several calls at once, and is cheap to replace."""

    def version(self) -> str:
        """Return the version of the compiler or interpreter.

        Raises JudgeError, with a message that says what to install, if it is missing.
        """

    def launch(self, program: Program, context: RunContext) -> Launch:
        """Return the recipe for starting a worker for `program`, confined if `context` says so."""

    def rebuilt(self, program: Program, context: RunContext) -> Program:
        """Return the edited `program` ready to run, or with the `failure` of its build."""

    def lines_to_paste(
        self, program: Program, calls: Sequence[Sequence[object]], literal: bool
    ) -> list[str]:
        """Return code that calls the function with each argument list and prints the last result.

        Unless `literal` is true, equal strings must be separate objects, as they are in a worker.
        """

    def place(self, program: Program, frame: Frame) -> str:
        """Return the location of `frame` in words, such as "line 3 of a.py"."""
