"""Builds Go by calling `compile` and `link` directly, as `go build` needs a writable cache."""

import fnmatch
import json
import os
import posixpath
import re
import shutil
import signal
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import ClassVar

from ...errors import JudgeError
from ...sandbox.failure import FailureKind
from ...syntax.grammar import Grammar, query_beside
from ...syntax.outline import Declaration
from ..built.cache import Installed
from ..built.editing import overwritten
from ..built.job import BuiltProgram, Callee, CompilerError, Entry, Job, Project, Recipe
from ..built.toolchain import HEAP_MB, Toolchain
from ..built.trusted import run_trusted
from .packages import folder_of, imports_in, is_built_here, language_version, module_names

MIN_VERSION = 19
_PACKAGES = """bufio bytes cmp container/heap container/list container/ring context crypto/rand
    embed encoding/gob text/scanner text/template
    encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json errors flag fmt hash
    hash/adler32 hash/crc32 hash/crc64 hash/fnv hash/maphash index/suffixarray io io/fs io/ioutil
    iter log log/slog maps math math/big math/bits math/cmplx math/rand/v2 math/rand os os/exec
    os/signal path path/filepath reflect regexp runtime runtime/debug runtime/pprof slices sort
    strconv strings sync sync/atomic syscall testing text/tabwriter time unicode unicode/utf16
    unicode/utf8 unique weak crypto/md5 crypto/sha1 crypto/sha256"""
PACKAGES = _PACKAGES.split()
"""The standard packages that an answer may use. The kit adds any import that the answer lacks."""
_BY_NAME = {path.rpartition("/")[2]: path for path in PACKAGES}
_IMPORTED = re.compile(r'(?:(?!import\b)\b\w+ +|\. +)?"([^"\n]+)"')
_DIRECTIVE = re.compile(r"(?m)^//go:build\b")
_EMBED = re.compile(r"(?m)^\s{0,9}//go:embed (.{0,200})")
HARNESS = "kit.invalid/harness"
SETTINGS = {"CGO_ENABLED": "0", "GOTOOLCHAIN": "local", "GOFLAGS": "", "GO111MODULE": "off"}


