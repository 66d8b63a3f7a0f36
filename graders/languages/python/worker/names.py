"""Which names a piece of code binds, changes and uses, read from its syntax."""

from __future__ import annotations

import ast
import symtable
from collections.abc import Iterable, Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_OWN_SCOPE = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.comprehension)


def _outside_functions(statement: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run when the statement does. A class's body is among them."""
    nodes = [statement]
    for node in nodes:
        yield node
        if not isinstance(node, _OWN_SCOPE):
            nodes.extend(ast.iter_child_nodes(node))


def bound_by(statement: ast.AST) -> set[str]:
    """The names that it binds, a class's methods included. A star import binds `*`."""
    names = set()
    for node in _outside_functions(statement):
        if isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


def changed_by(statement: ast.AST) -> set[str]:
    """The names that it binds, stores into, or calls a method of for its effect."""
    names = bound_by(statement)
    for node in _outside_functions(statement):
        match node:
            case (
                ast.Subscript(ctx=ast.Store(), value=owner)
                | ast.Attribute(ctx=ast.Store(), value=owner)
                | ast.Expr(ast.Call(ast.Attribute(value=owner)))
            ):
                while isinstance(owner, ast.Subscript | ast.Attribute):
                    owner = owner.value
                names.update([owner.id] if isinstance(owner, ast.Name) else [])
    return names


def mentioned_in(node: ast.AST) -> set[str]:
    """Every name and attribute in it."""
    return {
        inner.id if isinstance(inner, ast.Name) else inner.attr
        for inner in ast.walk(node)
        if isinstance(inner, ast.Name | ast.Attribute)
    }


def global_names(file: str, text: str) -> tuple[set[str], set[str]]:
    """The global names that the top level uses, and those that functions and classes use."""
    tables = [symtable.symtable(text, file, "exec")]
    for table in tables:
        tables.extend(table.get_children())
    top, *inner = (
        {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
        for table in tables
    )
    return top, set().union(*inner)


def uses_by_name(statements: Iterable[ast.stmt]) -> dict[str, set[str]]:
    """For each name that these statements bind, the names that its definition mentions."""
    uses: dict[str, set[str]] = {}
    for statement in statements:
        if isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                uses.setdefault(alias.asname or alias.name, set()).add(alias.name)
        elif isinstance(statement, ast.ClassDef):  # Other methods run only if they are named.
            special = (name for name in bound_by(statement) if name.startswith("__"))
            uses.setdefault(statement.name, set()).update(
                special, *map(mentioned_in, statement.bases)
            )
        elif not isinstance(statement, ast.If):
            mentioned = mentioned_in(statement)
            for name in changed_by(statement):
                uses.setdefault(name, set()).update(mentioned)
    return uses


def reached_from(names: Iterable[str], uses: dict[str, set[str]]) -> set[str]:
    """Every name that the definitions of these lead to."""
    reached: set[str] = set()
    waiting = list(names)
    while waiting:
        new = uses.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached


def is_stub(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    """Whether the body is only a docstring, `...`, `pass` or `raise NotImplementedError`."""
    for statement in function.body:
        match statement:
            case ast.Pass() | ast.Expr(value=ast.Constant()):
                pass
            case ast.Raise(exc=ast.Name("NotImplementedError")):
                pass
            case ast.Raise(exc=ast.Call(ast.Name("NotImplementedError"))):
                pass
            case _:
                return False
    return True
