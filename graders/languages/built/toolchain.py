"""What a language says of its compiler and its runtime, and how those are found."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import ClassVar

from problems.signature import Signature

from ...errors import JudgeError
from ...sandbox.context import RunContext
from ...sandbox.failure import FailureKind
from ...sandbox.policy import Policy, policy_for
from ...sandbox.programs import Command
from ...sandbox.syscalls import TO_COMPILE, TO_START_A_PROGRAM
from .lexer import Syntax
from .outline import Declaration, Outline, outline_of

HEAP_MB = 400
"""What a garbage collector may fill, so that garbage alone never breaks the memory limit."""
STACK_MB = 64
Place = tuple[str, int, str]
"""A file, a line and a function."""


@dataclass(frozen=True)
class Installed:
    """A toolchain as this machine has it."""

    version: str
    paths: dict[str, str]
    """Programs and folders, by names of the language's choosing."""
    readable: list[str] = field(default_factory=list)
    executable: list[str] = field(default_factory=list)
    compiler_reads: list[str] = field(default_factory=list)
    """What only the compiler may read and run."""
    cache: str = ""


@dataclass(frozen=True)
class Entry:
    """A function that the harness must be able to call."""

    function: Declaration
    signature: Signature


@dataclass(frozen=True)
class Job:
    """What to build. A compiler sees only names of the kit's: `f0.java` is the first file."""

    sources: Mapping[str, str]
    names: Mapping[str, str]
    """The real name of each."""
    entries: Sequence[Entry]
    flags: frozenset[str] = frozenset()
    """What the language has learnt from an earlier attempt."""


@dataclass(frozen=True)
class Recipe:
    files: Mapping[str, str]
    commands: Sequence[Sequence[str]] = ()
    products: str = "*"
    """A glob for what the worker needs."""


@dataclass(frozen=True)
class Complaint:
    """One error of a compiler's."""

    file: str
    line: int
    text: str


class Toolchain(ABC):
    syntax: Syntax
    programs: ClassVar[dict[str, str]]
    """Each that must be on the PATH, with what to install."""
    definition = ""
    """A pattern for the names that a file offers to the others, beyond those in its outline."""
    complaint = ""
    """A pattern for a compiler's error, with `file`, `line`, `text` and perhaps `more`."""
    frame = ""
    """A pattern for a frame of a stack, with `file`, `line` and `function`, innermost first."""
    dump_signal: int
    dump_begins: str
    dump_ends = "(?!)"
    """Patterns for the first line of what the runtime writes on that signal or as it dies, and for
    the last if it lives on."""
    kinds: ClassVar[dict[str, FailureKind]] = {}
    """Patterns for the errors that are more than an exception."""
    environment: ClassVar[dict[str, str]] = {}
    calls = ""
    compiler_calls = ""
    """The system calls that they need beyond the usual ones."""
    is_native = False
    """Whether the submission's own code runs before any of the harness's."""
    runs_statements = False
    """Whether a file is a script, in which one statement may fail while the rest are sound."""
    warm_up = 0
    """See `Launch`."""

    @property
    def folder(self) -> Path:
        return Path(str(sys.modules[type(self).__module__].__file__)).parent

    @property
    def harness(self) -> Path:
        """The folder of the code that calls a submission."""
        return self.folder / "harness"

    @abstractmethod
    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        """Once for a machine, and from the kit's own files alone. Raises JudgeError."""

    @abstractmethod
    def recipe(self, job: Job, installed: Installed) -> Recipe:
        """Every line of the sources must keep its number."""

    @abstractmethod
    def worker(self, installed: Installed) -> list[str]:
        """The command, in a folder that holds the recipe's products."""

    def adjusted(self, job: Job, complaints: Sequence[Complaint]) -> Job:
        """A job that may meet the complaints, if they are not the author's fault."""
        return job

    def complaints(self, output: str) -> list[Complaint]:
        found = re.finditer(self.complaint, output, re.MULTILINE)
        return [
            Complaint(m["file"] or "", int(m["line"] or 0), _with_more(m["text"], m.groupdict()))
            for m in found
        ]

    def places(self, stack: str, products: Mapping[str, bytes], context: RunContext) -> list[Place]:
        """The frames of a stack, innermost first."""
        found = re.finditer(self.frame, stack, re.MULTILINE)
        return [(m["file"], int(m["line"]), m["function"] or "") for m in found]

    def wanted(self, text: str, outline: Outline) -> set[str]:
        """What a file may need from the others: see `definition` and `file_mark`."""
        return {word.text for word in outline.words if word.kind == "name"}

    def outline(self, text: str) -> Outline:
        return outline_of(text, self.syntax)

    def installed(self) -> Installed:
        """Raises JudgeError, which says what to install."""
        if sys.platform == "win32":
            raise JudgeError("on Windows only Python is graded. Use WSL for other languages")
        found = {name: shutil.which(name) or "" for name in self.programs}
        if missing := next((name for name in found if not found[name]), None):
            raise JudgeError(f"{missing} is not on the PATH. Install {self.programs[missing]}")
        return _installed(self, tuple(found.items()), _cache_home())

    def command(self, arguments: Sequence[str], context: RunContext, compiles: bool) -> Command:
        policy = _policy(self, self.installed().cache, compiles) if context.sandbox else None
        return Command(arguments, {"TMPDIR": ".", "LANG": "C.UTF-8", **self.environment}, policy)


