"""Proposes the edits that indent, move, remove or rewrite a statement."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .scope import CONTAINERS, Function, Scope, kind_of_value, variable
from .source import Change, Edit, Hunk, last_line

LOOPS = (ast.For, ast.While)
EXITS = (ast.Break, ast.Return, ast.Continue)
SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr)
RETURN_NONE = ("append", "add", "reverse", "sort", "extend", "remove")
"""The methods that change a container in place and return None."""


def statement_edits(scope: Scope) -> Iterator[Edit]:
    """Yield the edits that indent, move, remove or rewrite one of the scope's statements."""
    for block, owner in scope.blocks:
        for index, node in enumerate(block):
            yield from _rewritten(scope, node)
            yield from _with_its_neighbours(scope, block, index)
            if scope.source.starts_its_line(node) and not is_docstring(node):
                yield from _reindented(scope, block, index, owner)
                yield from _removed(scope, block, node)
                yield from _moved(scope, block, index)
    yield from _marked_sooner(scope)
    yield from _sets_for_lists(scope)


def is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _reindented(scope: Scope, block: list[ast.stmt], index: int, owner: ast.AST) -> Iterator[Edit]:
    """Yield the edits that move the block's statement at `index` into or out of a nested block."""
    source, node = scope.source, block[index]
    outward = "returns-too-soon" if isinstance(node, ast.Return) else "indented-too-far"
    if isinstance(owner, ast.stmt) and not isinstance(owner, Function):
        ending = [n for n, _ in scope.nodes if isinstance(n, ast.stmt) and hasattr(n, "body")]
        for outer in ending:  # Any statement that ends where this block does.
            if last_line(outer) == last_line(block[-1]) and outer.lineno < node.lineno and index:
                cost = 1 + (len(block) - index - 1) / 2 + (outer is not owner) / 2
                hunk = source.reindent(node, block[-1], source.indent(outer))
                yield Edit(cost, outward, node.lineno, hunk)
    inner = block[index - 1] if index else None
    while body := getattr(inner, "orelse", None) or getattr(inner, "body", None):
        if isinstance(inner := body[-1], EXITS):
            break  # There the statement would never run, which only hides it.
        for count, last in enumerate(block[index : index + 3]):
            hunk = source.reindent(node, last, source.indent(body[0]))
            yield Edit(1.6 + count, "not-indented-enough", node.lineno, hunk)
    if isinstance(node, ast.If) and node.orelse and source.starts_its_line(node.orelse[0]):
        # An `else` that gives up on the first item which does not match.
        first = last_line(node.body[-1])
        at = next(n for n in range(first, node.orelse[0].lineno) if "el" in source.lines[n])
        exits = isinstance(node.orelse[-1], ast.Return | ast.Break)
        gone: Hunk = (at, last_line(node) - at, [])
        mistake = "returns-too-soon" if exits else "needless-statement"
        yield Edit(2.2 if exits else 4.5, mistake, node.orelse[0].lineno, gone)
        always = source.lines_of(node.orelse[0], node.orelse[-1], source.indent(node))
        if source.lines[at].strip().startswith("else"):
            yield Edit(2.35, "indented-too-far", node.orelse[0].lineno, (*gone[:2], always))
        if exits and isinstance(owner, LOOPS):
            moved = source.lines_of(node.orelse[0], node.orelse[-1], source.indent(owner))
            yield Edit(2.3, mistake, node.orelse[0].lineno, gone, (last_line(owner), 0, moved))


def _removed(scope: Scope, block: list[ast.stmt], node: ast.stmt) -> Iterator[Edit]:
    source = scope.source
    if not isinstance(node, (*LOOPS, Function)) and len(block) > 1:
        line, cost, mistake = node.lineno, 2.62, "needless-statement"
        if isinstance(node, EXITS):
            cost, mistake = 2.1, "stops-too-soon"
        elif isinstance(node, ast.Expr):  # Moving a harmful call elsewhere only hides it.
            cost = 0.98
        elif isinstance(node, ast.If) and not isinstance(node.body[-1], EXITS):
            # Another condition would only hide it too. The test or the body may be at fault.
            line, cost, mistake = node.body[0].lineno, 1.93, ""
        yield Edit(cost, mistake, line, source.delete(node))
    if isinstance(node, ast.If) and not node.orelse and source.starts_its_line(node.body[0]):
        body = source.lines_of(node.body[0], node.body[-1], source.indent(node))
        yield Edit(4.9, "needless-condition", node.lineno, (*source.delete(node)[:2], body))


