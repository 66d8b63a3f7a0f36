"""Captures what a submission prints, and can skip surplus prints so that they cost no time."""

from __future__ import annotations

import ast
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_BYTES = 2000
MAX_LINES = 20
GUARD = "__prints_wanted__"
"""The name of the global function that a guarded `print` calls to ask whether to run."""
PURE_CALLS = {"len", "str", "repr", "list", "set", "sorted", "tuple", "dict", "format", "join"}
PURE_CALLS |= {"keys", "values", "items", "min", "max", "sum"}


class Prints(io.RawIOBase):
    """The stream behind stdout and stderr, which sends the judge the first lines that a call
    prints.

    Each line is sent as soon as it is printed, so output from before a hang or a segfault is not
    lost.
    """

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._bytes_left = self._lines_left = 0
        self._stream = self._install()

    def _install(self) -> io.TextIOWrapper:
        sys.stdout = sys.stderr = stream = io.TextIOWrapper(
            io.BufferedWriter(self), "utf-8", "backslashreplace", "\n", line_buffering=True
        )
        return stream

    def begin(self) -> None:
        """Start capturing the output of a new call, with fresh limits on bytes and lines."""
        self._bytes_left, self._lines_left = MAX_BYTES, MAX_LINES

    def end(self) -> None:
        """Flush the current call's output, and discard further output until the next call."""
        with suppress(Exception):  # The submission may have closed or replaced stdout.
            sys.stdout.flush()
        self._lines_left = 0

    def wanted(self) -> bool:
        """Return whether printed text would still be kept, by this stream or by a
        replaced stdout.
        """
        return self._lines_left > 0 or sys.stdout is not self._stream

    def write(self, data: Any) -> int:
        if self._lines_left > 0:
            lines = bytes(data[: self._bytes_left]).splitlines(keepends=True)[: self._lines_left]
            kept = b"".join(lines)
            self._bytes_left -= len(kept)
            self._lines_left = self._lines_left - len(lines) if self._bytes_left else 0
            text = kept.decode(errors="replace")
            self._send(text if self._lines_left else text.removesuffix("\n") + "\n[cut short]\n")
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Do nothing, so that the stream stays open.

        A submission that wraps stdout again drops the old wrapper, which then tries to close this
        stream.
        """


def discard_log_files() -> None:
    """Make `logging.FileHandler` write to the null device instead of to a file.

    Logging to a file is as harmless as printing, but the sandbox would refuse the file and so fail
    a correct submission.
    """
    import logging

    logging.FileHandler._open = lambda self: open(os.devnull, "w")  # type: ignore[method-assign]  # noqa: SIM115


def _is_print(call: ast.Call) -> bool:
    match call.func:
        case ast.Name(id="print" | "pprint") | ast.Attribute(ast.Name(id="pprint"), "pprint"):
            return True
    return False


def _is_pure(node: ast.AST) -> bool:
    """Return whether the syntax `node`, part of a print's arguments, appears to have no side
    effect.
    """
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", getattr(node.func, "attr", None)) in PURE_CALLS
    if isinstance(node, ast.keyword) and node.arg == "file":
        return getattr(node.value, "attr", None) in ("stdout", "stderr")
    return not isinstance(node, ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await)


def guard_prints(nodes: list[ast.AST]) -> None:
    """Rewrite the `print` statements among `nodes` to run only while their output would be kept.

    A skipped print does not evaluate its arguments, because formatting a set of 5,000 words at
    every step takes far longer than the search. A print whose arguments have a side effect, such as
    `queue.pop()`, is not rewritten. Skipping a print can still hide an exception, so the judge asks
    for this rewrite only after printing has used up a time limit.
    """
    for node in nodes:
        match node:
            case ast.Expr(value=ast.Call() as call) if _is_print(call):
                inner = [n for part in (*call.args, *call.keywords) for n in ast.walk(part)]
                if all(map(_is_pure, inner)):
                    name = ast.copy_location(ast.Name(GUARD, ast.Load()), call)
                    guard = ast.copy_location(ast.Call(name, [], []), call)
                    node.value = ast.copy_location(ast.BoolOp(ast.And(), [guard, call]), call)
