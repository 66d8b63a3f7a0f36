"""Proposes the edits that change one expression."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterator
from itertools import pairwise

from .scope import CONTAINERS, Scope, variable
from .source import Change, Edit

# For each operator, the operators that the author may have meant, likeliest first.
COMPARISONS: dict[type, tuple[str, ...]] = {
    ast.Eq: ("<=", "!=", ">=", "<", ">", "in"),
    ast.NotEq: ("==", "<", ">", "not in"),
    ast.Lt: ("<=", "==", ">", "!=", ">="),
    ast.LtE: ("<", "==", ">=", ">"),
    ast.Gt: (">=", "<", "!=", "==", "<="),
    ast.GtE: (">", "==", "<=", "<"),
    ast.In: ("not in", "=="),
    ast.NotIn: ("in", "!="),
    ast.Is: ("is not",),
    ast.IsNot: ("is",),
}
OPERATORS: dict[type, tuple[str, ...]] = {
    ast.Add: ("-",),
    ast.Sub: ("+", "|", "&"),
    ast.BitOr: ("&", "-"),
    ast.BitAnd: ("|", "-"),
    ast.Div: ("//",),
    ast.Mult: ("+",),
    ast.And: ("or",),
    ast.Or: ("and",),
}
OTHER_END = {"pop": "popleft", "appendleft": "append"}
# Groups of functions and methods that are easily taken for one another.
SIMILAR = (
    ("append", "add", "extend", "update"),
    ("remove", "discard", "add"),
    ("keys", "values", "items"),
    ("get", "setdefault"),
    ("any", "all"),
    ("min", "max"),
    ("ascii_lowercase", "ascii_uppercase"),
    ("union", "intersection", "difference"),
    ("combinations", "permutations", "combinations_with_replacement"),
    ("set", "list"),
    ("len", "sum"),
)
_HUGE = (
    r"""float\(["']inf["']\)|math\.inf|sys\.maxsize|\b(?:inf|INF|10 ?\*\* ?\d+|\d{4,}|1e\d+)\b"""
)
_TakesAValue = ast.Return | ast.Tuple | ast.Call | ast.Assign
_METHODS = {name for kind in (list, set, dict, str) for name in dir(kind)} | {"popleft"}


def expression_edits(scope: Scope, known: set[str], ran: set[int]) -> Iterator[Edit]:
    """Yield the edits to each of the scope's expressions on the lines that `ran`.

    `known` holds the names that exist outside any function.
    """
    source = scope.source
    for node, parent in scope.nodes:
        if isinstance(node, ast.expr) and node.lineno in ran and not _is_text_only(node, parent):
            changes = (
                *_names(scope, node, parent, known),
                *_constants(node, parent),
                *_alphabets(scope, node),
                *_sentinels(scope, node, parent),
                *_arithmetic(scope, node, parent),
                *_conditions(scope, node, parent),
                *_containers(scope, node, parent),
                *_calls(scope, node, parent),
                *_subscripts(scope, node, parent),
                *_loops(scope, node, parent),
                *_through_a_function(scope, node),
            )
            for cost, mistake, text in changes:
                yield Edit(cost, mistake, node.lineno, source.replace(node, text))
            yield from _operators(scope, node)


def _is_text_only(node: ast.expr, parent: ast.AST) -> bool:
    """Return whether the node is a docstring, an annotation or part of an f-string.

    None of these is edited. Positions inside an f-string cannot be trusted.
    """
    annotation = node in (getattr(parent, "returns", None), getattr(parent, "annotation", None))
    docstring = isinstance(node, ast.Constant) and isinstance(parent, ast.Expr)
    return annotation or docstring or isinstance(parent, ast.JoinedStr | ast.FormattedValue)


def _is_read(node: ast.expr) -> bool:
    return not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)


def _spelt_like(name: str, names: set[str]) -> list[str]:
    from difflib import get_close_matches

    return get_close_matches(name, sorted(names), 3)


