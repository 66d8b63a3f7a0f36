"""Answers the judge's inspection requests: `edits`, `try`, `trace`, `profile`, `watch`."""

from __future__ import annotations

import ast
import copy
import re
from collections.abc import Callable, Iterator
from functools import partial

from .. import names
from ..errors import describe_error
from ..importer import Importer
from ..script import Script
from ..values import describe_value
from .counting import OutOfSteps, StepCounter
from .expression_edits import expression_edits
from .insertions import insertions
from .marking import marking_edits
from .scope import Function, Scope
from .source import Edit, Source, edited, first_line, last_line
from .statement_edits import LOOPS, fresh_state, is_docstring, statement_edits, with_self
from .tracing import Recorder
from .watching import Narrator, Watcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Message = dict[str, Any]

MAX_EDITS = 5000
MAX_LINES = 400
"""The most lines that the graded function may use. Longer code has too many edits to try."""
STEPS_TO_LEARN_TYPES = 20_000
"""The step limit of each call that is made to learn the types of the variables."""
STEPS_TO_LOAD = 1_000_000
"""The step limit for running the top level of an edited file."""
# The mistakes whose edits can make slow code faster.
FOR_SPEED = {"list-for-set", "marks-too-late", "missing-statement", "missing-check"}
FOR_SPEED |= {"needless-statement", "statement-out-of-place", "not-indented-enough"}
FOR_SPEED |= {"indented-too-far", "wrong-operator", "wrong-end-of-queue", "wrong-variable"}


