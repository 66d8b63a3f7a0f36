"""The edits that add a statement which was left out."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .scope import CONTAINERS, Function, Scope, kind_of_value, variable
from .source import Edit, last_line
from .statement_edits import LOOPS, is_docstring

Addition = tuple[float, str, str]
"""A cost, the id of a mistake, and the new lines."""


def insertions(scope: Scope) -> Iterator[Edit]:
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
    """The variables in a simple statement, or in the first line of a compound one."""
    heads = [getattr(node, part, None) for part in ("test", "target", "iter")]
    roots = [head for head in heads if head] if hasattr(node, "body") else [node]
    names = [variable(inner) for root in roots for inner in ast.walk(root)]
    parameters = [a.arg for a in node.args.args] if isinstance(node, Function) else []
    return [name for name in (*names, *parameters) if name]


def _words_near(scope: Scope, line: int, *nodes: ast.AST) -> list[str]:
    near = {name for node in nodes for name in _header_names(node)}
    return [word for word in scope.named("str", "int", "None", at=line) if word in near]


def _updates(scope: Scope, node: ast.stmt, above: ast.AST, owner: ast.AST) -> Iterator[Addition]:
    """Statements that could stand between `above` and `node`."""
    at, top = node.lineno - (node is not above), owner is scope.root
    extra = 0 if isinstance(owner, ast.If) else 0.5
    words, tested = _words_near(scope, at, node, above, owner), _header_names(owner)
    for container in scope.named(*CONTAINERS, at=at):
        kind, fresh = scope.kinds[container], container in _header_names(above)
        for word in scope.question[:2] if top and (fresh or above is owner) else ():
            forms = {"set": [".add({})"], "dict": ["[{}] = 0", "[{}] = None", "[{}] = 1"]}
            for form in forms.get(kind, [".append({})"]):
                yield 3.4 - fresh / 2, "item-left-out", container + form.format(word)
        for word in words:
            # A set that starts empty is marked as each item is visited, and any other as one is
            # found to be new.
            if container in scope.start_empty:
                fits = not isinstance(owner, ast.If | ast.For) and not isinstance(node, ast.If)
            else:
                fits = isinstance(owner, ast.If) and word in tested and container in tested
            fits &= not any(
                f"{container}.add(" in line for line in scope.source.lines[max(at - 3, 0) : at + 3]
            )
            yield from _with_item(scope, container, word, 3 if fits else 3.5 + extra, at)
        if kind == "list" and not isinstance(owner, LOOPS):
            yield 4.6, "wrong-order", f"{container}.reverse()"
        if not top:
            yield from _between_containers(scope, container, at, _header_names(above))
    for number in () if top else scope.named("int", at=at):
        yield 4.3 + extra, "missing-statement", f"{number} += 1"
    if top and above is owner:
        yield from _declarations(scope)


def _with_item(scope: Scope, container: str, word: str, cost: float, at: int) -> Iterator[Addition]:
    kind = scope.kinds[container]
    if kind == "set":
        yield cost, "missing-statement", f"{container}.add({word})"
        yield cost + 0.1, "missing-statement", f"{container}.discard({word})"
    elif kind == "dict":
        for other in scope.named("str", "int", at=at):
            if other != word:
                yield cost + 1, "missing-statement", f"{container}[{word}] = {other}"
                yield (
                    cost + 2,
                    "missing-statement",
                    f"{container}[{word}] = {container}[{other}] + 1",
                )
    else:
        yield cost + 0.4, "missing-statement", f"{container}.append({word})"
        for number in scope.named("int", at=at):
            yield cost + 2, "missing-statement", f"{container}.append(({word}, {number} + 1))"
        for path in scope.named("list", at=at):
            yield (
                cost + 2.5,
                "missing-statement",
                f"{container}.append(({word}, {path} + [{word}]))",
            )
            yield cost + 2.5, "missing-statement", f"{container}.append({path} + [{word}])"


def _between_containers(
    scope: Scope, container: str, at: int, just_set: list[str]
) -> Iterator[Addition]:
    for other in scope.named(scope.kinds[container], at=at):
        if other != container and scope.kinds[container] == "set":
            cost = 3.9 if other in just_set[:1] else 5.6
            yield cost, "missing-statement", f"{container} |= {other}"
            yield cost, "missing-statement", f"{container} -= {other}"


def _declarations(scope: Scope) -> Iterator[Addition]:
    for node, _ in scope.nodes:
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            yield 3, "missing-statement", f"nonlocal {node.target.id}"
            yield 3.1, "missing-statement", f"{node.target.id} = 0"


def _guards(scope: Scope, node: ast.stmt, above: ast.AST, owner: ast.AST) -> Iterator[Addition]:
    step, at = scope.source.step, node.lineno - 1
    if owner is scope.root and scope.question == scope.parameters[:3] != []:
        start, target, words = scope.question
        if above is owner:
            has_one = any(f"{start} == {target}" in line for line in scope.source.lines)
            for answer in ("True", f"[{start}]"):
                yield (
                    5.9 if has_one else 2.85,
                    "missing-check" if has_one else "start-equals-target",
                    f"if {start} == {target}:\n{step}return {answer}",
                )
            yield 3.45, "missing-check", f"if {target} not in {words}:\n{step}return 0"
        for container in scope.named("dict", "set", at=at):
            for answer in ("[]", "0"):
                yield (
                    4,
                    "missing-check",
                    f"if {target} not in {container}:\n{step}return {answer}",
                )
    leave = "continue" if owner is not scope.root else "return False"
    for word in _words_near(scope, at, above):
        for container in scope.named("set", "dict", at=at):
            yield 4.5, "missing-check", f"if {word} in {container}:\n{step}{leave}"
        for answer in ("True", *scope.named("int", "list", at=at)) if scope.question else ():
            yield 5.7, "missing-check", f"if {word} == {scope.question[1]}:\n{step}return {answer}"


def _at_the_end(scope: Scope, last: ast.stmt, owner: ast.AST) -> Iterator[Addition]:
    at = last_line(last)
    if owner is scope.root:
        yield from (
            (1.1, "missing-return", f"return {new}") for new in ("False", "True", "0", "[]")
        )
        yield from ((1.4, "missing-return", f"return {name}") for name in sorted(scope.own))
        return
    ghost = ast.Pass(lineno=at + 1)
    yield from ((cost + 0.05, *rest) for cost, *rest in _updates(scope, ghost, last, owner))  # type: ignore[misc]
    if not isinstance(owner, LOOPS):
        yield 4.9, "missing-statement", "break"
        return
    for counter in scope.named("int", at=at) if isinstance(owner, ast.While) else ():
        yield 3 if counter in _header_names(owner) else 4, "missing-statement", f"{counter} += 1"
    for name in scope.named(*CONTAINERS, "str", at=at):  # Go on to the next level, or link.
        for other in scope.named(scope.kinds[name], at=at):
            yield from [(4.2, "missing-statement", f"{name} = {other}")] * (other != name)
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