def _names(scope: Scope, node: ast.expr, parent: ast.AST, known: set[str]) -> Iterator[Change]:
    if not (name := variable(node)) or name == "self":
        return
    others = [other for other in scope.bound_at if other not in (name, "_")]
    if isinstance(node, ast.Name) and name not in {*scope.bound_at, *known, *vars(builtins)}:
        for other in _spelt_like(name, {*others, *known, *vars(builtins)}):
            yield 0.5, "misspelt-name", other
        yield 0.6, "undefined-name", f"self.{name}"
        yield from ((1, "undefined-name", other) for other in others)
    elif name in scope.bound_at:
        kind = scope.kinds.get(name)
        for other in others:
            kinds = {kind, scope.kinds.get(other)}
            if len(kinds) == 1 or None in kinds:
                yield 3.2 if _is_read(node) else 4.2, "wrong-variable", other
            elif _is_read(node) and kinds <= {*CONTAINERS, "str"}:
                yield 3.4 if kinds <= {*CONTAINERS} else 5.5, "wrong-variable", other
    elif getattr(parent, "func", None) is not node and isinstance(node, ast.Name):
        yield from ((5, "wrong-variable", other) for other in others)
    if scope.kinds.get(name) == "int" and _is_read(node):
        yield from [(2.55, "", "1")] if getattr(parent, "right", None) is node else []
        for items in scope.named("list"):
            yield 4.5, "missing-conversion", f"{items}[{name}]"
    for group in SIMILAR:
        yield from ((3, "wrong-function", new) for new in group if name in group and new != name)


def _constants(node: ast.expr, parent: ast.AST) -> Iterator[Change]:
    returned = isinstance(parent, ast.Return | ast.IfExp)
    match node:
        case ast.Constant(bool(value)):
            yield 2, "wrong-constant", str(not value)
        case ast.Constant(int(value)):
            for new in (value + 1, value - 1):
                bound = isinstance(parent, ast.Compare) and new in (1, 2)
                yield 1.95 if bound else 2 if new == 1 else 3, "off-by-one", str(new)
            yield from ((4.5, "wrong-constant", str(n)) for n in (0, 1, 2) if abs(n - value) > 1)
            if value == 1 and isinstance(parent, ast.Tuple | ast.List):
                yield 4.5, "wrong-constant", "-1"
        case ast.Tuple([ast.Constant(1)]) | ast.List([ast.Constant(1)]):
            yield 3, "item-left-out", "(1, -1)"
        case ast.Constant(str(text)) if len(text) == 1:
            yield from ((4, "wrong-constant", f'"{c}"') for c in ("*", "", "a", "z", "{"))
        case ast.UnaryOp(ast.USub(), ast.Constant(1)):
            yield from ((2.5, "wrong-constant", text) for text in ("0", "1"))
        case ast.Constant(""):
            yield 4, "wrong-constant", '"*"'
    if returned and isinstance(node, ast.Constant | ast.UnaryOp | ast.List | ast.Call | ast.Name):
        # This ranks before an added check, which could return the constant by always being true.
        cost = 3.9 if isinstance(node, ast.Name | ast.Call) else 2.4
        for text in ("False", "True", "0", "[]", "-1", "1"):
            yield cost, "wrong-value-returned", text
    elif isinstance(node, ast.Constant) and isinstance(parent, ast.Assign | ast.Dict):
        yield 5, "wrong-constant", "None"


def _alphabets(scope: Scope, node: ast.expr) -> Iterator[Change]:
    """Yield the part's alphabet, plain or turned by one, in place of letters that are nearly it."""
    alphabet = scope.rules["alphabet"]
    match node:
        case ast.Constant(str(written)):
            form = None
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            written = "".join(str(getattr(item, "value", "??"))[:2] for item in items)
            form = scope.source.text(node) if len(written) == len(items) else ""
        case ast.Name("ascii_lowercase" | "ascii_uppercase") | ast.Attribute(
            _, "ascii_lowercase" | "ascii_uppercase"
        ):
            written, form = alphabet * (len(alphabet) != 26), None
        case _:
            return
    shared = set(written.lower()) & set(alphabet.lower())
    if form == "" or len(written) < 2 or len(shared) < 0.6 * len(alphabet):
        return
    for cost, letters in (
        (1, alphabet),
        (2, alphabet[1:] + alphabet[0]),
        (2, alphabet[-1] + alphabet[:-1]),
    ):
        listed = ", ".join(f'"{letter}"' for letter in letters)
        yield cost, "missing-letter", f"{form[0]}{listed}{form[-1]}" if form else f'"{letters}"'


