"""Runs the Python files of a private part, in this process and under a time limit."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from ..answers import CaseError, PartError, shown
from ..part import as_lists

T = TypeVar("T")
MAX_SECONDS = 30
RECURSION_LIMIT = 12_000
"""The reference's recursion limit: two calls for each word of the longest ladder, and a margin."""
_RECURSION_LOCK = threading.Lock()


class _TooSlow(BaseException):
    """Raised in code that runs too long. An `except Exception` in that code misses it."""


class Script:
    """One of the author's own Python files, whose errors are told with their file and line."""

    def __init__(self, path: Path, source: str) -> None:
        """Run `source`, the text of the file at `path`. Raises PartError."""
        self.path = path
        module = ModuleType(f"script at {path}")
        self.names: dict[str, Any] = vars(module)
        # Its prints would land in the kit's own output, which may be JSON.
        self.names.update(__file__=str(path), print=lambda *values, **options: None)
        sys.modules[module.__name__] = module  # Dataclasses look for their module there.
        try:
            self.call(lambda: exec(compile(source, str(path), "exec"), self.names))
        except CaseError as error:
            raise PartError(f"{error} first.") from None

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Return `function(*arguments)`, with lists for tuples. Raises CaseError if it fails."""
        try:
            with _deep_recursion(), _time_limit():
                return function(*map(as_lists, arguments))
        except (Exception, SystemExit, _TooSlow) as error:
            on = f", on {shown(tuple(map(as_lists, arguments)), 100)}" if arguments else ""
            raise CaseError(f"{self._describe(error)}{on}. Fix {self.path.name}") from None

    def _describe(self, error: BaseException) -> str:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
        lines += [error.lineno] if isinstance(error, SyntaxError) else []
        what = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
        what = f"the code takes over {MAX_SECONDS} s" if isinstance(error, _TooSlow) else what
        place = "".join(f", line {line}" for line in lines[-1:])
        return f"{self.path}{place}: {what[:200].rstrip(': ')}"


@contextmanager
def _time_limit() -> Iterator[None]:
    """Raise _TooSlow in this thread if the block takes too long.

    A signal would reach only the main thread, and parts are graded in other threads too.
    """
    thread = ctypes.c_ulong(threading.get_ident())
    stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
    timer = threading.Timer(MAX_SECONDS, stop, (thread, ctypes.py_object(_TooSlow)))
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@contextmanager
def _deep_recursion() -> Iterator[None]:
    """Raise the recursion limit for the block, under a lock, as all threads share that limit."""
    with _RECURSION_LOCK:
        before = sys.getrecursionlimit()
        sys.setrecursionlimit(max(before, RECURSION_LIMIT))
        try:
            yield
        finally:
            sys.setrecursionlimit(before)
