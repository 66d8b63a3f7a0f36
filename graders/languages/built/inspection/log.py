"""Reads the log of a probed call, as counts of steps, as a record for a trace, or as events."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ....syntax.tree import Node
from ... import profiles
from ...profiles import Count, Place, Profile, Visit
from ...record import Record, Step
from .hooks import Event, Hook
from .shapes import CONTAINERS, LOOPS, SIMPLE, Variable, condition_of, name_of

MAX_RECORDED, MAX_EVENTS, MAX_TEXT = 6000, 4000, 60
MAX_LOG = 600_000
"""The length at which every language's probe stops logging, in characters."""
_TALLY = r" (\d+):(\d{1,15})"
_LITERAL = re.compile(r"|-?\d+|true|false|null|nil|undefined|\[\]|\{\}|\"\w*\"")
_QUOTED = re.compile(r"""["']([^"']*)["']""")


@dataclass(eq=False)
class _Call:
    """One call of one of the submission's functions."""

    number: int
    function: Hook
    depth: int
    latest: Hook
    """The latest step of the call."""


class _Entry(NamedTuple):
    """One line of a log. An entry without a hook says that its call has ended."""

    hook: Hook | None
    call: _Call
    text: str = ""


@dataclass(frozen=True)
class Log:
    """What the probe has sent about one call. A submission can forge it, so it is checked."""

    text: str
    hooks: Sequence[Hook]

    @cached_property
    def _heading(self) -> list[str]:
        return self.text.partition("\n")[0].split(" ")

    @property
    def steps(self) -> int | None:
        """The number of steps that the call took, or None if there is no log."""
        return int(self._heading[0]) if re.fullmatch(r"\d{1,15}", self._heading[0]) else None

    def _hook(self, number: str) -> Hook | None:
        is_known = re.fullmatch(r"\d{1,5}", number) and int(number) < len(self.hooks)
        return self.hooks[int(number)] if is_known else None

    @property
    def last(self) -> Place | None:
        """The place of the call's last step."""
        hook = self._hook("".join(self._heading[1:2])) if self.steps else None
        return hook.place if hook else None

    def counts(self) -> Iterator[Count]:
        """Yield the steps of each hook that counted any."""
        set_up = dict(re.findall(_TALLY, "".join(re.findall(r"\n#.*", self.text)[:1])))
        for number, steps in re.findall(_TALLY, " ".join(self._heading)):
            if hook := self._hook(number):
                kind = hook.work or ("round" if hook.event is Event.ROUND else "run")
                where = hook.place, hook.node.last_line, profiles.Kind(kind)
                yield Count(*where, int(steps), int(set_up.get(number, 0)))

    def profile(self, words: Container[str]) -> Profile:
        """Return the call's steps, and those of the `words` that the watched variables took."""
        visits, latest = [], dict[str, str]()
        for number, text in re.findall(r"\n(\d+)=(.*)", self.text):
            hook = self._hook(number)
            word = _word_in(text, hook.variable) if hook and hook.variable else ""
            # A helper may be called for each letter of a word, which is still one visit.
            if hook and word in words and latest.get(hook.site) != word:
                latest[hook.site] = word
                visits.append(Visit(hook.site, word))
        is_cut_off = len(self.text) >= MAX_LOG
        return Profile(tuple(self.counts()), tuple(visits), len(visits) + is_cut_off)

    def hottest(self) -> list[tuple[Place, int]]:
        """Return the line that took the most steps with its steps, or [] if no line took any."""
        lines = Counter[Place]()
        for count in self.counts():
            lines[count.place] += int(count.steps)
        return lines.most_common(1)

    def entries(self) -> Iterator[_Entry]:
        """Yield the log's steps and values in order, each with the call to which it belongs."""
        stack: list[_Call] = []
        for number, sign, text in re.findall(r"\n(\d+)([ =])(.*)", self.text):
            if not (hook := self._hook(number)):
                continue
            if hook.event is Event.CALL and text.isdecimal():
                # A function that has returned no longer counts as a caller.
                while stack and _has_returned(stack[-1].latest):
                    yield _Entry(None, stack.pop())
                stack.append(_Call(int(text[:15]), hook, len(stack) + 1, hook))
            at = next(
                (at for at in reversed(range(len(stack))) if _owns(stack[at], hook, sign, text)),
                None,
            )
            if at is None:
                continue
            while len(stack) > at + 1:
                yield _Entry(None, stack.pop())
            yield _Entry(hook, stack[at], text if sign == "=" else "")
            stack[at].latest = (
                hook if sign == " " or hook.event is Event.RESULT else stack[at].latest
            )
        yield from (_Entry(None, call) for call in reversed(stack))


