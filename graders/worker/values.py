"""Turns whatever a submission returns or raises into plain data of a bounded size."""

from __future__ import annotations

import reprlib
from collections.abc import Container

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_WORDS = 250_000
MOST_LETTERS = 2_500_000
MOST_FRAMES = 40


class _Short(reprlib.Repr):
    def repr_instance(self, value: object, level: int) -> str:
        """Never an address, which would change from run to run, nor the submission's own code."""
        if type(value) in (type(None), bool, float, bytes, range):
            return repr(value)[:60]
        return f"<{type(value).__name__} object>"


def _is(value: object, kind: type) -> bool:
    return issubclass(type(value), kind)  # isinstance would believe a false __class__.


def describe_value(value: Any) -> dict[str, Any]:
    """Subclasses go by their contents, whatever their methods claim."""
    if value is None or _is(value, bool):
        return {"value": value}
    if _is(value, int) and int.bit_length(value) < 64:
        return {"value": int.__index__(value)}
    name = type(value).__name__
    if _is(value, list):
        words = list.__getitem__(value, slice(MOST_WORDS + 1))
        if not all(_is(word, str) for word in words):
            name = "list of other things"
        elif len(words) > MOST_WORDS or sum(map(str.__len__, words)) > MOST_LETTERS:
            name = "huge list"
        else:
            return {"value": words}
    elif _is(value, int):
        return {"foreign": ["huge int", "<huge int>"]}
    try:
        text = _Short().repr(value)
    except Exception:
        text = f"<{name}>"
    return {"foreign": [name[:60], text[:200]]}


def error_text(error: BaseException) -> str:
    try:
        detail = str(error)[:300]
    except Exception:
        detail = ""
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def describe_error(error: BaseException, own_files: Container[str]) -> dict[str, Any]:
    frames, step = [], error.__traceback__
    while step:
        code = step.tb_frame.f_code
        if code.co_filename in own_files and step.tb_lineno:
            frames.append((code.co_filename, step.tb_lineno, code.co_name))
        step = step.tb_next
    if isinstance(error, SyntaxError) and error.filename in own_files and error.lineno:
        frames.append((str(error.filename), error.lineno, "<module>"))
    return {"text": error_text(error), "frames": frames[:1] + frames[1:][-MOST_FRAMES:]}
