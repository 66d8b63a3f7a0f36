"""Proposes the edits that add a missing statement."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ....syntax.tree import Node
from ..dialect import OPERAND
from .shapes import (
    BLOCKS,
    CONTAINERS,
    FUNCTIONS,
    INDEXES,
    JUMPS,
    LOOPS,
    SIMPLE,
    Kind,
    Variable,
    condition_of,
    function_of,
    is_recursive,
    loop_of,
    owner_of,
    siblings_of,
    statements_of,
    targets_of,
)
from .source import Change, Source, change

_EDGE = re.compile(rf"\w+(?:\[|\.get\()({OPERAND})[])](?:!?\.\w+\(| = append\(.*, )({OPERAND})\);?")
"""A statement that adds an edge to a graph, such as `graph[a].add(b)`."""
_UNDOES = re.compile(r"(?i)pop|remove|erase|delete")
_INFINITY = re.compile(r"\b(INF\w*|[Ii]nf(inity)?|INT_MAX|\w+\.(MAX_VALUE|MaxValue)|1e9)\b")


def insertions(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits that add a statement next to the statement `node`."""
    if node.type in LOOPS:
        yield from _restorations(source, node)
        yield from _around_a_loop(source, node)
        yield from _at_the_end_of_a_round(source, node)
    elif node.type == "return_statement":
        yield from _before_returning(source, node)
    elif node.type in SIMPLE and (loop_of(node) or is_recursive(node)):
        yield from _marks(source, node)
        yield from _reverse_edge(source, node)
        yield from _after_a_removal(source, node)
        if (peek := re.search(r"(\w+)\.(front|top)\(\)", node.text)) and ".pop" not in source.text:
            code = source.statement("{}.pop()", peek[1])
            yield change(1, "missing-statement", node, source.after(node, code))
    elif node.type == "if_statement":
        yield from _after_a_guard(source, node)
    if is_recursive(node):
        yield from _in_a_recursion(source, node)


def _restorations(source: Source, loop: Node) -> Iterator[Change]:
    """Yield the edits that put back a letter which `loop` has overwritten."""
    heading = loop.text.partition("\n")[0]
    for statement in statements_of(loop.part("body")):
        for target in (each for each in targets_of(statement) if each.type in INDEXES):
            index = target.text[target.text.find("[") + 1 : -1]
            if re.search(rf"\b{re.escape(index)}\b", heading):
                continue
            words = source.visible(loop, Kind.WORD)[:2]
            values = [each.name for each in source.visible(loop, Kind.LETTER, Kind.WORD)[:2]]
            values += [source.dialect.letter.format(word.name, index) for word in words]
            for value in values:
                code = source.statement("{} = {}", target.text, value)
                yield change(2.5, "not-restored", loop, source.after(loop, code))
            name = source.new_name("original", "saved")
            saving = source.statement(source.dialect.declaration, name, target.text)
            restoring = source.after(loop, source.statement("{} = {}", target.text, name))
            yield change(2.8, "not-restored", loop, source.before(loop, saving), restoring)


def _around_a_loop(source: Source, loop: Node) -> Iterator[Change]:
    """Yield the edits that empty a container in each round, or add the start after the loop."""
    body, dialect = statements_of(loop.part("body")), source.dialect
    starts = [each for each in source.visible(loop, Kind.WORD) if each.is_parameter][:1]
    for each in source.visible(loop, Kind.SET, Kind.LIST):
        adding = dialect.add[each.kind].format(each.name, "\0").partition("\0")[0]
        if adding in loop.text and any(node.type in LOOPS for node in body):
            code = source.statement(dialect.clear, each.name)
            yield change(3, "missing-statement", body[0], source.before(body[0], code))
        elif adding in loop.text and each.kind is Kind.LIST and not loop_of(loop):
            for start in starts:
                code = source.statement(dialect.add[Kind.LIST], each.name, start.name)
                yield change(2.7, "item-left-out", loop, source.after(loop, code))


