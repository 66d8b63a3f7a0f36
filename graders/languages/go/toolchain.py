"""Go's `compile` and `link`, called directly: `go build` would need a cache to write to."""

import os
import re
import shutil
import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import ClassVar

from ...errors import JudgeError
from ...sandbox.failure import FailureKind
from ..built.lexer import Syntax
from ..built.toolchain import HEAP_MB, Complaint, Installed, Job, Recipe, Toolchain, ask, replaced
from ..built.writing import macros

OLDEST = 19
PACKAGES = """bufio bytes cmp container/heap container/list container/ring context encoding/binary
    encoding/json errors flag fmt hash/fnv hash/maphash io io/ioutil iter log maps math math/big
    math/bits math/rand math/rand/v2 os os/exec path/filepath reflect regexp runtime runtime/debug
    slices sort strconv strings sync sync/atomic syscall testing time unicode unicode/utf8 unique"""
"""Those that an answer may import, and that are imported for it if it does not."""
_BY_NAME = {path.rpartition("/")[2]: path for path in PACKAGES.split()}
_IMPORTED = re.compile(r'(?:(?!import\b)\b\w+ +|\. +)?"([^"\n]+)"')
SETTINGS = {"CGO_ENABLED": "0", "GOTOOLCHAIN": "local", "GOFLAGS": "", "GO111MODULE": "off"}


class GoTools(Toolchain):
    syntax = Syntax(r"`[^`]*`?", lines_end_statements=True)
    programs: ClassVar = {"go": f"Go 1.{OLDEST} or later"}
    definition = (
        r"^(?:func|type|var|const) +(\w+)|^func \([^)\n]*\) *(\w+)"
        r"|^\t(\w+) +(?:[^\s=]+ +)?(?:= |struct\b)"
    )
    complaint = r"^(?:\./)?(?:(?P<file>f\d+\.go)|entries\.go):(?P<line>\d+):(?:\d+:)? (?P<text>.*)"
    frame = r"^main\.(?P<function>\S*)\(.*\n\t(?:\S*/)?(?P<file>f\d+\.go):(?P<line>\d{1,9})"
    dump_signal = signal.SIGQUIT
    dump_begins = r"^(runtime: (goroutine stack|out of)|fatal error: |panic: )|SIGQUIT: quit$"
    kinds: ClassVar = {
        "goroutine stack exceeds": FailureKind.STACK_OVERFLOW,
        "out of memory|cannot allocate": FailureKind.MEMORY,
    }
    environment: ClassVar = {"GOMAXPROCS": "2", "GOMEMLIMIT": f"{HEAP_MB}MiB"}
    is_native = True

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        go = programs["go"]
        version, tools = ask(go, "env", "GOVERSION", "GOTOOLDIR", variables=SETTINGS).split("\n")[
            -2:
        ]
        if int(next(iter(re.findall(r"go1\.(\d+)", version)), 0)) < OLDEST:
            raise JudgeError(f"{version} is too old. Install {self.programs['go']}")
        wanted = set(PACKAGES.split()) & set(ask(go, "list", "std", variables=SETTINGS).split())
        form = "{{if .Export}}built {{.ImportPath}} {{.Export}}{{end}}"
        listed = ask(
            go, "list", "-export", "-deps", "-f", form, *sorted(wanted), variables=SETTINGS
        )
        lines = [f"packagefile wordladder={cache / 'harness.a'}"]
        for number, (name, built) in enumerate(re.findall(r"(?m)^built (\S+) (.*)", listed)):
            lines.append(f"packagefile {name}={shutil.copy(built, cache / f'{number}.a')}")
        (cache / "packages").write_text("\n".join(lines), encoding="utf-8")
        paths = {name: os.path.realpath(f"{tools}/{name}") for name in ("compile", "link")}
        options = ["-p", "wordladder", "-importcfg", "packages", "-pack", "-o", "harness.a"]
        ask(paths["compile"], *options, *self.harness.glob("*.go"), folder=cache)
        return Installed(version.removeprefix("go"), paths, compiler_reads=list(paths.values()))

    def recipe(self, job: Job, installed: Installed) -> Recipe:
        files = {name: self._completed(name, job) for name in job.sources}
        files["entries.go"] = macros(self.folder).harness(job.entries)
        packages = ["-importcfg", f"{installed.cache}/packages"]
        compiler = [installed.paths["compile"], "-p", "main", "-e", "-complete", "-dwarf=false"]
        commands = [
            [*compiler, *packages, "-pack", "-o", "main.a", *files],
            [installed.paths["link"], *packages, "-s", "-w", "-o", "program", "main.a"],
        ]
        return Recipe(files, commands, "program")

    def _completed(self, name: str, job: Job) -> str:
        """In package main, with the imports that it lacks, and without a `main` of its own."""
        text = job.sources[name]
        outline = self.outline(text)
        for function in (each for each in outline.functions if each.path == "main"):
            text = replaced(text, function.words[1].start, function.words[1].end, "_")
        if [word.text for word in outline.words[:1]] == ["package"] and outline.words[1:]:
            last = next((word for word in outline.words[2:3] if word.text == ";"), outline.words[1])
            text = replaced(text, outline.words[0].start, last.end)
        added = sorted(flag.split()[1] for flag in job.flags if flag.split()[0] == name)
        return "package main;" + "".join(f'import "{path}";' for path in added) + text

    def adjusted(self, job: Job, complaints: Sequence[Complaint]) -> Job:
        """As LeetCode does, it adds the imports that are missing and drops those not used."""
        sources, flags = dict(job.sources), set(job.flags)
        for each in (each for each in complaints if each.file in sources):
            lines = sources[each.file].split("\n")
            name = each.text.removeprefix("undefined: ")
            if name in {PurePosixPath(path).parent.name for path in job.names.values()}:
                # A package of its own module. All its files are built as one.
                sources[each.file] = re.sub(
                    rf"\b{re.escape(name)}\.(?=[A-Z])", "", sources[each.file]
                )
            elif name in _BY_NAME and re.search(rf"\b{name}\.[A-Z]", sources[each.file]):
                flags.add(f"{each.file} {_BY_NAME[name]}")
            elif re.search("imported (as .* )?and not used|could not import", each.text):
                lines[each.line - 1] = _without_import(lines[each.line - 1], each.text)
                sources[each.file] = "\n".join(lines)
        return replace(job, sources=sources, flags=frozenset(flags))

    def worker(self, installed: Installed) -> list[str]:
        return ["./program"]


def _without_import(line: str, complaint: str) -> str:
    words = set(re.split(r'[\s"]', complaint))
    return _IMPORTED.sub(lambda found: '_ "unsafe"' if found[1] in words else found[0], line)


TOOLCHAIN = GoTools()
