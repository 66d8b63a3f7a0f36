"""Finds where a call's steps go, and which of its arguments' words each variable takes.

Counters are written into the code. That is several times quicker than tracing it, which a race on
thousands of words needs.
"""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable, Container, Iterator
from functools import partial

from .counting import CHARGE, READ, ROUND, SEARCH, SHIFT, add_charges, items_gone_through
from .scope import Function
from .source import last_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

COUNTS, COUNT, SAW = "__counts__", "__count__", "__saw__"
RUN, BEGUN = "run", "begun"
ITEMS_A_STEP = {SEARCH: 4, READ: 8, SHIFT: 500, ROUND: 1}
"""About so many are compared, copied or moved up in C in the time of one line."""
MAX_VISITS = 60_000
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Profiler:
    """`watched` names the variables to follow, each as `file:line:name`. None means all."""

    def __init__(self, watched: Container[str] | None) -> None:
        self._watched = watched
        self._places: dict[tuple[str, int, int, str], int] = {}
        """The index of the counter for a file, a first and a last line, and a kind."""
        self._counts: list[int] = []
        self._set_up: list[int] | None = None
        self._words: Container[str] = ()
        self._visits: list[tuple[str, str]] = []
        self._visit_count = 0
        self._last: dict[str, str] = {}

    def instrument(self, tree: ast.Module, file: str) -> None:
        add_charges(tree, file)
        functions = (node for node in ast.walk(tree) if isinstance(node, Function))
        inside = {node for function in functions for node in ast.walk(function)}
        for node in list(ast.walk(tree)):
            if isinstance(node, ast.expr):
                self._instrument_expression(node, file)
            elif node in inside:
                self._instrument_blocks(node, file)
        _UnnamedWords(partial(self._site, file)).visit(tree)
        ast.fix_missing_locations(tree)

    def _instrument_expression(self, node: ast.expr, file: str) -> None:
        if isinstance(node, ast.Lambda):
            node.body = _after(_call(COUNT, self._counter(file, node, RUN)), node.body)
        elif isinstance(node, ast.NamedExpr) and (site := self._site(file, node, node.target.id)):
            node.value = _call(SAW, site, node.value)
        elif isinstance(node, _Comprehension):
            for loop in node.generators:
                begun, round = (self._counter(file, loop.target, kind) for kind in (BEGUN, ROUND))
                loop.iter = _after(_call(COUNT, begun), loop.iter)
                looks = self._looks(file, loop.target, _bound(loop.target))
                loop.ifs.insert(0, _call(COUNT, round, *looks))

    def _instrument_blocks(self, node: ast.AST, file: str) -> None:
        for field in ("body", "orelse", "finalbody"):
            if block := getattr(node, field, None):
                setattr(node, field, [new for old in block for new in self._counted(old, file)])
        if isinstance(node, ast.For):
            looks = self._looks(file, node, _bound(node.target))
            node.body[:0] = [self._increment(file, node, ROUND), *map(ast.Expr, looks)]
        elif isinstance(node, Function):
            names = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
            node.body[:0] = map(ast.Expr, self._looks(file, node, names))

    def _counted(self, node: ast.stmt, file: str) -> Iterator[ast.stmt]:
        yield self._increment(file, node, BEGUN if isinstance(node, ast.For) else RUN)
        yield node
        match node:
            case ast.Assign([target, *_]) | ast.AnnAssign(target, value=ast.expr()):
                yield from map(ast.Expr, self._looks(file, node, _bound(target)))

    def _increment(self, file: str, node: ast.stmt, kind: str) -> ast.stmt:
        index = ast.Constant(self._counter(file, node, kind))
        counter = ast.Subscript(ast.Name(COUNTS, ast.Load()), index, ast.Store())
        return ast.AugAssign(counter, ast.Add(), ast.Constant(1))

    def _counter(self, file: str, node: ast.stmt | ast.expr, kind: str) -> int:
        return self._index((file, node.lineno, last_line(node), kind))

    def _index(self, place: tuple[str, int, int, str]) -> int:
        if place not in self._places:
            self._places[place] = len(self._counts)
            self._counts.append(0)
        return self._places[place]

    def _site(self, file: str, node: ast.stmt | ast.expr, name: str) -> str | None:
        site = f"{file}:{node.lineno}:{name}"
        return site if self._watched is None or site in self._watched else None

    def _looks(self, file: str, node: ast.stmt | ast.expr, names: list[str]) -> list[ast.expr]:
        sites = ((self._site(file, node, name), name) for name in names)
        return [_call(SAW, site, ast.Name(name, ast.Load())) for site, name in sites if site]

    def _count(self, index: int, *_: object) -> bool:
        self._counts[index] += 1
        return True

    def _charge(self, value: object, file: str, line: int, how: str) -> object:
        if steps := items_gone_through(value, how) // ITEMS_A_STEP[how]:
            kind = READ if isinstance(value, str) else how  # Text is no list that a set could be.
            self._counts[self._index((file, line, line, kind))] += steps
        return value

    def _saw(self, site: str, value: object) -> object:
        # A helper may be called for each letter of the word, which is one visit still.
        if type(value) is str and value in self._words and self._last.get(site) != value:
            self._last[site] = value
            self._set_up = self._set_up or list(self._counts)
            self._visit_count += 1
            if self._visit_count <= MAX_VISITS:
                self._visits.append((site, value))
        return value

    def install(self) -> None:
        """Let the instrumented code find its counters. Do so before its top level runs."""
        hooks = {COUNTS: self._counts, COUNT: self._count, SAW: self._saw, CHARGE: self._charge}
        vars(builtins).update(hooks)

    def run(self, call: Callable[[], object], words: Container[str]) -> dict[str, Any]:
        """The reply to `profile`. Set-up is what runs before a watched variable takes a word."""
        self._counts[:] = [0] * len(self._counts)
        self._words, self._set_up, self._visits, self._visit_count = words, None, [], 0
        self._last.clear()
        call()
        set_up: dict[int, int] = dict(enumerate(self._set_up or []))
        counts = [
            [*place, self._counts[index], set_up.get(index, 0)]
            for place, index in self._places.items()
            if self._counts[index]
        ]
        visits = {"visits": self._visits, "visit_count": self._visit_count}
        return {"reply": "profile", "counts": counts, **visits}


class _UnnamedWords(ast.NodeTransformer):
    """A search may never name its word, and write `path[-1]` or `node.word`."""

    def __init__(self, site: Callable[[ast.expr, str], str | None]) -> None:
        self._site = site

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.pattern):
            return node
        match self.generic_visit(node):
            case ast.Subscript(_, ast.Constant() | ast.UnaryOp(), ast.Load()) as found:
                site = self._site(found, f"[{found.end_col_offset}]")
            case ast.Attribute(_, name, ast.Load()) as found:
                site = self._site(found, f".{name}")
            case _:
                return node
        return ast.copy_location(_call(SAW, site, found), found) if site else node


def _call(name: str, first: str | int, *others: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), [ast.Constant(first), *others], [])


def _after(true: ast.expr, value: ast.expr) -> ast.expr:
    return ast.BoolOp(ast.And(), [true, value])


def _bound(target: ast.expr) -> list[str]:
    names = (node for node in ast.walk(target) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]
