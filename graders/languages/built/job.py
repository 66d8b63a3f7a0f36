"""The data that passes through a build: what to build, how, and the errors or the program."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from problems.signature import Signature

from ...syntax.outline import Declaration
from ..program import Program


@dataclass(frozen=True)
class Entry:
    """A function that the harness must be able to call, and the signature that the part gives."""

    function: Declaration
    signature: Signature


@dataclass(frozen=True)
class Job:
    """The files to build. The compiler sees each under an alias, such as `f0.java`."""

    sources: Mapping[str, str]
    """The text of each file, by its alias."""
    names: Mapping[str, str]
    """The path of each file in the submission, by its alias."""
    entries: Sequence[Entry]
    flags: frozenset[str] = frozenset()
    """The workarounds that the toolchain has chosen after an earlier build failed."""


@dataclass(frozen=True)
class Recipe:
    """The files to put in a scratch folder, and the commands that build a program from them."""

    files: Mapping[str, str]
    commands: Sequence[Sequence[str]] = ()
    products: str = "*"
    """A glob that matches the built files that the worker needs."""


@dataclass(frozen=True)
class CompilerError:
    """One error message from a compiler, with the alias of the file and the line that it names."""

    file: str
    line: int
    text: str


@dataclass(frozen=True, kw_only=True)
class BuiltProgram(Program):
    """A program that has been built.

    It is held in memory and each worker gets a copy, so no submission can change another's files.
    """

    products: Mapping[str, bytes]
    """The content of each file that the worker needs, by its name."""
    job: Job
    """The job from which the program was built."""
    keeps_state: bool
    """Whether a call might leave state behind. If not, the worker need not be reset."""
