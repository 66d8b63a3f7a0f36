"""One file, compiled so that a top-level statement which fails costs only itself."""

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
"""The global functions that the compiled code calls, each with a statement's index."""


class Script:
    """Raises SyntaxError, unless the file is a notebook: there only the cell is lost."""

    def __init__(self, name: str, text: str, quiet: bool) -> None:
        self.name = name
        self.statements: list[ast.stmt] = []
        """Those at the top level, and inside its classes and `if` blocks."""
        self.codes: list[CodeType] = []
        self.broken_cells: list[tuple[SyntaxError, str]] = []
        self.repair = ""
        self.lines = [""] * (text.count("\n") + 1)
        """The text as it was parsed: repaired, and without any cell that could not be."""
        self.read_by_functions: set[str] = set()
        self._used: set[str] = set()
        self._bound: set[str] = set()
        self._main_block: list[ast.stmt] = []
        self._flags = 0
        for lines_before, code in cells.split(text) if cells.is_notebook(name) else ():
            try:
                self._add(parse_cell(name, lines_before, code), quiet)
            except SyntaxError as error:
                self.broken_cells.append((error, code))
        if not cells.is_notebook(name):
            self._add(parse(name, text), quiet)
        self.left_out = self._unneeded_in_main_block()
        known = self._bound.union(vars(builtins), *map(names.bound_by, self._main_block))
        self.undefined = (self._used | self.read_by_functions) - known

    def _add(self, parsed: Parsed, quiet: bool) -> None:
        body = [x for n in parsed.tree.body if not self._is_future_import(n) for x in _apart(n)]
        for node in body:
            if not _is_main_block(node):
                is_class = isinstance(node, ast.ClassDef)
                self._bound |= {getattr(node, "name", "")} if is_class else names.bound_by(node)
        if quiet and "print" in parsed.text:
            guard_prints(list(ast.walk(parsed.tree)))
        try:
            module = ast.Module(self._guarded(body), [])
            code = compile(module, self.name, "exec", self._flags, dont_inherit=True)
        except RecursionError:  # Python compiles deeper nesting from text than from a tree.
            code = compile(parsed.text, self.name, "exec", dont_inherit=True)
        # The symbol table too would refuse a future import that is not the first statement.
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
                guarded.append(node)  # A docstring has to stay where it is.
            else:
                guarded.append(self._guard(node))
        return guarded

    def _guard(self, node: ast.stmt) -> ast.stmt:
        """`try: if BEGIN(index): statement`, and `except: FAILED(index)`."""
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
        """Of a `__main__` block, only what defines or sets up something for a function is run."""
        defined = {node.name for node in self._main_block if isinstance(node, names.DEFINITIONS)}
        wanted = (self.read_by_functions | defined) - self._bound
        unneeded = set()
        for node in reversed(self._main_block):
            if names.changed_by(node) & wanted:
                is_definition = isinstance(node, names.DEFINITIONS)
                wanted |= set() if is_definition else names.mentioned_in(node) - self._bound
            else:
                unneeded.add(node)
        return unneeded


def _apart(node: ast.stmt) -> list[ast.stmt]:
    """`import a, b` as two statements, so that a missing module costs only itself."""
    if not isinstance(node, ast.Import):
        return [node]
    return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]


def _is_main_block(node: ast.stmt) -> bool:
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return True
    return False