class Inspection:
    """The handlers of the inspection requests, for the submission that `importer` has loaded.

    `call(entry, arguments)` returns a function that makes the call. `reset` runs the submission's
    top level again.
    """

    def __init__(
        self,
        importer: Importer,
        call: Callable[[str, list[Any]], Callable[[], object]],
        reset: Callable[[], None],
    ) -> None:
        self._importer, self._call, self._reset = importer, call, reset
        self._counter = StepCounter()
        self._originals: dict[str, Script] = {}
        self._needed: dict[str, list[str]] = {}
        self._unedited: dict[str, Script] = {}
        self._reached: set[str] = set()
        self._edited: tuple[object, Script] | None = None
        """The latest edit and its compiled file, as the judge may load one edit several times."""
        self._narrated: tuple[Narrator, dict[str, Script]] | None = None
        self._profiled: dict[object, tuple[Watcher, dict[str, Script]]] = {}

    def _prepare(self, entry: str) -> None:
        """On the first request, blank out the top-level statements that `entry` does not need."""
        if self._originals:
            return
        self._originals = dict(self._importer.scripts)
        statements = [node for script in self._originals.values() for node in script.statements]
        own = {*re.findall(r"\w+", entry), "__init__"}
        # Every import stays, so the names that are imported have to stay too.
        own |= {a.name for n in statements if isinstance(n, ast.ImportFrom) for a in n.names}
        self._reached = own | names.reached_from(own, names.uses_by_name(statements))
        failed = {entry.node for entry in self._importer.failures.passed_over}
        set_up = _set_up_functions(statements, self._reached, own)
        self._reached |= set_up | names.reached_from(set_up, names.uses_by_name(statements))
        for file, script in self._originals.items():
            lines = [re.sub(r"^if __name__ == .__main__.:", "if True:", x) for x in script.lines]
            for node in script.statements:
                if node in failed or node in script.left_out or not self._is_needed(node, set_up):
                    _leave_out(node, lines)
            self._needed[file] = lines
        self._unedited = self._scripts(self._counter)

    def _is_needed(self, node: ast.stmt, set_up: set[str]) -> bool:
        imports = isinstance(node, ast.Import | ast.ImportFrom)
        always = imports or vars(node).get("decorator_list")
        special = getattr(node, "name", "").startswith("__")
        sets_up = not isinstance(node, Function) and names.mentioned_in(node) & set_up
        return bool(always or special or sets_up or names.changed_by(node) & self._reached)

    def _scripts(self, tool: StepCounter | Watcher) -> dict[str, Script]:
        return {f: self._script(f, tool.instrument(lines, f)) for f, lines in self._needed.items()}

    def _script(self, file: str, tree: ast.Module) -> Script:
        """Return the compiled tree as a stand-in for the file's own script.

        The guards that a normal load puts around each statement are left out, for speed.
        """
        script = copy.copy(self._originals[file])
        script.codes, script.broken_cells = [compile(tree, file, "exec", dont_inherit=True)], []
        return script

    def _load(self, file: str = "", hunks: list[Any] | None = None) -> None:
        """Run the top level of the counted code, with the hunks applied to the file."""
        self._importer.scripts.update(self._unedited)
        if hunks:
            if not self._edited or self._edited[0] != (file, hunks):
                tree = self._counter.instrument(
                    edited(self._needed[file], hunks), file, exact=False
                )
                self._edited = (file, hunks), self._script(file, tree)
            self._importer.scripts[file] = self._edited[1]
        self._counter.run(self._reset, STEPS_TO_LOAD if hunks else float("inf"))

    def attempt(self, request: Message) -> Message:
        """Answer `try`: call the code under a step limit, and add its steps to the result."""
        self._prepare(request["entry"])
        counter, edit = self._counter, request["edit"]
        counter.clear()  # An edit that does not compile takes no steps.

        def run() -> object:
            if edit is not None:
                self._load(edit["file"], edit["hunks"])
            return counter.run(self._call(request["entry"], request["arguments"]), request["steps"])

        reply = self._outcome(run, request)
        # A search for a repair makes thousands of calls on edited code, and needs no hottest line.
        lines = counter.by_line().most_common(1) if edit and not edit["hunks"] else []
        return {**reply, "steps": counter.steps, "hottest": [[*at, "", n] for at, n in lines]}

    def _outcome(self, run: Callable[[], object], request: Message) -> Message:
        """Return the reply that describes what `run` returns or raises."""
        try:
            return describe_value(run(), request["any_sequence"])
        except BaseException as error:
            stopped = {"kind": "time", "text": "the code gave no answer in time"}
            reply = describe_error(error, self._importer.files)
            return reply | stopped if isinstance(error, OutOfSteps) else reply

    def watch(self, request: Message) -> Message:
        """Answer `watch`: reset the code, call it, and add what it did with words to the result."""
        self._prepare(request["entry"])
        if not self._narrated:
            self._narrated = (narrator := Narrator()), self._scripts(narrator)
        narrator, scripts = self._narrated
        self._importer.scripts.update(scripts)
        narrator.narrate(self._reset, "(?!)", float("inf"))
        call = self._call(request["entry"], request["arguments"])
        run = partial(narrator.narrate, call, request["word"], request["steps"])
        return {**self._outcome(run, request), "events": narrator.events}

    def profile(self, request: Message) -> Message:
        """Answer `profile`: reset the code, call it, and report its steps and its visits."""
        self._prepare(request["entry"])
        watched = None if request["watched"] is None else tuple(request["watched"])
        if watched not in self._profiled:
            watcher = Watcher(watched)
            self._profiled[watched] = watcher, self._scripts(watcher)
        watcher, scripts = self._profiled[watched]
        self._importer.scripts.update(scripts)
        watcher.run(self._reset, ())
        call = self._call(request["entry"], request["arguments"])
        return watcher.run(call, set(request["words"]))

    def trace(self, request: Message) -> Message:
        """Answer `trace`: make the calls in order, and record the last call line by line."""
        self._prepare(request["entry"])
        self._importer.scripts.update(self._originals)
        if edit := request["edit"]:
            file, lines = edit["file"], edited(self._needed[edit["file"]], edit["hunks"])
            self._importer.scripts[file] = self._script(file, ast.parse("\n".join(lines), file))
        recorder = self._recorded(request)
        nodes = [(file, node) for file, _, root in self._functions() for node in ast.walk(root)]
        loops = [(file, n.lineno, last_line(n)) for file, n in nodes if isinstance(n, LOOPS)]
        silent = (ast.Global, ast.Nonlocal, ast.Pass, Function)
        unrun = {
            (file, node.lineno, last_line(node))
            for file, node in nodes
            if isinstance(node, ast.stmt)
            and not (isinstance(node, silent) or is_docstring(node))
            and all((file, n) not in recorder.ran for n in range(node.lineno, last_line(node) + 1))
        }
        found = {"steps": [step.row() for step in recorder.steps], "endless": recorder.is_endless}
        return {"reply": "trace", "loops": loops, "unrun": sorted(unrun), **found}

    def _recorded(self, request: Message) -> Recorder:
        """Reset the loaded code, make the request's calls, and return a record of the last."""
        self._reset()
        *earlier, last = request["calls"]
        for arguments in earlier:
            Recorder({}).run(self._call(request["entry"], arguments))
        recorder = Recorder(self._importer.files)
        recorder.run(self._call(request["entry"], last))
        return recorder

    def _functions(self) -> Iterator[tuple[str, ast.Module, Function]]:
        """Yield each outermost function that the graded function may use, with file and tree."""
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
        """Answer `edits`: list the candidate edits, simplest first. The last of `calls` fails."""
        self._prepare(entry := request["entry"])
        self._load()
        recorder = Recorder(self._importer.files, recording=False)

        def learn_types(arguments: list[Any]) -> int:
            call = self._call(entry, arguments)
            recorder.run(partial(self._counter.run, call, STEPS_TO_LEARN_TYPES))
            return self._counter.steps

        steps, ran = sum(map(learn_types, request["calls"])), set(recorder.ran)
        on_examples = sum(map(learn_types, request["examples"]))
        found: dict[object, list[object]] = {}
        if sum(bool(x.strip()) for lines in self._needed.values() for x in lines) <= MAX_LINES:
            finished = steps <= STEPS_TO_LEARN_TYPES
            proposed = self._all_edits(request, recorder.kinds, ran, finished)
            if request["slow"]:  # Trying an edit on slow code is costly, and few edits can help.
                proposed = (pair for pair in proposed if pair[1].mistake in FOR_SPEED)
            for file, edit in sorted(proposed, key=partial(_cost, request)):
                if any(self._needed[file][at : at + n] != new for at, n, new in edit.hunks):
                    row: list[object] = [file, edit.line, edit.mistake, edit.hunks, edit.cost]
                    found.setdefault((file, repr(edit.hunks)), row)
        listed = list(found.values())[:MAX_EDITS]
        return {"reply": "edits", "edits": listed, "steps": [steps, on_examples]}

    def _all_edits(
        self,
        request: Message,
        kinds: dict[str, dict[str, str]],
        ran: set[tuple[str, int]],
        finished: bool,
    ) -> Iterator[tuple[str, Edit]]:
        """Yield every candidate edit with its file, given the types seen and the lines run.

        If the failing call `finished`, edits within code that the call never reached are left out.
        """
        modules: dict[str, Scope] = {}
        graded = request["entry"].rpartition(".")[2]
        for file, tree, function in self._functions():
            module = vars(self._importer.module_of(file))
            known = set(module)
            if file not in modules:
                modules[file] = Scope(Source(self._needed[file]), tree, {}, None)
                modules[file].rules = request["rules"]
                everywhere = set(range(len(self._needed[file]) + 1))
                yield from ((file, e) for e in expression_edits(modules[file], known, everywhere))
            inner = (node for statement in function.body for node in ast.walk(statement))
            known |= {node.name for node in inner if isinstance(node, Function)}
            lines = {line for name, line in ran if name == file}
            classes = (n for n in tree.body if isinstance(n, ast.ClassDef))
            outside = [*tree.body, *(node for each in classes for node in each.body)]
            for scope in _scopes(function, modules[file], kinds, graded):
                unrun = [b for b, _ in scope.blocks if finished and b[0].lineno not in lines]
                for edits in (
                    expression_edits(scope, known, lines),
                    statement_edits(scope),
                    insertions(scope),
                    fresh_state(scope, outside),
                    with_self(scope),
                    marking_edits(scope),
                ):
                    yield from ((file, edit) for edit in edits if not _stays_within(edit, unrun))


