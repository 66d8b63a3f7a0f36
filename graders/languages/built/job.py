"""The data that passes through a build: what to build, how, and the errors or the program."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Self

from problems.signature import Signature

from ...sandbox.programs import ToolRun
from ...syntax.outline import Declaration
from ..program import Program


@dataclass(frozen=True)
class Project:
    """A submission's files in one language. Each mapping gives a file's text by its path."""

    files: Mapping[str, str]
    build_files: Mapping[str, str] = field(default_factory=dict)
    """The files that say how the project is laid out, such as go.mod. They are read, never run."""
    data: Mapping[str, str] = field(default_factory=dict)
    """The data files that the code names."""

    @property
    def data_files(self) -> dict[str, bytes]:
        """The content of each data file, by the name that it has in a worker's folder."""
        return {path.rpartition("/")[2]: text.encode() for path, text in self.data.items()}


@dataclass(frozen=True)
class Entry:
    """A function that the harness must be able to call, and the signature that the part gives."""

    function: Declaration
    signature: Signature


@dataclass(frozen=True)
class Callee:
    """One way to call a function, for a language whose harness has to be compiled with the call."""

    label: str
    """The expression that a person would put before the arguments, such as `Solution().solve`."""
    code: str
    """The same expression as the harness must write it."""
    setup: str = ""
    """A statement that must come before `code`."""


@dataclass(frozen=True)
class Job:
    """The files to build. The compiler sees each under an alias, such as `f0.java`."""

    sources: Mapping[str, str]
    """The text of each file, by its alias. The first file holds the functions to call."""
    names: Mapping[str, str]
    """The path of each file in the submission, by its alias."""
    entries: Sequence[Entry]
    project: Project
    flags: frozenset[str] = frozenset()
    """The workarounds that the toolchain has chosen after an earlier build failed."""
    rejected: frozenset[Callee] = frozenset()
    """The ways to call a function that the compiler has refused."""

    @property
    def aliases(self) -> dict[str, str]:
        """The alias of each file, by its path in the submission."""
        return {path: alias for alias, path in self.names.items()}

    def with_flags(self, *flags: str) -> "Job":
        return replace(self, flags=self.flags.union(flags))


@dataclass(frozen=True)
class Recipe:
    """The files to put in a scratch folder, and the commands that build a program from them."""

    files: Mapping[str, str]
    commands: Sequence[Sequence[str]] = ()
    products: str = "*"
    """A glob that matches the built files that the worker needs."""
    sanitizing: Sequence[Sequence[str]] = ()
    """The commands that build the same program with a sanitizer, if there is one."""


@dataclass(frozen=True)
class CompilerError:
    """One error message from a compiler, with the alias of the file and the line that it names.

    The code for the harness's call number N has the alias `callN`.
    """

    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Runs:
    """The runs of a compiler for one submission, kept so that no recipe is run twice."""

    results: dict[str, tuple[ToolRun, Mapping[str, bytes]]] = field(default_factory=dict)
    """The run of each recipe's commands, and the products of its sanitizing commands."""
    lock: Lock = field(default_factory=Lock)


@dataclass(frozen=True, kw_only=True)
class BuiltProgram(Program):
    """A program that has been built. Its `entry` is a function's path, or `path#callee`.

    It is held in memory and each worker gets a copy, so no submission can change another's files.
    """

    products: Mapping[str, bytes]
    """The content of each file that the worker needs, by its name."""
    job: Job
    """The job from which the program was built."""
    keeps_state: bool
    """Whether a call might leave state behind. If not, the worker need not be reset."""
    sanitized_products: Mapping[str, bytes] = field(default_factory=dict)
    """The files that replace some of the `products` to make the sanitized program, if any."""
    is_sanitized: bool = False
    is_stale: bool = False
    """Whether the program has been edited since its `products` were built."""
    runs: Runs = field(default_factory=Runs)
    """The compiler's runs for the submission, which builds of its edited copies share."""

    def edited(self, file: str, change: Callable[[str], str]) -> Self:
        alias = self.job.aliases.get(file)
        sources = {n: change(text) if n == alias else text for n, text in self.job.sources.items()}
        job = replace(self.job, sources=sources)
        return replace(super().edited(file, change), job=job, is_stale=True)

    @property
    def sanitized(self) -> "BuiltProgram | None":
        if self.is_sanitized or not self.sanitized_products:
            return None
        products = {**self.products, **self.sanitized_products}
        return replace(self, products=products, is_sanitized=True)

    @property
    def called(self) -> Entry:
        """The function that the program calls."""
        path = self.entry.partition("#")[0]
        return next(each for each in self.job.entries if each.function.path == path)
