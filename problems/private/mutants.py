"""Generates mutants: copies of a program with one small change each, like a typo or a slip."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

OPERATORS: dict[type, list[Any]] = {
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt],
    ast.Lt: [ast.LtE],
    ast.LtE: [ast.Lt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.BitOr, ast.BitAnd],
    ast.BitOr: [ast.BitAnd, ast.Sub],
    ast.BitAnd: [ast.BitOr, ast.Sub],
    ast.And: [ast.Or],
}
NAME_PAIRS = "start target, beginWord endWord, begin_word end_word, word other, near far, i j, a b"
TWINS = {a: b for pair in map(str.split, NAME_PAIRS.split(",")) for a, b in (pair, pair[::-1])}
METHODS = {"popleft": "pop", "append": "appendleft"}


@dataclass(frozen=True)
class Mutant:
    """A program with one change."""

    change: str
    """The changed line's number (as `ast.unparse` lays out the code) and its new text."""
    code: str
    line: int
    """The number of the changed line in the original file."""

    @property
    def description(self) -> str:
        """A sentence that says how to make the mutant from the original file."""
        new_text = self.change.partition(": ")[2]
        if new_text.startswith("break at depth"):
            return f"The block that line {self.line} begins ends with an added `break`."
        return f"Line {self.line} becomes `{new_text}`."


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _expression(text: str) -> ast.AST:
    return ast.parse(text, mode="eval").body


def _variants(node: ast.AST) -> Iterator[ast.AST]:
    """Yield each node that one slip could put in the place of `node`."""
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value=str(text)):
            for i in sorted({0, len(text) // 2, len(text) - 1}):
                yield ast.Constant(text[:i] + text[i + 1 :])
        case ast.Name(id=name, ctx=ast.Load()) if name in TWINS:
            yield _with(node, id=TWINS[name])
        case ast.Attribute(attr=name) if name in METHODS:
            yield _with(node, attr=METHODS[name])
        case ast.Compare(ops=[op]):
            yield from (_with(node, ops=[other()]) for other in OPERATORS.get(type(op), ()))
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (_with(node, op=other()) for other in OPERATORS.get(type(node.op), ()))
            yield from [node.left, node.right] if isinstance(node, ast.BinOp) else []
            yield from getattr(node, "values", ())
        case ast.For() | ast.comprehension():
            for kept in ("1:", ":-1"):
                yield _with(node, iter=_expression(f"list({ast.unparse(node.iter)})[{kept}]"))
        case ast.If() | ast.While():
            yield from (_with(node, test=ast.Constant(value)) for value in (True, False))
    if isinstance(node, ast.If | ast.For | ast.While):
        yield _with(node, body=[*node.body, ast.Break()])
    if isinstance(node, ast.Expr | ast.Assign | ast.AugAssign | ast.Return):
        yield ast.Pass()


def _is_inert(node: object) -> bool:
    """Return whether `node` is a docstring, or a block that only runs when its file is run."""
    match node:
        case ast.Expr(ast.Constant(str())) | ast.If(ast.Compare(ast.Name("__name__"))):
            return True
    return False


def _mutated(node: object, line: int = 1) -> Iterator[tuple[ast.AST, int]]:
    """Yield copies of the syntax tree with one node replaced, each with that node's line."""
    if not isinstance(node, ast.AST) or _is_inert(node):
        return
    line = getattr(node, "lineno", line)
    yield from ((new, line) for new in _variants(node))
    for name, value in ast.iter_fields(node):
        if isinstance(value, list):
            for i, item in enumerate(value):
                for new, at in _mutated(item, line):
                    yield _with(node, **{name: [*value[:i], new, *value[i + 1 :]]}), at
        elif name not in ("annotation", "returns"):
            yield from ((_with(node, **{name: new}), at) for new, at in _mutated(value, line))


def _change(before: str, after: str) -> str:
    old, new = before.splitlines(), after.splitlines()
    at = next((i for i, line in enumerate(old) if line != new[i]), len(old))
    line = new[at].strip()
    depth = f" at depth {new[at].index(line) // 4}" if line == "break" else ""
    return f"{at + 1}: {line}{depth}"


def mutants(code: str) -> Iterator[Mutant]:
    """Yield every mutant of the Python source `code` that compiles."""
    tree = ast.parse(code)
    original = ast.unparse(tree)
    for text, line in {ast.unparse(new): at for new, at in _mutated(tree)}.items():
        try:
            compile(text, "mutant", "exec")
        except SyntaxError:  # A `break` outside any loop.
            continue
        if text != original:
            yield Mutant(_change(original, text), text, line)
