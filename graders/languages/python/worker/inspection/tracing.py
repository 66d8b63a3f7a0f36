"""Records a call line by line, and folds the record until it fits a screen."""

from __future__ import annotations

import re
import sys
from collections import deque
from collections.abc import Callable, Container, Iterator
from contextlib import suppress
from types import FrameType, ModuleType

from .counting import OutOfSteps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_RECORDED, MAX_RUN = 12_000, 300_000
"""The most lines that a trace records, and the most that a traced call may run."""
MAX_ROWS = 18
CO_GENERATOR = 0x20
MAX_TEXT = 60
"""The most characters of a value that a trace shows."""
_MUTABLE = (list, set, dict, deque)
Loops = dict[tuple[str, int], int]
"""The last line of each loop, by the loop's file and first line."""


class Step:
    """One row of a trace: a line that ran, and the variables that the line changed."""

    def __init__(self, frame: FrameType, call: int, depth: int) -> None:
        self.file, self.line = frame.f_code.co_filename, frame.f_lineno
        self.call, self.depth = call, depth
        self.values: dict[str, str] = {}
        self.effect = False
        """Whether the line changed a container in place."""
        self.event = ""
        self.repeats = 1


def _shown(value: object) -> str:
    try:
        many = isinstance(value, _MUTABLE) and len(value) > 40
        return f"<{len(value)} items>" if many else repr(value)  # type: ignore[arg-type]
    except Exception:
        return f"<{type(value).__name__}>"


def _short(text: str) -> str:
    text = re.sub(r" at 0x[0-9a-fA-F]+|_submission\.\w+\.|<class '\w+'>, ", "", text[:2000])
    return text if len(text) <= MAX_TEXT else f"{text[: MAX_TEXT - 20]} ... {text[-15:]}"


def _variables(frame: FrameType) -> Iterator[tuple[str, object]]:
    """Yield the name and value of a frame's data: locals, `self` attributes, global containers."""
    for name, value in frame.f_locals.items():
        if name == "self":
            yield from ((f"self.{k}", v) for k, v in getattr(value, "__dict__", {}).items())
        elif not (callable(value) or isinstance(value, ModuleType)):
            yield name, value
    for name in frame.f_code.co_names:
        if isinstance(value := frame.f_globals.get(name), _MUTABLE):
            yield name, value