def _sentinels(scope: Scope, node: ast.expr, parent: ast.AST) -> Iterator[Change]:
    """Yield a returned value that becomes the answer for no ladder if it is still a placeholder."""
    if not isinstance(parent, ast.Return) or isinstance(node, ast.Constant | ast.UnaryOp):
        return
    code, value = "\n".join(scope.source.lines), scope.source.operand(node)
    for huge in dict.fromkeys(re.findall(_HUGE, code)):
        for nothing in ("0", "-1"):
            yield 3.05, "wrong-value-returned", f"{value} if {value} < {huge} else {nothing}"
    for nothing in ("[]", "0"):
        yield 3.95, "wrong-value-returned", f"{value} or {nothing}"
    for other, _ in scope.nodes:
        match other:
            case ast.Assign([target], first) if variable(target) == value and not variable(first):
                unset = scope.source.operand(first)
                yield from (
                    (3.6, "wrong-value-returned", f"{value} if {value} != {unset} else {x}")
                    for x in ("0", "-1")
                )


def _is_slice(node: ast.expr) -> bool:
    return isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice)


def _rest_of_the_word(scope: Scope, node: ast.BinOp) -> Iterator[Change]:
    """Yield completions of `word[:i] + ...` that add the missing middle letter or the ending."""
    head, rest = scope.source.text(node.left), scope.source.text(node.right)
    if _is_slice(node.right):
        for middle in ('"*"', *scope.named("str", at=node.lineno)):
            yield 2.5, "item-left-out", f"{head} + {middle} + {rest}"
    else:
        yield 2.5, "item-left-out", f"{head} + {rest} + {head[:-1].replace('[:', '[')} + 1 :]"


def _loops(scope: Scope, node: ast.expr, parent: ast.AST) -> Iterator[Change]:
    text = scope.source.text
    if getattr(parent, "iter", None) is node:
        inner = ", ".join(map(text, node.elts)) if isinstance(node, ast.Tuple) else text(node)
        forms = ["range(len({}))", "enumerate({})", "range({})", "{}.items()"]
        for form in ["zip({})"] if isinstance(node, ast.Tuple) else forms:
            yield 3.3, "loops-over-the-wrong-thing", form.format(inner)
        match node:
            case ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [items])]):
                yield 3.3, "loops-over-the-wrong-thing", text(items)
    match getattr(node, "generators", ()):
        case [one, other] if not one.ifs:
            first, second = (f"{text(each.target)} in {text(each.iter)}" for each in (one, other))
            swapped = text(node).replace(first, "\0").replace(second, first).replace("\0", second)
            yield 2, "wrong-order", swapped


