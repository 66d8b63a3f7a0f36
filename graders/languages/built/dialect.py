"""The facts and idioms that one built language adds to the shared rewrites of source code."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

OPERAND = r"\w+(?:\.\w+|->\w+|\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])*"
"""A regex for a name with any members, calls and indexes after it. An idiom writes it as `@`."""
BALANCED = r"(?:[^()\[\]]|\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])+"
"""A regex for any text whose brackets are paired. An idiom writes it as `~`."""


class Idiom(NamedTuple):
    """An edit that undoes a slip which is usual in one language."""

    cost: float
    """How unlikely the slip is, on the scale of `Edit.cost`."""
    mistake: str
    pattern: str
    """A regex for the whole text of a syntax node. In the regex, a space stands for any white
    space or none, and `@` and `~` are described above. A group named for a kind of variable,
    such as `(?P<set>...)`, must match a variable of that kind. A group named `known`
    must match any variable."""
    replacement: str | Callable[[re.Match[str]], str]
    """The new text of the node, as `re.sub` takes it."""


@dataclass(frozen=True, eq=False)
class Dialect:
    """What the shared rewrites must know of one language. Templates are for `str.format`."""

    probe: str
    """What comes before the name of a hook, such as "wordladder::"."""
    declaration: str
    """The template that declares a variable from its name and its value."""
    contains: Mapping[str, str]
    """For each kind of container, the template that tests whether a container holds a word."""
    add: Mapping[str, str]
    """For each kind of container, the template that adds a word to a container."""
    remove: str
    """The template that removes a word from a set."""
    put: str
    """The template that gives a key a value in a map."""
    is_empty: str
    """The template that tests whether a container is empty."""
    clear: str
    """The template that empties a container."""
    new_set: str
    """The template that declares an empty set of words from its name."""
    reverse: str
    """The template that reverses a list in place."""
    pop: str
    """The template that drops the last item of a list."""
    absolute: str
    """The template for the absolute value of a difference, from the two sides."""
    empty_list: str
    confusable: Sequence[tuple[str, str]]
    """Groups of methods that are easily confused: a mistake, and the names with spaces between."""
    idioms: Sequence[Idiom]
    equals: str = "{} == {}"
    letter: str = "{}[{}]"
    """The template for a word's letter at an index."""
    test: str = "if ({})"
    needs_braces: bool = False
    is_capitalised: bool = False
    """Whether the names of the hooks start with a capital letter."""
    dead_end: str = ""
    """A statement after which the compiler demands no `return`, if it ever demands one."""

    def hook(self, name: str, *arguments: object) -> str:
        """Return a call of the probe's hook `name`, without its closing bracket."""
        name = name.capitalize() if self.is_capitalised else name
        return f"{self.probe}{name}({', '.join(map(str, arguments))}"