def _at_the_end_of_a_round(source: Source, loop: Node) -> Iterator[Change]:
    """Yield the edits that count a round of `loop`, or go on to the next level."""
    heading = loop.text.partition("\n")[0]
    for last in (x for x in statements_of(loop.part("body"))[-1:] if x.type not in JUMPS):
        for each in (x for x in source.visible(loop, Kind.NUMBER) if x.scope.type in BLOCKS):
            is_counted = re.search(rf"\b{each.name} ?(\+\+|\+=)|\+\+{each.name}", source.text)
            if not is_counted and each.value and each.value.text.isdecimal():
                code = source.statement("{}++", each.name)
                yield change(2.4, "missing-statement", last, source.after(last, code))
        levels = source.visible(last, Kind.LIST, Kind.SET, after=True)
        for old in (each for each in levels if re.search(rf"\b{each.name}\b", heading)):
            for new in (each for each in levels if each.kind is old.kind and loop.holds(each.node)):
                if (code := source.statement("{} = {}", old.name, new.name)) not in loop.text:
                    yield change(2.8, "missing-statement", last, source.after(last, code))


def _before_returning(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits that reverse a path, undo a step, or check for infinity before `node`."""
    for each in (x for x in source.mentioned(node, node) if x.kind is Kind.LIST):
        code = source.statement(source.dialect.reverse, each.name)
        yield change(2.3, "wrong-order", node, source.before(node, code))
    for last in statements_of((function_of(node) or node).part("body"))[-1:]:
        if last.type in SIMPLE and _UNDOES.search(last.text):
            yield change(1.6, "not-restored", node, source.before(node, source.lines_of(last)))
    value, infinity = "".join(x.text for x in node.parts[:1]), _INFINITY.search(source.text)
    if infinity and value[:1].isalpha() and "?" not in value and not loop_of(node):
        for answer in ("0", "-1"):
            guard = source.guard(f"{value} >= {infinity[0]}", f"return {answer}")
            yield change(2.3, "missing-check", node, source.before(node, guard))


def _marks(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits that mark a word where the statement `node` takes it or passes it on."""
    dialect, mentioned = source.dialect, source.mentioned(node, node, after=True)
    owner, sets = owner_of(node), source.visible(node, Kind.SET)
    test = condition_of(owner) if owner and owner.type == "if_statement" else None
    for word in (each for each in mentioned if each.kind is Kind.WORD):
        is_taken, is_tested = node.holds(word.node), test and word.name in test.text
        put = source.after if is_taken else source.before
        for each in (each for each in sets if each not in mentioned):
            cost = 2.3 if test and is_tested and each.name in test.text else 3.4
            for template in (dialect.add[Kind.SET], dialect.remove):
                code = source.statement(template, each.name, word.name)
                if code not in (node.parent or node).text:
                    yield change(cost, "missing-statement", node, put(node, code))
        if test and is_tested and not is_taken:
            yield from _with_a_new_set(source, node, test, word)


def _after_a_guard(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edit that marks a word, after the `if` that turns back at a marked word."""
    tested = source.mentioned(node, node)
    if all(each.type in JUMPS for each in statements_of(node.part("consequence"))):
        for marks in (each for each in tested if each.kind is Kind.SET):
            for word in (each for each in tested if each.kind is Kind.WORD):
                code = source.statement(source.dialect.add[Kind.SET], marks.name, word.name)
                if code not in source.text:
                    yield change(2.2, "missing-statement", node, source.after(node, code))


def _with_a_new_set(source: Source, node: Node, test: Node, word: Variable) -> Iterator[Change]:
    """Yield the edit that makes a set, has `test` check it for `word`, and adds the word to it."""
    *_, outermost = (each for each in node.ancestors() if each.type in FUNCTIONS)
    dialect, name = source.dialect, source.new_name("seen", "visited")
    unseen = f"{test.text} && !{dialect.contains[Kind.SET].format(name, word.name)}"
    marking = source.before(node, source.statement(dialect.add[Kind.SET], name, word.name))
    for first in statements_of(outermost.part("body"))[:1]:
        creation = source.before(first, source.statement(dialect.new_set, name))
        yield change(3.8, "never-marks", test, creation, unseen, marking)


def _reverse_edge(source: Source, node: Node) -> Iterator[Change]:
    if (found := _EDGE.fullmatch(node.text[:200])) and found[1] != found[2]:
        other = {found[1]: found[2], found[2]: found[1]}
        either = "|".join(map(re.escape, other))
        code = re.sub(rf"(?<![\w.])({either})(?!\w)", lambda end: other[end[0]], node.text)
        if code not in source.text:
            yield change(2.6, "one-way-edge", node, source.after(node, code))


def _after_a_removal(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edit that steps a loop's index back, after `node` has removed the item there."""
    last = next(each for each in reversed(siblings_of(node)) if each.type not in JUMPS)
    is_removal = re.search(r"(?i)remove|splice|erase", node.text)
    for index in source.mentioned(node, node) if is_removal else ():
        if index.scope is loop_of(node) and index.kind is Kind.NUMBER:
            code = source.statement("{}--", index.name)
            yield change(1.5, "changed-while-looping", node, source.after(last, code))


def _in_a_recursion(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits that give a recursive function a base case, or take a step back."""
    siblings, dialect = siblings_of(node), source.dialect
    if node is siblings[-1] or node.type == "return_statement":
        put = source.before if node.type in JUMPS else source.after
        for each in source.visible(node, Kind.LIST)[:3]:
            code = source.statement(dialect.pop, each.name)
            yield change(2.45, "not-restored", node, put(node, code))
    if node is siblings[0] and not owner_of(node):
        for each in (x for x in source.visible(node, Kind.SET, Kind.LIST)[:2] if x.is_parameter):
            for answer in _answers_for_no_ladder(source, function_of(node) or node):
                code = source.guard(dialect.is_empty.format(each.name), f"return {answer}")
                yield change(3, "missing-check", node, source.before(node, code))


def opening_edits(source: Source, graded: Node, rules: Mapping[str, str]) -> Iterator[Change]:
    """Yield the edits that add a check or a word near the start of the `graded` function."""
    parameters = [each for each in source.variables if each.scope is graded]
    body, dialect = statements_of(graded.part("body")), source.dialect
    if not body or len(parameters) < 2:
        return
    names, is_lock = [each.name for each in parameters], bool(rules["start"])
    start, target = (f'"{rules["start"]}"', names[-1]) if is_lock else names[:2]
    nothing = _answers_for_no_ladder(source, graded)
    for answer in ("true",) if "false" in nothing else ("0", "1"):
        code = source.guard(dialect.equals.format(target, start), f"return {answer}")
        yield change(2.8, "start-equals-target", body[0], source.before(body[0], code))
    for each in (x for x in source.visible(body[0], *CONTAINERS) if not x.is_local):
        code = source.statement(dialect.clear, each.name)
        yield change(2, "state-between-calls", body[0], source.before(body[0], code))
    own = [each for each in source.variables if each.scope is graded.part("body")]
    for each in (each for each in (*own, *parameters) if each.kind in CONTAINERS):
        for place in _after_filling(each, body):
            yield from _with_an_end(source, each, place, [start] if is_lock else [start, target])
            held = dialect.contains[each.kind].format(each.name, start if is_lock else target)
            for answer in nothing if each.kind is Kind.SET or each.is_parameter else ():
                code = source.guard(held if is_lock else f"!{held}", f"return {answer}")
                cost = 2.7 if each.kind is Kind.SET else 2.75
                yield change(cost, "missing-check", place, source.before(place, code))


def _after_filling(container: Variable, body: Sequence[Node]) -> Sequence[Node]:
    """Return the statement of `body` after the declaration of `container` and any short loop."""
    at = next((at + 1 for at, each in enumerate(body) if each.holds(container.node)), 0)
    fills = (x.type in LOOPS and x.last_line - x.line < 4 for x in body[at : at + 1] if at)
    return body[at + any(fills) :][:1]


def _with_an_end(
    source: Source, container: Variable, place: Node, ends: Sequence[str]
) -> Iterator[Change]:
    """Yield the edits that put one of the ladder's `ends` into `container`, or take it out."""
    dialect, name = source.dialect, container.name

    def added(cost: float, mistake: str, template: str, *values: str) -> Change:
        code = source.statement(template, name, *values)
        return change(cost, mistake, place, source.before(place, code))

    if container.kind is Kind.MAP:
        for value in (ends[0], "null", "1", "0"):
            yield added(2.85, "item-left-out", dialect.put, ends[0], value)
    elif container.kind is Kind.SET:
        yield from (added(2.9, "item-left-out", dialect.add[Kind.SET], end) for end in ends)
        yield added(3.1, "missing-statement", dialect.remove, ends[0])
    else:
        for end in ends if container.is_parameter else ends[:1]:
            yield added(3.3, "item-left-out", dialect.add[Kind.LIST], end)


def _answers_for_no_ladder(source: Source, function: Node) -> list[str]:
    """Return the values that `function` may have to return when there is no ladder."""
    returns = (node for node in function.walk(FUNCTIONS) if node.type == "return_statement")
    values = {node.parts[0].text for node in returns if node.parts}
    if {"true", "false"} & values or re.search(r"\bbool", function.text.partition("{")[0]):
        return ["false"]
    return sorted(values & {"0", "-1"}) or ["0", "-1", source.dialect.empty_list]
