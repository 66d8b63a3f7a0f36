"""Writes calls of the probe into a copy of a file, so that a run counts and logs what it does."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from ....syntax.tree import Node
from ...costs import ITEMS_PER_STEP, READ, ROUND, SEARCH, SHIFT
from ...profiles import Place
from .shapes import (
    BLOCKS,
    FUNCTIONS,
    INDEXES,
    LOOPS,
    SIMPLE,
    Kind,
    Variable,
    call_of,
    function_of,
    heading,
    is_branch,
    is_statement,
    name_of,
    targets_of,
)
from .source import Source, Splice

MAX_HOOKS = 8192
"""The number of counters that each language's probe has."""
_METHOD_WORK = {
    SEARCH: "contains includes indexof lastindexof remove",
    READ: "concat sort toarray tolist",
    SHIFT: "shift unshift splice removeat",
    ROUND: "all any count every filter find findall findindex firstordefault foreach map "
    "parallelstream reduce removeall removeif select selectmany some stream where",
}
"""The built-in methods that go through their object, in lower case, by their kind of work."""
_FUNCTION_WORK = {SEARCH: "contains count find index remove", READ: "clone sort from"}
"""The built-in functions that go through their first argument, by their kind of work."""
_NEEDS_A_TYPE = re.compile(r"[-\d{\[\"']|(true|false|null|nil|nullptr|default)\b|new ?\(")
"""The start of a returned expression that may take its type from the function."""


class Level(IntEnum):
    """How much a probed call logs."""

    COUNTS = 0
    """Only the values of the variables that the build watches."""
    BINDINGS = 1
    """Each step, and each value that a step binds or returns."""
    VALUES = 2
    """Also every other value that a step mentions."""


class Event(Enum):
    """What it means that a hook has run."""

    CALL = auto()
    STATEMENT = auto()
    ROUND = auto()
    THEN = auto()
    """The condition of an `if` was true."""
    BOUND = auto()
    """A variable has been given a value."""
    TOUCHED = auto()
    """A step that mentions a variable has run, and may have changed what the variable holds."""
    READ = auto()
    """A step that mentions a variable is about to run."""
    RESULT = auto()
    WORK = auto()
    """A built-in has gone through a container."""


@dataclass(frozen=True)
class Hook:
    """One call of the probe in the rewritten code."""

    event: Event
    place: Place
    node: Node
    """The function, statement or loop that the hook reports on."""
    variable: Variable | None = None
    work: str = ""
    """The kind of a built-in's work, from `costs.py`."""

    @property
    def site(self) -> str:
        """The hook's variable and the place where it is bound, as `file:line:name`."""
        return f"{self.place.file}:{self.place.line}:{self.variable.name if self.variable else ''}"


class Wrap(NamedTuple):
    """The text to put before and after one stretch of a file."""

    start: int
    end: int
    before: str
    after: str = ""
    is_expression: bool = False


@dataclass(frozen=True)
class Purpose:
    """What the hooks of one build report, beside the count of their steps."""

    logs: bool = False
    """Whether the hooks can log every step and every value."""
    watched: tuple[str, ...] | None = ()
    """The variables whose new values are always logged, as `file:line:name`. None means all."""


@dataclass
class Hooks:
    """Numbers the hooks of one build, and writes them."""

    purpose: Purpose
    plain: frozenset[Place] = frozenset()
    """The lines that get only step counters, because the compiler rejected their other hooks."""
    numbered: list[Hook] = field(default_factory=list)

    def wraps(self, source: Source) -> list[Wrap]:
        """Return the hooks for all the functions of `source`, outermost first."""
        writer, found = _Writer(self, source), list[Wrap]()
        for node in source.root.walk():
            function = function_of(node) if node.is_named else None
            if function and "constexpr" not in function.text[:40]:
                found += writer.wraps(node, function)
        return found


