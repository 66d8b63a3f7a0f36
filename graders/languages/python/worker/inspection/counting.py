"""Counts the steps of a call, which unlike its time is the same on a busy machine."""

from __future__ import annotations

import ast
import sys
from collections import Counter, deque
from collections.abc import Callable, Container
from types import FrameType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CHARGE = "__charge__"
ITEMS_A_STEP = 4
"""About so many items are handled in C in the time of one line."""
SEARCH, READ, SHIFT, ROUND = "search", "read", "shift", "round"
"""How C code goes through a container: it looks for an item, takes all, moves them up, or loops."""
_SEARCHED = (list, tuple, deque, str)
_SIZED = (*_SEARCHED, set, frozenset, dict)
_READ_THEIR_ARGUMENT = {
    "list",
    "set",
    "tuple",
    "dict",
    "deque",
    "frozenset",
    "sorted",
    "min",
    "max",
}
_READ_THEIR_ARGUMENT |= {"sum", "join", "findall", "finditer", "search", "copy", "deepcopy", "str"}
_GO_THROUGH_THEIR_OWNER = {
    **dict.fromkeys(("remove", "index", "count"), SEARCH),
    **dict.fromkeys(("copy", "union", "difference", "sort"), READ),
    **dict.fromkeys(("insert", "pop"), SHIFT),
}


class OutOfSteps(BaseException):
    """Not an Exception, so that `except Exception` in a submission lets it through."""


class StepCounter:
    """A step is a line of the submission's own, or a few items that C code goes through."""

    def __init__(self, files: Container[str]) -> None:
        self._files = files
        self.left = 0
        self.by_line: Counter[tuple[str, int]] = Counter()

    def run(self, call: Callable[[], object], most: int, by_line: bool) -> object:
        """The call's result. Raises OutOfSteps after `most` steps."""
        self.left, self.by_line = most, Counter()
        each_line = self._count_by_line if by_line else self._count
        sys.settrace(
            lambda frame, *_: each_line if frame.f_code.co_filename in self._files else None
        )
        try:
            return call()
        finally:
            sys.settrace(None)

    def _count(self, frame: FrameType, event: str, argument: object) -> Any:
        self.left -= 1
        if self.left < 0:
            raise OutOfSteps

    def _count_by_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line":
            self.by_line[frame.f_code.co_filename, frame.f_lineno] += 1
            self._count(frame, event, argument)

    def charge(self, value: object, file: str, line: int, how: str) -> object:
        """Gives the value back, having charged for going through it."""
        if steps := items_gone_through(value, how) // ITEMS_A_STEP:
            self.by_line[file, line] += steps
            self.left -= steps
        return value


def items_gone_through(value: object, how: str) -> int:
    return len(value) if isinstance(value, _SIZED if how in (READ, ROUND) else _SEARCHED) else 0


def add_charges(tree: ast.Module, file: str) -> None:
    """Make the code charge for `in`, `remove`, `pop(0)` and copies, which lines would miss."""

    def charged(node: ast.expr, how: str = READ) -> ast.expr:
        if isinstance(node, ast.Starred | ast.Constant):
            return node
        details = [ast.Constant(file), ast.Constant(node.lineno), ast.Constant(how)]
        return ast.copy_location(ast.Call(ast.Name(CHARGE, ast.Load()), [node, *details], []), node)

    nodes = list(ast.walk(tree))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    for node in nodes:
        match node:
            case ast.Compare(_, [ast.In() | ast.NotIn()], [container]):
                node.comparators = [charged(container, SEARCH)]
            case ast.BinOp(left, ast.Add() | ast.Sub() | ast.BitOr()) if isinstance(left, ast.Name):
                node.left = charged(left)
            case ast.Starred(value, ast.Load()):
                node.value = charged(value)
            case (
                ast.For(iter=ast.Subscript(slice=ast.Slice()))
                | ast.Assign(value=ast.Subscript(slice=ast.Slice()))
            ):
                field = "iter" if isinstance(node, ast.For) else "value"
                setattr(node, field, charged(getattr(node, field)))
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name) as function, arguments):
                if name in _READ_THEIR_ARGUMENT and name not in own:
                    node.args = list(map(charged, arguments))
                if name in ("filter", "map") and name not in own and len(arguments) == 2:
                    node.args = [arguments[0], charged(arguments[1], ROUND)]
                how = _GO_THROUGH_THEIR_OWNER.get(name) if arguments or name != "pop" else None
                if how and isinstance(function, ast.Attribute):
                    function.value = charged(function.value, how)
    ast.fix_missing_locations(tree)