def _arithmetic(scope: Scope, node: ast.expr, parent: ast.AST) -> Iterator[Change]:
    text = scope.source.text
    if isinstance(node, ast.BinOp):
        sign = {ast.Add: "+", ast.Sub: "-"}.get(type(node.op))
        if isinstance(node.right, ast.Constant) and node.right.value == 1:
            yield 1.8, "off-by-one", text(node.left)
        else:
            yield from ((5, "", text(side)) for side in (node.left, node.right))
            swapped = f"{text(node.right)} {sign} {scope.source.operand(node.left)}"
            yield from [(4, "wrong-order", swapped)] if sign else []
        if sign and scope.rules["start"]:  # The wheels of a lock wrap round.
            yield (
                2.5 if "int(" in text(node) else 3.5,
                "",
                f"({text(node)}) % {len(scope.rules['alphabet'])}",
            )
        if sign == "-" and not isinstance(node.right, ast.Constant):
            yield 2.5 if "ord(" in text(node) else 3.8, "missing-call", f"abs({text(node)})"
        match node:
            case ast.BinOp(ast.BinOp(total, ast.Add(), one), ast.Sub(), ast.Call() as other):
                yield 2.6, "missing-call", f"{text(total)} + abs({text(one)} - {text(other)})"
            case ast.BinOp(ast.List([row, *_]), ast.Mult()) if scope.kind(row) in CONTAINERS:
                yield 1.5, "shared-not-copied", f"[{text(row)} for _ in range({text(node.right)})]"
        if isinstance(node.op, ast.BitOr | ast.Add) and isinstance(node.right, ast.Set | ast.List):
            yield 2.85, "needless-item", text(node.left)
        if sign == "+" and _is_slice(node.left):
            yield from _rest_of_the_word(scope, node)
    is_number = scope.kind(node) == "int" or text(node).startswith(("len(", "ord("))
    maybe = scope.kind(node) is None and isinstance(node, ast.Name | ast.Subscript | ast.BinOp)
    placed = isinstance(parent, _TakesAValue | ast.Slice | ast.List)
    if (is_number or maybe) and placed and _is_read(node) and not isinstance(node, ast.Constant):
        cost = 2.6 if is_number else 4.2
        yield cost, "off-by-one", f"{text(node)} + 1"
        yield cost + 1, "off-by-one", f"{text(node)} - 1"
    if isinstance(node, ast.Constant) and type(node.value) is int and node.value > 2:
        for word in scope.named("str"):
            yield 3, "one-word-length", f"len({word})"


def _operators(scope: Scope, node: ast.expr) -> Iterator[Edit]:
    def with_operator(cost: float, mistake: str, left: ast.expr, right: ast.expr, new: str) -> Edit:
        return Edit(cost, mistake, node.lineno, scope.source.replace_between(left, right, new))

    if isinstance(node, ast.Compare):
        pairs = zip(node.ops, [node.left, *node.comparators], node.comparators, strict=False)
        for operator, left, right in pairs:
            if isinstance(operator, ast.Is | ast.IsNot) and not isinstance(right, ast.Constant):
                new = "==" if isinstance(operator, ast.Is) else "!="
                yield with_operator(0.5, "is-for-equals", left, right, new)
            for rank, new in enumerate(COMPARISONS[type(operator)]):
                yield with_operator(2 + rank / 4, "wrong-comparison", left, right, new)
    elif isinstance(node, ast.BinOp | ast.BoolOp):
        left, right = (node.left, node.right) if isinstance(node, ast.BinOp) else node.values[:2]
        for new in OPERATORS.get(type(node.op), ()):
            yield with_operator(2.4, "wrong-operator", left, right, new)


def _conditions(scope: Scope, node: ast.expr, parent: ast.AST) -> Iterator[Change]:
    text = scope.source.text
    match node:
        case ast.BoolOp(ast.Or(), [ast.Compare(left, [ast.Eq()], [one]), ast.Constant() as two]):
            yield 0.5, "always-true-condition", f"{text(left)} in ({text(one)}, {text(two)})"
        case ast.BoolOp(operator, values):
            joint = " or " if isinstance(operator, ast.Or) else " and "
            for dropped in values:
                kept = (text(value) for value in values if value is not dropped)
                yield 4, "needless-condition", joint.join(kept)
        case ast.ListComp(item, [loop]) | ast.SetComp(item, [loop]) if loop.ifs:
            every = f"{text(item)} for {text(loop.target)} in {text(loop.iter)}"
            yield 2.7, "needless-condition", f"{text(node)[0]}{every}{text(node)[-1]}"
        case ast.UnaryOp(ast.Not(), operand):
            yield 2, "inverted-condition", text(operand)
        case ast.Compare(left, [ast.Eq()], [ast.Constant(1 | 2)]):
            yield 2.9, "wrong-comparison", f"{text(left)} in (1, 2)"
    match node, parent:
        case ast.Compare(ast.Subscript(slice=item) | item, [_], [_]), ast.While():
            yield 2.6, "wrong-loop-condition", f"{text(item)} is not None"
        case ast.Compare(left, [ast.Eq() | ast.In()], [right]), _ if scope.kind(left) in CONTAINERS:
            yield 3, "wrong-comparison", f"{text(right)} in {text(left)}"
    if node is not getattr(parent, "test", None) and node not in getattr(parent, "ifs", ()):
        return
    if not isinstance(node, ast.Compare | ast.UnaryOp):
        yield 2.5, "inverted-condition", f"not {scope.source.operand(node)}"
        yield 4.5, "", f"{scope.source.operand(node)} is not None"
    test = scope.source.operand(node) if isinstance(node, ast.BoolOp) else text(node)
    mentioned = dict.fromkeys(map(variable, ast.walk(node)))
    words = [name for name in scope.named("str", "None") if name in mentioned]
    for word in words:
        for container in scope.named("set", "dict", "list", at=node.lineno):
            yield 3.8, "missing-check", f"{test} and {word} not in {container}"
            yield 5.8, "missing-check", f"{test} and {word} in {container}"
        for end in scope.inputs[:2]:
            yield 5.2, "missing-check", f"{test} or {word} == {end}"
    yield from _or_a_neighbour(scope, node)
    yield from _or_cheaper(scope, node, parent)
    for other in scope.named(*CONTAINERS) if isinstance(parent, ast.While) else ():
        yield 5, "missing-check", f"{test} and {other}"


