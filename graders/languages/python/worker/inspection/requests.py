"""Answers `edits`, `try`, `trace` and `profile`."""

from __future__ import annotations

import ast
import builtins
import copy
import re
from collections.abc import Callable, Iterator
from functools import partial

from .. import names
from ..errors import describe_error
from ..importer import Importer
from ..script import Script
from ..values import describe_value
from .counting import CHARGE, OutOfSteps, StepCounter, add_charges
from .expression_edits import expression_edits
from .insertions import insertions
from .profiling import Profiler
from .scope import Function, Scope
from .source import Edit, Source, edited, last_line
from .statement_edits import fresh_state, is_docstring, statement_edits, with_self
from .tracing import Recorder, folded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Message = dict[str, Any]

MAX_EDITS = 5000
MAX_LINES = 400
"""Of code that the function uses. In more, edits are too many and too slow to try."""
STEPS_TO_LEARN_TYPES = 20_000
FOR_SPEED = {
    "list-for-set",
    "marks-too-late",
    "missing-statement",
    "missing-check",
    "wrong-variable",
}
FOR_SPEED |= {"needless-statement", "statement-out-of-place", "not-indented-enough"}
FOR_SPEED |= {"indented-too-far", "wrong-operator", "wrong-end-of-queue"}


class Inspection:
    """`call` makes a call ready, and `reset` runs the top level again."""

    def __init__(
        self,
        importer: Importer,
        call: Callable[[str, list[Any]], Callable[[], object]],
        reset: Callable[[], None],
    ) -> None:
        self._importer, self._call, self._reset = importer, call, reset
        self._counter = StepCounter(importer.files)
        self._originals: dict[str, Script] = {}
        self._needed: dict[str, list[str]] = {}
        self._unedited: dict[tuple[str, bool], Script] = {}
        self._reached: set[str] = set()
        self._profiled: dict[object, tuple[Profiler, dict[str, Script]]] = {}

    def _prepare(self, entry: str) -> None:
        """Work out, once, which of the top level the function needs."""
        if self._originals:
            return
        self._originals = dict(self._importer.scripts)
        statements = [node for script in self._originals.values() for node in script.statements]
        own = {*re.findall(r"\w+", entry), "__init__"}
        # Every import stays, so what it names has to stay too.
        own |= {a.name for n in statements if isinstance(n, ast.ImportFrom) for a in n.names}
        self._reached = own | names.reached_from(own, names.uses_by_name(statements))
        failed = {entry.node for entry in self._importer.failures.passed_over}
        for file, script in self._originals.items():
            lines = [re.sub(r"^if __name__ == .__main__.:", "if True:", x) for x in script.lines]
            for node in script.statements:
                if node in failed or node in script.left_out or not self._is_needed(node):
                    _leave_out(node, lines)
            self._needed[file] = lines

    def _is_needed(self, node: ast.stmt) -> bool:
        imports = isinstance(node, ast.Import | ast.ImportFrom)
        always = imports or vars(node).get("decorator_list")
        special = getattr(node, "name", "").startswith("__")
        return bool(always or special or names.changed_by(node) & self._reached)

    def _script(self, file: str, hunks: list[Any], weigh: bool) -> Script:
        """Compiled without the guards around its statements, which would take far longer."""
        if not hunks and (file, weigh) in self._unedited:
            return self._unedited[file, weigh]
        text = "\n".join(edited(self._needed[file], hunks))
        source: str | ast.Module = text
        if weigh:
            add_charges(source := ast.parse(text, file), file)
        script = self._compiled(file, source)
        if not hunks:
            self._unedited[file, weigh] = script
        return script

    def _compiled(self, file: str, source: str | ast.Module) -> Script:
        script = copy.copy(self._originals[file])
        script.codes, script.broken_cells = [compile(source, file, "exec", dont_inherit=True)], []
        return script

    def _load(self, file: str, hunks: list[Any], weigh: bool) -> None:
        setattr(builtins, CHARGE, self._counter.charge)
        for name in self._originals:
            self._importer.scripts[name] = self._script(name, hunks * (name == file), weigh)
        self._reset()

    def attempt(self, request: Message) -> Message:
        """The reply to `try`: that to `call`, with the steps that it took."""
        self._prepare(request["entry"])
        counter, edit, weigh = self._counter, request["edit"], request["weigh"]
        counter.left = most = request["steps"]
        try:
            if edit is not None:
                self._load(edit["file"], edit["hunks"], weigh)
            call = self._call(request["entry"], request["arguments"])
            reply = describe_value(counter.run(call, most, weigh), request["any_sequence"])
        except BaseException as error:
            reply = describe_error(error, self._importer.files)
            if isinstance(error, OutOfSteps):
                reply |= {"kind": "time", "text": "no answer in time"}
        hottest = [[*place, "", steps] for place, steps in counter.by_line.most_common(1)]
        return {**reply, "steps": most - counter.left, "hottest": hottest}

    def profile(self, request: Message) -> Message:
        """The reply to `profile`, on code that is newly loaded."""
        self._prepare(request["entry"])
        watched = None if request["watched"] is None else tuple(request["watched"])
        if watched not in self._profiled:
            profiler, scripts = self._profiled[watched] = Profiler(watched), dict[str, Script]()
            for file, lines in self._needed.items():
                profiler.instrument(tree := ast.parse("\n".join(lines), file), file)
                scripts[file] = self._compiled(file, tree)
        profiler, scripts = self._profiled[watched]
        profiler.install()
        self._importer.scripts.update(scripts)
        self._reset()
        arguments = request["arguments"]
        return profiler.run(self._call(request["entry"], arguments), set(_strings(arguments)))

    def trace(self, request: Message) -> Message:
        """The reply to `trace`. Only the last of the calls is recorded."""
        self._prepare(request["entry"])
        self._importer.scripts.update(self._originals)
        self._reset()
        *earlier, last = request["calls"]
        for arguments in earlier:
            Recorder(()).run(self._call(request["entry"], arguments))
        recorder = Recorder(self._importer.files)
        recorder.run(self._call(request["entry"], last))
        functions = [(file, node) for file, _, node in self._functions()]
        inside = [(file, node) for file, root in functions for node in ast.walk(root)]
        loops = {
            (f, n.lineno): last_line(n) for f, n in inside if isinstance(n, ast.For | ast.While)
        }
        silent = (ast.Global, ast.Nonlocal, ast.Pass, Function)
        statements = (
            (f, n) for f, n in inside if isinstance(n, ast.stmt) and not isinstance(n, silent)
        )
        unrun = {
            (file, node.lineno)
            for file, node in statements
            if not is_docstring(node)
            and all((file, n) not in recorder.ran for n in range(node.lineno, last_line(node) + 1))
        }
        rows = [
            {name: getattr(step, name) for name in ("file", "line", "values", "repeats", "event")}
            for step in folded(recorder.steps, loops)
        ]
        return {"reply": "trace", "steps": rows, "unrun": sorted(unrun)}

    def _functions(self) -> Iterator[tuple[str, ast.Module, Function]]:
        """The outermost functions that the graded one may use."""
        for file, lines in self._needed.items():
            tree = ast.parse("\n".join(lines), file)
            holders: list[ast.AST] = [tree]
            for holder in holders:
                for node in ast.iter_child_nodes(holder):
                    if isinstance(node, Function):
                        yield file, tree, node
                    elif isinstance(node, ast.stmt):
                        holders.append(node)

    def edits(self, request: Message) -> Message:
        """The reply to `edits`. The `calls` end with the one that fails."""
        self._prepare(entry := request["entry"])
        self._load("", [], weigh=False)
        recorder = Recorder(self._importer.files)
        for arguments in request["calls"]:
            recorder.run(self._call(entry, arguments), False, STEPS_TO_LEARN_TYPES)
        steps, ran = recorder.count, set(recorder.ran)
        for arguments in request["examples"]:
            recorder.run(self._call(entry, arguments), False, STEPS_TO_LEARN_TYPES)
        found: dict[object, tuple[str, Edit]] = {}
        if sum(bool(x.strip()) for lines in self._needed.values() for x in lines) <= MAX_LINES:
            proposed = self._all_edits(entry.rpartition(".")[2], recorder.kinds, ran)
            if request["slow"]:  # Each try is costly then, and few kinds of edit can help.
                proposed = (pair for pair in proposed if pair[1].mistake in FOR_SPEED)
            for file, edit in sorted(proposed, key=partial(_cost, request)):
                if any(self._needed[file][at : at + n] != new for at, n, new in edit.hunks):
                    found.setdefault((file, repr(edit.hunks)), (file, edit))
        listed = [
            [file, edit.line, edit.mistake, edit.hunks]
            for file, edit in list(found.values())[:MAX_EDITS]
        ]
        return {"reply": "edits", "edits": listed, "steps": [steps, recorder.count - steps]}

    def _all_edits(
        self, graded: str, kinds: dict[str, dict[str, str]], ran: set[tuple[str, int]]
    ) -> Iterator[tuple[str, Edit]]:
        modules: dict[str, Scope] = {}
        for file, tree, function in self._functions():
            module = vars(self._importer.module_of(file))
            known = set(module)
            if file not in modules:
                modules[file] = Scope(Source(self._needed[file]), tree, {}, None)
                everywhere = set(range(len(self._needed[file]) + 1))
                yield from ((file, e) for e in expression_edits(modules[file], known, everywhere))
            inner = (node for statement in function.body for node in ast.walk(statement))
            known |= {node.name for node in inner if isinstance(node, Function)}
            lines = {line for name, line in ran if name == file}
            for scope in _scopes(function, modules[file], kinds, graded):
                classes = (n for n in tree.body if isinstance(n, ast.ClassDef))
                outside = [*tree.body, *(node for each in classes for node in each.body)]
                for edits in (
                    expression_edits(scope, known, lines),
                    statement_edits(scope),
                    insertions(scope),
                    fresh_state(scope, outside),
                    with_self(scope),
                ):
                    yield from ((file, edit) for edit in edits)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)


