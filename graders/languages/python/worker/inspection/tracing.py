"""Records a call line by line."""

from __future__ import annotations

import re
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from itertools import takewhile
from types import FrameType, ModuleType

from .counting import OutOfSteps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_RECORDED, MAX_RUN = 6000, 300_000
"""The most lines that a trace records, and the most that a traced call may run."""
CO_GENERATOR = 0x20
MAX_TEXT = 60
"""The most characters of a value that a trace shows."""
_MUTABLE = (list, set, dict, deque)


class Step:
    """A line that ran, with what the line did. `languages/record.py` describes the attributes."""

    def __init__(self, file: str, line: int, call: int, depth: int, names: list[str]) -> None:
        self.file, self.line, self.call, self.depth, self.names = file, line, call, depth, names
        self.changed: dict[str, str] = {}
        self.used: dict[str, str] = {}
        self.has_effect, self.event = False, ""

    def row(self) -> list[object]:
        """Return this step as the reply to a `trace` request has it."""
        where = [self.file, self.line, self.call, self.depth]
        return [*where, self.changed, self.used, self.has_effect, self.event]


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

    def __init__(self, files: Mapping[str, str], recording: bool = True) -> None:
        self._files = {name: text.split("\n") for name, text in files.items()}
        self._recording = recording
        self.is_endless = False
        """Whether the latest call was stopped, or overflowed the stack."""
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
            self.is_endless = isinstance(error, OutOfSteps | RecursionError)
            if self.steps:
                stopped = isinstance(error, OutOfSteps)
                self.steps[-1].event = (
                    "the kit stopped the run here" if stopped else f"raises {type(error).__name__}"
                )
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
        if recorded and depth > 1 and frame.f_lineno == code.co_firstlineno:
            step = self._add_step(code.co_filename, self._heading(frame), call, depth)

        def on_event(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal step, raised
            if recorded and (len(self.steps) < MAX_RECORDED or (event, depth) == ("return", 1)):
                step = self._note_changes(frame, known, step)
            if event == "line":
                self.ran.add((code.co_filename, frame.f_lineno))
                self._lines_run += 1
                if self._lines_run > MAX_RUN:
                    raise OutOfSteps
                if recorded and (step is None or step.line != frame.f_lineno):
                    step = self._add_step(code.co_filename, frame.f_lineno, call, depth)
            elif event == "return":
                self._depth -= 1
                self._note_kinds(frame)
                if step and not raised:
                    self._note_return(frame, step, argument)
            raised = event == "exception"

        return on_event

    def _heading(self, frame: FrameType) -> int:
        """Return the line of the `def` of a frame's function, which is below any decorators."""
        below = self._files[frame.f_code.co_filename][frame.f_lineno - 1 :]
        decorators = takewhile(lambda line: line.lstrip().startswith("@"), below)
        return frame.f_lineno + len(list(decorators))

    def _add_step(self, file: str, line: int, call: int, depth: int) -> Step:
        if len(self.steps) >= MAX_RECORDED:
            return Step(file, line, call, depth, [])
        names = re.findall(r"(?:self\.)?\w+", "".join(self._files[file][line - 1 : line]))
        self.steps.append(Step(file, line, call, depth, names))
        return self.steps[-1]

    def _resumed(self, step: Step) -> Step:
        """Return `step`, or a new step on its line if a nested call's steps have come between."""
        if self.steps[-1] is step:
            return step
        resumed = Step(step.file, step.line, step.call, step.depth, step.names)
        self.steps += [resumed] if len(self.steps) < MAX_RECORDED or step.depth == 1 else []
        return resumed

    def _note_return(self, frame: FrameType, step: Step, value: object) -> None:
        is_generator, last = frame.f_code.co_flags & CO_GENERATOR, self._resumed(step)
        last.used = step.used
        if value is not None or not is_generator:
            last.event = f"{'yields' if is_generator else 'returns'} {_short(_shown(value))}"

    def _note_changes(
        self, frame: FrameType, known: dict[str, tuple[int, str]], step: Step | None
    ) -> Step | None:
        """Note what has changed since `known`, and return the step that has made the changes."""
        for name, value in _variables(frame):
            old, new = known.get(name), (id(value), _shown(value))
            known[name] = new
            # A change to a shared container belongs to the call that made it, not to its callers.
            seen_below = old and old[0] == new[0] and self._last_shown.get(new[0]) == new[1]
            self._last_shown[new[0]] = new[1]
            # An outer function's variables are no news to a function that has just been called.
            is_news = old[1] != new[1] if old else step and name in step.names
            if step and is_news and not seen_below:
                step = self._resumed(step)
                step.changed[name] = _short(new[1])
                step.has_effect |= bool(old and old[0] == new[0] and isinstance(value, _MUTABLE))
        if step:
            step.used = {name: _short(known[name][1]) for name in step.names if name in known}
        return step

    def _note_kinds(self, frame: FrameType) -> None:
        if not self._recording:
            kinds = self.kinds.setdefault(frame.f_code.co_name, {})
            for name, value in _variables(frame):
                for kind in (bool, int, str, tuple, *_MUTABLE):
                    if isinstance(value, kind):
                        kinds.setdefault(name, kind.__name__)
