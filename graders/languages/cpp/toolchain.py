"""g++, with the standard library in a precompiled header, as LeetCode includes all of it."""

import os
import posixpath
import re
import shutil
import signal
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from ...errors import JudgeError
from ...sandbox.context import RunContext
from ...sandbox.failure import FailureKind
from ...sandbox.programs import run_tool
from ...sandbox.syscalls import TO_START_PROCESSES
from ..built.helpers import file_mark
from ..built.lexer import Syntax
from ..built.outline import Outline
from ..built.toolchain import Complaint, Installed, Job, Place, Recipe, Toolchain, ask, replaced
from ..built.writing import macros

OLDEST = 11
FLAGS = [
    *("-std=gnu++2b", "-O2", "-g1", "-pthread", "-fno-pie", "-w", "-fpermissive"),
    "-fno-access-control",  # The function may be private.
    # Undefined behaviour should stop the program where it happens, and not give a chance answer.
    *("-D_GLIBCXX_ASSERTIONS", "-fsanitize=return", "-fsanitize-undefined-trap-on-error"),
    # With these optimisations the wrong line is named, or an endless loop ends.
    *("-fno-crossjumping", "-fno-tree-tail-merge", "-fno-optimize-sibling-calls"),
    "-fno-finite-loops",
]
PLAIN = {"LC_ALL": "C", "CPATH": "", "CPLUS_INCLUDE_PATH": "", "LIBRARY_PATH": ""}
"""The compiler may read all that it lists under these, so none of the user's folders may be."""
AS_WRITTEN = "as written"
"""For a program whose own names clash with those of headers that it does not include."""
AFTER_ALL = "with the prelude after all"
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"([^"\n]*)"', re.MULTILINE)
_CLASH = re.compile("ambiguous|redeclared|conflict|redefinition")


class Gcc(Toolchain):
    syntax = Syntax(r'R"(?P<end>\w{0,16})\(.*?(?:\)(?P=end)"|\Z)', directives=True)
    programs: ClassVar = {"g++": f"GCC {OLDEST} or later", "addr2line": "GNU binutils"}
    definition = r"^\w[^(\n]{0,200}?(\w+) ?\([^;\n]*$|^\w[^(\n]{0,200}?(\w+) ?\([^;\n]*\{"
    complaint = (
        r"^(?:\S*?(?P<file>f\d+\.cpp)|[^:\n]+):(?P<line>\d*)(?:[:\d]+ +(?:fatal )?[Ee]rror: |.*?"
        r"(?=undefined reference|multiple definition|required from here|relocation truncated))"
        r"(?P<text>.*)"
    )
    dump_signal = signal.SIGUSR1
    dump_begins = "^\x1e"
    kinds: ClassVar = {
        "^Stack overflow": FailureKind.STACK_OVERFLOW,
        "^std::bad_alloc": FailureKind.MEMORY,
        "Resource temporarily unavailable": FailureKind.NO_THREAD,
    }
    compiler_calls = TO_START_PROCESSES
    is_native = True

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        said = ask(programs["g++"], "-v", "-E", "-x", "c++", os.devnull, variables=PLAIN)
        version = next(iter(re.findall(r"gcc version (\d[\d.]*)", said)), "0")
        if int(version.partition(".")[0]) < OLDEST:
            raise JudgeError(
                f"this g++ is another compiler, or too old. Install {self.programs['g++']}"
            )
        driver = os.path.realpath(shutil.which(re.findall("COLLECT_GCC=(.*)", said)[0]) or "")
        shutil.copytree(self.harness, cache, dirs_exist_ok=True)
        ask(driver, *FLAGS, "-x", "c++-header", "prelude.h", folder=cache)
        ask(driver, *FLAGS, "-c", "harness.cpp", folder=cache)
        ask(driver, "-no-pie", "-pthread", "harness.o", "-o", "example", folder=cache)
        named = (ask(driver, f"-print-prog-name={name}") for name in ("cc1plus", "as", "ld"))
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
        files[main] += macros(self.folder).harness(job.entries, namespaces)
        header = "harness.h" if AS_WRITTEN in job.flags else "prelude.h"
        compiler = [installed.paths["g++"], *FLAGS, "-pipe", "-no-pie", "-fmax-errors=20"]
        given = ["-include", f"{installed.cache}/{header}", f"{installed.cache}/harness.o"]
        given += ["-B", installed.paths["tools"]]  # It has no PATH on which to find the linker.
        return Recipe(files, [[*compiler, *given, *units, "-o", "program"]], "program")

    def _adapted(self, name: str, job: Job) -> str:
        """Without its `main`, and with the kit's names for the files that it includes."""
        text = job.sources[name]
        for each in self.outline(text).functions:
            if each.path == "main":
                text = replaced(text, each.words[0].start, each.words[-1].end)
        return _INCLUDE.sub(partial(_included, job, job.names[name]), text)

    def adjusted(self, job: Job, complaints: Sequence[Complaint]) -> Job:
        if AS_WRITTEN in job.flags and any("not declared" in each.text for each in complaints):
            return replace(job, flags=frozenset({AFTER_ALL}))
        has_headers = any(re.search("#[ \t]*include", text) for text in job.sources.values())
        if has_headers and not job.flags and _CLASH.search(complaints[0].text):
            return replace(job, flags=frozenset({AS_WRITTEN}))
        return job

    def complaints(self, output: str) -> list[Complaint]:
        """An error inside a template of the library's is put at the line that used it."""
        found, used_at = [], None
        for each in super().complaints(output):
            if each.text.startswith("required from here"):
                used_at = each
            elif not each.file and used_at:
                found.append(replace(used_at, text=each.text))
            else:
                found.append(each)
        return found

    def worker(self, installed: Installed) -> list[str]:
        return ["./program"]

    def places(self, stack: str, products: Mapping[str, bytes], context: RunContext) -> list[Place]:
        addresses = list(dict.fromkeys(re.findall(r"\b0x[0-9a-f]{1,16}\b", stack)))[:100]
        arguments = [self.installed().paths["addr2line"], "-Cfipe", "program", *addresses]
        ran = run_tool([self.command(arguments, context, True)], products, "nothing", context)
        found = re.findall(r"(?m)^(?: \(inlined by\) )?(.*) at \S*?(f\d+\.cpp):(\d+)", ran.output)
        return [(file, int(line), _bare(name)) for name, file, line in found]

    def wanted(self, text: str, outline: Outline) -> set[str]:
        return {*map(file_mark, _INCLUDE.findall(text)), *_prototypes(outline)}


def _included(job: Job, user: str, line: re.Match[str]) -> str:
    """A header that was not handed in is dropped. Most only include the standard library."""
    wanted = posixpath.normpath(posixpath.join(posixpath.dirname(user), line[1]))
    alike = [alias for alias, path in job.names.items() if file_mark(path) == file_mark(wanted)]
    alike.sort(key=lambda alias: job.names[alias] != wanted)
    return f'#include "{alike[0]}"' if alike else f"// {line[1]} is not there. "


def _prototypes(outline: Outline) -> Iterator[str]:
    for each in outline.declarations:
        texts = [word.text for word in each.words]
        if each.parameters is None and not each.scope and "(" in texts[1:] and "=" not in texts:
            yield texts[texts.index("(") - 1]


def _bare(function: str) -> str:
    return "".join(re.findall(r"(\w+)(?:\[abi:\w+\])?(?:\(|$)", function)[:1])


TOOLCHAIN = Gcc()
