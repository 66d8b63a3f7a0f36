"""Builds Go by calling `compile` and `link` directly, as `go build` needs a writable cache."""

import os
import re
import shutil
import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import ClassVar

from ...errors import JudgeError
from ...sandbox.failure import FailureKind
from ...syntax.grammar import Grammar, query_beside
from ..built.editing import overwritten
from ..built.job import CompilerError, Job, Recipe
from ..built.toolchain import HEAP_MB, Installed, Toolchain, run_trusted

MIN_VERSION = 19
PACKAGES = """bufio bytes cmp container/heap container/list container/ring context encoding/binary
    encoding/json errors flag fmt hash/fnv hash/maphash io io/ioutil iter log maps math math/big
    math/bits math/rand math/rand/v2 os os/exec path/filepath reflect regexp runtime runtime/debug
    slices sort strconv strings sync sync/atomic syscall testing time unicode unicode/utf8 unique"""
"""The standard packages that an answer may use. The kit adds any import that the answer lacks."""
_BY_NAME = {path.rpartition("/")[2]: path for path in PACKAGES.split()}
_IMPORTED = re.compile(r'(?:(?!import\b)\b\w+ +|\. +)?"([^"\n]+)"')
SETTINGS = {"CGO_ENABLED": "0", "GOTOOLCHAIN": "local", "GOFLAGS": "", "GO111MODULE": "off"}


class GoTools(Toolchain):
    grammar = Grammar("tree_sitter_go.language", query_beside(__file__))
    programs: ClassVar = {"go": f"Go 1.{MIN_VERSION} or later"}
    error_pattern = (
        r"^(?:\./)?(?:(?P<file>f\d+\.go)|entries\.go):(?P<line>\d+):(?:\d+:)? (?P<text>.*)"
    )
    frame_pattern = r"^main\.(?P<function>\S*)\(.*\n\t(?:\S*/)?(?P<file>f\d+\.go):(?P<line>\d{1,9})"
    dump_signal = signal.SIGQUIT
    dump_begins = r"^(runtime: (goroutine stack|out of)|fatal error: |panic: )|SIGQUIT: quit$"
    failure_kinds: ClassVar = {
        "goroutine stack exceeds": FailureKind.STACK_OVERFLOW,
        "out of memory|cannot allocate": FailureKind.MEMORY,
    }
    environment: ClassVar = {"GOMAXPROCS": "2", "GOMEMLIMIT": f"{HEAP_MB}MiB"}
    is_native = True

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        go = partial(run_trusted, programs["go"], env=SETTINGS)
        *_, version, tools = go("env", "GOVERSION", "GOTOOLDIR").split("\n")
        if int(next(iter(re.findall(r"go1\.(\d+)", version)), 0)) < MIN_VERSION:
            raise JudgeError(f"{version} is too old. Install {self.programs['go']}")
        wanted = set(PACKAGES.split()) & set(go("list", "std").split())
        form = "{{if .Export}}built {{.ImportPath}} {{.Export}}{{end}}"
        listed = go("list", "-export", "-deps", "-f", form, *sorted(wanted))
        lines = [f"packagefile wordladder={cache / 'harness.a'}"]
        for number, (name, built) in enumerate(re.findall(r"(?m)^built (\S+) (.*)", listed)):
            lines.append(f"packagefile {name}={shutil.copy(built, cache / f'{number}.a')}")
        (cache / "packages").write_text("\n".join(lines), encoding="utf-8")
        paths = {name: os.path.realpath(f"{tools}/{name}") for name in ("compile", "link")}
        options = ["-p", "wordladder", "-importcfg", "packages", "-pack", "-o", "harness.a"]
        run_trusted(paths["compile"], *options, *self.harness.glob("*.go"), cwd=cache)
        return Installed(version.removeprefix("go"), paths, compiler_reads=list(paths.values()))

    def recipe(self, job: Job, installed: Installed) -> Recipe:
        files = {name: self._completed(name, job) for name in job.sources}
        files["entries.go"] = self.macros.harness(job.entries)
        packages = ["-importcfg", f"{installed.cache}/packages"]
        compiler = [installed.paths["compile"], "-p", "main", "-e", "-complete", "-dwarf=false"]
        commands = [
            [*compiler, *packages, "-pack", "-o", "main.a", *files],
            [installed.paths["link"], *packages, "-s", "-w", "-o", "program", "main.a"],
        ]
        return Recipe(files, commands, "program")

    def _completed(self, name: str, job: Job) -> str:
        """Return the file `name` of `job` in package main, with missing imports, without `main`."""
        text = job.sources[name]
        outline = self.outline(text)
        for function in (each for each in outline.functions if each.path == "main"):
            text = overwritten(text, function.tokens[1].start, function.tokens[1].end, "_")
        for clause in (each for each in outline.declarations[:1] if each.texts[0] == "package"):
            text = overwritten(text, *clause.span)
        added = sorted(flag.split()[1] for flag in job.flags if flag.split()[0] == name)
        return "package main;" + "".join(f'import "{path}";' for path in added) + text

    def adjusted(self, job: Job, errors: Sequence[CompilerError]) -> Job:
        """Return `job` with missing imports added and unused imports dropped, as on LeetCode."""
        sources, flags = dict(job.sources), set(job.flags)
        for each in (each for each in errors if each.file in sources):
            text, name = sources[each.file], each.text.removeprefix("undefined: ")
            if name in {PurePosixPath(path).parent.name for path in job.names.values()}:
                # This is a package of the submission, all of whose files are built as one package.
                sources[each.file] = re.sub(rf"\b{re.escape(name)}\.(?=[A-Z])", "", text)
            elif name in _BY_NAME and re.search(rf"\b{name}\.[A-Z]", text):
                flags.add(f"{each.file} {_BY_NAME[name]}")
            elif re.search("imported (as .* )?and not used|could not import", each.text):
                lines = text.split("\n")
                lines[each.line - 1] = _without_import(lines[each.line - 1], each.text)
                sources[each.file] = "\n".join(lines)
        return replace(job, sources=sources, flags=frozenset(flags))


def _without_import(line: str, error: str) -> str:
    """Return `line` with a harmless import in place of the one that the message `error` names."""
    words = set(re.split(r'[\s"]', error))
    return _IMPORTED.sub(lambda found: '_ "unsafe"' if found[1] in words else found[0], line)


TOOLCHAIN = GoTools()
