"""Proposes the edits that add a missing statement."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .scope import CONTAINERS, Function, Scope, kind_of_value, variable
from .source import Change, Edit, last_line
from .statement_edits import LOOPS, is_docstring


def insertions(scope: Scope) -> Iterator[Edit]:
    """Yield the edits that insert a statement into one of the scope's blocks."""
    source = scope.source
    for block, owner in scope.blocks:
        statements = [node for node in block if not is_docstring(node)]
        if not (statements and source.starts_its_line(statements[0])):
            continue
        for index, node in enumerate(statements):
            above = statements[index - 1] if index else owner
            additions = [*_updates(scope, node, above, owner), *_guards(scope, node, above, owner)]
            for cost, mistake, text in additions:
                yield Edit(cost, mistake, node.lineno, source.before(node, *text.split("\n")))
        if not isinstance(last := block[-1], ast.Return | ast.Break | ast.Continue):
            for cost, mistake, text in _at_the_end(scope, last, owner):
                line = last_line(last) + any(source.lines[last_line(last) :])
                yield Edit(cost, mistake, line, source.after(last, *text.split("\n")))


def _header_names(node: ast.AST) -> list[str]:
    """Return the variables in a simple statement, or in a compound statement's first line."""
    heads = [getattr(node, part, None) for part in ("test", "target", "iter")]
    roots = [head for head in heads if head] if hasattr(node, "body") else [node]
    names = [variable(inner) for root in roots for inner in ast.walk(root)]
    parameters = [a.arg for a in node.args.args] if isinstance(node, Function) else []
    return [name for name in (*names, *parameters) if name]


def _words_near(scope: Scope, line: int, *nodes: ast.AST) -> list[str]:
    """Return the variables bound by `line` that the nodes mention and that may hold a word."""
    near = {name for node in nodes for name in _header_names(node)}
    return [word for word in scope.named("str", "int", "None", at=line) if word in near]


def _updates(scope: Scope, node: ast.stmt, above: ast.AST, owner: ast.AST) -> Iterator[Change]:
    """Yield the updates of a container or counter that could go between `above` and `node`."""
    at, top = node.lineno - (node is not above), owner is scope.root
    extra = 0 if isinstance(owner, ast.If) else 0.5
    words, tested = _words_near(scope, at, node, above, owner), _header_names(owner)
    nearby = "\n".join(scope.source.lines[max(at - 3, 0) : at + 3])
    for container in scope.named(*CONTAINERS, at=at):
        kind, fresh = scope.kinds[container], container in _header_names(above)
        for word in scope.inputs[:2] if top and (fresh or above is owner) else ():
            forms = {"set": [".add({})"], "dict": ["[{}] = 0", "[{}] = None", "[{}] = 1"]}
            for form in forms.get(kind, [".append({})"]):
                yield 3.4 - fresh / 2, "item-left-out", container + form.format(word)
        for word in words:
            # A set that starts empty is usually added to when an item is visited. Any other
            # container is usually added to when a test has found that the item is new.
            if container in scope.start_empty:
                fits = not isinstance(owner, ast.If | ast.For) and not isinstance(node, ast.If)
            else:
                fits = isinstance(owner, ast.If) and word in tested and container in tested
            fits &= f"{container}.add(" not in nearby
            cost = 3 if fits else 3.5 + extra
            for more, text in _with_item(scope, container, word, at):
                yield cost + more, "missing-statement", text
        if kind == "list" and not isinstance(owner, LOOPS):
            yield 4.6, "wrong-order", f"{container}.reverse()"
        for other in scope.named("set", at=at) if kind == "set" and not top else ():
            cost = 3.9 if other in _header_names(above)[:1] else 5.6
            for operator in ("|=", "-=") if other != container else ():
                yield cost, "missing-statement", f"{container} {operator} {other}"
    for number in () if top else scope.named("int", at=at):
        yield 4.3 + extra, "missing-statement", f"{number} += 1"
    if top and above is owner:
        yield from _declarations(scope)


