"""The base class that describes a language's compiler and runtime, and finds and prepares them."""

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
from functools import cache, cached_property, lru_cache
from pathlib import Path, PurePosixPath
from typing import Any, ClassVar

from problems.part import Part

from ...errors import JudgeError
from ...sandbox.context import RunContext
from ...sandbox.failure import FailureKind
from ...sandbox.policy import Policy, policy_for
from ...sandbox.programs import Command
from ...sandbox.syscalls import TO_COMPILE, TO_START_A_PROGRAM
from ...syntax.grammar import Grammar
from ...syntax.outline import Outline, outline_of
from ..program import Program
from .job import BuiltProgram, CompilerError, Job, Recipe
from .writing import camel, load_macros

HEAP_MB = 400
"""The largest garbage-collected heap, in MB, so that garbage never breaks the memory limit."""
STACK_MB = 64
StackFrame = tuple[str, int, str]
"""The alias of a file, a line number and the name of a function."""
_cached_outline = lru_cache(maxsize=256)(outline_of)  # Room for all the files of a submission.


@dataclass(frozen=True)
class Installed:
    """The version and the location of a toolchain on this machine."""

    version: str
    paths: dict[str, str]
    """The paths of the toolchain's programs and folders, by names that the language chooses."""
    readable: list[str] = field(default_factory=list)
    """The paths that both the compiler and a worker may read."""
    executable: list[str] = field(default_factory=list)
    """The paths of the programs that both the compiler and a worker may run."""
    compiler_reads: list[str] = field(default_factory=list)
    """The paths that the compiler may read and run, but a worker may not."""
    cache: str = ""
    """The folder that holds the files which `Toolchain.prepare` made."""


class Toolchain(ABC):
    """How one language's code is parsed, compiled and run. Each built language has a subclass."""

    grammar: Grammar
    programs: ClassVar[dict[str, str]]
    """The programs that must be on the PATH, each with the name of what to install to get it."""
    error_pattern = ""
    """A regex for a compiler error, with the groups `file`, `line`, `text` and maybe `more`."""
    frame_pattern = ""
    """A regex for one frame of a stack trace, with the groups `file`, `line` and `function`."""
    dump_signal: int
    """The signal that makes the runtime print a stack trace."""
    dump_begins: str
    """A regex for the first line that the runtime prints on `dump_signal` or when it crashes."""
    dump_ends = "(?!)"
    """A regex for the last line of the stack trace, if the runtime survives `dump_signal`."""
    failure_kinds: ClassVar[dict[str, FailureKind]] = {}
    """Regexes for the runtime errors that are no ordinary exception, with the kind of each."""
    environment: ClassVar[dict[str, str]] = {}
    """The environment variables that the compiler and the worker get."""
    syscalls = ""
    """The extra system calls that the compiler and the worker need, separated by spaces."""
    compiler_syscalls = ""
    """The extra system calls that only the compiler needs, separated by spaces."""
    is_native = False
    """Whether the submission becomes a native program, whose code may run before the harness."""
    runs_statements = False
    """Whether a file is a script, in which one statement may fail while the others work."""
    warm_up = 0
    """The extra CPU time that a worker's first call gets for JIT compilation, in workloads."""

    @property
    def folder(self) -> Path:
        """The language's own folder in the kit."""
        return Path(str(sys.modules[type(self).__module__].__file__)).parent

    @property
    def harness(self) -> Path:
        """The folder of the harness, which is the code that calls a submission's function."""
        return self.folder / "harness"

    @cached_property
    def macros(self) -> Any:
        """The macros in the language's `writing.j2`, as the attributes of one object."""
        return load_macros(self.folder)

    @abstractmethod
    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        """Check the toolchain's version, build the harness into `cache`, and return the paths.

        `programs` maps each program's name to its path. This runs unconfined, once per machine, so
        it must use only the kit's own files. Raises JudgeError.
        """

    @abstractmethod
    def recipe(self, job: Job, installed: Installed) -> Recipe:
        """Return the files and commands that build `job`. Each source line must keep its number."""

    def worker(self, installed: Installed) -> list[str]:
        """Return the command that starts the harness, in a folder that holds the built files."""
        return ["./program"]

    def adjusted(self, job: Job, errors: Sequence[CompilerError]) -> Job:
        """Return `job` with a workaround for `errors` that are not the author's fault, if any."""
        return job

    def function_name(self, part: Part) -> str:
        """Return the name of the function for `part`, as the language spells it."""
        return camel(part.signature.name)

    def compiler_errors(self, output: str) -> list[CompilerError]:
        """Return the errors in the compiler's `output`, in order."""
        errors = []
        for found in re.finditer(self.error_pattern, output, re.MULTILINE):
            text = ": ".join(filter(None, (found["text"].strip(), found.groupdict().get("more"))))
            errors.append(CompilerError(found["file"] or "", int(found["line"] or 0), text))
        return errors

    def frames(self, stack: str, program: BuiltProgram, context: RunContext) -> list[StackFrame]:
        """Return the frames in the stack trace `stack` from a run of `program`, innermost first."""
        found = re.finditer(self.frame_pattern, stack, re.MULTILINE)
        return [(m["file"], int(m["line"]), m["function"] or "") for m in found]

    def required(self, text: str, outline: Outline) -> set[str]:
        """Return the names and the `file_key`s that the file `text` may need from other files."""
        return {token.text for token in outline.tokens}

    def outline(self, text: str) -> Outline:
        """Return the tokens and declarations in `text`. Raises JudgeError if no parser can run."""
        return _cached_outline(text, self.grammar)

    def lines_to_paste(
        self, program: Program, calls: Sequence[Sequence[object]], literal: bool
    ) -> list[str]:
        """Return code that calls the function with each of `calls`, and prints the last result."""
        assert isinstance(program, BuiltProgram)
        entry = next(each for each in program.job.entries if each.function.path == program.entry)
        outline = self.outline(program.files[program.main])
        has_main = any(function.name.lower() == "main" for function in outline.functions)
        text = self.macros.paste(entry, calls, literal, has_main, outline)
        return list(filter(None, str(text).splitlines()))

    def installed(self) -> Installed:
        """Find the toolchain on this machine, prepare it if need be, and return where it is.

        Raises JudgeError, with a message that says what to install, if it is missing.
        """
        if sys.platform == "win32":
            raise JudgeError("on Windows only Python is graded. Use WSL for other languages")
        found = {name: shutil.which(name) or "" for name in self.programs}
        if missing := next((name for name in found if not found[name]), None):
            raise JudgeError(f"{missing} is not on the PATH. Install {self.programs[missing]}")
        return _installed(self, tuple(found.items()), _cache_home())

    def command(self, arguments: Sequence[str], context: RunContext, compiles: bool) -> Command:
        """Return `arguments` as a command, confined as a compiler if `compiles`, or as a worker."""
        policy = _policy(self, self.installed().cache, compiles) if context.sandbox else None
        return Command(arguments, {"TMPDIR": ".", "LANG": "C.UTF-8", **self.environment}, policy)


