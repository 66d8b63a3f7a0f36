"""Builds C# by calling the .NET SDK's compiler directly. The harness uses reflection."""

import html
import json
import os
import re
import signal
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import ClassVar

from problems.part import Part

from ...errors import JudgeError
from ...sandbox.failure import FailureKind
from ...sandbox.policy import OWN_MAPS
from ...syntax.grammar import Grammar, query_beside
from ..built.cache import Installed
from ..built.editing import CONDITIONALS
from ..built.helpers import is_aside
from ..built.job import CompilerError, Job, Project, Recipe
from ..built.toolchain import HEAP_MB, Toolchain
from ..built.trusted import run_trusted
from ..built.writing import pascal
from .local_functions import handed_out

MIN_VERSION = 8
NAMESPACES = """System System.Collections System.Collections.Generic System.Collections.Concurrent
    System.IO System.Linq System.Text System.Text.RegularExpressions System.Threading
    System.Threading.Tasks"""
"""The namespaces that every file uses, as on LeetCode, unless a name then becomes ambiguous."""
HAS_MAIN = "has a main function"
"""The job flag that builds an executable, which a file with top-level statements must be."""
NOT_HANDED_OUT = "local functions are not handed out"
"""The job flag that omits the statement which `handed_out` adds, because it does not compile."""
_FILE_DIRECTIVE = r"^#[!:].*"
"""A line by which `dotnet run` configures a program of one file. The compiler alone rejects it."""
_USING_ITEM = re.compile(r"<Using\s[^<>]{0,300}>")
_GENERATED_REGEX = re.compile(
    r"\[GeneratedRegex(\(.{0,300}\))\](\s{0,99}[a-z ]{0,40})partial (Regex \w+\(\));"
)
"""A method whose body a source generator writes. The kit runs no generator."""
_ACCESS_MODIFIERS = {"public", "private", "protected", "internal"}


