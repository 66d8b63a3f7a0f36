"""One file of a submission, run a statement at a time so that a failed test costs only itself."""

from __future__ import annotations
import __future__

import ast
import sys
from collections.abc import Callable

from .prelude import missing_imports
from .prints import GUARD, guard_prints
from .values import error_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _defines_code(statement: ast.stmt) -> bool:
    kinds = (ast.FunctionDef, ast.ClassDef, ast.Lambda)
    return any(isinstance(node, kinds) for node in ast.walk(statement))


class Script:
    def __init__(self, name: str, text: str, prints_wanted: Callable[[], bool]) -> None:
        self._name = name
        tree = ast.parse(text, name)
        if "print" in text:
            guard_prints(list(ast.walk(tree)))
        self._supplied = missing_imports(name, text)
        self._starred = "import *" in text
        self._names = {GUARD: prints_wanted, "exit": sys.exit, "quit": sys.exit, **self._supplied}
        self._steps = []
        flags = 0
        for statement in tree.body:
            code = compile(ast.Module([statement], []), name, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            self._steps.append((statement.lineno, code))
        definitions = filter(_defines_code, tree.body)
        self._first_definition = next((d.lineno for d in definitions), 0)

    def run(
        self, namespace: dict[str, Any], notes: list[str], entry_line: int | None = None
    ) -> BaseException | None:
        """Returns the last error that was passed over."""
        namespace.update(self._names)
        if self._supplied and not self._starred:
            names = ", ".join(sorted(self._supplied))
            notes.append(f"{self._name} uses {names} without an import. Supplied, as on LeetCode.")
        passed_over = None
        for line, code in self._steps:
            try:
                exec(code, namespace)
            except BaseException as error:
                if self._is_fatal(error, line, entry_line or self._first_definition):
                    raise
                passed_over = error
                notes.append(f"Line {line} of {self._name} was passed over: {error_text(error)}")
        return passed_over

    def _is_fatal(self, error: BaseException, line: int, entry_line: int) -> bool:
        """What fails above the code is part of it. What fails below is someone trying it out."""
        if isinstance(error, MemoryError):
            return True
        if isinstance(error, ImportError | SyntaxError):
            return line <= entry_line and getattr(error, "name", None) != "pytest"
        if isinstance(error, NameError) and error.name == "pytest":
            return False
        return line < min(self._first_definition or entry_line, entry_line)