def _word_in(text: str, variable: Variable) -> str:
    """Return the one word that `variable` holds, given its logged `text`, or else ""."""
    words = _QUOTED.findall(text)
    # A search may keep its word in a pair or an object, together with a number.
    has_number = re.search(r"\d", _QUOTED.sub("", text))
    is_pair = len(words) == 1 and has_number and variable.kind not in CONTAINERS
    return words[0] if is_pair or _QUOTED.fullmatch(text) else ""


def _owns(call: _Call, hook: Hook, sign: str, text: str) -> bool:
    """Return whether a log's line belongs to `call`. A value names no call, but follows a step."""
    if sign == " ":
        return text == str(call.number)
    return call.latest.node is hook.node and call.latest.event is not Event.RESULT


def _has_returned(latest: Hook) -> bool:
    """Return whether a call whose `latest` step this is can call nothing more."""
    is_plain_return = latest.node.type == "return_statement" and "(" not in latest.node.text
    return latest.event is Event.RESULT or is_plain_return


def _returned(hook: Hook, text: str) -> str | None:
    """Return the value that `hook` shows its function to return, or None if it shows no return."""
    if hook.event is Event.RESULT:
        return text
    if hook.event is Event.STATEMENT and hook.node.type == "return_statement":
        written = hook.node.text.removeprefix("return").strip(" ;")
        return written if _LITERAL.fullmatch(written) else None
    return None


@dataclass
class _Row:
    """A step of a record, while its values are still coming in."""

    hook: Hook
    call: _Call
    changed: dict[str, str] = field(default_factory=dict)
    used: dict[str, str] = field(default_factory=dict)
    has_effect: bool = False
    event: str = ""

    def step(self) -> Step:
        where = self.hook.place, self.call.number, self.call.depth
        return Step(*where, self.changed, self.used, self.has_effect, self.event)


def record_of(log: Log, ending: str, is_endless: bool) -> Record:
    """Return the record in `log`. `ending` says how the call ended, if it did not return."""
    rows: list[_Row] = []
    known: dict[tuple[Variable, int], str] = {}
    for hook, call, text in log.entries():
        if len(rows) > MAX_RECORDED:
            break
        if hook is None:
            continue
        is_same = bool(rows) and (rows[-1].call, rows[-1].hook.place) == (call, hook.place)
        if not is_same or (hook.event is Event.ROUND and rows[-1].hook.event is Event.ROUND):
            rows.append(_Row(hook, call))
        row, text = rows[-1], _short(text)
        row.hook = hook if hook.event is Event.ROUND else row.hook
        if (value := _returned(hook, text)) is not None:
            row.event = f"returns {_short(value)}".strip()
        if variable := hook.variable:
            owner = call.number if call.function.node.holds(variable.node) else 0
            old, known[variable, owner] = known.get((variable, owner)), text
            row.used[variable.name] = text
            is_new = old != text and (hook.event is Event.BOUND or old is not None)
            if is_new and hook.event is not Event.READ:
                row.changed[variable.name] = text
                grows = variable.kind in CONTAINERS and not hook.node.holds(variable.node)
                row.has_effect |= grows
    if rows and ending:
        rows[-1].event = ending
    ran = {count.place for count in log.counts()}
    statements = [hook for hook in log.hooks if hook.event is Event.STATEMENT]
    called = [hook.node for hook in log.hooks if hook.event is Event.CALL and hook.place in ran]
    unrun = (
        h.place for h in statements if h.place not in ran and any(f.holds(h.node) for f in called)
    )
    return Record(
        [row.step() for row in rows if row.call.depth > 1 or row.hook.event is not Event.CALL],
        {hook.place: hook.node.last_line for hook in statements if hook.node.type in LOOPS},
        list(dict.fromkeys(unrun)),
        is_endless,
    )


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= MAX_TEXT else f"{text[: MAX_TEXT - 20]} ... {text[-15:]}"


