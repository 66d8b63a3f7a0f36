"""The base class of every language but Python.

Every command imports this module, so the modules that do the work are imported only when used.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from problems.part import Part

from ...intake.submission import ANY_NEIGHBOUR, Submission
from ...intake.text import MAX_SOURCE_BYTES, decoded
from ...report import Frame
from ...sandbox.context import RunContext
from ...sandbox.process import Launch
from ...syntax.grammar import Grammar
from ..language import Finder, Program, Slip
from ..slips import slips_in
from .slip_rules import COMMENTS, RULES

if TYPE_CHECKING:
    from ..inspector import Edit, Inspector
    from .toolchain import Toolchain


class BuiltLanguage:
    """A `Language` whose folder also holds a toolchain, a dialect, a query and macros."""

    id: str
    name: str
    suffixes: tuple[str, ...]
    sample_command: str
    code_regex: str
    """A regular expression that recognises the language in a file with an unknown suffix."""
    build_files = "(?!)"
    passes_scans = True
    is_interpreted = False
    runs_ahead = False
    order_advice = ""

    @cached_property
    def toolchain(self) -> "Toolchain":
        toolchain: Toolchain = import_module("..toolchain", type(self).__module__).TOOLCHAIN
        return toolchain

    @property
    def grammar(self) -> Grammar:
        return self.toolchain.grammar

    def most_bytes(self, name: str) -> int:
        return MAX_SOURCE_BYTES

    def source_text(self, name: str, data: bytes) -> str:
        return decoded(name, data)

    def recognises(self, text: str) -> bool:
        return bool(re.search(self.code_regex, text, re.MULTILINE))

    def imported_names(self, text: str) -> set[str]:
        """Return the names in the imports of `text`, and the wildcard for every file beside it.

        In these languages a file's name need not say what it defines, so `needed` chooses later.
        """
        paths = re.findall(r"\b(?:import|include|from|require)[ \t(\"']+([\w./-]{1,200})", text)
        return {ANY_NEIGHBOUR, *(name for path in paths for name in re.split("[./]", path))}

    def needed(self, main: str, files: Mapping[str, str]) -> list[str]:
        from .helpers import files_to_keep

        return files_to_keep(main, files, self.toolchain)

    def version(self) -> str:
        return self.toolchain.installed().version

    def function_name(self, part: Part) -> str:
        return self.toolchain.function_name(part)

    def shortcoming(self) -> str:
        return self.toolchain.shortcoming()

    def get_ready(self) -> None:
        from ...syntax.parser import start_parser

        start_parser(self.grammar)

    def finder(
        self, submission: Submission, context: RunContext, parts: Sequence[Part] = ()
    ) -> Finder:
        from .finder import BuiltFinder

        return BuiltFinder(self, self.toolchain, submission, context, parts)

    def launch(self, program: Program, context: RunContext) -> Launch:
        from .worker import launch

        return launch(self.toolchain, program, context)

    def token_edits(self, file: str, text: str, line: int) -> Iterable["Edit"]:
        from .inspection.token_edits import token_edits

        return token_edits(file, text, line, self.grammar)

    def rebuilt(self, program: Program, context: RunContext) -> Program:
        from .building import Builder
        from .job import BuiltProgram

        assert isinstance(program, BuiltProgram)
        if not program.is_stale:
            return program
        return Builder(self.toolchain, context, program.runs).exactly(program, sanitized=False)[0]

    def inspector(self, program: Program, context: RunContext) -> "Inspector":
        from .inspection.inspector import BuiltInspector
        from .job import BuiltProgram

        assert isinstance(program, BuiltProgram)
        return BuiltInspector(program, self.toolchain, context)

    def stub(self, part: Part) -> str:
        return str(self.toolchain.macros.stub(part, self.function_name(part)))

    def sample_tests(self, files: Mapping[Part, str]) -> dict[str, str]:
        names = {part: self.function_name(part) for part in files}
        macros = self.toolchain.macros.SAMPLE_FILES
        return {file: str(macro(files, names)) for file, macro in macros.items()}

    def slips(self, text: str) -> list[Slip]:
        return list(slips_in(text, RULES, COMMENTS))

    def lines_to_paste(
        self, program: Program, calls: Sequence[Sequence[object]], literal: bool
    ) -> list[str]:
        return self.toolchain.lines_to_paste(program, calls, literal)

    def place(self, program: Program, frame: Frame) -> str:
        return f"line {frame.line} of {frame.file}"