def _stays_within(edit: Edit, blocks: list[list[ast.stmt]]) -> bool:
    """Return whether all that the edit removes or adds lies inside these blocks of statements."""

    def is_inside(block: list[ast.stmt], at: int, count: int, new: list[str]) -> bool:
        indented = all(not line[: block[0].col_offset].strip() for line in new)
        return indented and block[0].lineno - 1 <= at <= last_line(block[-1]) - count

    return all(any(is_inside(block, *hunk) for block in blocks) for hunk in edit.hunks)


def _cost(request: Message, proposed: tuple[str, Edit]) -> float:
    """Return an edit's rank, lowered if it is on the crashing line or fixes the named mistake."""
    file, edit = proposed
    at_the_crash, named = [file, edit.line] == request["crash"], edit.mistake == request["mistake"]
    return edit.cost - (0.8 if at_the_crash else 0) - (2.5 if named else 0)


def _set_up_functions(statements: list[ast.stmt], reached: set[str], graded: set[str]) -> set[str]:
    """Return the functions that use a variable among `reached`, but none of the `graded` names.

    Top-level code may call such a function to fill a table that the graded function needs.
    """
    uses = names.uses_by_name(statements)
    functions = {node.name for node in statements if isinstance(node, names.DEFINITIONS)}
    imported = (node for node in statements if isinstance(node, ast.Import | ast.ImportFrom))
    variables = (reached & uses.keys()).difference(functions, *map(names.bound_by, imported))
    used = {name: names.reached_from([name], uses) for name in functions - graded}
    return {name for name in used if used[name] & variables and not used[name] & graded & functions}


def _leave_out(node: ast.stmt, lines: list[str]) -> None:
    """Replace a statement with `pass` in `lines`, keeping every other line's number.

    A statement stays if it shares a line with another by a semicolon, as that other may be needed.
    """
    first, last = first_line(node), last_line(node)
    line, after = lines[first - 1], lines[last - 1].encode()[node.end_col_offset :]
    is_shared = line[: node.col_offset].rstrip().endswith(";") or re.match(rb"\s*;\s*\w", after)
    if line and not is_shared:  # An empty line was blanked with an enclosing statement.
        lines[first - 1 : last] = [f"{line[: node.col_offset]}pass", *[""] * (last - first)]


def _scopes(
    function: Function, outer: Scope, kinds: dict[str, dict[str, str]], graded: str
) -> Iterator[Scope]:
    """Yield the scope of the function and of each function nested in it."""
    scope = Scope(outer.source, function, kinds.get(function.name, {}), outer)
    for name in kinds.get(function.name, {}):
        if name.startswith("self."):
            scope.bound_at.setdefault(name, 0)
    if function.name == graded and len(scope.parameters) >= 3:
        scope.inputs, scope.is_graded = scope.parameters[:3], True
    elif function.name == graded and len(scope.parameters) == 2 and scope.rules["start"]:
        scope.inputs = [f'"{scope.rules["start"]}"', *scope.parameters[::-1]]
        scope.is_graded = True
    yield scope
    for node, _ in scope.nodes:
        if isinstance(node, Function):
            yield from _scopes(node, scope, kinds, "")
