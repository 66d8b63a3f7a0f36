"""Builds C++ with GCC or Clang. The whole standard library is included, as on LeetCode."""

import os
import posixpath
import re
import signal
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import ClassVar

from ...errors import JudgeError
from ...sandbox.context import RunContext
from ...sandbox.failure import FailureKind
from ...sandbox.machine import limits_address_space
from ...sandbox.programs import run_tool
from ...sandbox.syscalls import TO_START_PROCESSES
from ...syntax.grammar import Grammar, query_beside
from ...syntax.outline import Declaration, Outline
from ..built.cache import Installed
from ..built.editing import CONDITIONALS, overwritten
from ..built.helpers import ending_in
from ..built.job import BuiltProgram, Callee, CompilerError, Entry, Job, Project, Recipe
from ..built.toolchain import StackFrame, Toolchain
from ..built.trusted import run_trusted
from . import compilers
from .messages import errors_in, explain_finding

AS_WRITTEN = "as written"
"""The job flag that omits the prelude, for code whose names clash with the standard library's."""
NEEDS_PRELUDE = "needs the prelude"
"""The job flag that restores the prelude, for code that does not compile without it either."""
SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx")
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]*)[">]', re.MULTILINE)
_LONE_MACRO = r"^[ \t]*\w+(\([^\n;{}]*\))?(?=[ \t]*\n\s*(class|struct|namespace|public|private)\b)"
"""A macro on a line of its own, which the grammar would take for the type of what follows."""
_IGNORED = f"{CONDITIONALS}|{_LONE_MACRO}"
_CLASH = re.compile("ambiguous|redeclared|conflict|redefinition")
_UNDECLARED = re.compile("not declared|undeclared|no template named|unknown type|does not name")
_DEFINITIONS = re.compile(r"_definitions\s{0,9}\(([^()]{0,500})\)")
_DEFINED_VALUE = re.compile(r"(?<!\S)(?:-D)?([A-Za-z_]\w*=[\w.']+)(?!\S)")
"""A macro that CMake gives a plain value. A macro without a value often switches on a demo."""
_UNCHECKED = "Bad uses of memory may go unnoticed."
_THEN = "and then delete the kit's cache"
_FRAME = re.compile(
    r"^(?: \(inlined by\) )?(.*) (?:at |\(in program\) \().*?(f\d+\.cpp):(\d+)", re.MULTILINE
)
"""A line of the output of addr2line or of macOS's atos."""


class CppCompiler(Toolchain):
    grammar = Grammar("tree_sitter_cpp.language", query_beside(__file__), _IGNORED)
    programs: ClassVar = {"g++": compilers.WANTED}
    missing_pattern = r"^'?([^':]+)(?:: No such file|' file not found)"
    dump_signal = signal.SIGUSR1
    dump_begins = "^\x1e"
    failure_kinds: ClassVar = {
        "^Stack overflow": FailureKind.STACK_OVERFLOW,
        "^std::bad_alloc": FailureKind.MEMORY,
        "^AddressSanitizer: (?!out of memory|requested alloc)": FailureKind.BAD_MEMORY_ACCESS,
        "Resource temporarily unavailable": FailureKind.NO_THREAD,
    }
    compiler_syscalls = f"{TO_START_PROCESSES} rename renameat"
    is_native = True

    def installations(self) -> Iterator[dict[str, str]]:
        found = False
        for path in (
            path for name in ("g++", "clang++", "c++") for path in compilers.on_path(name)
        ):
            found = True
            yield {"g++": path}
        if not found:
            raise JudgeError(f"g++ or clang++ is not on the PATH. Install {compilers.WANTED}")

    def identify(self, programs: Mapping[str, str]) -> str:
        return run_trusted(programs["g++"], "-v")

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        return compilers.prepare(programs["g++"], self.harness, cache)

    def shortcoming(self) -> str:
        installed = self.installed()
        if compilers.SANITIZED not in installed.options:
            return f"{_UNCHECKED} Install the compiler's AddressSanitizer library, {_THEN}."
        if limits_address_space():
            return f"{_UNCHECKED} AddressSanitizer needs `ulimit -v` and `-d` to be unlimited."
        no_lines = f"A crash is reported without its line. Install binutils or LLVM, {_THEN}."
        return "" if "symbolizer" in installed.paths else no_lines

    def recipe(self, job: Job, installed: Installed) -> Recipe:
        files = {name: self._adapted(name, job) for name in job.sources}
        included = {name for text in files.values() for _, name in _INCLUDE.findall(text)}
        main, *others = files
        units = [main, *(name for name in others if name not in included)]
        files[main] += self.macros.harness(self.calls(job))
        header = "harness.h" if AS_WRITTEN in job.flags else "prelude.h"
        settings = " ".join(_DEFINITIONS.findall("\n".join(job.project.build_files.values())))
        macros = [f"-D{each}" for each in _DEFINED_VALUE.findall(settings)[:50]]

        def commands(mode: str) -> list[list[str]]:
            own = f"{installed.cache}/{mode}"
            given = ["-include", f"{own}/{header}", *units, f"{own}/start.o", f"{own}/harness.so"]
            compiler = installed.options.get(mode)
            return [[*compiler, *macros, *given, "-o", "program"]] if compiler else []

        # On macOS the debugging information is in a second file named `program`, in a subfolder.
        optimised, sanitized = map(commands, compilers.MODES)
        return Recipe(files, optimised, "**/program", sanitized)

    def _adapted(self, name: str, job: Job) -> str:
        """Return the file `name` of `job` without its `main`, and with aliases in its includes."""
        text = job.sources[name]
        for each in self.outline(text).functions:
            if each.path == "main":
                text = overwritten(text, *each.span)

        def with_alias(include: re.Match[str]) -> str:
            path = self._header(include[1], include[2], job.names[name], job.aliases)
            return f'#include "{job.aliases[path]}"' if path else include[0]

        return _INCLUDE.sub(with_alias, text)

    def _header(self, quote: str, name: str, user: str, paths: Iterable[str]) -> str | None:
        """Return the one of `paths` that the file `user` includes as `name`, if it is any of them.

        Any folder of the submission may be on the include path, after the system's folders.
        """
        beside = posixpath.normpath(
            posixpath.join(posixpath.dirname(user), name.replace("\\", "/"))
        )
        if quote == '"' and beside in paths:
            return beside
        tail = re.sub(r"^(\.\.?/)+", "", name.replace("\\", "/"))
        own = ending_in(tail, paths, user)
        own = own or (ending_in(posixpath.basename(tail), paths, user) if quote == '"' else None)
        system = self.installed().options["headers"] if own and quote == "<" else ()
        return None if any(os.path.exists(f"{folder}/{tail}") for folder in system) else own

    def imported(self, path: str, project: Project) -> Iterator[str]:
        """Yield the headers that the file `path` includes. A header yields its source file too."""
        includes = _INCLUDE.findall(project.files[path])
        yield from filter(None, (self._header(q, n, path, project.files) for q, n in includes))
        if not path.endswith(SOURCE_SUFFIXES):
            names = (PurePosixPath(path).stem + suffix for suffix in SOURCE_SUFFIXES)
            yield from filter(None, (ending_in(name, project.files, path) for name in names))

    def required(self, outline: Outline) -> set[str]:
        return set(outline.captured("required"))

    def callees(self, job: Job, entry: Entry) -> Iterator[list[Callee]]:
        function, owner = entry.function, "::".join(entry.function.owners)
        name = "::".join((*function.owners, function.name))
        declarations = [d for text in job.sources.values() for d in self.outline(text).declarations]
        direct = [Callee(name, f"::{name}")]
        in_namespace = any(
            d.scope == "namespace" and (d.name,) == function.owners[-1:] for d in declarations
        )
        if not function.in_class or "static" in function.heading or in_namespace:
            yield direct
        if not function.owners:
            return

        def on_new(kind: str, arguments: str = "") -> Callee:
            made = f"{kind}({arguments})"
            code = f"::wordladder::owned(new ::{made})->{function.name}"
            # The setup fails to compile if no object can be made, so that the next way is tried.
            setup = f"static_assert(sizeof(new ::{made}) > 0);"
            return Callee(f"{made}.{function.name}", code, setup)

        # The kit can call a private constructor, which may be meant only for a factory.
        made = list(_through_factories(function, declarations))
        yield [*made, on_new(owner)]
        yield [on_new(owner, each) for each in _own_objects(function.owners[-1], declarations)]
        yield direct
        yield [on_new(f"{owner}<::std::string>")]

    def adjusted(self, job: Job, errors: Sequence[CompilerError]) -> Job:
        if AS_WRITTEN in job.flags and any(_UNDECLARED.search(each.text) for each in errors):
            return replace(job, flags=frozenset({NEEDS_PRELUDE}))
        has_headers = any(map(_INCLUDE.search, job.sources.values()))
        if has_headers and not job.flags and any(_CLASH.search(each.text) for each in errors):
            return job.with_flags(AS_WRITTEN)
        return job

    def compiler_errors(self, output: str) -> list[CompilerError]:
        return errors_in(output)

    def in_plain_words(self, error: str) -> str:
        return explain_finding(error)

    def frames(self, stack: str, program: BuiltProgram, context: RunContext) -> list[StackFrame]:
        if not (symbolizer := self.installed().paths.get("symbolizer")):
            return []
        addresses = list(dict.fromkeys(re.findall(r"\b0x[0-9a-f]{1,16}\b", stack)))[:100]
        options = ["-i", "-o"] if symbolizer.endswith("atos") else ["-C", "-f", "-i", "-p", "-e"]
        with_lines = max((name for name in program.products if name.endswith("program")), key=len)
        command = self.command([symbolizer, *options, with_lines, *addresses], context, True)
        output = run_tool([command], program.products, "nothing", context).output
        return [(file, int(n), _bare(name)) for name, file, n in _FRAME.findall(output) if int(n)]


def _through_factories(
    method: Declaration, declarations: Sequence[Declaration]
) -> Iterator[Callee]:
    """Yield a call of `method` on the result of each function that returns its class."""
    for each in declarations:
        returned = (
            each.heading[: each.heading.index(each.name)] if each.name in each.heading else ()
        )
        is_static = "static" in returned or not each.in_class
        if each.parameters == () and is_static and method.owners[-1] in returned:
            is_pointer = not {"*", "unique_ptr", "shared_ptr"}.isdisjoint(returned)
            factory = "::".join((*each.owners, each.name))
            code = f"{factory}(){'->' if is_pointer else '.'}{method.name}"
            yield Callee(code, f"::{code}")


def _own_objects(owner: str, declarations: Sequence[Declaration]) -> Iterator[str]:
    """Yield the arguments for each constructor of `owner` that takes only submitted classes."""
    classes = {d.name: "::".join((*d.owners, d.name)) for d in declarations if d.scope == "class"}
    for each in (d for d in declarations if d.name == owner and d.parameters):
        kinds = [next(filter(None, map(classes.get, texts)), "") for texts in each.parameters or ()]
        if all(kinds) and classes.get(owner) not in kinds:
            yield ", ".join(f"*new {kind}()" for kind in kinds)


def _bare(function: str) -> str:
    """Return the demangled name `function` without its class, namespace and parameters."""
    return "".join(re.findall(r"(\w+)(?:\[abi:\w+\])?(?:\(|$)", function)[:1])


TOOLCHAIN = CppCompiler()
