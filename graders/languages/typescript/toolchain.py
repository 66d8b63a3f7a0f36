"""esbuild strips the types, and Node.js runs the rest. Types are not checked: many answers that
work would fail a check."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import ClassVar

from ...errors import JudgeError
from ...sandbox.context import RunContext
from ..built.toolchain import Installed, Job, Place, Recipe, ask
from ..javascript.toolchain import Node

_BASE64 = f"{ascii_uppercase}{ascii_lowercase}{digits}+/"


class Esbuild(Node):
    programs: ClassVar = {**Node.programs, "esbuild": "it with `npm install -g esbuild`"}
    complaint = r"\[ERROR\] (?P<text>.*)\n\n +src/(?P<file>f\d+\.ts):(?P<line>\d+):"

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        node, esbuild = super().prepare(programs, cache), _native(programs["esbuild"])
        return replace(
            node,
            version=f"by esbuild {ask(esbuild, '--version')} {node.version}",
            paths={**node.paths, "esbuild": esbuild},
            compiler_reads=[esbuild],
        )

    def recipe(self, job: Job, installed: Installed) -> Recipe:
        files = {f"src/{name}": text for name, text in job.sources.items()}
        options = ["--outdir=.", "--out-extension:.js=.ts", "--sourcemap=external"]
        options += ["--target=es2022", "--log-level=error", "--tsconfig=src/tsconfig.json"]
        settings = {"src/tsconfig.json": "{}", "program.json": self.manifest(job)}
        return Recipe(files | settings, [[installed.paths["esbuild"], *files, *options]], "[fp]*")

    def places(self, stack: str, products: Mapping[str, bytes], context: RunContext) -> list[Place]:
        found = super().places(stack, products, context)
        maps = {file: products.get(f"{file}.map") for file, _, _ in found}
        lines = {file: _source_lines(text) if text else {} for file, text in maps.items()}
        return [(file, lines[file][n], name) for file, n, name in found if n in lines[file]]


def _native(program: str) -> str:
    """npm may install a script that starts the real program, which a confined one could not."""
    path = Path(program).resolve()
    nearby = (found for up in path.parents[1:3] for found in up.glob("**/@esbuild/*/bin/esbuild"))
    with path.open("rb") as file:
        native = next(nearby, None) if file.read(2) == b"#!" else path
    if native is None:
        raise JudgeError(f"{program} is only a script. Install it with `npm install -g esbuild`")
    return str(native)


def _source_lines(source_map: bytes) -> dict[int, int]:
    """For each line of the output, the line of the source that its last piece came from."""
    lines, source_line = {}, 1
    for line, pieces in enumerate(json.loads(source_map)["mappings"].split(";"), 1):
        for piece in filter(None, pieces.split(",")):
            source_line += sum(list(_numbers(piece))[2:3])
            lines[line] = source_line
    return lines


def _numbers(piece: str) -> Iterator[int]:
    """Each has five bits a letter, the lowest first. A sixth says that more follow."""
    number = shift = 0
    for bits in map(_BASE64.index, piece):
        number, shift = number | (bits & 31) << shift, shift + 5
        if bits < 32:
            yield -(number >> 1) if number & 1 else number >> 1
            number = shift = 0


TOOLCHAIN = Esbuild()
