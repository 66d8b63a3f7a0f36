"""Proposes the edits to one expression: its operator, a constant, a name, a call or an idiom."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from itertools import pairwise

from ....syntax.tree import Node
from ..dialect import BALANCED, OPERAND
from .shapes import (
    ASSIGNMENTS,
    CONTAINERS,
    INDEXES,
    LOOPS,
    Kind,
    call_of,
    condition_of,
    function_of,
    is_variable,
    loop_of,
    operator_of,
)
from .source import Change, Source, change, replaced

MAX_IDIOM_LENGTH = 1500
"""The most characters in a node that is matched against idioms, so that no regex takes long."""
MAX_OTHER_NAMES = 3
"""How many of the nearest variables of the same kind are tried in place of a variable."""
_OTHER_OPERATORS = {
    "<": ((1.9, "<="), (3.6, ">")),
    "<=": ((2, "<"), (3.2, "=="), (3.8, ">=")),
    ">": ((2, ">="), (3.4, "<")),
    ">=": ((2, ">"), (3.2, "=="), (3.6, "<=")),
    "==": ((2.6, "!="), (2.4, "<="), (3.6, ">=")),
    "!=": ((2.6, "=="), (3.8, ">")),
    "===": ((2.6, "!=="), (2.4, "<="), (3.6, ">=")),
    "!==": ((2.6, "==="), (3.8, ">")),
    "&&": ((2.8, "||"),),
    "||": ((2.8, "&&"),),
    "+": ((3.9, "-"),),
    "-": ((3.7, "+"),),
    "+=": ((3.8, "="), (3.9, "-=")),
    "/": ((4, "%"),),
    "%": ((4, "/"),),
}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=", "===", "!==")
_NUMBERS = ("decimal_integer_literal", "number_literal", "number", "int_literal", "integer_literal")
_SLICE = re.compile(r"\w+(\.(?i:substr|substring|slice)\(.*\)|\[.*(:|\.\.).*\])")
_CHANGES = re.compile(r"(?i)\.(add|remove|erase|insert|push|emplace|splice)")
_QUOTED = re.compile(r"""(["'])(\w+)\1""")


def expression_edits(source: Source, node: Node, rules: Mapping[str, str]) -> Iterator[Change]:
    """Yield the edits to `node` itself. `rules` are the part's words, such as its alphabet."""
    if node.parent and node.parent.role == "parameters" and not _is_changed(node):
        return
    yield from _idioms(source, node)
    if node.type in _NUMBERS or node.text in ("true", "false", "-1"):
        yield from _constants(node)
    elif _QUOTED.fullmatch(node.text) and node.text != (node.parent or node).text:
        yield from _letters(node, rules["alphabet"])
    elif is_variable(node):
        yield from _names(source, node)
        yield from _undefined(source, node, rules["alphabet"])
    elif sign := operator_of(node):
        yield from _operators(node, sign)
        yield from _arithmetic(source, node, sign.type, rules)
    else:
        yield from _calls(source, node)
    if node is _test_of(node):
        yield from _conditions(source, node)
    yield from _by_one(source, node)


def _is_changed(parameter: Node) -> bool:
    """Return whether a function changes its `parameter`. If not, how it is passed cannot matter."""
    function, names = function_of(parameter), re.findall(r"\w+", parameter.text)
    writes = r"(\.(erase|insert|push|pop|emplace|clear)|(\[[^]]*\])? ?[-+]?=[^=]|\+\+)"
    return bool(function and names and re.search(rf"\b{names[-1]}{writes}", function.text))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    spaced = pattern.replace(" = ", " =(?!=) ").replace(" ", r"\s*")
    return re.compile(spaced.replace("@", OPERAND).replace("~", BALANCED), re.DOTALL)


def _idioms(source: Source, node: Node) -> Iterator[Change]:
    text = node.text
    is_assigned = node.role == "left" and node.parent and node.parent.type in ASSIGNMENTS
    for idiom in source.dialect.idioms if len(text) <= MAX_IDIOM_LENGTH and not is_assigned else ():
        if node.type == "expression_statement" and not idiom.pattern.endswith((";", ";?")):
            continue  # The pattern is for the expression inside, and could swallow the semicolon.
        if found := _compiled(idiom.pattern).fullmatch(text):
            kinds = {each.name: each.kind for each in source.visible(node)}
            named = [(kind, name) for kind, name in found.groupdict().items() if name]
            if all(name in kinds and kind in (kinds[name], "known") for kind, name in named):
                new = idiom.replacement
                fixed = replaced(node, new(found) if callable(new) else found.expand(new))
                yield change(idiom.cost, idiom.mistake, _culprit(node, idiom.mistake), fixed)


def _culprit(node: Node, mistake: str) -> Node:
    """Return `node`, or for a loop whose container changes, the call that changes the container."""
    items = node.part("value", "right") if mistake == "changed-while-looping" else None
    calls = ((each, call_of(each)) for each in node.walk() if items)
    on_it = (
        n for n, call in calls if call and call.owner and items and call.owner.text == items.text
    )
    return next((each for each in on_it if _CHANGES.search(each.text)), node)


def _constants(node: Node) -> Iterator[Change]:
    parent = node.parent or node
    is_returned = parent.type == "return_statement"
    is_added = (sign := operator_of(parent)) and sign.type in ("+", "-", "+=", "-=")
    if node.text in ("true", "false"):
        yield change(2.3, "wrong-constant", node, "false" if node.text == "true" else "true")
    elif re.fullmatch(r"-?\d{1,9}", node.text) and parent.text != f"-{node.text}":
        value = int(node.text)
        for new in (value + 1, value - 1):
            if (is_returned or new >= 0) and not (new == 0 and is_added):
                cost = 2 if new in (0, 1) or value > 5 else 2.2 if new == 2 else 3
                is_answer = is_returned and value <= 0
                yield change(
                    cost, "wrong-value-returned" if is_answer else "off-by-one", node, str(new)
                )
        if value == 1 and parent.type not in INDEXES and not operator_of(parent):
            yield change(4.5, "wrong-constant", node, "-1")


def _letters(node: Node, alphabet: str) -> Iterator[Change]:
    """Yield the edits that put the letters of the `alphabet` into a string or a character."""
    quote, text = node.text[0], node.text[1:-1]
    if len(text) > 1:
        is_near = len(set(text) & set(alphabet)) > len(alphabet) / 2 and len(set(text)) > 2
        if is_near and not set(alphabet) <= set(text):
            yield change(1.2, "missing-letter", node, f"{quote}{alphabet}{quote}")
        return
    listed = [each.text for each in (node.parent or node).parts if _QUOTED.fullmatch(each.text)]
    missing = [x for x in alphabet if f"{quote}{x}{quote}" not in listed]
    if len(listed) > 2 and len(missing) == 1:
        new = f"{quote}{missing[0]}{quote}"
        if text not in alphabet or listed.count(node.text) > 1:
            yield change(1.2, "missing-letter", node, new)
        elif node.text == listed[-1]:
            yield change(1.3, "missing-letter", node, f"{node.text}, {new}")
    for end in (alphabet[0], alphabet[-1]) if len(listed) <= 2 else ():
        if text != end and (abs(ord(text) - ord(end)) == 1 or text.swapcase() == end):
            yield change(1.5, "wrong-constant", node, f"{quote}{end}{quote}")


def _undefined(source: Source, node: Node, alphabet: str) -> Iterator[Change]:
    """Yield the edits to a name that stands only once in the file, and so may be undefined."""
    if source.name_counts[node.text] == 1 and not any(x.node is node for x in source.variables):
        names = [each.name for each in source.visible(node)]
        for near in get_close_matches(node.text, names, 1, 0.7):
            yield change(1, "misspelt-name", node, near)
        if re.search("(?i)alpha|letters", node.text):
            yield change(1.1, "undefined-name", node, f'"{alphabet}"')


def _names(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits that put another variable of the same kind in place of `node`."""
    if not (variable := source.variable_at(node)) or variable.kind is Kind.OTHER:
        return
    parent = node.parent or node
    if variable.scope.type in LOOPS and variable.scope.line == node.line:
        return  # A loop's own counter.
    others = [each for each in source.visible(node, variable.kind) if each is not variable]
    others.sort(key=lambda each: -each.node.start)
    ends = [each for each in others[MAX_OTHER_NAMES:] if each.is_parameter]
    is_assigned = parent.type in ASSIGNMENTS and node.role == "left"
    cost = {Kind.WORD: 3, Kind.NUMBER: 4.2}.get(variable.kind, 3.6) + is_assigned
    test = _test_of(node)
    beside = [x for x in test.walk() if x is not node and is_variable(x)] if test else []
    # A test of nothing but parameters never changes, so such an edit only switches the test off.
    is_fixed = test and test.holds(node) and all(_is_parameter(source, x) for x in beside)
    for rank, other in enumerate([*others[:MAX_OTHER_NAMES], *ends[:2]]):
        if not (is_fixed and beside and other.is_parameter and not variable.is_parameter):
            yield change(cost + rank / 4, "wrong-variable", node, other.name)
    if parent.type == "return_statement" and variable.kind is Kind.NUMBER:
        for value in ("0", "-1"):
            yield change(2.4, "wrong-value-returned", node, value)


def _is_parameter(source: Source, node: Node) -> bool:
    return bool((variable := source.variable_at(node)) and variable.is_parameter)


def _operators(node: Node, sign: Node) -> Iterator[Change]:
    left, right = node.parts[0], node.parts[-1]
    for cost, other in _OTHER_OPERATORS.get(sign.type, ()):
        is_text = any(side.text[:1] in "\"'" or "sub" in side.text for side in (left, right))
        if sign.type in _COMPARISONS or not is_text:
            mistake = "wrong-comparison" if sign.type in _COMPARISONS else "wrong-operator"
            is_ordering = sign.type[:2] == "==" and other[0] in "<>"
            if not is_ordering or right.type in _NUMBERS:
                yield change(cost, mistake, node, replaced(sign, other))
    if sign.type in ("&&", "||"):
        for kept in (left, right):
            yield change(3.7, "needless-condition" if sign.type == "&&" else "", node, kept.text)
    if sign.type in _COMPARISONS and (inner := operator_of(left)) and inner.type in _COMPARISONS:
        both = f"{left.text} && {left.parts[-1].text} {sign.text} {right.text}"
        yield change(0.5, "chained-comparison", node, both)
    if sign.type[:2] == "!=" and node is _test_of(node) and loop_of(node):
        yield change(2, "wrong-comparison", node, replaced(sign, "<="))
    if (
        sign.type in ("&", "|", "^")
        and (inner := operator_of(right))
        and inner.type in _COMPARISONS
    ):
        tested = f"({left.text} {sign.text} {right.parts[0].text})"
        yield change(
            0.5,
            "operator-precedence",
            node,
            tested + right.text[right.parts[0].end - right.start :],
        )
    if sign.type == "=" and node is _test_of(node):
        yield change(0.5, "assigns-in-condition", node, replaced(sign, "=="))


def _arithmetic(
    source: Source, node: Node, sign: str, rules: Mapping[str, str]
) -> Iterator[Change]:
    left, right = node.parts[0], node.parts[-1]
    if sign in ("+", "-") and right.text == "1":
        yield change(1.85, "off-by-one", node, left.text)
    if sign == "+" and all(_SLICE.fullmatch(side.text) for side in (left, right)):
        yield change(1.5, "item-left-out", node, f'{left.text} + "*" + {right.text}')
    if sign == "%":
        inside = left.parts[0].text if left.type == "parenthesized_expression" else left.text
        yield change(1.4, "negative-remainder", node, f"({inside} + {right.text}) % {right.text}")
    if sign == "-" and right.type not in _NUMBERS and right.text[:1] != "'":
        inner = operator_of(left)
        total = f"{left.parts[0].text} + " if inner and inner.type == "+" else ""
        first = left.parts[-1].text if total else left.text
        yield change(
            2.5, "missing-call", node, total + source.dialect.absolute.format(first, right.text)
        )
        yield change(3.4, "wrong-order", node, f"{total}{right.text} - {first}")
    if sign in ("+", "-") and rules["start"] and right.text[:1] not in "\"'":  # A lock's wheel.
        size = len(rules["alphabet"])
        yield change(3.3, "", node, f"({node.text} + {size}) % {size}")


def _by_one(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits that add 1 to a number, or take 1 away."""
    parent, call = node.parent or node, call_of(node)
    is_size = node.parts and re.search(r"(?i)\.(length|size|count)(\(\))?$|^len\(", node.text)
    is_looked_up = (call and call.name.text == "get") or node.type in INDEXES
    is_returned, sign = parent.type == "return_statement", operator_of(parent)
    is_sum = (own := operator_of(node)) and own.type == "+" and node.parts[-1].text != "1"
    is_sum = is_sum and is_returned and '"' not in node.text and "(" not in node.parts[0].text[1:]
    if source.kind_at(node) is not Kind.NUMBER and not (is_size or is_looked_up or is_sum):
        return
    is_stored = node.role == "right" and sign and sign.type == "="
    is_listed = parent.parts[1:] and node is parent.parts[-1] and parent.text[0] in "([{"
    is_listed = is_listed or parent.type == "literal_element" or "slice" in parent.type
    if is_returned or is_stored or is_listed or (parent.role == "arguments" and not is_looked_up):
        cost = 1.75 if is_sum else 2.1 if is_returned else 2.9
        yield change(cost, "off-by-one", node, f"{node.text} + 1")
        if is_returned or is_size:
            yield change(cost + 0.3, "off-by-one", node, f"{node.text} - 1")


def _calls(source: Source, node: Node) -> Iterator[Change]:
    if not (call := call_of(node)):
        return
    for mistake, group in source.dialect.confusable:
        for other in group.split() if call.name.text in group.split() else ():
            if other != call.name.text:
                yield change(2.2, mistake, node, replaced(call.name, other))
    for one, two in pairwise(call.arguments):
        if source.kind_at(one) and source.kind_at(one) == source.kind_at(two):
            yield change(2.9, "wrong-order", node, replaced(one, two.text), replaced(two, one.text))


def _test_of(node: Node) -> Node | None:
    """Return the condition of the statement in whose heading `node` is, if there is one."""
    owners = (each for each in node.ancestors() if each.type in LOOPS | {"if_statement"})
    return condition_of(owner) if (owner := next(owners, None)) else None


def _conditions(source: Source, test: Node) -> Iterator[Change]:
    """Yield the edits to the whole condition of an `if` or a loop."""
    sign = operator_of(test)
    if test.text.startswith("!") and not sign:
        yield change(2.5, "inverted-condition", test, test.text[1:])
    elif not sign:
        yield change(2.6, "inverted-condition", test, f"!{test.text}")
    text = f"({test.text})" if sign and sign.type == "||" else test.text
    words = [x for x in source.visible(test, Kind.WORD) if re.search(rf"\b{x.name}\b", test.text)]
    for word in (each for each in words if not each.is_parameter):
        for container in source.visible(test, *CONTAINERS[:2]):
            if not re.search(rf"\b{container.name}\b", test.text):
                held = source.dialect.contains[container.kind].format(container.name, word.name)
                yield change(3.5, "missing-check", test, f"{text} && !{held}")
                yield change(3.7, "missing-check", test, f"{text} && {held}")
                yield change(3.9, "missing-check", test, f"{test.text} || {held}")
