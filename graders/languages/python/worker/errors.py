"""Turns an exception into a `failed` reply, whose kind spares the judge from reading its text."""

from __future__ import annotations

import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_FRAMES = 40
KINDS = (
    (MemoryError, "memory"),
    (RecursionError, "stack-overflow"),
    (SyntaxError, "syntax"),
    (ModuleNotFoundError, "missing-library"),
    (PermissionError, "refused"),
    (FileNotFoundError, "refused"),  # Not even its own files are on any disk.
    (EOFError, "no-input"),
)
_PYTHON_2_ERRORS = (
    r"NameError: name '(xrange|raw_input|unicode|basestring|long|unichr|cmp)' is not defined"
    r"|AttributeError: .* has no attribute "
    r"'(iteritems|iterkeys|itervalues|has_key|maxint|lowercase|letters|izip|imap|ifilter)'"
    r"|ImportError: cannot import name '(lowercase|letters|izip|imap|ifilter|maxint)'"
    r"|ModuleNotFoundError: No module named '(Queue|sets|StringIO|cStringIO|cPickle)'"
    r"|SyntaxError: Missing parentheses in call to '(print|exec)'"
    r"|SyntaxError: (multiple exception types|(Lambda expression|Function) parameters cannot be)"
)
_PYTHON_2_SYNTAX = r"""^print\s+[^\s(=]|\w\s*<>\s*\w|^raise \w+\s*,|\b\d+L\b"""

# Syntax that Python 3.11 or a later one lacks, by the release that brought it.
_NEWER_SYNTAX = (
    ((3, 14), r"""(?<![\w"'])(t|rt|tr)["']|^except\*? [A-Z][\w.]*(, *[A-Z][\w.]*)+:"""),
    ((3, 13), r"^(async def|def|class|type) \w+\[[^\]]*="),
    ((3, 12), r"^type \w+(\[.*\])? *=|^(async def|def|class) \w+\["),
    ((3, 12), r"""\b(f|rf|fr)(["']).*\{[^}]*(\2[^}]*\2|\\)[^}]*\}|\bf["'][^"']*\{$"""),
)


def _python_needed(line: str) -> str | None:
    for version, pattern in _NEWER_SYNTAX:
        if version > sys.version_info[:2] and re.search(pattern, line):
            return "{}.{}".format(*version)
    return None


def _text(error: BaseException) -> str:
    try:
        detail = (str(error.msg) if isinstance(error, SyntaxError) else str(error))[:300]
    except Exception:
        detail = ""
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def _frames(error: BaseException, files: dict[str, str]) -> list[tuple[str, int, str]]:
    frames, step = [], error.__traceback__
    while step:
        code = step.tb_frame.f_code
        if code.co_filename in files and step.tb_lineno:
            frames.append((code.co_filename, step.tb_lineno, code.co_name))
        step = step.tb_next
    if isinstance(error, SyntaxError) and error.filename in files and error.lineno:
        frames.append((str(error.filename), error.lineno, "<module>"))
    return frames[:1] + frames[1:][-MAX_FRAMES:]


def describe_error(error: BaseException, files: dict[str, str]) -> dict[str, Any]:
    """The reply for an exception. Only frames in these files are kept."""
    text, frames, remark, mistake = _text(error), _frames(error, files), "", ""
    kind = next((kind for base, kind in KINDS if issubclass(type(error), base)), "exception")
    line = ""
    if kind == "syntax" and frames:
        line = "".join(files[frames[-1][0]].split("\n")[frames[-1][1] - 1 :][:1]).strip()[:500]
    if line and (needed := _python_needed(line)):
        running = "{}.{}".format(*sys.version_info)
        remark = f"That line needs Python {needed} or later, and the kit is installed in {running}."
    elif text == "RuntimeError: can't start new thread":
        kind = "no-thread"
    elif re.match(_PYTHON_2_ERRORS, text) or re.search(_PYTHON_2_SYNTAX, line):
        text, mistake = f"Python 2: {text}", "python-2"
    elif isinstance(error, ModuleNotFoundError) and error.name:
        remark = (
            f"It imports {error.name}, and may use only the standard library and its own files."
        )
    return {
        "reply": "failed",
        "kind": kind,
        "text": text,
        "type": type(error).__name__,
        "frames": frames,
        "at_load": False,
        "remark": remark,
        "mistake": mistake,
    }
