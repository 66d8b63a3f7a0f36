"""Counts the steps of a call and stops the call at a limit. A busy machine changes neither.

A step is a statement that runs, a round of a loop, or several items that a built-in goes through.
Counters are written into the code's syntax tree. That runs several times faster than tracing, and
it still works after the submission has caught the exception that was meant to stop it.
"""

from __future__ import annotations

import ast
import builtins
import re
from collections import Counter, deque
from collections.abc import Callable

from ....costs import ITEMS_PER_STEP, READ, ROUND, SEARCH, SHIFT
from .scope import Function
from .source import first_line, last_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

COUNTS, COUNT, CHARGE = "__counts__", "__count__", "__charge__"
"""The built-in names through which instrumented code reaches its counters."""
RUN, BEGUN = "run", "begun"
"""Kinds of step besides those of `costs.py`: a statement runs, or a `for` loop begins."""
CHECK_EVERY = 32
"""How many loop rounds and calls pass between two checks of the step limit."""
_Leaf = ast.Name | ast.Constant | ast.expr_context | ast.operator | ast.cmpop
_SEARCHED = (list, tuple, deque, str)
_SIZED = (*_SEARCHED, set, frozenset, dict)
_READS_ITS_ARGUMENTS = {"list", "set", "tuple", "dict", "deque", "frozenset", "str", "sorted"}
_READS_ITS_ARGUMENTS |= {"min", "max", "sum", "join", "copy", "deepcopy"}
_READS_ITS_ARGUMENTS |= {"findall", "finditer", "search"}
_METHOD_WORK = {
    **dict.fromkeys(("remove", "index", "count"), SEARCH),
    **dict.fromkeys(("copy", "union", "difference", "sort"), READ),
    **dict.fromkeys(("insert", "pop"), SHIFT),
}


class OutOfSteps(BaseException):
    """Stops a call at its step limit. `except Exception` in a submission does not catch this."""


