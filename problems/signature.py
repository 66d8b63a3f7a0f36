"""The name, the arguments and the result of a part's function, in no particular language."""

from dataclasses import dataclass
from enum import Enum


class Scalar(Enum):
    """The type of an argument or an answer that is not a list."""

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
        """The type's name as statements and part.toml write it, such as "str"."""
        return str(self.value.__name__)

    def matches(self, value: object) -> bool:
        """Return whether `value` has exactly this type. True does not count as an int."""
        return type(value) is self.value


@dataclass(frozen=True)
class ListOf:
    """The type of a list whose items all have the type `item`."""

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
        """Return whether `value` is a list, and each of its items has the item type."""
        return isinstance(value, list) and all(map(self.item.matches, value))


Type = Scalar | ListOf


@dataclass(frozen=True)
class Signature:
    """The function that a part asks for: its names, its parameters and its return type."""

    names: tuple[str, ...]
    """The names that the function may have, the stub's first. Case and underscores are ignored."""
    parameters: dict[str, Type]
    returns: Type
    any_sequence: bool = False
    """Whether the function may return a tuple, a deque or a set for a list, as on LeetCode."""

    @property
    def name(self) -> str:
        return self.names[0]


def parse_type(text: str) -> Type | None:
    """Return the type written as `text`, such as "list[str]", or None if the kit has none such."""
    kinds: list[Type] = list(Scalar)
    for _ in range(3):
        kinds += [ListOf(kind) for kind in kinds[-len(Scalar) :]]
    return next((kind for kind in kinds if kind.written == text.replace(" ", "").lower()), None)
