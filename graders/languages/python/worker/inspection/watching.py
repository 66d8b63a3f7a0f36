"""Records which of a call's input words each variable takes, and in what order.

A site is where a variable is bound, written `file:line:name`. A visit is one word at one site.
"""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Callable, Container

from .counting import OutOfSteps, StepCounter, hook, position
from .scope import Function
from .source import last_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SAW = "__saw__"
"""The built-in name through which instrumented code reports a variable's value."""
NOTE = "__note__"
"""The built-in name through which instrumented code reports any other event."""
MAX_VISITS, MAX_EVENTS = 60_000, 4000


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

    def _site(self, node: ast.stmt | ast.expr, name: str) -> str:
        return f"{self._file}:{node.lineno}:{name}"

    def _reported(self, node: ast.stmt | ast.expr, name: str, value: ast.expr) -> ast.expr:
        """Return `value` wrapped in a call that reports it, or unchanged if it is not watched."""
        site = self._site(node, name)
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


class Narrator(Watcher):
    """Records a call's visits together with the tests, returns and counts between them.

    Each site's name ends in `@N`, where N is the first line of the site's function. The names
    `if`, `while`, `return`, `+=` and `judges` are sites of those events, and not variables.
    """

    def __init__(self) -> None:
        super().__init__(None)
        self._function: Function | None = None
        self._is_word: Callable[[str], object] = bool
        self._holding: dict[str, str] = {}
        """For each function, the site that last took a word, unless it has since taken another
        string. A test is recorded only while a word is in hand."""

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        outer = self._function
        self._function = node if isinstance(node, Function) else outer
        result = super().visit(node)
        match node:
            case ast.If() | ast.While():
                node.test = self._noted(
                    node, "if" if isinstance(node, ast.If) else "while", node.test
                )
            case ast.comprehension(ifs=ifs):  # The other conditions are the counter and the visits.
                ifs[1:] = [
                    x if isinstance(x, ast.Tuple) else self._noted(x, "if", x) for x in ifs[1:]
                ]
            case ast.Return() if self._function:
                node.value = self._returned(node, self._function)
            case ast.FunctionDef(body=body):
                end = ast.Return(None, lineno=last_line(node), col_offset=0)
                end.value = self._noted(end, "return", ast.Constant(None, **position(end)))
                body.append(ast.Expr(end.value, **position(end)))
            case ast.AugAssign(ast.Name(name), ast.Add()):
                count = self._noted(node, "+=", ast.Name(name, ast.Load(), **position(node)))
                result = [node, ast.Expr(count, **position(node))]
        self._function = outer
        return result

    def _site(self, node: ast.stmt | ast.expr, name: str) -> str:
        return f"{super()._site(node, name)}@{self._function.lineno if self._function else 0}"

    def _noted(self, node: ast.stmt | ast.expr, event: str, *values: ast.expr | str) -> ast.expr:
        return hook(NOTE, node, self._site(node, event), *values)

    def _returned(self, node: ast.Return, function: Function) -> ast.expr:
        parameters = (
            ast.Name(each.arg, ast.Load(), **position(node)) for each in function.args.args
        )
        value = node.value or ast.Constant(None, **position(node))
        return self._noted(node, "return", value, function.name, *parameters)

    def _record(self, site: str, text: str) -> None:
        self._visits.append((site, text))
        if len(self._visits) > MAX_EVENTS:
            raise OutOfSteps

    def _saw(self, site: str, value: object) -> object:
        if type(value) is str:
            function = site.rpartition("@")[2]
            if self._is_word(value):
                self._holding[function] = site
                self._record(site, value)
            elif self._holding.get(function) == site:
                del self._holding[function]
        return value

    def _note(self, site: str, value: object, name: str = "", *arguments: object) -> object:
        place, _, function = site.rpartition("@")
        if place.endswith(":while") or (place.endswith(":if") and function in self._holding):
            self._record(site, str(value := bool(value)))
        elif place.endswith("+=") and type(value) is int and function in self._holding:
            self._record(site, str(value)[:20])
        elif place.endswith(":return"):
            words = [each for each in arguments if type(each) is str and self._is_word(each)]
            if type(value) is bool and len(words) == 2:
                self._record(
                    site.replace(":return@", ":judges@"), f"{name} {words[0]} {words[1]} {value}"
                )
            self._record(site, "")
        return value

    def narrate(self, call: Callable[[], object], word: str, limit: float) -> object:
        """Return `call()`, recording the strings that match the regex `word` in `events`.

        Raises OutOfSteps after `limit` steps, or after too many events.
        """
        vars(builtins).update({SAW: self._saw, NOTE: self._note})
        self._is_word, self._visits, self._holding = re.compile(word).fullmatch, [], {}
        return self._counter.run(call, limit)

    @property
    def events(self) -> list[tuple[str, str]]:
        """The sites and texts that the latest call recorded."""
        return self._visits[:MAX_EVENTS]