class Recorder:
    """Follows calls through the `files`, and notes which lines run.

    With `recording`, it also keeps each line's changes. Without, it notes the variables' types.
    """

    def __init__(self, files: Container[str], recording: bool = True) -> None:
        self._files, self._recording = files, recording
        self.steps: list[Step] = []
        self.ran: set[tuple[str, int]] = set()
        self.kinds: dict[str, dict[str, str]] = {}
        """The name of each variable's type, by function name and variable name."""
        self._last_shown: dict[int, str] = {}
        self._calls = self._depth = self._lines_run = 0

    def run(self, call: Callable[[], object]) -> None:
        """Make the call. Whatever it returns or raises becomes the event of the last step."""
        self._depth = self._lines_run = 0
        sys.settrace(self._enter)
        try:
            call()
        except BaseException as error:
            sys.settrace(None)
            if self.steps:
                stopped = isinstance(error, OutOfSteps)
                self.steps[-1].event = "is stopped" if stopped else f"raises {type(error).__name__}"
        finally:
            sys.settrace(None)

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if code.co_filename not in self._files:
            return None
        self._calls += 1
        self._depth += 1
        call, depth, step, raised = self._calls, self._depth, None, False
        known: dict[str, tuple[int, str]] = {}
        # A comprehension is part of its line, and not a series of steps.
        recorded = self._recording and not code.co_name.startswith("<")

        def on_event(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal step, raised
            if recorded and len(self.steps) < MAX_RECORDED:
                self._note_changes(frame, known, step)
            if event == "line":
                self.ran.add((code.co_filename, frame.f_lineno))
                self._lines_run += 1
                if self._lines_run > MAX_RUN:
                    raise OutOfSteps
                if recorded and (step is None or step.line != frame.f_lineno):
                    step = Step(frame, call, depth)
                    self.steps += [step] if len(self.steps) < MAX_RECORDED else []
            elif event == "return":
                self._depth -= 1
                self._note_kinds(frame)
                if step and not raised:
                    self._note_return(frame, step, argument)
            raised = event == "exception"

        return on_event

    def _note_return(self, frame: FrameType, step: Step, value: object) -> None:
        is_generator = frame.f_code.co_flags & CO_GENERATOR
        if self.steps[-1] is not step:  # The steps of a nested call have come between.
            step = Step(frame, step.call, step.depth)
            self.steps += [step] if len(self.steps) < MAX_RECORDED or step.depth == 1 else []
        if value is not None or not is_generator:
            step.event = f"{'yields' if is_generator else 'returns'} {_short(_shown(value))}"

    def _note_changes(
        self, frame: FrameType, known: dict[str, tuple[int, str]], step: Step | None
    ) -> None:
        for name, value in _variables(frame):
            old, new = known.get(name), (id(value), _shown(value))
            known[name] = new
            # A change to a shared container belongs to the call that made it, not to its callers.
            seen_below = old and old[0] == new[0] and self._last_shown.get(new[0]) == new[1]
            self._last_shown[new[0]] = new[1]
            if step and not seen_below and (old is None or old[1] != new[1]):
                step.values[name] = _short(new[1])
                step.effect |= bool(old and old[0] == new[0] and isinstance(value, _MUTABLE))

    def _note_kinds(self, frame: FrameType) -> None:
        if not self._recording:
            kinds = self.kinds.setdefault(frame.f_code.co_name, {})
            for name, value in _variables(frame):
                for kind in (bool, int, str, tuple, *_MUTABLE):
                    if isinstance(value, kind):
                        kinds.setdefault(name, kind.__name__)


def folded(steps: list[Step], loops: Loops) -> list[Step]:
    """Return at most MAX_ROWS rows for the steps, dropping only as much detail as is needed."""
    rows = _fold_idle_rounds(steps, loops)
    for fold in (_without_helpers, _changes_only, _effects_only):
        if len(rows) > MAX_ROWS:
            rows = [*fold(rows[:-1], loops), rows[-1]]
    if len(rows) > MAX_ROWS:
        first, last = MAX_ROWS // 2, MAX_ROWS // 2 - 1
        gap, hidden = rows[first], len(rows) - first - last - 1
        gap.values, gap.repeats, gap.event = {}, 1, f"and {hidden:,} more rows"
        rows = [*rows[: first + 1], *rows[-last:]]
    return rows


def _idle_round_end(steps: list[Step], at: int, loops: Loops) -> int | None:
    """Return the index of the loop's next round, if the round at `at` changes no container."""
    head = steps[at]
    for end in range(at + 1, len(steps)):
        step = steps[end]
        if step.call == head.call and step.line == head.line:
            return None if head.effect else end
        left = step.call == head.call and not head.line < step.line <= loops[head.file, head.line]
        if step.effect or left or step.depth < head.depth:
            break
    return None


def _fold_idle_rounds(steps: list[Step], loops: Loops) -> list[Step]:
    """Return the steps with each run of loop rounds that change no container as one row."""
    rows, at = [], 0
    while at < len(steps):
        head, starts = steps[at], [at]
        is_loop = (head.file, head.line) in loops
        while is_loop and (end := _idle_round_end(steps, starts[-1], loops)):
            starts.append(end)
        if len(starts) > 2:
            last = steps[starts[-2]].values
            head.values = {n: f"{text} .. {last.get(n, text)}" for n, text in head.values.items()}
            head.repeats = len(starts) - 1
        rows.append(head)
        at = starts[-1] if len(starts) > 2 else at + 1
    return rows


def _without_helpers(rows: list[Step], loops: Loops) -> list[Step]:
    """Return the rows with each helper call that changes nothing reduced to its return."""
    with_effect = {row.call for row in rows if row.effect or row.depth == 1}
    return [row for row in rows if row.call in with_effect or row.event]


def _changes_only(rows: list[Step], loops: Loops) -> list[Step]:
    return [row for row in rows if row.values or row.event or row.repeats > 1]


def _effects_only(rows: list[Step], loops: Loops) -> list[Step]:
    """Return the rows without inner loops' temporary values and without helpers' returns."""
    with_effect = {row.call for row in rows if row.effect}

    def is_kept(row: Step) -> bool:
        if row.event:
            return True
        with suppress(ValueError):  # A row that only changes integers is kept as a counter.
            return (row.file, row.line) not in loops and bool(list(map(int, row.values.values())))
        nesting = sum(f == row.file and top <= row.line <= end for (f, top), end in loops.items())
        return nesting <= 1

    return [r for r in rows if r.effect or ((r.call in with_effect or r.depth == 1) and is_kept(r))]
