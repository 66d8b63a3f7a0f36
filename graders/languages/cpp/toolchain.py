"""Builds C++ with g++. A precompiled header includes the whole standard library, as on LeetCode."""

import os
import posixpath
import re
import shutil
import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from ...errors import JudgeError
from ...sandbox.context import RunContext
from ...sandbox.failure import FailureKind
from ...sandbox.programs import run_tool
from ...sandbox.syscalls import TO_START_PROCESSES
from ...syntax.grammar import Grammar, query_beside
from ...syntax.outline import Outline
from ..built.editing import CONDITIONALS, overwritten
from ..built.job import BuiltProgram, CompilerError, Job, Recipe
from ..built.toolchain import Installed, StackFrame, Toolchain, file_key, run_trusted

MIN_VERSION = 11
FLAGS = [
    *("-std=gnu++2b", "-O2", "-g1", "-pthread", "-fno-pie", "-w", "-fpermissive"),
    "-fno-access-control",  # The function may be private.
    # Undefined behaviour should stop the program where it happens, not give an arbitrary answer.
    *("-D_GLIBCXX_ASSERTIONS", "-fsanitize=return", "-fsanitize-undefined-trap-on-error"),
    # These optimisations would make a stack trace name the wrong line, or end an endless loop.
    *("-fno-crossjumping", "-fno-tree-tail-merge", "-fno-optimize-sibling-calls"),
    "-fno-finite-loops",
]
CLEAN_ENV = {"LC_ALL": "C", "CPATH": "", "CPLUS_INCLUDE_PATH": "", "LIBRARY_PATH": ""}
"""The environment in which g++ lists the folders that it may read, so that none is the user's."""
AS_WRITTEN = "as written"
"""The job flag that omits the prelude, for code whose names clash with the standard library's."""
NEEDS_PRELUDE = "needs the prelude"
"""The job flag that restores the prelude, for code that does not compile without it either."""
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]*)"', re.MULTILINE)
_LONE_MACRO = r"^[ \t]*\w+(\([^\n;{}]*\))?(?=[ \t]*\n\s*(class|struct|namespace|public|private)\b)"
"""A macro on a line of its own, which the grammar would take for the type of what follows."""
_IGNORED = f"{CONDITIONALS}|{_LONE_MACRO}"
_CLASH = re.compile("ambiguous|redeclared|conflict|redefinition")


