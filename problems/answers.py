"""What a submission may return, and how to say that it is wrong."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from .signature import ListOf, Type


class CaseError(Exception):
    """A part could not generate its cases, or a submission has shown its answer to be wrong."""


class PartError(Exception):
    """A private part's folder cannot be used. The message names the file and the fix."""


@dataclass(frozen=True)
class OtherValue:
    """Stands for a returned value that is not None, a bool, an int, a string or a list of them."""

    type_name: str
    text: str = field(default="", compare=False)

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Satisfying:
    """Predicts every list that passes a test, where there are too many to name."""

    test: Callable[[list[Any]], bool]


@dataclass(frozen=True)
class Fault:
    """What is wrong with a returned value."""

    kind: str
    """Two wrong answers of one kind are the same failure to the shrinker."""
    message: str


def shown(value: object, width: int = 200) -> str:
    """The value's repr, with its middle left out if it is longer than `width`."""
    text = repr(value)
    return text if len(text) <= width else f"{text[: width - 25]} ... {text[-20:]}"


def type_name(value: object) -> str:
    """The name of the type that the submission gave the value."""
    return value.type_name if isinstance(value, OtherValue) else type(value).__name__


def same(got: object, predicted: object) -> bool:
    """Whether two values are equal and of one type. An `OtherValue` predicts only the type."""
    if isinstance(predicted, Satisfying):
        return isinstance(got, list) and predicted.test(got)
    any_value = isinstance(predicted, OtherValue)
    return type_name(got) == type_name(predicted) and (any_value or got == predicted)


def type_fault(expected: object, got: object, wanted: Type) -> Fault:
    """The fault of a value that does not have the wanted type."""
    both_lists = isinstance(got, list) and isinstance(wanted, ListOf)
    name = "list of other things" if both_lists else type_name(got)
    found = "None" if got is None else f"of type {name}"
    return Fault(
        f"type {name}",
        f"Expected {shown(expected)}, got {shown(got)}. "
        f"Types count: the answer must be {wanted.description}, and this is {found}.",
    )


def value_fault(expected: object, got: object) -> Fault | None:
    """Compares two values of one type, for a part that has a single right answer."""
    if got == expected:
        return None
    kind = "invented" if not expected else "missed" if not got else "miscounted"
    return Fault(kind, f"Expected {shown(expected)}, got {shown(got)}.")
