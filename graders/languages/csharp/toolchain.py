"""Builds C# by calling the .NET SDK's compiler directly. The harness uses reflection."""

import json
import os
import re
import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from problems.part import Part

from ...errors import JudgeError
from ...sandbox.failure import FailureKind
from ...sandbox.policy import OWN_MAPS
from ...syntax.grammar import Grammar, query_beside
from ..built.editing import CONDITIONALS
from ..built.job import CompilerError, Job, Recipe
from ..built.toolchain import HEAP_MB, Installed, Toolchain, run_trusted
from ..built.writing import pascal

MIN_VERSION = 8
NAMESPACES = """Collections Collections.Generic Collections.Concurrent IO Linq Text
    Text.RegularExpressions Threading Threading.Tasks"""
USINGS = "global using System;" + "".join(f"global using System.{n};" for n in NAMESPACES.split())
HAS_STATEMENTS = "top-level statements"
"""The job flag that builds an executable, which a file with top-level statements must be."""
_ACCESS_MODIFIERS = {"public", "private", "protected", "internal"}


class Dotnet(Toolchain):
    grammar = Grammar("tree_sitter_c_sharp.language", query_beside(__file__), CONDITIONALS)
    programs: ClassVar = {"dotnet": f"the .NET SDK, {MIN_VERSION} or later"}
    error_pattern = r"^(?:(?P<file>f\d+\.cs)\((?P<line>\d+),\d+\): )?error CS\d+: (?P<text>.*)"
    frame_pattern = (
        r"^ +at [^(\n]*\.(?P<function>[^.(\n]*)\(.* in (?:\S*/)?"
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

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        said = run_trusted(programs["dotnet"], "--list-sdks")
        listed = re.findall(r"(?m)^(\d+)(\S*) \[(.*)\]", said)
        major, rest, sdks = max(listed, key=lambda sdk: int(sdk[0]), default=("0", "", ""))
        root = Path(sdks).parent
        packs = sorted(root.glob(f"packs/Microsoft.NETCore.App.Ref/{major}.*/ref/net*"))
        if int(major) < MIN_VERSION or not packs:
            raise JudgeError(f"dotnet has no suitable SDK. Install {self.programs['dotnet']}")
        # Optimised code names the wrong line for an index that is out of range.
        options = ["-nologo", "-optimize-", "-debug:embedded", "-deterministic", "-unsafe"]
        options += ["-warn:0", "-utf8output", "-langversion:latest"]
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
        target = "exe" if HAS_STATEMENTS in job.flags else "library"
        compiler = [installed.paths["dotnet"], installed.paths["csc"], "-noconfig"]
        options = [f"@{installed.cache}/options.rsp", f"-target:{target}", "-out:answer.dll"]
        files["usings.cs"] = USINGS
        return Recipe(files, [[*compiler, *options, *files]], "answer.dll")

    def _completed(self, text: str) -> str:
        """Return the source `text`, wrapped in a class if it has a method outside any class."""
        top = [each for each in self.outline(text).declarations if not each.owners]
        if not any(_ACCESS_MODIFIERS & set(each.heading) for each in top):
            return text
        start = next(each.span[0] for each in top if each.texts[0] != "using")
        return f"{text[:start]}class Solution {{{text[start:]}\n}}"

    def adjusted(self, job: Job, errors: Sequence[CompilerError]) -> Job:
        wanted = any("statements must be an executable" in each.text for each in errors)
        return replace(job, flags=frozenset({HAS_STATEMENTS})) if wanted else job

    def function_name(self, part: Part) -> str:
        return pascal(part.signature.name)

    def worker(self, installed: Installed) -> list[str]:
        return [installed.paths["dotnet"], f"{installed.cache}/harness.dll"]


TOOLCHAIN = Dotnet()
