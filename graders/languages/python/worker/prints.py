"""Captures a submission's prints, and on request keeps them from costing it the time limit."""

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
PURE_CALLS = {"len", "str", "repr", "list", "set", "sorted", "tuple", "dict", "format", "join"}
PURE_CALLS |= {"keys", "values", "items", "min", "max", "sum"}


class Prints(io.RawIOBase):
    """Stands behind stdout and stderr, and passes on the start of what each call prints.

    Lines are sent as they come, so those before a hang or a segfault are not lost.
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
        self._bytes_left, self._lines_left = MAX_BYTES, MAX_LINES

    def end(self) -> None:
        with suppress(Exception):  # The submission may have closed or replaced it.
            sys.stdout.flush()
        self._lines_left = 0

    def wanted(self) -> bool:
        return self._lines_left > 0 or sys.stdout is not self._stream

    def write(self, data: Any) -> int:
        if self._lines_left > 0:
            lines = bytes(data[: self._bytes_left]).splitlines(keepends=True)[: self._lines_left]
            kept = b"".join(lines)
            self._bytes_left -= len(kept)
            self._lines_left = self._lines_left - len(lines) if self._bytes_left else 0
            more = "" if self._lines_left else "\n[cut short]\n"
            self._send(kept.decode(errors="replace").removesuffix(more[:1]) + more)
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stays open: a submission that wraps stdout again drops the old wrapper."""


def discard_log_files() -> None:
    """Logging to a file is a kind of print. Refusing the file would fail a right answer."""
    import logging

    logging.FileHandler._open = lambda self: open(os.devnull, "w")  # type: ignore[method-assign]  # noqa: SIM115


def _is_a_print(call: ast.Call) -> bool:
    match call.func:
        case ast.Name(id="print" | "pprint") | ast.Attribute(ast.Name(id="pprint"), "pprint"):
            return True
    return False


def _is_pure(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", getattr(node.func, "attr", None)) in PURE_CALLS
    if isinstance(node, ast.keyword) and node.arg == "file":
        return getattr(node.value, "attr", None) in ("stdout", "stderr")
    return not isinstance(node, ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await)


def guard_prints(nodes: list[ast.AST]) -> None:
    """Skip a `print` statement, arguments and all, once its output would be thrown away.

    Formatting a set of 5,000 words at every step takes far longer than the search. A print whose
    arguments plainly do work, such as `queue.pop()`, is left alone. Others may still raise, so the
    judge asks for this only where printing has used up a time limit.
    """
    for node in nodes:
        match node:
            case ast.Expr(value=ast.Call() as call) if _is_a_print(call):
                inner = [n for part in (*call.args, *call.keywords) for n in ast.walk(part)]
                if all(map(_is_pure, inner)):
                    name = ast.copy_location(ast.Name(GUARD, ast.Load()), call)
                    guard = ast.copy_location(ast.Call(name, [], []), call)
                    node.value = ast.copy_location(ast.BoolOp(ast.And(), [guard, call]), call)