class _Writer:
    """Writes the hooks of one file."""

    def __init__(self, hooks: Hooks, source: Source) -> None:
        self._hooks, self._source, self._dialect = hooks, source, source.dialect
        self._logs, self._watched = hooks.purpose.logs, hooks.purpose.watched
        self._own = {name_of(function).text for function in source.functions}

    def wraps(self, node: Node, function: Node) -> Iterator[Wrap]:
        body = function.part("body")
        is_hooked = bool(body and body.type in BLOCKS)
        call = f"wordladder_call{function.start}" if self._logs and is_hooked else "0"
        if node is body and is_hooked:
            yield Wrap(node.start + 1, node.end - 1, self._entry(function, node, call))
        elif is_branch(node) and node.parent:
            code = self._branch(node.parent, node, call)
            braces = Wrap(node.start, node.end, f"{{{code}", "}")
            yield Wrap(node.start + 1, node.end - 1, code) if node.type in BLOCKS else braces
        if is_statement(node):
            yield from self._statement(node, call)
        if not self._is_plain(node):
            yield from self._work(node)

    def _hook(
        self, event: Event, node: Node, variable: Variable | None = None, work: str = ""
    ) -> int:
        line = (name_of(node) if node.type in FUNCTIONS else node).line
        self._hooks.numbered.append(
            Hook(event, Place(self._source.file, line), node, variable, work)
        )
        return len(self._hooks.numbered) - 1

    def _is_plain(self, node: Node) -> bool:
        return bool(self._hooks.plain) and (self._source.file, node.line) in self._hooks.plain

    def _step(self, event: Event, node: Node, call: str) -> str:
        return f"{self._dialect.hook('step', self._hook(event, node), call)});"

    @property
    def _shows_values(self) -> bool:
        return self._logs or self._watched != ()

    def _entry(self, function: Node, body: Node, call: str) -> str:
        listed = self._source.variables if self._shows_values else ()
        parameters = [each for each in listed if each.scope is function]
        if not self._logs:
            step = self._step(Event.CALL, function, call)
            return step + self._values(function, body, parameters, parameters)
        entering = f"{self._dialect.hook('enter', self._hook(Event.CALL, function))})"
        # The step keeps the variable in use, which Go demands even of an empty function.
        unused = "" if any(map(is_statement, body.parts)) else self._step(Event.THEN, body, call)
        values = self._values(function, body, parameters, parameters)
        return f"{self._dialect.declaration.format(call, entering)};{values}{unused}"

    def _branch(self, owner: Node, body: Node, call: str) -> str:
        is_loop = owner.type in LOOPS
        if not (self._logs or (is_loop and self._shows_values)) or body.role == "alternative":
            return self._step(Event.ROUND, owner, call) if is_loop else ""
        variables = self._source.mentioned(owner, body)
        step = self._step(Event.ROUND if is_loop else Event.THEN, owner, call)
        return step + self._values(owner, body, variables, self._bound(owner, variables))

    def _statement(self, node: Node, call: str) -> Iterator[Wrap]:
        before, after = self._step(Event.STATEMENT, node, call), ""
        if self._shows_values and node.type in SIMPLE and not node.text.startswith("panic("):
            variables = self._source.mentioned(node, node, after=True)
            # A variable that has no value yet cannot be read in Java and C#.
            variables = [x for x in variables if not (node.holds(x.node) and x.is_unset)]
            after = f";{self._values(node, node, variables, self._bound(node, variables))}"
        elif self._logs:
            before += self._values(node, node, self._source.mentioned(node, node), None)
        yield Wrap(node.start, node.end, before, after)
        if self._logs and node.type == "return_statement" and len(node.parts) == 1:
            [value] = node.parts
            if not (
                _NEEDS_A_TYPE.match(value.text) or value.type in FUNCTIONS or self._is_plain(node)
            ):
                result = self._dialect.hook("result", self._hook(Event.RESULT, node), "")
                yield Wrap(value.start, value.end, f" {result}", ")", is_expression=True)

    def _bound(self, node: Node, variables: Sequence[Variable]) -> list[Variable]:
        """Return those of the `variables` that `node` gives a value. A word may get a letter."""
        whole, spelt = set[str](), set[str]()
        for target in targets_of(node):
            if target.type in INDEXES:
                spelt.add(target.parts[0].text)
            elif "." not in target.text:
                whole.update(re.findall(r"\w+", target.text))
        return [
            each
            for each in variables
            if node.holds(each.node)
            or each.name in (whole | spelt if each.kind is Kind.WORD else whole)
        ]

    def _values(
        self, node: Node, at: Node, variables: Sequence[Variable], bound: Sequence[Variable] | None
    ) -> str:
        """Return hooks that log the `variables` at `at`. `bound` is None before `node` has run."""
        calls = []
        for each in () if any(map(self._is_plain, (node, at))) else variables:
            event = Event.READ if bound is None else Event.BOUND if each in bound else Event.TOUCHED
            level = Level.BINDINGS if event is Event.BOUND else Level.VALUES
            number = self._hook(event, node, each)
            if self._is_watched(self._hooks.numbered[number]):
                calls.append(self._dialect.hook("value", number, +Level.COUNTS, each.name))
            elif self._logs:
                calls.append(self._dialect.hook("value", number, +level, each.name))
        return "".join(f"{call});" for call in calls)

    def _is_watched(self, hook: Hook) -> bool:
        if not (hook.event is Event.BOUND and hook.variable):
            return False
        if self._watched is None:
            return hook.variable.kind in (Kind.WORD, Kind.OTHER)
        return hook.site in self._watched

    def _work(self, node: Node) -> Iterator[Wrap]:
        """Yield the hook that counts the work of `node`, if it is a built-in's pass over items."""
        items, work = self._passed_over(node)
        if items and work and (variable := self._source.variable_at(items)):
            is_keyed = "true" if work in (READ, ROUND) else "false"
            number = self._hook(Event.WORK, node, variable, work)
            charge = self._dialect.hook("charge", number, ITEMS_PER_STEP[work], is_keyed, "")
            yield Wrap(items.start, items.end, charge, ")", is_expression=True)

    def _passed_over(self, node: Node) -> tuple[Node | None, str]:
        """Return the container that `node` goes through, if any, and the kind of that work."""
        listed = node.part("arguments")
        if node.type == "spread_element":
            return node.parts[0], READ
        if node.type in ("object_creation_expression", "new_expression") and listed:
            copies = re.match(r"new [\w.]*(Set|List|Queue|Deque)\b", node.text)
            return next(iter(listed.parts), None), READ if copies else ""
        if not (call := call_of(node)) or call.name.text in self._own:
            return None, ""
        name, first = call.name.text.lower(), next(iter(call.arguments), None)
        if call.owner and self._source.variable_at(call.owner):
            # C++ finds a key with `find` or `count`, and Java removes the first item with `remove`.
            is_lookup = name in ("find", "count") and not (first and first.type in FUNCTIONS)
            is_quick = is_lookup or (name == "remove" and not first)
            return call.owner, "" if is_quick else _work(_METHOD_WORK, name)
        if first and (inner := call_of(first)) and inner.name.text in ("begin", "cbegin"):
            has_test = call.arguments[-1].type in FUNCTIONS
            return inner.owner, ROUND if has_test else _work(_FUNCTION_WORK, name)
        return first, _work(_FUNCTION_WORK, name)


def _work(table: dict[str, str], name: str) -> str:
    return next((work for work, names in table.items() if name in names.split()), "")


def rewritten(
    text: str, wraps: Sequence[Wrap], splices: Iterable[Splice] = (), span: slice = slice(0, None)
) -> str:
    """Return the `span` of `text` with the `wraps` and `splices`. Earlier wraps go outside."""
    pieces: list[tuple[int, int, int, int, str]] = []
    for rank, wrap in enumerate(wraps):
        pieces.append((wrap.start, 2, -wrap.end, rank, wrap.before))
        pieces.append((wrap.end, 0 if wrap.end > wrap.start else 3, -wrap.start, -rank, wrap.after))
    pieces += ((start, 4 if end > start else 1, end, 0, new) for start, end, new in splices)
    written, at = [], span.start
    for offset, phase, end, _, new in sorted(pieces):
        written += [text[at:offset], new]
        at = end if phase == 4 else max(at, offset)
    return "".join([*written, text[at : span.stop]])


def declares(statement: Node, source: Source) -> bool:
    """Return whether `statement` declares anything that the statements after it can use."""
    own = {*heading(statement)}
    is_shared = any(x.node in own and not statement.holds(x.scope) for x in source.variables)
    return is_shared or "declaration" in statement.type