def _with_item(scope: Scope, container: str, word: str, at: int) -> Iterator[tuple[float, str]]:
    """Yield each statement that records the word in the container, with an extra cost."""
    kind = scope.kinds[container]
    if kind == "set":
        yield 0, f"{container}.add({word})"
        yield 0.1, f"{container}.discard({word})"
    elif kind == "dict":
        for other in scope.named("str", "int", at=at):
            if other != word:
                yield 1, f"{container}[{word}] = {other}"
                yield 2, f"{container}[{word}] = {container}[{other}] + 1"
    else:
        yield 0.4, f"{container}.append({word})"
        for number in scope.named("int", at=at):
            yield 2, f"{container}.append(({word}, {number} + 1))"
        for path in scope.named("list", at=at):
            yield 2.5, f"{container}.append(({word}, {path} + [{word}]))"
            yield 2.5, f"{container}.append({path} + [{word}])"


def _declarations(scope: Scope) -> Iterator[Change]:
    """Yield a `nonlocal` and an initialisation for each variable that the function increments."""
    for node, _ in scope.nodes:
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            yield 3, "missing-statement", f"nonlocal {node.target.id}"
            yield 3.1, "missing-statement", f"{node.target.id} = 0"


def _guards(scope: Scope, node: ast.stmt, above: ast.AST, owner: ast.AST) -> Iterator[Change]:
    """Yield the `if` statements with an early exit that could go between `above` and `node`."""
    tab, at = scope.source.indent_unit, node.lineno - 1
    if owner is scope.root and scope.is_graded:
        start, target, words = scope.inputs
        if above is owner:
            has_one = any(f"{start} == {target}" in line for line in scope.source.lines)
            cost, mistake = (5.9, "missing-check") if has_one else (2.85, "start-equals-target")
            for answer in ("True", f"[{start}]", "0"):
                yield cost, mistake, f"if {start} == {target}:\n{tab}return {answer}"
            barred = f"{start} in {words}" if scope.rules["start"] else f"{target} not in {words}"
            for answer in ("0", "-1", "[]"):
                yield (
                    2.9 if scope.rules["start"] else 3.45,
                    "missing-check",
                    f"if {barred}:\n{tab}return {answer}",
                )
        for container in scope.named("dict", "set", at=at):
            for answer in ("[]", "0", "-1"):
                yield 4, "missing-check", f"if {target} not in {container}:\n{tab}return {answer}"
    leave = "continue" if owner is not scope.root else "return False"
    for word in _words_near(scope, at, above):
        for container in scope.named("set", "dict", at=at):
            yield 4.5, "missing-check", f"if {word} in {container}:\n{tab}{leave}"
        for answer in ("True", *scope.named("int", "list", at=at)) if scope.inputs else ():
            yield 5.7, "missing-check", f"if {word} == {scope.inputs[1]}:\n{tab}return {answer}"


def _at_the_end(scope: Scope, last: ast.stmt, owner: ast.AST) -> Iterator[Change]:
    """Yield the statements that could follow `last`, the final statement of `owner`'s block."""
    at = last_line(last)
    if owner is scope.root:
        yield from (
            (1.1, "missing-return", f"return {x}") for x in ("False", "True", "0", "[]", "-1")
        )
        yield from ((1.4, "missing-return", f"return {name}") for name in sorted(scope.own))
        return
    for cost, mistake, text in _updates(scope, ast.Pass(lineno=at + 1), last, owner):
        yield cost + 0.05, mistake, text
    if not isinstance(owner, LOOPS):
        yield 4.9, "missing-statement", "break"
        return
    for counter in scope.named("int", at=at) if isinstance(owner, ast.While) else ():
        yield 3 if counter in _header_names(owner) else 4, "missing-statement", f"{counter} += 1"
    for name in scope.named(*CONTAINERS, "str", at=at):  # Move to the next level or parent.
        for other in scope.named(scope.kinds[name], at=at):
            yield from [(4.2, "missing-statement", f"{name} = {other}")] if other != name else []
        for links in scope.named("dict", at=at) if scope.kinds[name] == "str" else ():
            yield 4.2, "missing-statement", f"{name} = {links}[{name}]"
        if scope.kinds[name] == "list":
            yield 4.7, "not-restored", f"{name}.pop()"
    for node, _ in scope.nodes:
        match node:
            case ast.Assign([ast.Subscript() as place]):
                for saved in scope.named("str", at=at):
                    index = scope.source.text(place.slice)
                    for value in (saved, f"{saved}[{index}]"):
                        yield 3.45, "not-restored", f"{scope.source.text(place)} = {value}"
            case ast.Assign([ast.Name()], value) if kind_of_value(value) and node.lineno < at:
                yield 5.3, "not-restored", scope.source.text(node)
