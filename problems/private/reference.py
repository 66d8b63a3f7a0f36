"""The interviewer's own function, which gives a private part's expected answers."""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from ..answers import CaseError, PartError, shown
from ..signature import Signature

FILE = "reference.py"
MAX_SECONDS = 30
RECURSION_LIMIT = 12_000
"""The reference's recursion limit: two calls for each word of the longest ladder, and a margin."""
_RECURSION_LOCK = threading.Lock()
MAX_BITS = 13_000
"""The most bits in an int that a reference may return, since a worker can return no larger one."""


class _TooSlow(BaseException):
    """Raised in a reference that runs too long. `except Exception` in the reference misses it."""


class Reference:
    """The function in a private part's reference.py, run in this process under a time limit."""

    def __init__(self, path: Path, source: str, signature: Signature) -> None:
        """Run `source`, the text of the file at `path`, and find its function. Raises PartError."""
        self._path, self._signature = path, signature
        module = ModuleType(f"reference at {path}")
        # Its prints would land in the kit's own output, which may be JSON.
        vars(module).update(__file__=str(path), print=lambda *values, **options: None)
        sys.modules[module.__name__] = module  # Dataclasses look for their module there.
        try:
            with _deep_recursion(), _time_limit():
                exec(compile(source, str(path), "exec"), vars(module))
        except (Exception, SystemExit, _TooSlow) as error:
            raise PartError(f"{self._describe(error)}. Fix the reference first.") from None
        if not callable(function := vars(module).get(signature.name)):
            raise PartError(
                f"{path} has no function {signature.name}. Use the name that part.toml gives."
            )
        self._function: Callable[..., object] = function

    def answer(self, arguments: Sequence[Any]) -> object:
        """Return the reference's answer to the `arguments`, or raise CaseError if it gives none."""

        def listed() -> list[object]:
            return [list(each) if isinstance(each, tuple) else each for each in arguments]

        def on() -> str:
            return f"on {shown(tuple(listed()), 100)}"

        try:
            with _deep_recursion(), _time_limit():
                value = self._function(*listed())
        except (Exception, SystemExit, _TooSlow) as error:
            raise CaseError(f"{self._describe(error)}, {on()}. Fix the reference") from None
        if isinstance(value, int) and value.bit_length() > MAX_BITS:
            raise CaseError(f"{self._path} returns over {MAX_BITS:,} bits {on()}. Lower the sizes")
        if not self._signature.returns.matches(value):
            raise CaseError(
                f"{self._path} returns {shown(value, 60)} {on()}, which is not "
                f"{self._signature.returns.description}. Fix that, or `returns` in part.toml"
            )
        return value

    def _describe(self, error: BaseException) -> str:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(self._path)]
        lines += [error.lineno] if isinstance(error, SyntaxError) else []
        what = f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
        what = f"the reference takes over {MAX_SECONDS} s" if isinstance(error, _TooSlow) else what
        place = "".join(f", line {line}" for line in lines[-1:])
        return f"{self._path}{place}: {what[:200].rstrip(': ')}"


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
