"""Finds the names that Python code binds, changes and uses, by reading its syntax tree."""

from __future__ import annotations

import ast
import symtable
from collections.abc import Iterable, Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_STUB_ERROR = "NotImplementedError"
_OWN_SCOPE = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.comprehension)


def _outside_functions(statement: ast.AST) -> Iterator[ast.AST]:
    """Yield the syntax nodes that run when `statement` runs: class bodies, but not
    function bodies.
    """
    nodes = [statement]
    for node in nodes:
        yield node
        if not isinstance(node, _OWN_SCOPE):
            nodes.extend(ast.iter_child_nodes(node))


def bound_by(statement: ast.AST) -> set[str]:
    """Return the names that `statement` binds, including a class's methods. `import *`
    binds "*".
    """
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
    """Return the names that `statement` binds or may mutate.

    Assigning to an item or attribute of a name counts as mutation, and so does a method call whose
    result is unused.
    """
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
                if isinstance(owner, ast.Name):
                    names.add(owner.id)
    return names


def mentioned_in(node: ast.AST) -> set[str]:
    """Return every variable name and attribute name that appears in the syntax tree `node`."""
    return {
        inner.id if isinstance(inner, ast.Name) else inner.attr
        for inner in ast.walk(node)
        if isinstance(inner, ast.Name | ast.Attribute)
    }


def global_names(file: str, text: str) -> tuple[set[str], set[str]]:
    """Return two sets of global names: those read at top level, and those read in inner scopes.

    `text` is the source code of `file`. The inner scopes are its functions and classes.
    """
    tables = [symtable.symtable(text, file, "exec")]
    for table in tables:
        tables.extend(table.get_children())
    top, *inner = (
        {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
        for table in tables
    )
    return top, set().union(*inner)


def uses_by_name(statements: Iterable[ast.stmt]) -> dict[str, set[str]]:
    """Map each name that `statements` define to the names that its definition mentions."""
    uses: dict[str, set[str]] = {}
    for statement in statements:
        if isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                uses.setdefault(alias.asname or alias.name, set()).add(alias.name)
        # Using a class runs its dunder methods. Other methods run only where they are named.
        elif isinstance(statement, ast.ClassDef):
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
    """Return every name that the definitions of `names` use, directly or indirectly.

    `uses` maps each name to the names that its definition mentions.
    """
    reached: set[str] = set()
    waiting = list(names)
    while waiting:
        new = uses.get(waiting.pop(), set()) - reached
        reached |= new
        waiting += new
    return reached


def is_stub(function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
    """Return whether `function` holds only a docstring, `...`, `pass` or a NotImplementedError."""
    for statement in function.body:
        match statement:
            case ast.Pass() | ast.Expr(value=ast.Constant()):
                pass
            case ast.Raise(ast.Name(error) | ast.Call(ast.Name(error))) if error == _STUB_ERROR:
                pass
            case _:
                return False
    return True