class Dotnet(Toolchain):
    grammar = Grammar(
        "tree_sitter_c_sharp.language", query_beside(__file__), f"{CONDITIONALS}|^#[!:][^\\n]*"
    )
    programs: ClassVar = {"dotnet": f"the .NET SDK, {MIN_VERSION} or later"}
    error_pattern = r"^(?:(?P<file>\w+\.cs)\((?P<line>\d+),\d+\): )?error CS\d+: (?P<text>.*)"
    missing_pattern = r"^The type or namespace name.*\n\s*(?:global )?using (?:static )?([\w.]+);"
    frame_pattern = (
        r"^ +at [^(\n]*\.(?P<function>[^.(\n]*)\(.* in (?:.*/)?"
        r"(?P<file>f\d+\.cs):line (?P<line>\d{1,9})"
    )
    dump_signal = signal.SIGQUIT
    dump_begins = r"^(Stack overflow\.|Out of memory\.|Unhandled exception\.|\x1e)"
    dump_ends = "\x1eend"
    failure_kinds: ClassVar = {
        "^Stack overflow": FailureKind.STACK_OVERFLOW,
        "^Out ?of ?memory": FailureKind.MEMORY,
    }
    environment: ClassVar = {
        "DOTNET_EnableDiagnostics": "0",
        "DOTNET_EnableWriteXorExecute": "0",  # That feature needs a file of two terabytes.
        "DOTNET_GCHeapHardLimit": hex(HEAP_MB * 2**20),
        "DOTNET_GCgen0size": hex(16 * 2**20),
        "DOTNET_gcConcurrent": "0",
        "DOTNET_gcServer": "0",
        "DOTNET_LTTNG": "0",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
        "DOTNET_TieredPGO": "0",
        "MALLOC_ARENA_MAX": "2",
    }
    syscalls = "sched_setaffinity membarrier"
    warm_up = 400

    def identify(self, programs: Mapping[str, str]) -> str:
        return run_trusted(programs["dotnet"], "--list-sdks")

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        said = self.identify(programs)
        listed = re.findall(r"(?m)^(\d+)(\S*) \[(.*)\]", said)
        major, rest, sdks = max(listed, key=lambda sdk: int(sdk[0]), default=("0", "", ""))
        root = Path(sdks).parent
        packs = sorted(root.glob(f"packs/Microsoft.NETCore.App.Ref/{major}.*/ref/net*"))
        if int(major) < MIN_VERSION or not packs:
            raise JudgeError(f"dotnet has no suitable SDK. Install {self.programs['dotnet']}")
        # Optimised code names the wrong line for an index that is out of range.
        options = ["-nologo", "-optimize-", "-debug:embedded", "-deterministic", "-unsafe"]
        options += ["-warn:0", "-utf8output", "-langversion:latest"]
        versions = (f"NET{number}_0_OR_GREATER" for number in range(5, int(major) + 1))
        options.append(f"-define:{';'.join(['NET', 'NETCOREAPP', f'NET{major}_0', *versions])}")
        options += [f'-r:"{path}"' for path in sorted(packs[-1].glob("*.dll"))]
        (cache / "options.rsp").write_text("\n".join(options), encoding="utf-8")
        framework = {"name": "Microsoft.NETCore.App", "version": f"{major}.0.0"}
        settings = json.dumps({"runtimeOptions": {"framework": framework}})
        (cache / "harness.runtimeconfig.json").write_text(settings, encoding="utf-8")
        dotnet = os.path.realpath(root / "dotnet")
        paths = {"dotnet": dotnet, "csc": f"{sdks}/{major}{rest}/Roslyn/bincore/csc.dll"}
        given = ["-noconfig", "@options.rsp", "-out:harness.dll"]
        given += map(str, self.harness.glob("*.cs"))
        run_trusted(dotnet, paths["csc"], *given, cwd=cache, env=self.environment)
        readable = [str(root), "/dev/urandom", OWN_MAPS]
        return Installed(f"on .NET {major}{rest}", paths, readable, [dotnet])

    def recipe(self, job: Job, installed: Installed) -> Recipe:
        files = {name: self._completed(text) for name, text in job.sources.items()}
        main, names = next(iter(files)), [entry.function.name for entry in job.entries]
        offered = files[main]
        if NOT_HANDED_OUT not in job.flags and any(not e.function.owners for e in job.entries):
            offered = handed_out(offered, self.outline(offered), names)
        target = "exe" if HAS_MAIN in job.flags or offered != files[main] else "library"
        compiler = [installed.paths["dotnet"], installed.paths["csc"], "-noconfig"]
        options = [f"@{installed.cache}/options.rsp", f"-target:{target}", "-out:answer.dll"]
        options.append(f'-r:"{installed.cache}/harness.dll"')
        settings = [text for path, text in job.project.build_files.items() if _applies(path, job)]
        options += [f"-define:{name}" for name in _constants("\n".join(settings))]
        files |= {main: offered, "usings.cs": usings(job.flags, "\n".join(settings))}
        return Recipe(files, [[*compiler, *options, *files]], "answer.dll")

    def _completed(self, text: str) -> str:
        """Return the source `text`, wrapped in a class if it has a method outside any class."""
        text = re.sub(_FILE_DIRECTIVE, "", text, flags=re.MULTILINE)
        text = _GENERATED_REGEX.sub(r"\2\3 => new Regex\1;", text)
        top = [each for each in self.outline(text).declarations if not each.owners]
        if not any(_ACCESS_MODIFIERS & set(each.heading) for each in top):
            return text
        start = next(each.span[0] for each in top if each.texts[0] != "using")
        return f"{text[:start]}class Solution {{{text[start:]}\n}}"

    def adjusted(self, job: Job, errors: Sequence[CompilerError]) -> Job:
        """Return `job` with the flags that `errors` call for, such as a namespace to omit."""
        said = "\n".join(error.text for error in errors)
        flags = {HAS_MAIN} if "statements must be an executable" in said else set()
        if re.search("unassigned local|entry point|System.Delegate|before it is declared", said):
            flags.add(NOT_HANDED_OUT)
        for clash in re.findall("is an ambiguous reference between (.*)", said):
            flags |= {*re.findall(r"'([\w.]+)\.\w+[<']", clash)} & {*NAMESPACES.split()}
        absent = (error.text for error in errors if error.file == "usings.cs")
        return job.with_flags(
            *flags, *(n for text in absent for n in re.findall(r"'(\w+)'", text)[:1])
        )

    def imported(self, path: str, project: Project) -> Iterator[str]:
        """Yield the files with global usings, and those with more of a partial class in `path`."""
        own = self._partial_classes(project.files[path])
        for other, text in project.files.items():
            applies = re.search(r"(?m)^\s{0,9}global using", text) or own & self._partial_classes(
                text
            )
            if applies and not is_aside(other, path):
                yield other

    def _partial_classes(self, text: str) -> set[str]:
        declarations = self.outline(text).declarations if "partial" in text else ()
        return {each.path for each in declarations if each.scope and "partial" in each.texts[:20]}

    def function_name(self, part: Part) -> str:
        return pascal(part.signature.name)

    def worker(self, installed: Installed) -> list[str]:
        return [installed.paths["dotnet"], f"{installed.cache}/harness.dll"]


def _applies(build_file: str, job: Job) -> bool:
    """Return whether the project file `build_file` is in a folder above any file of `job`."""
    folder = build_file[: build_file.rfind("/") + 1]
    return any(path.startswith(folder) for path in job.names.values())


def _constants(settings: str) -> list[str]:
    """Return the names for `#if` that the project files' text `settings` defines, but not DEBUG."""
    lists = re.findall(r"<DefineConstants>([^<]{0,300})<", settings)
    return [name for name in ";".join(lists).split(";") if name.isidentifier() and name != "DEBUG"]


def usings(unwanted: frozenset[str] = frozenset(), settings: str = "") -> str:
    """Return the global usings: the kit's own, and those of the project files' text `settings`.

    A namespace is omitted if it is `unwanted`, or if it is the project's and any piece of it is.
    """
    lines = [f"global using {name};" for name in NAMESPACES.split() if name not in unwanted]
    for item in _USING_ITEM.findall(settings):
        given = dict(re.findall(r'(\w+)="([\w.<>, ]+)"', html.unescape(item)))
        if "Include" in given and (unwanted - {"System"}).isdisjoint(given["Include"].split(".")):
            form = (
                f"{given['Alias']} =" if "Alias" in given else "static" if "Static" in given else ""
            )
            lines.append(f"global using {form} {given['Include']};")
    return "\n".join(lines)


TOOLCHAIN = Dotnet()
