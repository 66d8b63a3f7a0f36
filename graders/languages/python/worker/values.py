"""Turns whatever a submission returns into plain data of a bounded size."""

from __future__ import annotations

import reprlib
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_ITEMS = 250_000
MAX_LETTERS = 2_500_000
MAX_BITS = 13_000
"""Python reads no more than 4,300 digits from JSON."""
DEEPEST_LIST = 4
_SEQUENCES = ("tuple", "deque", "set", "dict_values", "dict_keys")


class _NotPlain(Exception):
    """Its text names the value's type."""


class _Short(reprlib.Repr):
    def repr_instance(self, value: object, level: int) -> str:
        """Never an address, which would change from run to run, nor the submission's own code."""
        if type(value) in (type(None), bool, float, bytes, range):
            return repr(value)[:60]
        return f"<{type(value).__name__} object>"


def _is(value: object, kind: type) -> bool:
    return issubclass(type(value), kind)  # isinstance would believe a false __class__.


class _Copier:
    """Subclasses go by their contents, whatever their methods claim."""

    def __init__(self, any_sequence: bool) -> None:
        self._items = self._letters = 0
        self._also = _SEQUENCES if any_sequence else ()

    def copy(self, value: Any, depth: int = 0) -> object:
        if value is None or _is(value, bool):
            return value
        if _is(value, str):
            self._count(str.__len__(value), "list" if depth else "str")
            return value
        if _is(value, int):
            if int.bit_length(value) > MAX_BITS:
                raise _NotPlain("huge int")
            self._count(int.bit_length(value) // 3, "list")
            return int.__index__(value)
        if type(value).__name__ in self._also:
            value = list(islice(value, MAX_ITEMS + 1))
        if not _is(value, list) or depth == DEEPEST_LIST:
            raise _NotPlain("list of other things" if depth else type(value).__name__)
        self._items += list.__len__(value)
        self._count(0, "list")
        return [self.copy(item, depth + 1) for item in list.__iter__(value)]

    def _count(self, letters: int, kind: str) -> None:
        self._letters += letters
        if self._items > MAX_ITEMS or self._letters > MAX_LETTERS:
            raise _NotPlain(f"huge {kind}")


def describe_value(value: object, any_sequence: bool) -> dict[str, Any]:
    """The reply for a returned value."""
    try:
        return {"reply": "returned", "value": _Copier(any_sequence).copy(value)}
    except _NotPlain as reason:
        name = str(reason)
    try:
        text = f"<{name}>" if name == "huge int" else _Short().repr(value)
    except Exception:
        text = f"<{name}>"
    return {"reply": "returned-other", "type": name[:60], "text": text[:200]}