def file_key(path: str) -> str:
    """Return the key by which `Toolchain.required` refers to a file that is imported as `path`."""
    return f"/{PurePosixPath(path).name}"


@cache
def _policy(toolchain: Toolchain, cache: str, compiles: bool) -> Policy | None:
    """Return the confinement for the compiler of `toolchain` if `compiles`, else for its worker."""
    installed = toolchain.installed()
    more = installed.compiler_reads if compiles else []
    calls = f"{TO_START_A_PROGRAM} {toolchain.syscalls}"
    calls += f" {TO_COMPILE} {toolchain.compiler_syscalls}" if compiles else ""
    policy = policy_for([*installed.readable, *more, cache], calls.split())
    if policy is None:
        return None
    own = ["."] if toolchain.is_native and not compiles else []
    runnable = [path for path in policy.readable if path.startswith(tuple(more))]
    return replace(policy, executable=(*installed.executable, *runnable, *own))


def _cache_home() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(os.path.abspath(home), "wordladder")


@cache
def _installed(toolchain: Toolchain, found: tuple[tuple[str, str], ...], home: Path) -> Installed:
    """Return `toolchain` as it is cached under `home`, after preparing it if it is not there."""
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
    """Return a hash that changes whenever the `programs` or the kit's harness for them change."""
    stamps = [(os.path.realpath(path), os.stat(path).st_mtime_ns) for path in programs.values()]
    own = [toolchain.folder / "toolchain.py", *sorted(toolchain.harness.rglob("*.*"))]
    texts = [path.read_bytes() for path in own]
    return hashlib.sha256(b"".join([ascii(stamps).encode(), *texts])).hexdigest()[:12]


@contextmanager
def _locked(home: Path, name: str) -> Iterator[Path]:
    """Lock and yield the cache folder `name` in `home`, which several gradings may need at once."""
    import fcntl

    home.mkdir(parents=True, exist_ok=True, mode=0o700)
    with (home / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield home / name


def _remembered(folder: Path) -> Installed | None:
    """Return the toolchain recorded in the cache `folder`, or None if the record is unusable."""
    with suppress(OSError, ValueError, TypeError):
        installed = Installed(**json.loads((folder / "installed.json").read_bytes()))
        if all(map(os.path.exists, [*installed.paths.values(), installed.cache])):
            return installed
    return None


def _prepared(toolchain: Toolchain, programs: Mapping[str, str], folder: Path) -> Installed:
    """Prepare `toolchain` in the emptied cache `folder`, and record the result there."""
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
    """Return the paths of the shared libraries that `program` loads."""
    with suppress(JudgeError):  # ldd fails on a static program, and macOS has no ldd.
        return list(map(os.path.realpath, re.findall(r"(/\S+) \(0x", run_trusted("ldd", program))))
    return []


def run_trusted(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] = {}) -> str:
    """Run `command` unconfined and return its output. Never pass it anything from a submission.

    `env` is added to the user's environment, and an empty value in `env` unsets that variable.
    Raises JudgeError if the command fails.
    """
    environment = {name: text for name, text in {**os.environ, **env}.items() if text}
    try:
        ran = subprocess.run(
            command,
            cwd=cwd or tempfile.gettempdir(),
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