def _or_cheaper(scope: Scope, node: ast.expr, parent: ast.AST) -> Iterator[Change]:
    """Yield `word not in best or cost < best[word]` in place of `word not in best`."""
    text = scope.source.text
    match node:
        case ast.Compare(word, [ast.NotIn()], [table]):
            for statement in getattr(parent, "body", ()) if isinstance(parent, ast.If) else ():
                if isinstance(statement, ast.Assign) and text(statement.targets[0]) == (
                    best := f"{text(table)}[{text(word)}]"
                ):
                    yield 2.7, "missing-check", f"{text(node)} or {text(statement.value)} < {best}"


def _through_a_function(scope: Scope, node: ast.expr) -> Iterator[Change]:
    """Yield `f(a) == f(b)` in place of `table[a] == table[b]`, for each one-argument function."""
    text = scope.source.text
    match node:
        case ast.Compare(ast.Subscript(table, one), [ast.Eq()], [ast.Subscript(_, other)]):
            owner = "".join(text(table).rpartition(".")[:2])
            for name in re.findall(r"def (\w+)\((?:self, *)?[^,)]+\)", "".join(scope.source.lines)):
                calls = (f"{owner}{name}({text(each)})" for each in (one, other))
                yield 4, "missing-call", " == ".join(calls)


def _or_a_neighbour(scope: Scope, node: ast.expr) -> Iterator[Change]:
    """Yield `word == target or helper(word, target)` in place of `word == target`."""
    match node:
        case ast.Compare(ast.Name(word), [ast.Eq()], [ast.Name(end)]) if end in scope.inputs[1:2]:
            looped = (variable(n.iter) for n, _ in scope.nodes if isinstance(n, ast.For))
            direct = scope.inputs[2] in looped
            for call, _ in scope.nodes:
                if isinstance(call, ast.Call) and len(call.args) == 2 and variable(call.func):
                    helper = scope.source.text(call.func)
                    yield 2.6 if direct else 4, "", f"{word} == {end} or {helper}({word}, {end})"


def _takes_items(parent: ast.AST) -> bool:
    """Return False for a call that would go on working, uselessly, with a list for its word."""
    if not isinstance(parent, ast.Call) or len(parent.args) == 1:
        return True
    names = list(filter(None, map(variable, parent.args)))
    return len(set(names)) < len(names)  # As in `search(start, start)`, for a word and its path.