class GoTools(Toolchain):
    grammar = Grammar("tree_sitter_go.language", query_beside(__file__))
    programs: ClassVar = {"go": f"Go 1.{MIN_VERSION} or later"}
    error_pattern = (
        r"^(?:[^:\n]*/)?(?P<file>f\d+\.go|call\d+|entries):(?P<line>\d+):(?:\d+:)? (?P<text>.*)"
    )
    missing_pattern = r"^could not import (\S+)"
    frame_pattern = (
        r"^[\w/.]+?\.(?P<function>\S*)\(.*\n\t(?:.*/)?(?P<file>f\d+\.go):(?P<line>\d{1,9})"
    )
    dump_signal = signal.SIGQUIT
    dump_begins = r"^(runtime: (goroutine stack|out of)|fatal error: |panic: )|SIGQUIT: quit$"
    failure_kinds: ClassVar = {
        "goroutine stack exceeds": FailureKind.STACK_OVERFLOW,
        "out of memory|cannot allocate": FailureKind.MEMORY,
    }
    environment: ClassVar = {"GOMAXPROCS": "2", "GOMEMLIMIT": f"{HEAP_MB}MiB"}
    is_native = True

    def identify(self, programs: Mapping[str, str]) -> str:
        return run_trusted(programs["go"], "env", "GOVERSION", "GOROOT", "GOTOOLDIR", env=SETTINGS)

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        *_, version, root, tools = self.identify(programs).split("\n")
        if int(next(iter(re.findall(r"go1\.(\d+)", version)), 0)) < MIN_VERSION:
            raise JudgeError(f"{version} is too old. Install {self.programs['go']}")
        # Go's own cache is in the user's home, which may not be writable.
        settings = {**SETTINGS, "GOCACHE": str(cache / "go"), "GOPATH": str(cache / "go")}
        go = partial(run_trusted, f"{root}/bin/go", env=settings)
        standard = go("list", "std").split()
        form = "{{if .Export}}built {{.ImportPath}} {{.Export}}{{end}}"
        listed = go("list", "-export", "-deps", "-f", form, *sorted({*PACKAGES} & {*standard}))
        lines = [f"packagefile {HARNESS}={cache / 'harness.a'}"]
        for number, (name, built) in enumerate(re.findall(r"(?m)^built (\S+) (.*)", listed)):
            lines.append(f"packagefile {name}={shutil.move(built, cache / f'{number}.a')}")
        shutil.rmtree(cache / "go")
        (cache / "packages").write_text("\n".join(lines), encoding="utf-8")
        paths = {name: os.path.realpath(f"{tools}/{name}") for name in ("compile", "link")}
        options = ["-p", HARNESS, "-importcfg", "packages", "-pack", "-o", "harness.a"]
        run_trusted(paths["compile"], *options, *self.harness.glob("*.go"), cwd=cache)
        known = {"standard": standard, "packages": lines}
        return Installed(version.removeprefix("go"), paths, [], [], [*paths.values()], known)

    def recipe(self, job: Job, installed: Installed) -> Recipe:
        """Return the commands that build each folder as a package, and the answer's as `main`."""
        folders = list(dict.fromkeys(map(posixpath.dirname, job.names.values())))
        packages = {folder: f"own/p{n}" if n else "main" for n, folder in enumerate(folders)}
        files = {name: self._completed(name, job, packages) for name in job.sources}
        own = [f"packagefile {name}=p{n}.a" for n, name in enumerate(packages.values()) if n]
        settings = {"packages": "\n".join([*installed.options["packages"], *own])}
        settings |= {f"data{n}": text for n, text in enumerate(job.project.data.values())}
        compiler = [installed.paths["compile"], "-e", "-complete", "-dwarf=false", "-pack"]
        commands: list[list[str]] = []
        for folder in self._in_order_of_building(folders, job):
            members = [name for name in files if posixpath.dirname(job.names[name]) == folder]
            output = ["-p", packages[folder], "-o", f"p{folders.index(folder)}.a"]
            embedded = self._embedded(members, job)
            settings[f"embedded{len(commands)}"] = json.dumps(embedded)
            output += ["-embedcfg", f"embedded{len(commands)}"]
            output += self._language_option(members, job, installed)
            added = ["entries.go"] if folder == folders[0] else []
            commands.append([*compiler, "-importcfg", "packages", *output, *members, *added])
        linker = [installed.paths["link"], "-importcfg", "packages", "-s", "-w", "-o", "program"]
        files["entries.go"] = self.macros.harness(HARNESS, self.calls(job))
        return Recipe(files | settings, [*commands, [*linker, "p0.a"]], "program")

    def _language_option(self, members: Sequence[str], job: Job, installed: Installed) -> list[str]:
        """Return the option for the version of Go that one package's go.mod asks for, if any.

        The version matters: before Go 1.22, all rounds of a loop share the loop's variable.
        """
        wanted = language_version(job.names[members[0]], job.project)
        is_raised = any(re.search(r"//go:build .{0,99}go1", job.sources[name]) for name in members)
        is_older = wanted and wanted < int(re.findall(r"1\.(\d+)", installed.version)[0])
        return [f"-lang=go1.{wanted}"] if is_older and not is_raised else []

    def _embedded(self, members: Sequence[str], job: Job) -> dict[str, object]:
        """Return the compiler's settings for the `//go:embed` lines in one package's files."""
        folder = posixpath.dirname(job.names[members[0]])
        paths = (posixpath.relpath(f"/{path}", f"/{folder}") for path in job.project.data)
        files = {path: f"data{n}" for n, path in enumerate(paths)}
        lines = (line for name in members for line in _EMBED.findall(job.sources[name]))
        patterns = (pattern.strip('"') for line in lines for pattern in line.split())
        found = {pattern: fnmatch.filter(files, pattern) for pattern in patterns}
        return {"Patterns": {p: names for p, names in found.items() if names}, "Files": files}

    def _in_order_of_building(self, folders: Sequence[str], job: Job) -> list[str]:
        """Return those `folders` that the first one needs, each after those that it imports."""
        imports: dict[str, set[str]] = {}
        waiting = [folders[0]]
        for folder in waiting:
            texts = (job.sources[n] for n, p in job.names.items() if posixpath.dirname(p) == folder)
            imports[folder] = {
                f for text in texts for f in self._folders_imported(text, job.project)
            }
            imports[folder] &= set(folders)
            waiting += imports[folder] - set(waiting)
        with suppress(CycleError):
            return list(TopologicalSorter(imports).static_order())
        return waiting[::-1]  # The compiler will name the import that is not there yet.

    def _folders_imported(self, text: str, project: Project) -> list[str]:
        paths = (token.text[1:-1] for token in imports_in(self.outline(text)))
        return [f for path in paths if (f := folder_of(path, project, PACKAGES)) is not None]

    def _completed(self, name: str, job: Job, packages: Mapping[str, str]) -> str:
        """Return the file `name` of `job` with its missing imports, and without its `main`.

        `packages` gives the import path of each of the submission's folders.
        """
        text = _DIRECTIVE.sub("//        ", job.sources[name])
        outline, package = self.outline(text), "main"
        for function in (each for each in outline.functions if each.path == "main"):
            text = overwritten(text, function.tokens[1].start, function.tokens[1].end, "_")
        for token in reversed(list(imports_in(outline))):
            folder = folder_of(token.text[1:-1], job.project, PACKAGES)
            if folder is not None and folder in packages:
                text = f'{text[: token.start]}"{packages[folder]}"{text[token.end :]}'
        for clause in (each for each in outline.declarations[:1] if each.texts[0] == "package"):
            text = overwritten(text, *clause.span)
            is_main = packages[posixpath.dirname(job.names[name])] == "main"
            package = "main" if is_main else "".join(clause.texts[1:2])
        added = sorted(flag.split()[1] for flag in job.flags if flag.split()[0] == name)
        return f"package {package};" + "".join(f'import "{path}";' for path in added) + text

    def adjusted(self, job: Job, errors: Sequence[CompilerError]) -> Job:
        """Return `job` with missing imports added and unusable imports dropped, as on LeetCode."""
        sources, flags = dict(job.sources), set(job.flags)
        for each in (each for each in errors if each.file in sources):
            text, name = sources[each.file], each.text.removeprefix("undefined: ")
            if name in _BY_NAME and re.search(rf"\b{name}\.[A-Z]", text):
                flags.add(f"{each.file} {_BY_NAME[name]}")
            elif re.search("imported (as .* )?and not used|could not import", each.text):
                lines = text.split("\n")
                lines[each.line - 1] = _without_import(lines[each.line - 1], each.text)
                sources[each.file] = "\n".join(lines)
        return replace(job, sources=sources, flags=frozenset(flags))

    def with_probe(self, job: Job, texts: Mapping[str, str]) -> Job:
        probed = (name for name, text in texts.items() if text != job.sources[name])
        return super().with_probe(job, texts).with_flags(*(f"{name} {HARNESS}" for name in probed))

    def lacks(self, imported: str) -> bool:
        return imported in self.installed().options["standard"]

    def is_built(self, path: str, text: str) -> bool:
        return is_built_here(path, text)

    def imported(self, path: str, project: Project) -> Iterator[str]:
        """Yield the files of the packages that `path` imports, and in a module, of its own too."""
        folders = self._folders_imported(project.files[path], project)
        folders += [posixpath.dirname(path)] if module_names(project) else []
        for other, text in project.files.items():
            if posixpath.dirname(other) in folders and is_built_here(other, text):
                yield other

    def callees(self, job: Job, entry: Entry) -> Iterator[list[Callee]]:
        function, name = entry.function, entry.function.name
        if not function.owners:
            is_generic = function.heading[2:3] == ("[",)
            yield [
                Callee(name, self.macros.inferring(name, entry.signature) if is_generic else name)
            ]
            return

        def on(maker: str, results: str = "solver") -> Callee:
            return Callee(f"{maker}.{name}", f"solver.{name}", f"{results} := {maker}")

        for types in ("", "[string]"):
            yield [
                on(f"{each.name}{types}()", "solver, _" if "error" in each.heading else "solver")
                for each in self._constructors(function, job)
                if all("..." in parameter for parameter in each.parameters or ())
            ]
        owner, declarations = function.owners[-1], self._in_own_package(job)
        variables = (
            each.texts[1]
            for each in declarations
            if each.texts[0] == "var" and each.texts[1] != "_" and owner in each.texts[2:6]
        )
        starters = (
            each.name
            for each in declarations
            if each.owners == function.owners and each.parameters == ()
            if each.name.lower().startswith(("init", "setup"))
        )
        yield [
            *map(on, variables),
            *(on(self.macros.started(owner, starter)) for starter in starters),
        ]
        yield from ([on(f"new({owner}{types})")] for types in ("", "[string]"))

    def _in_own_package(self, job: Job) -> list[Declaration]:
        """Return the declarations in the files of the answer's package."""
        folder = posixpath.dirname(next(iter(job.names.values())))
        own = (name for name, path in job.names.items() if posixpath.dirname(path) == folder)
        return [each for name in own for each in self.outline(job.sources[name]).declarations]

    def _constructors(self, method: Declaration, job: Job) -> list[Declaration]:
        """Return the functions in the answer's package that seem to make the object of `method`."""
        owner = method.owners[-1]
        return [
            each
            for each in self._in_own_package(job)
            if each.parameters is not None and not each.owners
            if owner in each.heading
            or (each.name.lower().startswith("new") and owner in each.texts)
        ]

    def excuse(self, program: BuiltProgram) -> str | None:
        function = program.called.function
        unused = self._constructors(function, program.job) if "#new(" in program.entry else ()
        reason = "The code may fail because the kit made its object without calling"
        return f"{reason} {unused[0].name}, whose arguments it cannot guess." if unused else None


def _without_import(line: str, error: str) -> str:
    """Return `line` with a harmless import in place of the one that the message `error` names."""
    words = set(re.split(r'[\s"]', error))
    return _IMPORTED.sub(lambda found: '_ "unsafe"' if found[1] in words else found[0], line)


TOOLCHAIN = GoTools()
