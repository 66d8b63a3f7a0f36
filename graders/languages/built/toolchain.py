"""The base class that describes a language's compiler and runtime, and finds them."""

import hashlib
import os
import re
import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from problems.part import Part

from ...errors import JudgeError
from ...sandbox.context import RunContext
from ...sandbox.failure import FailureKind
from ...sandbox.policy import OWN_MAPS, Policy, policy_for
from ...sandbox.programs import Command
from ...sandbox.syscalls import PRIVATE_MEMORY_ONLY, TO_COMPILE, TO_START_A_PROGRAM
from ...syntax.grammar import Grammar
from ...syntax.outline import Outline, outline_of
from ..program import Program
from .cache import Installed, cached
from .job import BuiltProgram, Callee, CompilerError, Entry, Job, Project, Recipe
from .trusted import is_shim, libraries_of
from .writing import camel, load_macros

if TYPE_CHECKING:
    from .dialect import Dialect

HEAP_MB = 400
"""The largest garbage-collected heap, in MB, so that garbage never breaks the memory limit."""
STACK_MB = 64
StackFrame = tuple[str, int, str]
"""The alias of a file, a line number and the name of a function."""
_cached_outline = lru_cache(maxsize=256)(outline_of)  # Room for all the files of a submission.


class Toolchain(ABC):
    """How one language's code is parsed, compiled and run. Each built language has a subclass."""

    grammar: Grammar
    programs: ClassVar[dict[str, str]]
    """The programs that must be on the PATH, each with the name of what to install to get it."""
    error_pattern = ""
    """A regex for a compiler error, with the groups `file`, `line`, `text` and maybe `more`."""
    missing_pattern = "(?!)"
    """A regex for the error about an import that does not exist, with the import as group 1.

    The regex is matched against the error's text, a newline, and the line of source.
    """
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

    @cached_property
    def dialect(self) -> "Dialect":
        """The facts and idioms in the `dialect.py` beside the language's harness."""
        package = f"{__package__.rpartition('.')[0]}.{self.harness.parent.name}"
        dialect: Dialect = import_module(".dialect", package).DIALECT
        return dialect

    def with_probe(self, job: Job, texts: Mapping[str, str]) -> Job:
        """Return `job` with the `texts`, which call the probe, in place of some of its files."""
        return replace(job, sources={**job.sources, **texts})

    def installations(self) -> Iterator[dict[str, str]]:
        """Yield the paths of the `programs`, by name, for each installation that is worth trying.

        Raises JudgeError, with a message that says what to install, if there is none.
        """
        found = {name: shutil.which(name) or "" for name in self.programs}
        if missing := next((name for name in found if not found[name]), None):
            raise JudgeError(f"{missing} is not on the PATH. Install {self.programs[missing]}")
        yield found

    @abstractmethod
    def identify(self, programs: Mapping[str, str]) -> str:
        """Return what the toolchain's main program says about its version and its location."""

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

    def callees(self, job: Job, entry: Entry) -> Iterator[list[Callee]]:
        """Yield the ways in which the harness might call `entry`, in lists of equally likely ways.

        The likeliest list comes first. A harness that has reflection finds the ways for itself.
        """
        return iter(())

    def calls(self, job: Job) -> list[tuple[Entry, Callee]]:
        """Return the likeliest ways to call each entry that the compiler has not yet rejected."""
        found = []
        for entry in job.entries:
            left = ([c for c in tied if c not in job.rejected] for tied in self.callees(job, entry))
            found += [(entry, callee) for callee in next(filter(None, left), ())]
        return found

    def shortcoming(self) -> str:
        """Return what the kit cannot do with this installation and how to mend that, or ""."""
        return ""

    def lacks(self, imported: str) -> bool:
        """Return whether the missing import `imported` is standard, so that the kit is at fault."""
        return False

    def excuse(self, program: BuiltProgram) -> str | None:
        """Return why the way in which the kit calls `program` may make it fail, or None."""
        return None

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

    def in_plain_words(self, error: str) -> str:
        """Return the runtime's message `error`, reworded if a learner would not understand it."""
        return error

    def frames(self, stack: str, program: BuiltProgram, context: RunContext) -> list[StackFrame]:
        """Return the frames in the stack trace `stack` from a run of `program`, innermost first."""
        found = re.finditer(self.frame_pattern, stack, re.MULTILINE)
        return [(m["file"], int(m["line"]), m["function"] or "") for m in found]

    def imported(self, path: str, project: Project) -> Iterable[str]:
        """Return the files that the project's layout builds with the file `path`.

        These are the files that `path` imports by their location, or that apply to it unnamed.
        """
        return ()

    def required(self, outline: Outline) -> set[str]:
        """Return the names in a file's `outline` that other files may have to define."""
        return {token.text for token in outline.tokens}

    def is_built(self, path: str, text: str) -> bool:
        """Return whether the language's own tools would build this file on this system."""
        return True

    def outline(self, text: str) -> Outline:
        """Return the tokens and declarations in `text`. Raises JudgeError if no parser can run."""
        return _cached_outline(text, self.grammar)

    def lines_to_paste(
        self, program: Program, calls: Sequence[Sequence[object]], literal: bool
    ) -> list[str]:
        """Return code that calls the function with each of `calls`, and prints the last result."""
        assert isinstance(program, BuiltProgram)
        entry, label = program.called, program.entry.partition("#")[2]
        written = (c for e, c in self.calls(program.job) if e is entry and c.label == label)
        callee = next(written, Callee(label, label))
        outline = self.outline(program.files[program.main])
        has_main = any(function.name.lower() == "main" for function in outline.functions)
        text = self.macros.paste(entry, callee, calls, literal, has_main)
        return list(filter(None, str(text).splitlines()))

    def installed(self) -> Installed:
        """Find the toolchain on this machine, prepare it if need be, and return where it is.

        Raises JudgeError, with a message that says what to install, if it is missing.
        """
        if sys.platform == "win32":
            raise JudgeError("on Windows only Python is graded. Use WSL for other languages")
        errors = []
        for found in self.installations():
            programs = {name: os.path.abspath(path) for name, path in found.items()}
            title = " and ".join(map(os.path.basename, programs.values()))
            try:
                name = _cache_name(self, tuple(programs.items()))
                return cached(name, title, partial(_prepared, self, programs))
            except JudgeError as error:
                errors.append(error)
        raise errors[0]

    def command(
        self, arguments: Sequence[str], context: RunContext, compiles: bool, sanitized: bool = False
    ) -> Command:
        """Return `arguments` as a command, confined as a compiler if `compiles`, or as a worker."""
        confined = context.sandbox
        policy = _policy(self, self.installed().cache, compiles, sanitized) if confined else None
        return Command(arguments, {"TMPDIR": ".", "LANG": "C.UTF-8", **self.environment}, policy)