def _moved(scope: Scope, block: list[ast.stmt], index: int) -> Iterator[Edit]:
    """Yield the edits that move the block's statement at `index` elsewhere in the function."""
    source, node = scope.source, block[index]
    short = isinstance(node, ast.If) and last_line(node) - node.lineno < 3
    if len(block) == 1 or not (short or isinstance(node, SIMPLE)):
        return
    sets_up = isinstance(node, ast.Assign) and kind_of_value(node.value)
    for other_block, _ in scope.blocks:
        places = [(other.lineno - 1, other) for other in other_block]
        for at, beside in (*places, (last_line(other_block[-1]), other_block[-1])):
            inside = node.lineno - 1 <= at <= last_line(node) and other_block is block
            stays = inside or node.lineno <= at < last_line(node)
            if not stays and source.starts_its_line(beside):
                cost = (3.6 if sets_up or other_block is block else 4.8) + abs(at - node.lineno) / 8
                cost = 3.15 if abs(at - node.lineno) < 2 else cost
                moved = (at, 0, source.lines_of(node, node, source.indent(beside)))
                yield Edit(cost, "statement-out-of-place", node.lineno, source.delete(node), moved)


def _rewritten(scope: Scope, node: ast.stmt) -> Iterator[Edit]:
    for cost, mistake, text in _other_forms(scope, node):
        indented = text.replace("\n", "\n" + scope.source.indent(node))
        yield Edit(cost, mistake, node.lineno, scope.source.replace(node, indented))
    for cost, mistake, text in _other_first_lines(scope, node):
        yield Edit(cost, mistake, node.lineno, (node.lineno - 1, 1, [text]))


def _other_first_lines(scope: Scope, node: ast.stmt) -> Iterator[Change]:
    """Yield rewrites of the statement's first line that may undo a slip in it.

    A rewrite swaps the keyword, or makes one correction at every place in the line that needs it,
    such as replacing each use of a variable.
    """
    line, words = scope.source.lines[node.lineno - 1], scope.named("str")
    if isinstance(node, ast.If | ast.While):
        word = line.split(maxsplit=1)[0]
        for new in {"if": ("while", "elif"), "elif": ("if",), "while": ("if",)}.get(word, ()):
            yield 5 if node.orelse else 2.4, "wrong-keyword", line.replace(word, new, 1)
    as_items = re.sub(r"\bset\((\w+)\)", lambda m: f"{{{m[1]}}}" if m[1] in words else m[0], line)
    yield 2, "item-for-list", as_items
    for name in re.findall(r"def (\w+)\(self", "".join(scope.source.lines)):
        yield 1, "undefined-name", re.sub(rf"(?<![\w.])(?<!def ){name}\(", f"self.{name}(", line)
    for old in scope.bound_at:
        pattern = rf"(?<![\w.]){re.escape(old)}\b"
        if len(re.findall(pattern, line)) > 1:
            for new in scope.named(scope.kinds.get(old, "None")):
                yield 3.3, "wrong-variable", re.sub(pattern, new, line)


def _other_forms(scope: Scope, node: ast.stmt) -> Iterator[Change]:
    """Yield the statements that the author may have meant in place of this statement."""
    text, step = scope.source.text, scope.source.indent_unit
    match node:
        case ast.Break():
            yield 1.9, "stops-too-soon", "continue"
        case ast.Continue():
            yield 3, "wrong-keyword", "break"
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            yield 1.5, "result-dropped", f"return {text(value)}"
        case ast.Expr(ast.Call(function) as call) if variable(function):
            yield 1.5, "result-dropped", f"return {text(call)}"
            yield from _passed_up(text(call), step, "result-dropped")
        case ast.Expr(ast.Call(ast.Attribute(owner, name)) as call):
            if name in ("union", "difference", "replace", "intersection"):
                yield 1.5, "result-dropped", f"{text(owner)} = {text(call)}"
        case ast.Expr(ast.BinOp(left) as value):
            yield 1, "result-dropped", f"{text(left)} = {text(value)}"
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right]) as value):
            yield 1, "wrong-operator", f"{text(left)} = {text(right)}"
        case ast.Return(value):
            yield 3.3, "returns-too-soon", "continue"
            if isinstance(value, ast.Call):
                yield from _passed_up(text(value), step, "returns-too-soon")
            for new in () if value else ("False", "True", "0", "[]", "-1", *scope.bound_at):
                yield 2, "wrong-value-returned", f"return {new}"
        case ast.Assign([target], value):
            yield from _other_assignments(scope, text(target), value)
            if isinstance(target, ast.Subscript):
                swapped = f"{text(target.value)}[{text(value)}] = {text(target.slice)}"
                yield 3.25, "wrong-order", swapped
        case ast.AugAssign(target, operator, value):
            for new in ("=", "+=", "-=", "|="):
                yield 3, "wrong-operator", f"{text(target)} {new} {text(value)}"
            if isinstance(operator, ast.Add):
                yield 3, "shared-not-copied", f"{text(target)} = {text(target)} + {text(value)}"
    match node:
        case ast.Expr(ast.Name() | ast.Compare() | ast.Subscript()):
            yield 1.5, "result-dropped", f"return {text(node)}"


