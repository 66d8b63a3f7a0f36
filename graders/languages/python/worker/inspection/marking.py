"""Proposes the edits that make a search remember its words, where it never marks any."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .scope import Function, Scope, variable
from .source import Edit, Hunk
from .statement_edits import is_docstring

NEW_SET = "seen"


def marking_edits(scope: Scope) -> Iterator[Edit]:
    """Yield the edits that both test and mark a word, where the search goes on to that word."""
    source = scope.source
    for node, _ in scope.nodes:
        if not (isinstance(node, ast.If) and source.starts_its_line(node.body[0])):
            continue
        tested = set(map(variable, ast.walk(node.test)))
        calls = (n for each in node.body for n in ast.walk(each) if isinstance(n, ast.Call))
        passed = {variable(n) for call in calls for each in call.args for n in ast.walk(each)}
        test = (
            source.operand(node.test)
            if isinstance(node.test, ast.BoolOp)
            else source.text(node.test)
        )
        for word in (name for name in scope.named("str", "int", "None") if name in tested & passed):
            for cost, marks, creation in _sets_to_mark_in(scope, node.lineno):
                checked = source.replace(node.test, f"{test} and {word} not in {marks}")
                marked = source.before(node.body[0], f"{marks}.add({word})")
                yield Edit(cost, "never-marks", node.lineno, *creation, checked, marked)


def _sets_to_mark_in(scope: Scope, line: int) -> Iterator[tuple[float, str, list[Hunk]]]:
    """Yield each set that could hold the marks, with the edit's rank and the set's own hunks."""
    yield from ((3.25, name, []) for name in scope.named("set", at=line))
    graded = scope
    while graded.outer and graded.outer.inputs:
        graded = graded.outer
    if graded.inputs and NEW_SET not in scope.bound_at and isinstance(graded.root, Function):
        first = next((node for node in graded.root.body if not is_docstring(node)), graded.root)
        yield 3.3, NEW_SET, [scope.source.before(first, f"{NEW_SET} = {{{graded.inputs[0]}}}")]