def _cost(request: Message, proposed: tuple[str, Edit]) -> float:
    """What is already known of the failure makes some edits likelier."""
    file, edit = proposed
    at_the_crash, named = [file, edit.line] == request["crash"], edit.mistake == request["mistake"]
    return edit.cost - (0.8 if at_the_crash else 0) - (2.5 if named else 0)


def _leave_out(node: ast.stmt, lines: list[str]) -> None:
    """Put `pass` in a statement's place, and keep the line numbers."""
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    if line := lines[first - 1]:  # Otherwise it has gone with the statement around it.
        blank = [""] * (last_line(node) - first)
        lines[first - 1 : last_line(node)] = [f"{line[: node.col_offset]}pass", *blank]


def _scopes(
    function: Function, outer: Scope, kinds: dict[str, dict[str, str]], graded: str
) -> Iterator[Scope]:
    scope = Scope(outer.source, function, kinds.get(function.name, {}), outer)
    for name in kinds.get(function.name, {}):
        if name.startswith("self."):
            scope.bound_at.setdefault(name, 0)
    if function.name == graded and len(scope.parameters) >= 3:
        scope.question = scope.parameters[:3]
    yield scope
    for node, _ in scope.nodes:
        if isinstance(node, Function):
            yield from _scopes(node, scope, kinds, "")