def _with_more(text: str, groups: Mapping[str, str | None]) -> str:
    return ": ".join(filter(None, (text.strip(), groups.get("more"))))


@cache
def _policy(toolchain: Toolchain, cache: str, compiles: bool) -> Policy | None:
    installed = toolchain.installed()
    more = installed.compiler_reads * compiles
    calls = f"{TO_START_A_PROGRAM} {toolchain.calls}"
    calls += f" {TO_COMPILE} {toolchain.compiler_calls}" * compiles
    policy = policy_for([*installed.readable, *more, cache], calls.split())
    if policy is None:
        return None
    own = ["."] * (toolchain.is_native and not compiles)
    runnable = [path for path in policy.readable if path.startswith(tuple(more))]
    return replace(policy, executable=(*installed.executable, *runnable, *own))


def _cache_home() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(os.path.abspath(home), "wordladder")


@cache
def _installed(toolchain: Toolchain, found: tuple[tuple[str, str], ...], home: Path) -> Installed:
    programs = {name: os.path.abspath(path) for name, path in found}
    name = f"{toolchain.folder.name}-{_digest(toolchain, programs)}"
    try:
        with _locked(home, name) as folder:
            return _remembered(folder) or _prepared(toolchain, programs, folder)
    except OSError as error:
        raise JudgeError(
            f"{error.filename or home} cannot be used: {error.strerror}. To keep the kit's cache "
            "elsewhere, set XDG_CACHE_HOME"
        ) from error


def _digest(toolchain: Toolchain, programs: Mapping[str, str]) -> str:
    """Changes when the toolchain or the kit's harness does."""
    stamps = [(os.path.realpath(path), os.stat(path).st_mtime_ns) for path in programs.values()]
    own = [toolchain.folder / "toolchain.py", *sorted(toolchain.harness.rglob("*.*"))]
    texts = [path.read_bytes() for path in own]
    return hashlib.sha256(b"".join([ascii(stamps).encode(), *texts])).hexdigest()[:12]


@contextmanager
def _locked(home: Path, name: str) -> Iterator[Path]:
    """Several gradings may need a new cache at once."""
    import fcntl

    home.mkdir(parents=True, exist_ok=True, mode=0o700)
    with (home / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield home / name


def _remembered(folder: Path) -> Installed | None:
    with suppress(OSError, ValueError, TypeError):
        installed = Installed(**json.loads((folder / "installed.json").read_bytes()))
        if all(map(os.path.exists, [*installed.paths.values(), installed.cache])):
            return installed
    return None


def _prepared(toolchain: Toolchain, programs: Mapping[str, str], folder: Path) -> Installed:
    if sys.stderr and sys.stderr.isatty():
        print(f"Preparing {' and '.join(programs)}, once for this machine...", file=sys.stderr)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    installed = toolchain.prepare(programs, folder)
    libraries = [path for program in installed.executable for path in _libraries_of(program)]
    installed = replace(
        installed,
        cache=str(folder),
        readable=sorted({*installed.readable, *map(os.path.dirname, libraries)}),
        executable=[*installed.executable, *(p for p in libraries if "/ld-" in p)],
    )
    (folder / "installed.json").write_text(json.dumps(asdict(installed)), encoding="utf-8")
    return installed


def _libraries_of(program: str) -> list[str]:
    with suppress(JudgeError):  # A static program has none, and macOS no ldd.
        return list(map(os.path.realpath, re.findall(r"(/\S+) \(0x", ask("ldd", program))))
    return []


def ask(*command: str | Path, folder: Path | None = None, variables: Mapping[str, str] = {}) -> str:
    """What a toolchain says, unconfined. Never give it anything of a submission's.

    An empty one among the `variables` takes the user's setting away.
    """
    environment = {name: text for name, text in {**os.environ, **variables}.items() if text}
    try:
        ran = subprocess.run(
            command,
            cwd=folder or tempfile.gettempdir(),
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise JudgeError(f"{command[0]} cannot be run: {error.strerror}") from error
    if ran.returncode:
        said = " ".join(ran.stdout.split())[:300]
        raise JudgeError(f"{command[0]} does not work, or is too old for the kit: {said}")
    return ran.stdout.strip()


def replaced(text: str, start: int, end: int, new: str = "") -> str:
    """With `new` in that place. Every line keeps its number, and the text its length if it can."""
    blank = re.sub(r"[^\n]", " ", text[start:end])
    return text[:start] + new + re.sub(rf"^ {{0,{len(new)}}}", "", blank) + text[end:]
