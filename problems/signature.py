"""The name, the arguments and the result of a part's function, in no particular language."""

from dataclasses import dataclass
from enum import Enum


class Scalar(Enum):
    BOOL = bool
    INT = int
    WORD = str

    @property
    def description(self) -> str:
        return {bool: "a bool", int: "an int", str: "a word"}[self.value]

    @property
    def plural(self) -> str:
        return f"{self.name.lower()}s"

    @property
    def written(self) -> str:
        """As statements and settings write it."""
        return str(self.value.__name__)

    def matches(self, value: object) -> bool:
        """Whether the value has exactly this type: True is not an int here."""
        return type(value) is self.value


@dataclass(frozen=True)
class ListOf:
    item: "Scalar | ListOf"

    @property
    def description(self) -> str:
        return f"a list of {self.item.plural}"

    @property
    def plural(self) -> str:
        return f"lists of {self.item.plural}"

    @property
    def written(self) -> str:
        return f"list[{self.item.written}]"

    def matches(self, value: object) -> bool:
        """Whether the value is a list, and each of its items has the item type."""
        return isinstance(value, list) and all(map(self.item.matches, value))


Type = Scalar | ListOf


@dataclass(frozen=True)
class Signature:
    names: tuple[str, ...]
    """What the function may be called, the stub's name first. Case and underscores do not count."""
    parameters: dict[str, Type]
    returns: Type
    any_sequence: bool = False
    """Whether a tuple, a deque or a set may stand for a list, as it may on LeetCode."""

    @property
    def name(self) -> str:
        return self.names[0]
