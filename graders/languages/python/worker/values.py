"""Converts a submission's return value into JSON-compatible data of bounded size."""

from __future__ import annotations

import reprlib
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_ITEMS = 250_000
MAX_CHARACTERS = 2_500_000
MAX_BITS = 13_000
"""The size of the largest integer that a reply may hold, in bits.

Python refuses to read an integer of more than 4,300 digits from JSON.
"""
MAX_LIST_DEPTH = 4
_SEQUENCES = ("tuple", "deque", "set", "dict_values", "dict_keys")


class _NotPlain(Exception):
    """Raised for a value that cannot be sent as JSON. The message names the value's type."""


class _ShortRepr(reprlib.Repr):
    def repr_instance(self, value: object, level: int) -> str:
        """Return a short text for `value`: its repr for simple built-in types, else its type name.

        The text never holds a memory address, which would change between runs, and the submission's
        own `__repr__` is never called.
        """
        if type(value) in (type(None), bool, float, bytes, range):
            return repr(value)[:60]
        return f"<{type(value).__name__} object>"


def _has_type(value: object, kind: type) -> bool:
    return issubclass(type(value), kind)  # isinstance would trust a forged __class__.


class _Copier:
    """Copies a return value into plain lists, strings and ints, enforcing the size limits.

    An instance of a subclass is copied by its real contents, ignoring any methods that the subclass
    overrides.
    """

    def __init__(self, any_sequence: bool) -> None:
        self._items = self._characters = 0
        self._other_sequences = _SEQUENCES if any_sequence else ()

    def copy(self, value: Any, depth: int = 0) -> object:
        if value is None or _has_type(value, bool):
            return value
        if _has_type(value, str):
            self._count(str.__len__(value), "list" if depth else "str")
            return value
        if _has_type(value, int):
            if int.bit_length(value) > MAX_BITS:
                raise _NotPlain("huge int")
            self._count(int.bit_length(value) // 3, "list")
            return int.__index__(value)
        if type(value).__name__ in self._other_sequences:
            value = list(islice(value, MAX_ITEMS + 1))
        if not _has_type(value, list) or depth == MAX_LIST_DEPTH:
            raise _NotPlain("list of other things" if depth else type(value).__name__)
        self._items += list.__len__(value)
        self._count(0, "list")
        return [self.copy(item, depth + 1) for item in list.__iter__(value)]

    def _count(self, characters: int, kind: str) -> None:
        self._characters += characters
        if self._items > MAX_ITEMS or self._characters > MAX_CHARACTERS:
            raise _NotPlain(f"huge {kind}")


def describe_value(value: object, any_sequence: bool) -> dict[str, object]:
    """Return the reply that tells the judge that the submission returned `value`.

    With `any_sequence`, a tuple, deque, set or dict view counts as a list. A value that cannot be
    sent as JSON is described by its type name and a short text.
    """
    try:
        return {"reply": "returned", "value": _Copier(any_sequence).copy(value)}
    except _NotPlain as reason:
        name = str(reason)
    try:
        text = f"<{name}>" if name == "huge int" else _ShortRepr().repr(value)
    except Exception:
        text = f"<{name}>"
    return {"reply": "returned-other", "type": name[:60], "text": text[:200]}
