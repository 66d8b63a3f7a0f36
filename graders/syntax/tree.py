"""A file's whole syntax tree, for code that rewrites the file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial

from ..sandbox.channel import Message
from ..sandbox.failure import Failure
from .grammar import Grammar
from .parser import parse

MAX_CHARACTERS = 60_000
"""The size of the largest file whose whole tree is read."""


@dataclass(eq=False)
class Node:
    """One node of a syntax tree. Comments have no node."""

    type: str
    """The grammar's name for the node. For a keyword or a sign, that is its text."""
    role: str
    """The grammar's name for the node's place in its parent, such as "condition", or ""."""
    start: int
    end: int
    is_named: bool
    """False for a keyword or a sign."""
    source: str = field(repr=False)
    parent: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.count("\n", 0, self.start) + 1

    @property
    def last_line(self) -> int:
        return self.source.count("\n", 0, self.end) + 1

    @property
    def parts(self) -> list["Node"]:
        """The children that are not keywords or signs."""
        return [child for child in self.children if child.is_named]

    def part(self, *roles: str) -> "Node | None":
        """Return the first of the `parts` that has one of the `roles`."""
        return next((child for child in self.parts if child.role in roles), None)

    def walk(self, stop_at: frozenset[str] = frozenset()) -> Iterator["Node"]:
        """Yield this node and all below it in source order, skipping the types in `stop_at`."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += (child for child in reversed(node.children) if child.type not in stop_at)

    def ancestors(self) -> Iterator["Node"]:
        """Yield the nodes around this one, innermost first."""
        node = self
        while node.parent:
            yield (node := node.parent)

    def holds(self, other: "Node") -> bool:
        return self.start <= other.start and other.end <= self.end


@lru_cache(maxsize=32)
def tree_of(text: str, grammar: Grammar, spliced: frozenset[str] = frozenset()) -> Node | None:
    """Return the root of the tree of `text`, or None if the file is too large or unreadable.

    A node whose type is in `spliced` is replaced by its children, which inherit its role. A token
    that the parser had to assume has the type "MISSING" and a space before its own. Raises
    JudgeError if the machine cannot run a parser.
    """
    if len(text) > MAX_CHARACTERS:
        return None
    root = parse(text, grammar, partial(_read_reply, text, spliced), whole_tree=True)
    return None if isinstance(root, Failure) else root


def _read_reply(text: str, spliced: frozenset[str], reply: Message) -> Node:
    """Return the tree whose nodes the parser's `reply` lists in source order, with their depths."""
    top = Node("", "", 0, len(text), True, text)
    around = [(top, "")]
    for depth, kind, role, start, end, is_named in reply["nodes"]:
        del around[depth + 1 :]
        parent, inherited = around[depth]
        if kind in spliced:
            around.append((parent, role or inherited))
        else:
            node = Node(str(kind), role or inherited, int(start), int(end), is_named, text, parent)
            parent.children.append(node)
            around.append((node, ""))
    top.children[0].parent = None
    return top.children[0]
