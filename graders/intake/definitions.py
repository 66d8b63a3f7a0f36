"""The functions that a file defines, read from its syntax."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .source import Source


@dataclass(frozen=True)
class Definition:
    name: str
    line: int
    owner: str | None = None
    """The class, for a method."""
    blank: bool = False
    """Whether the body is still a stub's."""
    takes_three: bool = True
    imported: bool = False

    @property
    def full_name(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


def definitions(source: Source) -> list[Definition]:
    """Those that stand once the file has run: a later one replaces an earlier one of its name."""
    if source.tree is None:
        return _by_text(source.text)
    standing: dict[str, list[Definition]] = {}
    for statement in _top_level(source.tree.body):
        if isinstance(statement, ast.ClassDef):
            bases = [getattr(base, "id", "") for base in reversed(statement.bases)]
            inherited = [method for base in bases for method in standing.get(base, [])]
            own = [d for inner in statement.body for d in _defined_by(inner, method=True)]
            methods = {d.name: replace(d, owner=statement.name) for d in inherited + own}
            standing[statement.name] = list(methods.values())
        for definition in _defined_by(statement, method=False):
            standing[definition.name] = [definition]
    return [definition for group in standing.values() for definition in group]


def times_defined(source: Source, name: str) -> int:
    """How many top-level functions or classes have this name."""
    statements = _top_level(source.tree.body) if source.tree else ()
    return sum(getattr(statement, "name", None) == name for statement in statements)


def _by_text(text: str) -> list[Definition]:
    """A file that does not parse can still show which parts it attempts."""
    lines = enumerate(text.split("\n"), 1)
    matches = ((number, re.match(r"\s*def\s+(\w+)", line)) for number, line in lines)
    return [Definition(match[1], number) for number, match in matches if match]


def _top_level(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        match statement:
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()])):
                yield from _top_level(statement.orelse)
            case ast.If() | ast.Try():
                yield from _top_level(statement.body + statement.orelse)
            case ast.With():
                yield from _top_level(statement.body)
            case _:
                yield statement


def _defined_by(statement: ast.stmt, method: bool) -> Iterator[Definition]:
    line = statement.lineno
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            static = any(getattr(d, "id", "") == "staticmethod" for d in statement.decorator_list)
            fits = _takes(statement.args, 4 if method and not static else 3)
            blank = all(map(_does_nothing, statement.body))
            yield Definition(statement.name, line, blank=blank, takes_three=fits)
        case ast.Assign() | ast.AnnAssign() if _may_be_callable(statement.value):
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            yield from (Definition(t.id, line) for t in targets if isinstance(t, ast.Name))
        case ast.ImportFrom():
            yield from (
                Definition(a.asname or a.name, line, imported=True) for a in statement.names
            )


def _may_be_callable(value: ast.expr | None) -> bool:
    return isinstance(value, ast.Lambda | ast.Name | ast.Attribute | ast.Call)


def _takes(parameters: ast.arguments, count: int) -> bool:
    named = len(parameters.posonlyargs) + len(parameters.args)
    return named - len(parameters.defaults) <= count and (count <= named or bool(parameters.vararg))


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Raise(exc=ast.Name(id=name) | ast.Call(func=ast.Name(id=name))):
            return name == "NotImplementedError"
    return False