class Gcc(Toolchain):
    grammar = Grammar("tree_sitter_cpp.language", query_beside(__file__), _IGNORED)
    programs: ClassVar = {"g++": f"GCC {MIN_VERSION} or later", "addr2line": "GNU binutils"}
    error_pattern = (
        r"^(?:\S*?(?P<file>f\d+\.cpp)|[^:\n]+):(?P<line>\d*)(?:[:\d]+ +(?:fatal )?[Ee]rror: |.*?"
        r"(?=undefined reference|multiple definition|required from here|relocation truncated))"
        r"(?P<text>.*)"
    )
    dump_signal = signal.SIGUSR1
    dump_begins = "^\x1e"
    failure_kinds: ClassVar = {
        "^Stack overflow": FailureKind.STACK_OVERFLOW,
        "^std::bad_alloc": FailureKind.MEMORY,
        "Resource temporarily unavailable": FailureKind.NO_THREAD,
    }
    compiler_syscalls = TO_START_PROCESSES
    is_native = True

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        said = run_trusted(programs["g++"], "-v", "-E", "-x", "c++", os.devnull, env=CLEAN_ENV)
        version = next(iter(re.findall(r"gcc version (\d[\d.]*)", said)), "0")
        if int(version.partition(".")[0]) < MIN_VERSION:
            raise JudgeError(f"g++ is not GCC, or is too old. Install {self.programs['g++']}")
        driver = os.path.realpath(shutil.which(re.findall("COLLECT_GCC=(.*)", said)[0]) or "")
        shutil.copytree(self.harness, cache, dirs_exist_ok=True)
        gcc = partial(run_trusted, driver, cwd=cache)
        gcc(*FLAGS, "-x", "c++-header", "prelude.h")
        gcc(*FLAGS, "-c", "harness.cpp")
        gcc("-no-pie", "-pthread", "harness.o", "-o", "example")
        named = (gcc(f"-print-prog-name={name}") for name in ("cc1plus", "as", "ld"))
        found = [shutil.which(name) or name for name in (*named, programs["addr2line"])]
        tools = list(map(os.path.realpath, found))
        libraries = ":".join(re.findall("(?:LIBRARY|COMPILER)_PATH=(.*)", said)).split(":")
        headers = re.findall(r"^ (/\S+)$", said, re.MULTILINE)
        reads = {driver, *tools, *map(os.path.realpath, (*libraries, *headers))}
        paths = {"g++": driver, "addr2line": tools[-1], "tools": os.path.dirname(found[2])}
        return Installed(f"by g++ {version}", paths, [], [str(cache / "example")], sorted(reads))

    def recipe(self, job: Job, installed: Installed) -> Recipe:
        files = {name: self._adapted(name, job) for name in job.sources}
        included = {name for text in files.values() for name in _INCLUDE.findall(text)}
        main, *others = files
        units = [main, *(name for name in others if name not in included)]
        scopes = [each for text in files.values() for each in self.outline(text).declarations]
        namespaces = {each.path for each in scopes if each.scope == "namespace"}
        files[main] += self.macros.harness(job.entries, namespaces)
        header = "harness.h" if AS_WRITTEN in job.flags else "prelude.h"
        compiler = [installed.paths["g++"], *FLAGS, "-pipe", "-no-pie", "-fmax-errors=20"]
        given = ["-include", f"{installed.cache}/{header}", f"{installed.cache}/harness.o"]
        given += ["-B", installed.paths["tools"]]  # g++ has no PATH on which to find the linker.
        return Recipe(files, [[*compiler, *given, *units, "-o", "program"]], "program")

    def _adapted(self, name: str, job: Job) -> str:
        """Return the file `name` of `job` without its `main`, and with aliases in its includes."""
        text = job.sources[name]
        for each in self.outline(text).functions:
            if each.path == "main":
                text = overwritten(text, *each.span)
        return _INCLUDE.sub(partial(_included, job, job.names[name]), text)

    def adjusted(self, job: Job, errors: Sequence[CompilerError]) -> Job:
        if AS_WRITTEN in job.flags and any("not declared" in each.text for each in errors):
            return replace(job, flags=frozenset({NEEDS_PRELUDE}))
        has_headers = any(re.search("#[ \t]*include", text) for text in job.sources.values())
        if has_headers and not job.flags and _CLASH.search(errors[0].text):
            return replace(job, flags=frozenset({AS_WRITTEN}))
        return job

    def compiler_errors(self, output: str) -> list[CompilerError]:
        """Return the errors in `output`. One in a library template gets the line that used it."""
        found, used_at = [], None
        for each in super().compiler_errors(output):
            if each.text.startswith("required from here"):
                used_at = each
            else:
                found.append(each if each.file else replace(used_at or each, text=each.text))
        return found

    def frames(self, stack: str, program: BuiltProgram, context: RunContext) -> list[StackFrame]:
        addresses = list(dict.fromkeys(re.findall(r"\b0x[0-9a-f]{1,16}\b", stack)))[:100]
        arguments = [self.installed().paths["addr2line"], "-Cfipe", "program", *addresses]
        files = program.products
        ran = run_tool([self.command(arguments, context, True)], files, "nothing", context)
        found = re.findall(r"(?m)^(?: \(inlined by\) )?(.*) at \S*?(f\d+\.cpp):(\d+)", ran.output)
        return [(file, int(line), _bare(name)) for name, file, line in found]

    def required(self, text: str, outline: Outline) -> set[str]:
        return {*map(file_key, _INCLUDE.findall(text)), *outline.captured("required")}


def _included(job: Job, user: str, line: re.Match[str]) -> str:
    """Return the `#include` `line` of the file `user`, rewritten to name the header's alias.

    The include of a header that was not submitted is dropped, as most such headers only include
    the standard library.
    """
    wanted = posixpath.normpath(posixpath.join(posixpath.dirname(user), line[1]))
    alike = [alias for alias, path in job.names.items() if file_key(path) == file_key(wanted)]
    alike.sort(key=lambda alias: job.names[alias] != wanted)
    return f'#include "{alike[0]}"' if alike else f"// {line[1]} is not there. "


def _bare(function: str) -> str:
    """Return the demangled name `function` without its class, namespace and parameters."""
    return "".join(re.findall(r"(\w+)(?:\[abi:\w+\])?(?:\(|$)", function)[:1])


TOOLCHAIN = Gcc()