def _containers(scope: Scope, node: ast.expr, parent: ast.AST) -> Iterator[Change]:
    if not _is_read(node) or getattr(parent, "func", None) is node:
        return
    text, operand, kind = scope.source.text(node), scope.source.operand(node), scope.kind(node)
    passed = isinstance(parent, _TakesAValue | ast.BinOp | ast.AugAssign)
    if passed and (kind == "str" or (kind is None and variable(node))) and _takes_items(parent):
        yield 2.8, "item-for-list", f"[{text}]"
    if isinstance(node, ast.Tuple | ast.List) and isinstance(parent, ast.Call | ast.Assign):
        items = ", ".join(map(scope.source.text, node.elts))
        yield 2.2, "item-for-list", f"[({items})]" if len(node.elts) > 1 else f"[{text}]"
    if isinstance(node, ast.List) and len(node.elts) == 1:
        yield 4, "", scope.source.text(node.elts[0])
    if isinstance(node, ast.List | ast.Set | ast.Dict) or text in ("set()", "list()"):
        # Nobody joins an empty container to another, so that edit removes the operand instead.
        changes = _other_contents(scope, node)
        yield from (
            c for c in changes if not (isinstance(parent, ast.BinOp) and c[2] in ("set()", "[]"))
        )
    if kind == "list" and variable(node) and isinstance(parent, ast.Yield | ast.Call | ast.Return):
        yield (
            3.3 if isinstance(parent, ast.Yield) else 4.6,
            "missing-conversion",
            f'"".join({text})',
        )
    if isinstance(node, ast.Tuple | ast.List | ast.Call):
        yield from _reordered(scope, node)
    if kind in CONTAINERS and variable(node):
        if getattr(parent, "iter", None) is node:
            body = "".join(map(scope.source.text, vars(parent).get("body", ())))
            yield 0.95 if f"{text}." in body else 3, "changed-while-looping", f"list({text})"
        elif passed and not isinstance(parent, ast.BinOp | ast.Return):
            yield 3.6, "shared-not-copied", f"{text}.copy()"
            for word in scope.named("str", at=node.lineno) if kind == "list" else ():
                yield 4.4, "", f"{text} + [{word}]"
    if variable(node) in scope.inputs[2:3] or text in [f"set({w})" for w in scope.inputs[2:3]]:
        yield from _with_the_ends(scope, node, parent)
    is_result = isinstance(parent, ast.Return | ast.Assign | ast.IfExp)
    if is_result and not isinstance(node, ast.Constant):
        yield from _converted(scope, operand, kind, isinstance(parent, ast.Assign))
    elif kind == "list" and variable(node) and isinstance(parent, ast.Compare):
        yield 5, "", f'"".join({text})'


def _other_contents(scope: Scope, node: ast.expr) -> Iterator[Change]:
    """Yield a container literal with one item more or one item fewer."""
    text = scope.source.text(node)
    if text == "{}":
        yield 2.5, "wrong-container", "set()"
    if isinstance(node, ast.Set) and len(node.elts) == 1:
        yield 3.1, "needless-item", "set()"
    for word in scope.inputs[:2]:
        if text in ("[]", "list()", "set()"):
            yield 3.3, "item-left-out", f"{{{word}}}" if text == "set()" else f"[{word}]"
        elif text == "{}":
            yield from ((3.3, "item-left-out", f"{{{word}: {v}}}") for v in ("None", 0, 1))
        elif isinstance(node, ast.List | ast.Set):
            yield 2.65, "item-left-out", f"{text[:-1]}, {word}{text[-1]}"
    if isinstance(node, ast.List | ast.Set) and node.elts:
        items = list(map(scope.source.text, node.elts))
        for dropped in range(len(items)) if len(items) > 1 or text[0] == "[" else ():
            yield 4.7, "", text[0] + ", ".join(items[:dropped] + items[dropped + 1 :]) + text[-1]


def _reordered(scope: Scope, node: ast.Tuple | ast.List | ast.Call) -> Iterator[Change]:
    items = list(map(scope.source.text, node.args if isinstance(node, ast.Call) else node.elts))
    whole = scope.source.text(node)
    for one, other in pairwise(items):
        if f"{one}, {other}" in whole:
            swapped = whole.replace(f"{one}, {other}", f"{other}, {one}")
            yield 3.1 if _is_read(node) else 3.25, "wrong-order", swapped


