"""Turns an exception into a `failed` reply for the judge.

The reply names the kind of failure, so the judge never has to parse the error message.
"""

from __future__ import annotations

import re
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Message = dict[str, Any]

MAX_FRAMES = 40
WHERE_TO_DEBUG = (
    "The kit cannot stop for a debugger. To debug, run the file yourself, or press d in `practice`."
)
KINDS = (
    (MemoryError, "memory"),
    (RecursionError, "stack-overflow"),
    (SyntaxError, "syntax"),
    (ModuleNotFoundError, "missing-library"),
    (PermissionError, "refused"),
    (FileNotFoundError, "refused"),  # Even the submission's own files are not on disk.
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

# Patterns for syntax that is newer than Python 3.11, each with the version that introduced it.
_NEWER_SYNTAX = (
    ((3, 14), r"""(?<![\w"'])(t|rt|tr)["']|^except\*? [A-Z][\w.]*(, *[A-Z][\w.]*)+:"""),
    ((3, 13), r"^(async def|def|class|type) \w+\[[^\]]*="),
    ((3, 12), r"^type \w+(\[.*\])? *=|^(async def|def|class) \w+\["),
    ((3, 12), r"""\b(f|rf|fr)(["']).*\{[^}]*(\2[^}]*\2|\\)[^}]*\}|\bf["'][^"']*\{$"""),
)


def _python_needed(line: str) -> str | None:
    """Return the newer Python version, such as "3.12", that the syntax of `line` needs, or None."""
    for version, pattern in _NEWER_SYNTAX:
        if version > sys.version_info[:2] and re.search(pattern, line):
            return "{}.{}".format(*version)
    return None


def _error_text(error: BaseException) -> str:
    try:
        detail = (str(error.msg) if isinstance(error, SyntaxError) else str(error))[:300]
    except Exception:
        detail = ""
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def _frames(error: BaseException, files: dict[str, str]) -> list[tuple[str, int, str]]:
    """Return the frames of `error` that lie in `files`, as (file, line, function),
    outermost first.
    """
    frames, traceback = [], error.__traceback__
    while traceback:
        code = traceback.tb_frame.f_code
        if code.co_filename in files and traceback.tb_lineno:
            frames.append((code.co_filename, traceback.tb_lineno, code.co_name))
        traceback = traceback.tb_next
    if isinstance(error, SyntaxError) and error.filename in files and error.lineno:
        frames.append((str(error.filename), error.lineno, "<module>"))
    return frames[:1] + frames[1:][-MAX_FRAMES:]


def describe_error(error: BaseException, files: dict[str, str]) -> Message:
    """Return the `failed` reply that describes the exception `error` to the judge.

    The reply's traceback keeps only the frames in `files`, the submission's source files.
    """
    text, frames, remark, mistake = _error_text(error), _frames(error, files), "", ""
    kind = next((kind for base, kind in KINDS if issubclass(type(error), base)), "exception")
    line = ""
    if kind == "syntax" and frames:
        line = "".join(files[frames[-1][0]].split("\n")[frames[-1][1] - 1 :][:1]).strip()[:500]
    if line and (needed := _python_needed(line)):
        running = "{}.{}".format(*sys.version_info)
        remark = f"This syntax needs Python {needed} or later, but the kit runs Python {running}."
    elif text == "RuntimeError: can't start new thread":
        kind = "no-thread"
    elif re.match(_PYTHON_2_ERRORS, text) or re.search(_PYTHON_2_SYNTAX, line):
        text, mistake = f"Python 2: {text}", "python-2"
    elif type(error).__name__ == "BdbQuit":
        text, remark = "the code starts a debugger", WHERE_TO_DEBUG
    elif isinstance(error, ModuleNotFoundError) and error.name:
        allowed = "only the standard library and its own files"
        remark = f"The submission imports {error.name}, but may import {allowed}."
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
