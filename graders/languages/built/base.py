"""A `Language` made from a few facts. Its work is imported late, so Python need not wait for it."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from problems.part import Part

from ...intake.submission import ANY_NEIGHBOUR, Submission
from ...intake.text import MAX_SOURCE_BYTES, decoded
from ...report import Frame
from ...sandbox.context import RunContext
from ...sandbox.process import Launch
from ..language import Finder, Function, Program, Slip

if TYPE_CHECKING:
    from .outline import Outline
    from .toolchain import Toolchain


class BuiltLanguage:
    """Beside a subclass lie `toolchain.py`, a harness, and `writing.j2`."""

    id: str
    name: str
    suffixes: tuple[str, ...]
    sample_command: str
    signs: str
    """A pattern that code in this language matches, for a file whose name says nothing."""
    passes_scans = True
    inspects = False
    runs_ahead = False
    order_advice = ""

    @property
    def folder(self) -> Path:
        return Path(str(sys.modules[type(self).__module__].__file__)).parent

    @cached_property
    def toolchain(self) -> Toolchain:
        module = import_module("..toolchain", type(self).__module__)
        toolchain: Toolchain = module.TOOLCHAIN
        return toolchain

    def outline(self, text: str) -> Outline:
        from .outline import outline_of

        return outline_of(text, self.toolchain.syntax)

    def most_bytes(self, name: str) -> int:
        return MAX_SOURCE_BYTES

    def source_text(self, name: str, data: bytes) -> str:
        return decoded(name, data)

    def recognises(self, text: str) -> bool:
        return bool(re.search(self.signs, text, re.MULTILINE))

    def imported_names(self, text: str) -> set[str]:
        """Here a file's name need not say what it holds, so `needed` has to choose."""
        paths = re.findall(r"\b(?:import|include|from|require)[ \t(\"']+([\w./-]{1,200})", text)
        return {ANY_NEIGHBOUR, *(name for path in paths for name in re.split("[./]", path))}

    def needed(self, main: str, files: Mapping[str, str]) -> list[str]:
        from .helpers import with_helpers

        return with_helpers(main, files, self.toolchain)

    def version(self) -> str:
        return self.toolchain.installed().version

    def function_name(self, part: Part) -> str:
        from .writing import camel

        return camel(part.signature.name)

    def get_ready(self) -> None:
        """Everything waits for the compiler."""

    def finder(
        self, submission: Submission, context: RunContext, parts: Sequence[Part] = ()
    ) -> Finder:
        from .finder import BuiltFinder

        return BuiltFinder(self, submission, context, parts)

    def launch(self, program: Program, context: RunContext) -> Launch:
        from .worker import launch

        return launch(self.toolchain, program, context)

    def stub(self, part: Part) -> str:
        from .writing import stub

        return stub(self, part)

    def sample_tests(self, files: Mapping[Part, str]) -> dict[str, str]:
        from .writing import sample_tests

        return sample_tests(self, files)

    def functions(self, text: str) -> list[Function]:
        from .tokens import functions

        return functions(self.outline(text))

    def slips(self, text: str) -> list[Slip]:
        from .slips import slips

        return list(slips(text))

    def lines_to_paste(
        self, program: Program, calls: Sequence[Sequence[object]], literal: bool
    ) -> list[str]:
        from .writing import lines_to_paste

        return lines_to_paste(self, program, calls, literal)

    def place(self, program: Program, frame: Frame) -> str:
        return f"line {frame.line} of {frame.file}"