def _with_the_ends(scope: Scope, node: ast.expr, parent: ast.AST) -> Iterator[Change]:
    """Yield the function's word list with the start word, the target word or both added."""
    text, (start, target) = scope.source.text(node), scope.inputs[:2]
    if not isinstance(parent, ast.Attribute | ast.Subscript | ast.Compare):
        for cost, added in ((2.7, target), (3.7, start), (3.9, f"{start}, {target}")):
            longer = f"{text} + [{added}]" if variable(node) else f"{text} | {{{added}}}"
            yield cost, "item-left-out", longer


def _converted(scope: Scope, text: str, kind: str | None, assigned: bool) -> Iterator[Change]:
    """Yield a returned or `assigned` value reversed, extended or converted to another type."""
    if kind in ("list", None):
        yield 4.7 if assigned else 2.7, "backwards", f"{text}[::-1]"
    if kind == "list" and assigned:
        yield 2.9, "list-for-set", f"set({text})"
        yield 4.8, "missing-conversion", f'"".join({text})'
    for function in ("list",) if assigned else ("list", "bool", "len", "int"):
        yield 4.3, "missing-conversion", f"{function}({text})"
    if not assigned:
        yield 5.2, "wrong-value-returned", f"max({text}, 0)"
    if kind == "list" and not assigned:
        for word in scope.named("str"):
            yield 3.5, "item-left-out", f"{text} + [{word}]"
            yield 3.5, "item-left-out", f"[{word}] + {text}"


def _calls(scope: Scope, node: ast.expr, parent: ast.AST) -> Iterator[Change]:
    text = scope.source.text
    if isinstance(node, ast.Attribute) and not variable(node):
        owner, name = text(node.value), node.attr
        if name in OTHER_END:
            yield 1.5, "wrong-end-of-queue", f"{owner}.{OTHER_END[name]}"
        for new in (new for group in SIMILAR if name in group for new in group if new != name):
            yield 0.9 if new == "discard" else 2.2, "wrong-function", f"{owner}.{new}"
        if name not in _METHODS:
            yield from ((2.5, "misspelt-name", f"{owner}.{m}") for m in _spelt_like(name, _METHODS))
        if getattr(parent, "func", None) is not node:
            yield 2, "missing-call", f"{text(node)}()"
    if not isinstance(node, ast.Call):
        return
    arguments = list(map(text, node.args))
    match node.func:
        case ast.Attribute(owner_node, name):
            yield from _method_calls(text(owner_node), name, arguments, parent)
            yield from _idioms(scope, text(owner_node), name, arguments)
        case ast.Name(name):
            yield from _function_calls(scope, name, node)
    if len(arguments) > 1 and not node.keywords:
        yield 2, "items-not-in-a-tuple", f"{text(node.func)}(({', '.join(arguments)}))"
        yield 5, "", f"{text(node.func)}({', '.join(arguments[1:])})"
        yield 5, "", f"{text(node.func)}({', '.join(arguments[:-1])})"
    if isinstance(node.func, ast.Name | ast.Attribute) and text(node.func) not in vars(builtins):
        for name in scope.bound_at if variable(node.func) and not node.keywords else ():
            yield 6, "", f"{text(node.func)}({', '.join([*arguments, name])})"


def _method_calls(owner: str, name: str, arguments: list[str], parent: ast.AST) -> Iterator[Change]:
    used = not isinstance(parent, ast.Expr)
    match name, arguments:
        case "pop", [] | ["-1"]:
            yield 1.6, "wrong-end-of-queue", f"{owner}.pop(0)"
        case "pop", ["0"]:
            yield from ((2, "wrong-function", f"{owner}.{new}()") for new in ("popleft", "pop"))
        case "popleft", []:
            yield 2, "list-for-deque", f"{owner}.pop(0)"
        case "append" | "add", [item] if used:
            joined = f"{owner} + [{item}]" if name == "append" else f"{owner} | {{{item}}}"
            yield 0.8, "none-from-a-method", joined
        case "reverse", [] if used:
            yield 0.8, "none-from-a-method", f"{owner}[::-1]"
        case "replace", [old, new, *_] if old.startswith(f"{owner}["):
            at = old[len(owner) + 1 : -1]
            yield 1, "replaces-by-letter", f"{owner}[:{at}] + {new} + {owner}[{at} + 1 :]"
        case "fromkeys", [keys, value]:
            yield 2, "shared-not-copied", f"{{key: {value} for key in {keys}}}"
        case "get", [key]:
            yield 3, "missing-default", f"{owner}.get({key}, [])"


