"""Lists functions of the kit's own solutions for a beginner, and records them line by line."""

import inspect
import re
import sys
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from types import FrameType
from typing import Any

_DOCSTRING = re.compile(r'(?s)""".*?"""')
_CLUTTER = re.compile(
    r" *#.*|, strict=False| -> .*(?=:$)"
    r"|(?<=\w): (str \| None|str|int|Neighbors|Parents|Collection\[str\])"
)
"""Matches comments and type annotations. The lesson's own text takes their place."""


@dataclass(frozen=True)
class Moment:
    """A line that has just run, and the variables as that line left them."""

    line: int
    """The line's number in the listing, from 1."""
    code: str
    variables: dict[str, Any]


class Listing:
    """The source of some functions, without docstrings, comments, annotations or empty lines."""

    def __init__(self, *functions: Callable[..., object]) -> None:
        self.lines: list[str] = []
        self._numbers: dict[tuple[str, int], int] = {}
        for function in functions:
            source, first = inspect.getsourcelines(function)
            text = _DOCSTRING.sub(lambda found: "\n" * found[0].count("\n"), "".join(source))
            for number, line in enumerate(text.split("\n"), first):
                if (code := _CLUTTER.sub("", line)).strip() not in ("", "check_edits(edits)"):
                    self.lines.append(code)
                    self._numbers[function.__code__.co_filename, number] = len(self.lines)

    def line_with(self, text: str) -> int:
        """Return the number of the first line that contains `text`."""
        return next(number for number, code in enumerate(self.lines, 1) if text in code)

    def record(self, call: Callable[[], object]) -> list[Moment]:
        """Make the `call`, and return a moment for each of the listing's lines that runs."""
        moments: list[Moment] = []
        running: dict[FrameType, int | None] = {}

        def trace(frame: FrameType, event: str, _: object) -> Any:
            if frame.f_code.co_name.startswith("<"):  # A comprehension is part of its line.
                return None
            if line := running.pop(frame, None):
                variables = deepcopy(dict(frame.f_locals))
                moments.append(Moment(line, self.lines[line - 1].strip(), variables))
            if event == "line":
                running[frame] = self._numbers.get((frame.f_code.co_filename, frame.f_lineno))
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            call()
        finally:
            sys.settrace(before)
        return moments