@cache
def _policy(toolchain: Toolchain, cache: str, compiles: bool, sanitized: bool) -> Policy | None:
    """Return the confinement for the compiler of `toolchain` if `compiles`, else for its worker."""
    installed = toolchain.installed()
    more = installed.compiler_reads if compiles else []
    readable = [*installed.readable, *more, cache]
    calls = f"{TO_START_A_PROGRAM} {toolchain.syscalls}".split()
    if compiles:
        calls += f"{TO_COMPILE} {toolchain.compiler_syscalls}".split()
    if sanitized:
        readable.append(OWN_MAPS)
        calls.append(PRIVATE_MEMORY_ONLY)
    if (policy := policy_for(readable, calls)) is None:
        return None
    own = ["."] if toolchain.is_native and not compiles else []
    runnable = [path for path in policy.readable if path.startswith(tuple(more))]
    return replace(policy, executable=(*installed.executable, *runnable, *own))


@cache
def _cache_name(toolchain: Toolchain, found: tuple[tuple[str, str], ...]) -> str:
    """Return a folder name that changes whenever the `found` programs or the kit's harness do."""
    programs = dict(found)
    stamps: list[object] = [
        (os.path.realpath(p), os.stat(p).st_mtime_ns) for p in programs.values()
    ]
    if is_shim(found[0][1]):  # A shim stays the same when its manager switches to another version.
        stamps[0] = toolchain.identify(programs)
    own = [Path(__file__), *sorted(toolchain.folder.glob("*.py"))]
    texts = [path.read_bytes() for path in (*own, *sorted(toolchain.harness.rglob("*.*")))]
    digest = hashlib.sha256(b"".join([ascii(stamps).encode(), *texts]))
    return f"{toolchain.folder.name}-{digest.hexdigest()[:12]}"


def _prepared(toolchain: Toolchain, programs: Mapping[str, str], folder: Path) -> Installed:
    """Prepare `toolchain` in the cache `folder`, and allow it the libraries that it loads."""
    installed = toolchain.prepare(programs, folder)
    libraries = [path for program in installed.executable for path in libraries_of(program)]
    return replace(
        installed,
        readable=sorted({*installed.readable, *map(os.path.dirname, libraries)}),
        executable=[*installed.executable, *(p for p in libraries if "/ld-" in p)],
    )
