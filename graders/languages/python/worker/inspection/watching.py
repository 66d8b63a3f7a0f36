"""Records which of a call's input words each variable takes, and in what order.

A site is where a variable is bound, written `file:line:name`. A visit is one word at one site.
"""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable, Container

from .counting import StepCounter, hook, position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SAW = "__saw__"
"""The built-in name through which instrumented code reports a variable's value."""
MAX_VISITS = 60_000


class Watcher(ast.NodeTransformer):
    """Profiles a call: counts its steps, and records the visits at the `watched` sites.

    If `watched` is None, every site is watched.
    """

    def __init__(self, watched: Container[str] | None) -> None:
        self._watched, self._counter, self._file = watched, StepCounter(), ""
        self._words: Container[str] = ()
        self._set_up: list[int] = []
        self._visits: list[tuple[str, str]] = []
        self._visit_count = 0
        self._last: dict[str, str] = {}

    def instrument(self, lines: list[str], file: str) -> ast.Module:
        """Parse a file's lines, and return a syntax tree that counts steps and reports visits."""
        self._file, tree = file, self._counter.instrument(lines, file)
        self.visit(tree)
        return tree

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        if isinstance(node, ast.pattern):
            return node
        match self.generic_visit(node):
            case ast.For(target, body=body) as found:  # The body starts with the round's counter.
                body[1:1] = _statements(self._reports(found, _bound(target)))
            case ast.FunctionDef(args=args) | ast.AsyncFunctionDef(args=args) as found:
                names = [each.arg for each in (*args.posonlyargs, *args.args)]
                found.body[:0] = _statements(self._reports(found, names))
            case ast.Assign([target, *_]) | ast.AnnAssign(target, value=ast.expr()) as found:
                return [found, *_statements(self._reports(found, _bound(target)))]
            case ast.comprehension(target, ifs=ifs):  # The tuple is true whatever the values are.
                if calls := self._reports(target, _bound(target)):
                    ifs.insert(1, ast.Tuple(calls, ast.Load(), **position(target)))
            case ast.NamedExpr(target, value) as found:
                found.value = self._reported(found, target.id, value)
            # A search may never name its word, and write `path[-1]` or `node.word` instead.
            case ast.Subscript(_, ast.Constant() | ast.UnaryOp(), ast.Load()) as found:
                return self._reported(found, f"[{found.end_col_offset}]", found)
            case ast.Attribute(_, name, ast.Load()) as found:
                return self._reported(found, f".{name}", found)
        return node

    def _reported(self, node: ast.stmt | ast.expr, name: str, value: ast.expr) -> ast.expr:
        """Return `value` wrapped in a call that reports it, or unchanged if it is not watched."""
        site = f"{self._file}:{node.lineno}:{name}"
        is_watched = self._watched is None or site in self._watched
        return hook(SAW, node, site, value) if is_watched else value

    def _reports(self, node: ast.stmt | ast.expr, names: list[str]) -> list[ast.expr]:
        """Return a call that reports the value of each watched variable among the `names`."""
        values = (self._reported(node, x, ast.Name(x, ast.Load(), **position(node))) for x in names)
        return [value for value in values if isinstance(value, ast.Call)]

    def _saw(self, site: str, value: object) -> object:
        # A helper may be called for each letter of a word, which is still one visit.
        if type(value) is str and value in self._words and self._last.get(site) != value:
            self._last[site] = value
            self._set_up = self._set_up or list(self._counter.counts)
            self._visit_count += 1
            if self._visit_count <= MAX_VISITS:
                self._visits.append((site, value))
        return value

    def run(self, call: Callable[[], object], words: Container[str]) -> dict[str, Any]:
        """Make the call, watching for the `words`, and return the reply to a `profile` request.

        The steps before the first visit are reported as set-up.
        """
        setattr(builtins, SAW, self._saw)
        self._words, self._set_up, self._visits, self._visit_count = words, [], [], 0
        self._last.clear()
        self._counter.run(call)
        steps, set_up = self._counter.counts, dict(enumerate(self._set_up))
        places = self._counter.places.items()
        counts = [[*place, steps[i], set_up.get(i, 0)] for place, i in places if steps[i]]
        visits = {"visits": self._visits, "visit_count": self._visit_count}
        return {"reply": "profile", "counts": counts, **visits}


def _statements(calls: list[ast.expr]) -> list[ast.stmt]:
    return [ast.Expr(call, **position(call)) for call in calls]


def _bound(target: ast.expr) -> list[str]:
    """Return the names of the variables that an assignment to `target` binds."""
    names = (node for node in ast.walk(target) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]