def _idioms(scope: Scope, owner: str, name: str, arguments: list[str]) -> Iterator[Change]:
    """Yield the idioms for a heap and for changing one letter, in place of a method's call."""
    code = "\n".join(scope.source.lines)
    module = "heapq." if "heapq." in code else ""
    match name, arguments:
        case "append", [item] if "heappop" in code:
            yield 1.5, "wrong-function", f"{module}heappush({owner}, {item})"
        case "pop", [] | ["0"] if "heappush" in code:
            yield 1.5, "wrong-function", f"{module}heappop({owner})"
        case "replace", [old, new, *_] if not old.startswith(f"{owner}["):
            for at in scope.named("int"):
                yield 1.4, "replaces-by-letter", f"{owner}[:{at}] + {new} + {owner}[{at} + 1 :]"


def _function_calls(scope: Scope, name: str, node: ast.Call) -> Iterator[Change]:
    arguments = list(map(scope.source.text, node.args))
    match name, arguments:
        case "list" | "set", [item] if scope.kind(node.args[0]) in ("str", None):
            yield 1.9, "item-for-list", f"[{item}]" if name == "list" else f"{{{item}}}"
        case "list" | "set", [item] if scope.rules["start"]:
            yield 3.5, "missing-conversion", f"{name}(map(int, {item}))"
        case "reversed", [items]:
            yield 2, "missing-conversion", f"{items}[::-1]"
        case "range", [bound]:
            yield 2.8, "missing-conversion", f"range(len({bound}))"
            yield 4.8, "off-by-one", f"range(1, {bound})"
        case "range", [first, bound] if first.isdigit():
            yield 1.7, "off-by-one", f"range({bound})"
        case "abs", [_]:
            yield 3.6, "wrong-function", scope.source.operand(node.args[0])
    if len(arguments) == 1 and name in ("set", "sorted", "tuple", "list", "len", "reversed", "str"):
        yield 4.4, "", arguments[0]
    calls = (inner for inner in ast.walk(node) if isinstance(inner, ast.Call))
    sets = [call.args[0] for call in calls if variable(call.func) == "set" and call.args]
    if name == "len" and len(sets) == 2:
        pairs = f"zip({', '.join(map(scope.source.text, sets))})"
        yield 2, "compares-letter-sets", f"sum(x != y for x, y in {pairs})"


def _subscripts(scope: Scope, node: ast.expr, parent: ast.AST) -> Iterator[Change]:
    if isinstance(node, ast.Tuple) and not _is_read(node):
        yield from _reordered(scope, node)
    if not (isinstance(node, ast.Subscript) and _is_read(node)):
        return
    owner, index = scope.source.text(node.value), scope.source.text(node.slice)
    if isinstance(node.slice, ast.Slice):
        lower, _, upper = index.partition(":")
        yield 3, "wrong-slice", f"{owner}[{upper}:{lower}]"
        yield 3, "wrong-order" if index == "::-1" else "wrong-slice", owner
        yield 4, "wrong-slice", f"{owner}[::-1]"
        if upper and not lower and not isinstance(parent, ast.BinOp):
            yield 3, "item-left-out", f"{owner}[:{upper}] + {owner}[{upper} + 1 :]"
        return
    if index in ("0", "-1"):
        yield 2.3, "wrong-index", f"{owner}[{-1 - int(index)}]"
    if scope.kind(node.value) == "dict":
        extended = isinstance(parent, ast.Attribute)
        for default in ("[]", "set()") if extended else ("[]", "0"):
            method = "setdefault" if extended else "get"
            yield 3.3, "missing-default", f"{owner}.{method}({index}, {default})"
    else:
        yield from ((2.9, "wrong-slice", f"{owner}[{new}]") for new in (f"{index}:", f":{index}"))