def _passed_up(call: str, step: str, mistake: str) -> Iterator[Change]:
    """Yield the statements that make the call and return only if the call found something."""
    yield 1.7, mistake, f"if {call}:\n{step}return True"
    yield 1.8, mistake, f"if found := {call}:\n{step}return found"


def _other_assignments(scope: Scope, target: str, value: ast.expr) -> Iterator[Change]:
    text = scope.source.text
    match value:
        case ast.Call(ast.Attribute(attr=method)) if method in RETURN_NONE:
            yield 0.7, "none-from-a-method", text(value)
        case ast.UnaryOp(ast.UAdd(), operand):
            yield 0.5, "wrong-operator", f"{target} += {text(operand)}"
        case ast.Dict([]):
            for kind in ("list", "set"):
                made = f"from collections import defaultdict\n{target} = defaultdict({kind})"
                yield 3.35, "missing-default", made
        case ast.List([item]):
            yield 3, "overwritten-variable", f"{target}.append({text(item)})"
        case ast.Subscript(owner, ast.Constant(0)):
            for taken in ("popleft()", "pop(0)"):
                yield 2.5, "wrong-function", f"{target} = {text(owner)}.{taken}"
        case ast.Subscript(owner, ast.UnaryOp()):
            yield 2.5, "wrong-function", f"{target} = {text(owner)}.pop()"
    for operator in ("+=", "|="):
        yield 3.1, "wrong-operator", f"{target} {operator} {text(value)}"
    yield 4.1, "overwritten-variable", f"{target}.append({text(value)})"


def _with_its_neighbours(scope: Scope, block: list[ast.stmt], index: int) -> Iterator[Edit]:
    """Yield the edits to the block's statement at `index` that also change later statements."""
    source, node, rest = scope.source, block[index], block[index + 1 :]
    match block[index : index + 2]:
        case [ast.Assign([one], other), ast.Assign([again], first) as second]:
            a, b = source.text(one), source.text(other)
            if (source.text(again), source.text(first)) == (b, a):
                swap = source.replace(node, f"{a}, {b} = {b}, {a}")
                yield Edit(0.6, "overwritten-variable", node.lineno, swap, source.delete(second))
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Subscript(links, key), method), [item])):
            back = f"{source.text(links)}[{source.text(item)}].{method}({source.text(key)})"
            yield Edit(1.65, "missing-statement", node.lineno, source.after(node, back))
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [item])) if rest:
            # One list is extended in place, and handed to every branch.
            for use in ast.walk(rest[0]):
                if isinstance(use, ast.Name) and use.id == name:
                    longer = source.replace(use, f"{name} + [{source.text(item)}]")
                    yield Edit(2.5, "shared-not-copied", node.lineno, source.delete(node), longer)
        case ast.Assign([ast.Name(name) as target]) | ast.AugAssign(ast.Name(name) as target):
            if scope.bound_at.get(name, node.lineno) < node.lineno:
                yield from _renamed(scope, target, node, rest)
        case ast.For(ast.Name(name) as target):
            if scope.bound_at[name] < node.lineno:
                yield from _renamed(scope, target, node, node.body)