@dataclass
class _Watched:
    """What a narrator remembers about one call."""

    words: list[str] = field(default_factory=list)
    """The words that the call was given."""
    holding: Hook | None = None
    """The hook that last took a word, unless that hook has since taken something else."""
    test: Hook | None = None
    """The `if` statement whose condition is being evaluated."""
    loops: list[Hook] = field(default_factory=list)
    """The loops that the call is in, of those that wait for a condition."""
    result: tuple[Hook, str] | None = None


class Narrator:
    """Turns a log into the events of a `watch` request, as docs/worker-protocol.md defines them."""

    def __init__(self, is_word: Callable[[str], object], has_returned: bool) -> None:
        self._is_word, self._has_returned = is_word, has_returned
        self._calls: dict[_Call, _Watched] = {}

    def events(self, log: Log) -> list[Visit]:
        found: list[Visit] = []
        for hook, call, text in log.entries():
            state = self._calls.setdefault(call, _Watched())
            events = self._told(hook, text, state) if hook else self._ended(call, state)
            for (file, line), name, said in events:
                found.append(Visit(f"{file}:{line}:{name}@{call.function.place.line}", said))
            if len(found) >= MAX_EVENTS:
                break
        return found

    def _told(self, hook: Hook, text: str, state: _Watched) -> Iterator[tuple[Place, str, str]]:
        if hook.variable:
            yield from self._bound(hook, hook.variable, text, state)
            return
        if hook.node.type == "return_statement":
            state.result = hook, _returned(hook, text) or ""
        if state.test and state.holding:
            yield state.test.place, "if", str(hook.event is Event.THEN)
        is_test = hook.event is Event.STATEMENT and hook.node.type == "if_statement"
        state.test = hook if is_test else None
        while state.loops and not _is_within(hook, state.loops[-1]):
            yield state.loops.pop().place, "while", "False"
        # In a run that was stopped, even a loop that counts may be the endless one.
        if hook.node.type in LOOPS and _waits(hook.node, or_counts=not self._has_returned):
            if hook.event is Event.STATEMENT:
                state.loops.append(hook)
            else:
                yield hook.place, "while", "True"

    def _bound(
        self, hook: Hook, variable: Variable, text: str, state: _Watched
    ) -> Iterator[tuple[Place, str, str]]:
        if (word := _word_in(text, variable)) and self._is_word(word):
            state.holding = hook
            state.words += [word] if variable.is_parameter and hook.node is variable.scope else []
            yield hook.place, variable.name, word
        elif state.holding is hook:
            state.holding = None
        elif state.holding and hook.node.type in SIMPLE and re.search(r"\+[+=]", hook.node.text):
            yield from [(hook.place, "+=", text)] if re.fullmatch(r"-?\d{1,15}", text) else []

    def _ended(self, call: _Call, state: _Watched) -> Iterator[tuple[Place, str, str]]:
        function = call.function
        if state.test and state.holding:
            yield state.test.place, "if", "False"
        if state.result:
            hook, value = state.result
            is_judgement = value in ("true", "false") and len(state.words) == 2
            if is_judgement and (name := name_of(function.node).text).isidentifier():
                yield hook.place, "judges", " ".join([name, *state.words, value.title()])
            yield hook.place, "return", ""
        elif self._has_returned:
            yield Place(function.place.file, function.node.last_line), "return", ""


def _is_within(hook: Hook, loop: Hook) -> bool:
    return loop.node.holds(hook.node) and hook is not loop


def _waits(loop: Node, or_counts: bool) -> bool:
    """Return whether `loop` waits for a condition, which with `or_counts` may be on its counter."""
    test, start = condition_of(loop), loop.part("init", "initializer")
    if test is None:
        return not loop.part("right", "value")
    counters = re.findall(r"(\w+) ?:?=", start.text if start else "")
    return or_counts or not any(re.search(rf"\b{name}\b", test.text) for name in counters)
