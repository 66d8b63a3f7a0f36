"""Compiles a Python file so that a failing top-level statement does not stop the later ones."""

from __future__ import annotations
import __future__

import ast
import builtins
from types import CodeType

from . import cells, names
from .parsing import Parsed, parse, parse_cell
from .prints import guard_prints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BEGIN, FAILED = "__begin_statement__", "__statement_failed__"
"""The names of the global functions that compiled code calls with a top-level statement's index.

BEGIN is called before the statement runs, and FAILED is called if the statement raises an
exception.
"""


class Script:
    """One source file of a submission, compiled with a guard around each top-level statement.

    The constructor raises SyntaxError if the file does not parse. In a notebook, a cell that does
    not parse is skipped instead. With `quiet`, prints are skipped once their output would be
    discarded.
    """

    def __init__(self, name: str, text: str, quiet: bool) -> None:
        self.name = name
        self.statements: list[ast.stmt] = []
        """The file's top-level statements, including those in top-level classes and `if` blocks."""
        self.codes: list[CodeType] = []
        """The compiled code to execute: one object for a file, or one for each notebook cell."""
        self.broken_cells: list[tuple[SyntaxError, str]] = []
        """The notebook cells that did not parse, as pairs of the error and the cell's code."""
        self.repair = ""
        self.lines = [""] * (text.count("\n") + 1)
        """The file's lines as parsed: after repairs, and blank for cells that did not parse."""
        self.read_by_functions: set[str] = set()
        """The global names that the file's functions and classes read."""
        self._used: set[str] = set()
        self._bound: set[str] = set()
        self._main_block: list[ast.stmt] = []
        self._flags = 0
        if cells.is_notebook(name):
            for lines_before, code in cells.split(text):
                try:
                    self._add(parse_cell(name, lines_before, code), quiet)
                except SyntaxError as error:
                    self.broken_cells.append((error, code))
        else:
            self._add(parse(name, text), quiet)
        self.left_out = self._unneeded_in_main_block()
        """The statements of the `__main__` block that are not run, as no function needs them."""
        known = self._bound.union(vars(builtins), *map(names.bound_by, self._main_block))
        self.undefined = (self._used | self.read_by_functions) - known
        """The global names that the file uses but neither defines nor imports."""

    def _add(self, parsed: Parsed, quiet: bool) -> None:
        kept = [node for node in parsed.tree.body if not self._is_future_import(node)]
        body = [statement for node in kept for statement in _split_import(node)]
        for node in body:
            if isinstance(node, ast.ClassDef):
                self._bound.add(node.name)
            elif not _is_main_block(node):
                self._bound |= names.bound_by(node)
        if quiet and "print" in parsed.text:
            guard_prints(list(ast.walk(parsed.tree)))
        try:
            module = ast.Module(self._guarded(body), [])
            code = compile(module, self.name, "exec", self._flags, dont_inherit=True)
        except RecursionError:  # Python compiles deeper nesting from text than from a tree.
            code = compile(parsed.text, self.name, "exec", dont_inherit=True)
        # Disguise future imports, which `symtable` rejects unless they are the first statement.
        used, read = names.global_names(self.name, parsed.text.replace("__future__", "future"))
        self.codes.append(code)
        self.repair = parsed.repair
        for index, line in enumerate(parsed.text.split("\n")[: len(self.lines)]):
            self.lines[index] = line or self.lines[index]
        self._used |= used
        self.read_by_functions |= read

    def _is_future_import(self, node: ast.stmt) -> bool:
        if not (isinstance(node, ast.ImportFrom) and node.module == "__future__"):
            return False
        if "annotations" in names.bound_by(node):
            self._flags = __future__.annotations.compiler_flag
        return True

    def _guarded(self, body: list[ast.stmt]) -> list[ast.stmt]:
        guarded: list[ast.stmt] = []
        for node in body:
            if isinstance(node, ast.If) and _is_main_block(node):
                self._main_block += node.body
                guarded += [*map(self._guard, node.body), *self._guarded(node.orelse)]
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                # A docstring wrapped in a guard would no longer be a docstring.
                guarded.append(node)
            else:
                guarded.append(self._guard(node))
        return guarded

    def _guard(self, node: ast.stmt) -> ast.stmt:
        """Return the statement `node` wrapped as `try: if BEGIN(i): node` / `except: FAILED(i)`.

        `i` is the index at which this method adds the statement to `self.statements`.
        """
        at: dict[str, Any] = {"lineno": node.lineno, "col_offset": 0}
        index = ast.Constant(len(self.statements), **at)
        self.statements.append(node)
        if isinstance(node, ast.ClassDef | ast.If):
            node.body = self._guarded(node.body)
        begin, failed = (
            ast.Call(ast.Name(hook, ast.Load(), **at), [index], [], **at)
            for hook in (BEGIN, FAILED)
        )
        handler = ast.ExceptHandler(None, None, [ast.Expr(failed, **at)], **at)
        return ast.Try([ast.If(begin, [node], [], **at)], [handler], [], [], **at)

    def _unneeded_in_main_block(self) -> set[ast.stmt]:
        """Return the statements of the `if __name__ == "__main__"` block that should not be run.

        Only the statements that define a function or class, or set up something that a function
        reads, are run.
        """
        defined = {node.name for node in self._main_block if isinstance(node, names.DEFINITIONS)}
        wanted = (self.read_by_functions | defined) - self._bound
        unneeded = set()
        for node in reversed(self._main_block):
            if names.changed_by(node) & wanted:
                if not isinstance(node, names.DEFINITIONS):
                    wanted |= names.mentioned_in(node) - self._bound
            else:
                unneeded.add(node)
        return unneeded


def _split_import(node: ast.stmt) -> list[ast.stmt]:
    """Split `import a, b` into one statement for each module. Any other `node` stays whole.

    A missing module then does not prevent the other imports.
    """
    if not isinstance(node, ast.Import):
        return [node]
    return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]


def _is_main_block(node: ast.stmt) -> bool:
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return True
    return False
