"""Collects what is known about a function's variables, so that only plausible edits are made."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .source import Source

Function = ast.FunctionDef | ast.AsyncFunctionDef
CONTAINERS = ("set", "list", "deque", "dict")
_LITERALS = {
    **dict.fromkeys((ast.Set, ast.SetComp), "set"),
    **dict.fromkeys((ast.List, ast.ListComp), "list"),
    **dict.fromkeys((ast.Dict, ast.DictComp), "dict"),
}


def own_nodes(root: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Yield each node below the root with its parent, but not those in nested definitions."""
    for child in ast.iter_child_nodes(root):
        if not isinstance(child, ast.expr_context | ast.arguments):
            yield child, root
            if not isinstance(child, Function | ast.ClassDef):
                yield from own_nodes(child)


def blocks(root: ast.AST) -> Iterator[tuple[list[ast.stmt], ast.AST]]:
    """Yield each block of statements in a function, with the statement that owns the block."""
    for name in ("body", "orelse", "handlers", "finalbody"):
        block = getattr(root, name, [])
        if block and name != "handlers":
            yield block, root
        for child in block:
            if not isinstance(child, Function | ast.ClassDef):
                yield from blocks(child)


def variable(node: ast.AST) -> str | None:
    """Return the name of a variable or of an attribute of `self`, or None for any other node."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(ast.Name("self"), attribute):
            return f"self.{attribute}"
    return None


def kind_of_value(node: ast.expr | None) -> str | None:
    """Return the name of an expression's type if its syntax shows the type, or else None."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return {"defaultdict": "dict"}.get(name, name if name in CONTAINERS else None)
        case ast.Constant(int() | str() as value):
            return type(value).__name__
        case ast.BinOp(left, _, right):
            return kind_of_value(left) or kind_of_value(right)
    return _LITERALS.get(type(node))


class Scope:
    """The syntax nodes and the variables of one function or module.

    `seen` gives the type that each variable had in a run. `outer` is the enclosing scope.
    """

    def __init__(
        self, source: Source, root: Function | ast.Module, seen: dict[str, str], outer: Scope | None
    ) -> None:
        self.source, self.root, self.outer = source, root, outer
        self.nodes = list(own_nodes(root))
        self.blocks = list(blocks(root))
        arguments = [] if isinstance(root, ast.Module) else root.args.args
        self.parameters = [argument.arg for argument in arguments if argument.arg != "self"]
        self.inputs: list[str] = outer.inputs if outer else []
        """The code for the start, the target and the list, or [] if this scope cannot see them."""
        self.is_graded = False
        self.rules: dict[str, str] = outer.rules if outer else {}
        """The part's `alphabet`, and its `start` if no parameter gives that. Either may be ""."""
        self.bound_at = dict.fromkeys(self.parameters, 0)
        """The line on which each variable is first assigned, or 0 if it is bound on entry."""
        self.kinds: dict[str, str] = dict(outer.kinds) if outer else {}
        """The name of each variable's type, where the type is known."""
        self.start_empty: set[str] = set(outer.start_empty) if outer else set()
        """The variables that are assigned `set()` and that no line adds to."""
        for node, parent in self.nodes:
            if (name := variable(node)) and isinstance(getattr(node, "ctx", None), ast.Store):
                self.bound_at.setdefault(name, getattr(node, "lineno", 0))
                if kind := kind_of_value(getattr(parent, "value", None)):
                    self.kinds[name] = kind
                    if source.text(vars(parent)["value"]) == "set()":
                        self.start_empty.add(name)
        added = (re.search(r"([\w.]+)\.add\(", line) for line in source.lines)
        self.start_empty -= {match[1] for match in added if match}
        self.kinds |= seen
        self.own = set(self.bound_at)
        self.bound_at = dict.fromkeys(outer.bound_at if outer else (), 0) | self.bound_at

    def named(self, *kinds: str, at: int = 10**9) -> list[str]:
        """Return the variables of these types that are bound by line `at`.

        The type name "None" selects the variables whose type is unknown.
        """
        bound = (name for name, line in self.bound_at.items() if line <= at and name != "_")
        return [name for name in bound if self.kinds.get(name, "None") in kinds]

    def kind(self, node: ast.expr) -> str | None:
        """Return the name of an expression's type, or None if the type is unknown."""
        return self.kinds.get(variable(node) or "") or kind_of_value(node)