def _renamed(scope: Scope, name: ast.Name, node: ast.stmt, uses: list[ast.stmt]) -> Iterator[Edit]:
    """Yield an edit that renames `name` in `node` and `uses`, so that its old value survives."""
    source, old, new = scope.source, name.id, f"next_{name.id}"
    first = source.replace(name, new)
    if isinstance(node, ast.AugAssign):
        first = source.replace(node, f"{new} = {old} + {source.text(node.value)}")
    if uses and uses[0].lineno > name.lineno:
        at, end = uses[0].lineno - 1, last_line(uses[-1])
        lines = [re.sub(rf"(?<![\w.]){old}\b", new, line) for line in source.lines[at:end]]
        yield Edit(2.95, "overwritten-variable", node.lineno, first, (at, end - at, lines))


def _method_statements(scope: Scope, *names: str) -> Iterator[tuple[ast.Expr, ast.expr, ast.expr]]:
    """Yield the statement, container and item of each `container.name(item)` for these names."""
    for node, _ in scope.nodes:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(container, name), [item])) if name in names:
                yield node, container, item


def _marked_sooner(scope: Scope) -> Iterator[Edit]:
    """Yield the edits that mark an item as seen when it is queued, not when it is dequeued."""
    source = scope.source
    for mark, _, marked in _method_statements(scope, "add", "append", "remove", "discard"):
        for push, _, item in _method_statements(scope, "append", "add", "put"):
            if push.col_offset > mark.col_offset and variable(marked):
                call = source.text(mark).removesuffix(f"({source.text(marked)})")
                for name in dict.fromkeys(filter(None, map(variable, ast.walk(item)))):
                    if name != variable(marked):
                        sooner = source.before(push, f"{call}({name})")
                        yield Edit(2.65, "marks-too-late", mark.lineno, source.delete(mark), sooner)


def _sets_for_lists(scope: Scope) -> Iterator[Edit]:
    """Yield the edits that turn a list into a set, and its `append` calls into `add` calls."""
    source = scope.source
    for node, _ in scope.nodes:
        if isinstance(node, ast.Assign) and isinstance(value := node.value, ast.List | ast.Call):
            name, text = variable(node.targets[0]), source.text(value)
            if scope.kind(value) == "list" and name:
                literal = f"{{{text[1:-1]}}}" if text[1:-1] else "set()"
                new = literal if isinstance(value, ast.List) else text.replace("list", "set", 1)
                adds = [
                    source.replace(add, f"{name}.add({source.text(item)})")
                    for add, container, item in _method_statements(scope, "append")
                    if variable(container) == name
                ]
                yield Edit(2.8, "list-for-set", node.lineno, source.replace(value, new), *adds)


def with_self(scope: Scope) -> Iterator[Edit]:
    """Yield an edit that adds `self` to the parameters of a method that lacks it."""
    line = scope.source.lines[at := getattr(scope.root, "lineno", 1) - 1]
    if line.startswith((" ", "\t")) and "(self" not in line:
        yield Edit(2, "missing-self", at + 1, (at, 1, [line.replace("(", "(self, ", 1)]))


def fresh_state(scope: Scope, outside: list[ast.stmt]) -> Iterator[Edit]:
    """Yield the edits that give each call a new container in place of a shared container.

    `outside` holds the statements of the module and of its classes.
    """
    source, function = scope.source, scope.root
    assert not isinstance(function, ast.Module)
    first = next((node for node in function.body if not is_docstring(node)), function.body[0])
    defaults = zip(function.args.args[::-1], function.args.defaults[::-1], strict=False)
    for argument, default in defaults:
        if kind_of_value(default) in CONTAINERS:
            name, value = argument.arg, source.text(default)
            made = source.before(
                first, f"if {name} is None:", f"{source.indent_unit}{name} = {value}"
            )
            unset = source.replace(default, "None")
            yield Edit(0.9, "state-between-calls", default.lineno, unset, made)
    for node in outside:
        in_reach = function.col_offset if node.col_offset else scope.inputs
        if in_reach and isinstance(node, ast.Assign) and kind_of_value(node.value):
            own, name = ("self." if node.col_offset else ""), source.text(node.targets[0])
            made = source.before(first, own + source.text(node))
            yield Edit(1.2, "state-between-calls", node.lineno, source.delete(node), made)
            cleared = source.before(first, f"{own}{name}.clear()")
            yield Edit(1.3, "state-between-calls", node.lineno, cleared)