class StepCounter:
    """Writes counters into a submission's code, and runs the code under a limit on its steps."""

    def __init__(self) -> None:
        self.places: dict[tuple[str, int, int, str], int] = {}
        """The index in `counts` for each file, first line, last line and kind of step."""
        self.counts: list[int] = []
        self._limit, self._until_check = float("inf"), 0
        self._instrumented: dict[object, list[ast.stmt]] = {}
        self._exact = True
        self._file, self._lines, self._defined = "", list[str](), set[str]()

    def run(self, call: Callable[[], object], limit: float = float("inf")) -> object:
        """Count from zero and return `call()`. Raises OutOfSteps if it takes over `limit` steps."""
        vars(builtins).update({COUNTS: self.counts, COUNT: self._count, CHARGE: self._charge})
        self.clear()
        self._limit, self._until_check = limit, 0
        result = call()
        self._check()  # The submission may have caught OutOfSteps and returned.
        return result

    def clear(self) -> None:
        """Set every count to zero."""
        self.counts[:] = [0] * len(self.counts)

    @property
    def steps(self) -> int:
        """Return the number of steps that the latest run has taken."""
        return sum(self.counts)

    def by_line(self) -> Counter[tuple[str, int]]:
        """Return the steps of the latest run for each file and line that ran."""
        lines: Counter[tuple[str, int]] = Counter()
        for (file, line, _, _), steps in zip(self.places, self.counts, strict=True):
            if steps:
                lines[file, line] += steps
        return lines

    def _check(self) -> None:
        if sum(self.counts) > self._limit:
            raise OutOfSteps  # The next check is still due, so catching this gains no steps.
        self._until_check = CHECK_EVERY

    def _count(self, index: int) -> bool:
        self.counts[index] += 1
        self._until_check -= 1
        if self._until_check < 0:
            self._check()
        return True

    def _charge(self, value: object, file: str, line: int, kind: str) -> object:
        """Count the steps that a built-in takes to go through the value, and return the value."""
        sized = isinstance(value, _SIZED if kind in (READ, ROUND) else _SEARCHED)
        if sized and (steps := len(value) // ITEMS_PER_STEP[kind]):  # type: ignore[arg-type]
            kind = READ if isinstance(value, str) else kind  # A set could not replace a string.
            self.counts[self._index((file, line, line, kind))] += steps
        return value

    def _index(self, place: tuple[str, int, int, str]) -> int:
        if place not in self.places:
            self.places[place] = len(self.counts)
            self.counts.append(0)
        return self.places[place]

    def instrument(self, lines: list[str], file: str, exact: bool = True) -> ast.Module:
        """Parse a file's lines, and return the syntax tree with counters written into it.

        Unless `exact`, statements that were instrumented before are used again with their old line
        numbers. The total is still right, and a search for a repair loads its edits sooner.
        """
        self._exact = exact
        tree = ast.parse(text := "\n".join(lines), file)
        self._file, self._lines, self._defined = file, lines, set(re.findall(r"def (\w+)", text))
        # The top level runs once and `from __future__` must stay first, so it gets no counters.
        tree.body = [self._with_counter(node, False)[-1] for node in tree.body]
        return tree

    def _with_counter(self, node: ast.stmt, checks: bool) -> list[ast.stmt]:
        """Return a statement's counter, which `checks` the limit or not, and the statement."""
        key = (node.col_offset, checks, *self._lines[first_line(node) - 1 : last_line(node)])
        if key in self._instrumented and not self._exact:
            return self._instrumented[key]
        counted = [self._counter(node, BEGUN if isinstance(node, ast.For) else RUN, checks), node]
        self._visit(node)
        if self._exact:
            self._instrumented[key] = counted
        return counted

    def _counter(self, node: ast.stmt, kind: str, checks: bool) -> ast.stmt:
        call, at = self._counting_call(node, kind), position(node)
        if checks:
            return ast.Expr(call, **at)
        count = ast.Subscript(ast.Name(COUNTS, ast.Load(), **at), call.args[0], ast.Store(), **at)
        return ast.AugAssign(count, ast.Add(), ast.Constant(1, **at), **at)

    def _counting_call(self, node: ast.stmt | ast.expr, kind: str) -> ast.Call:
        return hook(COUNT, node, self._index((self._file, node.lineno, last_line(node), kind)))

    def _visit(self, node: ast.AST) -> None:
        """Instrument a node and all below it. Whatever can repeat gets a check of the limit."""
        for value in vars(node).values():
            children = value if isinstance(value, list) else [value]
            if children and isinstance(children[0], ast.stmt):
                head = children[0] if isinstance(node, Function) else None
                value[:] = [new for old in children for new in self._with_counter(old, old is head)]
                continue
            for child in children:
                if isinstance(child, ast.AST) and not isinstance(child, _Leaf):
                    self._visit(child)
        self._add_charges(node)
        if isinstance(node, ast.For | ast.While | ast.AsyncFor):
            kind = ROUND if isinstance(node, ast.For) else RUN
            node.body.insert(0, self._counter(node, kind, checks=True))
        elif isinstance(node, ast.Lambda):
            node.body = self._counted(node.body, node, RUN)
        elif isinstance(node, ast.comprehension):
            node.iter = self._counted(node.iter, node.target, BEGUN)
            node.ifs.insert(0, self._counting_call(node.target, ROUND))

    def _counted(self, value: ast.expr, place: ast.expr, kind: str) -> ast.expr:
        """Return an expression that counts a step at `place` and then evaluates to `value`."""
        return ast.BoolOp(ast.And(), [self._counting_call(place, kind), value], **position(value))

    def _add_charges(self, node: ast.AST) -> None:
        """Make the node count the work inside `in`, `remove`, `pop(0)`, copies and the like."""
        match node:
            case ast.Compare(_, [ast.In() | ast.NotIn()], [container]):
                node.comparators = [self._charged(container, SEARCH)]
            case ast.BinOp(ast.Name() as left, ast.Add() | ast.Sub() | ast.BitOr()):
                node.left = self._charged(left)
            case ast.Starred(_, ast.Load()) | ast.Assign(value=ast.Subscript(slice=ast.Slice())):
                node.value = self._charged(node.value)
            case ast.For(iter=ast.Subscript(slice=ast.Slice())):
                node.iter = self._charged(node.iter)
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name) as function, arguments):
                if name in _READS_ITS_ARGUMENTS and name not in self._defined:
                    node.args = list(map(self._charged, arguments))
                if name in ("filter", "map") and name not in self._defined and len(arguments) == 2:
                    node.args = [arguments[0], self._charged(arguments[1], ROUND)]
                kind = _METHOD_WORK.get(name) if arguments or name != "pop" else None
                if kind and isinstance(function, ast.Attribute):
                    function.value = self._charged(function.value, kind)

    def _charged(self, node: ast.expr, kind: str = READ) -> ast.expr:
        if isinstance(node, ast.Starred | ast.Constant):
            return node
        return hook(CHARGE, node, node, self._file, node.lineno, kind)


def position(node: ast.stmt | ast.expr) -> dict[str, Any]:
    """Return the keyword arguments that place a new syntax node at the start of this node."""
    return {"lineno": node.lineno, "col_offset": node.col_offset}


def hook(name: str, node: ast.stmt | ast.expr, *arguments: ast.expr | str | int) -> ast.Call:
    """Return the syntax of a call to the built-in `name`, placed at the start of `node`."""
    at = position(node)
    values = [
        each if isinstance(each, ast.expr) else ast.Constant(each, **at) for each in arguments
    ]
    return ast.Call(ast.Name(name, ast.Load(), **at), values, [], **at)
