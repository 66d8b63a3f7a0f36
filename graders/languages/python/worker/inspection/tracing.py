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
MAX_ROWS = 18
CO_GENERATOR = 0x20
LONGEST_VALUE = 60
_MUTABLE = (list, set, dict, deque)
Loops = dict[tuple[str, int], int]
"""The last line of the loop that begins at each place."""


class Step:
    def __init__(self, frame: FrameType, call: int, depth: int) -> None:
        self.file, self.line = frame.f_code.co_filename, frame.f_lineno
        self.call, self.depth = call, depth
        self.values: dict[str, str] = {}
        self.effect = False
        """Whether it changed a container in place."""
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
    return text if len(text) <= LONGEST_VALUE else f"{text[: LONGEST_VALUE - 20]} ... {text[-15:]}"


def _variables(frame: FrameType) -> Iterator[tuple[str, object]]:
    for name, value in frame.f_locals.items():
        if name == "self":
            yield from ((f"self.{k}", v) for k, v in getattr(value, "__dict__", {}).items())
        elif not (callable(value) or isinstance(value, ModuleType)):
            yield name, value
    for name in frame.f_code.co_names:
        if isinstance(value := frame.f_globals.get(name), _MUTABLE):
            yield name, value


class Recorder:
    def __init__(self, files: Container[str]) -> None:
        self._files = files
        self.steps: list[Step] = []
        self.ran: set[tuple[str, int]] = set()
        self.kinds: dict[str, dict[str, str]] = {}
        """For each function, the type of each of its variables."""
        self._last_shown: dict[int, str] = {}
        self.count = 0
        self._calls = self._depth = 0
        self._most = MAX_RUN
        self._recording = True

    def run(self, call: Callable[[], object], recording: bool = True, most: int = MAX_RUN) -> None:
        """Whatever the call returns or raises becomes the event of its last step."""
        self._recording, self._most, self._depth = recording, self.count + most, 0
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
                self.count += 1
                if self.count > self._most:
                    self._note_kinds(frame)
                    raise OutOfSteps
                if recorded and (step is None or step.line != frame.f_lineno):
                    step = Step(frame, call, depth)
                    self.steps += [step] * (len(self.steps) < MAX_RECORDED)
            elif event == "return":
                self._depth -= 1
                self._note_kinds(frame)
                if step and not raised:
                    self._note_return(frame, step, argument)
            raised = event == "exception"

        return on_event

    def _note_return(self, frame: FrameType, step: Step, value: object) -> None:
        is_generator = frame.f_code.co_flags & CO_GENERATOR
        if self.steps[-1] is not step:  # The steps of a call that it made have come between.
            step = Step(frame, step.call, step.depth)
            self.steps += [step] * (len(self.steps) < MAX_RECORDED or step.depth == 1)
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
    """As much detail as fits: each further fold is used only if the rows are still too many."""
    rows = _fold_idle_rounds(steps, loops)
    for fold in (_without_helpers, _changes_only, _effects_only):
        if len(rows) > MAX_ROWS:
            rows = [*fold(rows[:-1], loops), rows[-1]]
    if len(rows) > MAX_ROWS:
        first, last = MAX_ROWS // 2, MAX_ROWS // 2 - 1
        gap = rows[first]
        gap.values, gap.repeats, gap.event = (
            {},
            1,
            f"and {len(rows) - first - last - 1:,} more rows",
        )
        rows = [*rows[: first + 1], *rows[-last:]]
    return rows


def _idle_round_end(steps: list[Step], at: int, loops: Loops) -> int | None:
    """Where the next round of this loop begins, if this one changes no container."""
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
    rows, at = [], 0
    while at < len(steps):
        head, starts = steps[at], [at]
        while (head.file, head.line) in loops and (
            end := _idle_round_end(steps, starts[-1], loops)
        ):
            starts.append(end)
        if len(starts) > 2:
            last = steps[starts[-2]].values
            head.values = {n: f"{text} .. {last.get(n, text)}" for n, text in head.values.items()}
            head.repeats = len(starts) - 1
        rows.append(head)
        at = starts[-1] if len(starts) > 2 else at + 1
    return rows


def _without_helpers(rows: list[Step], loops: Loops) -> list[Step]:
    """Calls that change nothing, such as a test for neighbours, keep only their return."""
    with_effect = {row.call for row in rows if row.effect or row.depth == 1}
    return [row for row in rows if row.call in with_effect or row.event]


def _changes_only(rows: list[Step], loops: Loops) -> list[Step]:
    return [row for row in rows if row.values or row.event or row.repeats > 1]


def _effects_only(rows: list[Step], loops: Loops) -> list[Step]:
    """Without the temporary values of inner loops, and what helpers return."""
    with_effect = {row.call for row in rows if row.effect}

    def nesting(row: Step) -> int:
        return sum(
            f == row.file and first <= row.line <= last for (f, first), last in loops.items()
        )

    def is_kept(row: Step) -> bool:
        with suppress(ValueError):  # A counter.
            return (row.file, row.line) not in loops and bool(list(map(int, row.values.values())))
        return nesting(row) <= 1

    return [
        r
        for r in rows
        if r.effect or ((r.call in with_effect or r.depth == 1) and (r.event or is_kept(r)))
    ]
