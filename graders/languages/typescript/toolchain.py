"""Runs TypeScript on Node.js, after esbuild has stripped the types.

Types are not checked, because many working answers would fail the check.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import ClassVar

from ...errors import JudgeError
from ...sandbox.context import RunContext
from ...syntax.grammar import Grammar, query_beside
from ..built.cache import Installed
from ..built.job import BuiltProgram, CompilerError, Job, Recipe
from ..built.toolchain import StackFrame
from ..built.trusted import run_trusted
from ..javascript.toolchain import Node

AS_MODULES = "as ES modules"
"""The job flag for code with a top-level `await`. All other code becomes CommonJS, in which a file
may re-export a type, whose name no longer exists once the types are stripped."""
_QUERY = query_beside(__file__) + Node.grammar.query
_BASE64 = f"{ascii_uppercase}{ascii_lowercase}{digits}+/"


class Esbuild(Node):
    grammar = Grammar("tree_sitter_typescript.language_typescript", _QUERY)
    programs: ClassVar = {**Node.programs, "esbuild": "it with `npm install -g esbuild`"}
    error_pattern = r"\[ERROR\] (?P<text>.*)\n\n +src/(?P<file>f\d+\.ts):(?P<line>\d+):"

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        node, esbuild = super().prepare(programs, cache), _native(programs["esbuild"])
        return replace(
            node,
            version=f"by esbuild {run_trusted(esbuild, '--version')} {node.version}",
            paths={**node.paths, "esbuild": esbuild},
            compiler_reads=[esbuild],
        )

    def recipe(self, job: Job, installed: Installed) -> Recipe:
        files = {f"src/{name}": text for name, text in job.sources.items()}
        options = ["--outdir=.", "--out-extension:.js=.ts", "--sourcemap=external"]
        options += ["--target=es2022", "--log-level=error", "--tsconfig=src/tsconfig.json"]
        options.append("--log-limit=200")
        if AS_MODULES not in job.flags:
            options += ["--format=cjs", "--define:import.meta=globalThis.__meta"]
            options.append("--supported:dynamic-import=false")
        # As with older targets, a field's initialiser may then use a parameter property.
        compiling = {"useDefineForClassFields": False}
        if any("experimentalDecorators" in text for text in job.project.build_files.values()):
            compiling["experimentalDecorators"] = True
        tsconfig = json.dumps({"compilerOptions": compiling})
        settings = {"src/tsconfig.json": tsconfig, "program.json": self.manifest(job)}
        return Recipe(files | settings, [[installed.paths["esbuild"], *files, *options]], "[fp]*")

    def adjusted(self, job: Job, errors: Sequence[CompilerError]) -> Job:
        awaits = any("Top-level await" in error.text for error in errors)
        return job.with_flags(AS_MODULES) if awaits else job

    def frames(self, stack: str, program: BuiltProgram, context: RunContext) -> list[StackFrame]:
        found = super().frames(stack, program, context)
        maps = {file: program.products.get(f"{file}.map") for file, _, _ in found}
        lines = {file: _source_lines(text) if text else {} for file, text in maps.items()}
        return [(file, lines[file][n], name) for file, n, name in found if n in lines[file]]


def _native(program: str) -> str:
    """Return the path of the esbuild binary that the command `program` runs.

    npm may install a script that starts the binary, and a confined script cannot start programs.
    """
    path = Path(program).resolve()
    nearby = (found for up in path.parents[1:3] for found in up.glob("**/@esbuild/*/bin/esbuild"))
    with path.open("rb") as file:
        native = next(nearby, None) if file.read(2) == b"#!" else path
    if native is None:
        raise JudgeError(f"{program} is only a script. Install it with `npm install -g esbuild`")
    return str(native)


def _source_lines(source_map: bytes) -> dict[int, int]:
    """Return, for each line of generated code, the source line that `source_map` gives its end."""
    lines, source_line = {}, 1
    for line, pieces in enumerate(json.loads(source_map)["mappings"].split(";"), 1):
        for piece in filter(None, pieces.split(",")):
            source_line += sum(list(_numbers(piece))[2:3])
            lines[line] = source_line
    return lines


def _numbers(piece: str) -> Iterator[int]:
    """Yield the numbers in `piece`, a source map segment in base64 VLQ.

    Each letter holds five bits of a number, lowest first. Its sixth bit says that more follow.
    """
    number = shift = 0
    for bits in map(_BASE64.index, piece):
        number, shift = number | (bits & 31) << shift, shift + 5
        if bits < 32:
            yield -(number >> 1) if number & 1 else number >> 1
            number = shift = 0


TOOLCHAIN = Esbuild()
