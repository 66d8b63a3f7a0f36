"""The values that a submission may return, and the words for what is wrong with one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from .signature import ListOf, Type


class CaseError(Exception):
    """Raised when a part cannot make its cases, or a submission proves an expected answer wrong."""


class PartError(Exception):
    """Raised when a private part's folder is unusable. The message names the file and the fix."""


@dataclass(frozen=True)
class OtherValue:
    """Stands for a returned value that is not None, a bool, an int, a string or a list of them."""

    type_name: str
    text: str = field(default="", compare=False)

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Satisfying:
    """A predicted answer that stands for every list which passes `test`, as they are too many."""

    test: Callable[[list[Any]], bool]


@dataclass(frozen=True)
class Fault:
    """What is wrong with a returned value."""

    kind: str
    """A label such as "missed". The shrinker takes two faults of one kind for the same failure."""
    message: str


def shown(value: object, width: int = 200) -> str:
    """Return the repr of `value`, with its middle left out if it is longer than `width`."""
    text = repr(value)
    return text if len(text) <= width else f"{text[: width - 25]} ... {text[-20:]}"


def type_name(value: object) -> str:
    """Return the name of the type that `value` had when the submission returned it."""
    return value.type_name if isinstance(value, OtherValue) else type(value).__name__


def same(got: object, predicted: object) -> bool:
    """Return whether the answer `got` equals the `predicted` answer and has its type.

    A predicted `OtherValue` matches any value of its type.
    """
    if isinstance(predicted, Satisfying):
        return isinstance(got, list) and predicted.test(got)
    any_value = isinstance(predicted, OtherValue)
    return type_name(got) == type_name(predicted) and (any_value or got == predicted)


def type_fault(expected: object, got: object, wanted: Type) -> Fault:
    """Return the fault of the answer `got`, which does not have the `wanted` type."""
    both_lists = isinstance(got, list) and isinstance(wanted, ListOf)
    name = "list of other things" if both_lists else type_name(got)
    found = "None" if got is None else f"of type {name}"
    return Fault(
        f"type {name}",
        f"Expected {shown(expected)}, got {shown(got)}. "
        f"Types count: the answer must be {wanted.description}, and this is {found}.",
    )


def value_fault(expected: object, got: object) -> Fault | None:
    """Return the fault of the answer `got` if it differs from `expected`, the only right answer."""
    if got == expected:
        return None
    none_exists, none_found = (not value or value == -1 for value in (expected, got))
    kind = "invented" if none_exists else "missed" if none_found else "miscounted"
    return Fault(kind, f"Expected {shown(expected)}, got {shown(got)}.")
