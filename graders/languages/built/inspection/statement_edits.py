"""Proposes the edits that change, move, remove or add a statement."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ....syntax.tree import Node
from ..dialect import OPERAND
from .hooks import declares
from .shapes import (
    BLOCKS,
    CONTAINERS,
    DECLARATIONS,
    FUNCTIONS,
    INDEXES,
    JUMPS,
    LOOPS,
    SIMPLE,
    Kind,
    Variable,
    call_of,
    condition_of,
    function_of,
    is_branch,
    loop_of,
    name_of,
    statements_of,
    targets_of,
)
from .source import Change, Source, Splice, change, replaced

_SIZE = re.compile(r"(\(int\) ?)?(len\((\w+)\)|(\w+)\.(size\(\)|length|size|Count))")


def statement_edits(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits to the statement `node`, and those that add a statement next to it."""
    yield from _jumps(source, node)
    yield from _moves(source, node)
    yield from _dropped_results(source, node)
    if node.type in LOOPS:
        yield from _fixed_size(source, node)
        yield from _restorations(source, node)
    if node.type in SIMPLE:
        yield from _marks(source, node)
        yield from _lost_values(source, node)
        yield from _mirrored(source, node)
    yield from _updates(source, node)


def _owner(node: Node) -> Node | None:
    """Return the `if` or the loop that has the statement `node` directly inside it, if any."""
    parent = node.parent
    owner = parent.parent if parent and parent.type in BLOCKS else parent
    return owner if owner and owner.type in LOOPS | {"if_statement"} else None


def _siblings(node: Node) -> list[Node]:
    return node.parent.parts if node.parent and node.parent.type in BLOCKS else [node]


def _jumps(source: Source, node: Node) -> Iterator[Change]:
    end, keyword = source.semicolon, node.children[0]
    if node.type == "break_statement" and loop_of(node):
        yield change(1.8, "stops-too-soon", node, f"continue{end}")
    elif node.type == "continue_statement":
        yield change(3.5, "wrong-keyword", node, f"break{end}")
    elif node.type == "return_statement" and loop_of(node) and _owner(node) is not loop_of(node):
        yield change(2.8, "returns-too-soon", node, f"continue{end}")
    elif node.type == "if_statement" and not node.part("alternative"):
        loop = "for" if source.dialect.needs_braces else "while"
        if not any(each.type in JUMPS or each.role == "initializer" for each in node.walk()):
            yield change(4.3, "wrong-keyword", node, replaced(keyword, loop))
        if all(each.type in JUMPS for each in statements_of(node.part("consequence"))):
            yield from [change(3.6, "needless-statement", node, "")] if _siblings(node)[1:] else []
    if node.line == node.last_line and re.search(r"\b(throw |panic\()", node.text):
        yield change(2.2, "needless-statement", node, "{}" if is_branch(node) else "")
    later = [each for each in _siblings(node) if each.start > node.start]
    if node.text == "return" and later and later[0].type == "expression_statement":
        yield change(
            0.5,
            "return-ends-at-line-break",
            node,
            Splice(node.start, later[0].end, f"return {later[0].text}"),
        )
    if (other := node.part("alternative")) and other.type != "if_statement" and not is_branch(node):
        code = "\n".join(map(source.lines_of, statements_of(other)))
        rest = Splice(
            (node.part("consequence") or node).end, node.end, source.placed(node, f"\n{code}")
        )
        yield change(2.7, "indented-too-far", next(iter(statements_of(other)), node), rest)
    if (body := node.part("body", "consequence")) and body.text == ";" and later:
        rest = Splice(body.start, later[0].end, source.text[body.end : later[0].end])
        yield change(0.5, "stray-semicolon", node, rest)


def _moves(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits that remove the statement `node`, or move it by one place."""
    siblings, owner = _siblings(node), _owner(node)
    at, code, gone = siblings.index(node), source.lines_of(node), replaced(node, "")
    is_short = node.type in SIMPLE | JUMPS or node.last_line - node.line <= 2
    if not is_short or node.type in LOOPS or siblings == [node]:
        return
    needed = {each.name for each in source.mentioned(node, node)}

    def fits(place: Node, *, after: bool = False) -> bool:
        return needed <= {each.name for each in source.visible(place, after=after)}

    is_declaration = declares(node, source)
    if not is_declaration and node.type != "return_statement" and node.type != "if_statement":
        yield change(2.9, "needless-statement", node, gone)
    for outer in _outer_statements(owner):
        far = outer is not owner
        if not is_declaration and fits(outer, after=True):
            is_counter = re.search(r"\+[+=]", code) or node.type == "return_statement"
            cost = (2.2 if is_counter or node is siblings[-1] else 3.4) + far
            yield change(cost, "indented-too-far", node, gone, source.after(outer, code))
        if fits(outer) and node.type not in JUMPS:
            yield change(
                3.3 + far, "statement-out-of-place", node, gone, source.before(outer, code)
            )
    above, below = siblings[at - 1] if at else None, next(iter(siblings[at + 1 :]), None)
    if above and not is_declaration and (inner := _inside(above)) and inner[-1].type not in JUMPS:
        yield change(2.7, "not-indented-enough", node, gone, source.after(inner[-1], code))
    if above and fits(above) and node.type not in JUMPS:
        yield change(3.9, "statement-out-of-place", node, gone, source.before(above, code))
    for later in siblings[at + 1 : at + 3] if node.type in SIMPLE else ():
        if later.type in LOOPS and (inner := _inside(later)) and _is_only_for(source, node, later):
            yield change(2.6, "not-restored", node, gone, source.before(inner[0], code))
    if below and below.type not in SIMPLE | JUMPS and not is_declaration and node.type not in JUMPS:
        yield change(3.5, "statement-out-of-place", node, gone, source.after(below, code))


def _outer_statements(owner: Node | None) -> list[Node]:
    """Return `owner`, and if it is an `if` or an inner loop, the loops around it too."""
    found = list[Node]()
    while owner and len(found) < 3 and owner.role != "alternative":
        found.append(owner)
        owner = loop_of(owner)
    return found


def _inside(node: Node) -> list[Node]:
    return statements_of(node.part("body", "consequence")) if node.type not in FUNCTIONS else []


def _is_only_for(source: Source, node: Node, loop: Node) -> bool:
    """Return whether `node` declares variables that are used in the body of `loop` alone."""
    body, names = loop.part("body"), [x.name for x in source.variables if node.holds(x.node)]
    block = node.parent or node
    uses = [n for n in block.walk() if n.start > node.end and not n.children and n.text in names]
    return bool(body and uses) and all(body and body.holds(use) for use in uses)


def _dropped_results(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits to a call whose result is dropped, or is returned after only one try."""
    call = call_of(node.parts[0]) if node.parts else None
    if not call or node.type not in ("return_statement", "expression_statement"):
        return
    text, end = node.parts[0].text, source.semicolon
    if call.name.text in (name_of(function).text for function in source.functions):
        mistake = "returns-too-soon" if node.type == "return_statement" else "result-dropped"
        if loop_of(node) and "return true" in source.text:
            yield change(1.8, mistake, node, source.placed(node, source.guard(text, "return true")))
    elif node.type == "expression_statement" and call.owner:
        is_pure = source.kind_at(call.owner) is Kind.WORD or call.name.text in ("concat", "filter")
        kept = change(2.4, "result-dropped", node, f"{call.owner.text} = {text}{end}")
        yield from [kept] if is_pure else []


def _mirrored(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edit that adds the reverse of an edge such as `graph[a].add(b)`."""
    edge = (
        r"(\w+(?:\[|\.get\())(@)([])]!?\.\w+\()(@)(\);?)|(\w+\[)(@)(\] = append\(\6\7\], )(@)(\))"
    )
    if (found := re.fullmatch(edge.replace("@", OPERAND), node.text[:200])) and loop_of(node):
        _, one, _, other, _ = filter(None, found.groups())
        names = {one: other, other: one}
        code = re.sub(
            rf"(?<![\w.])({re.escape(one)}|{re.escape(other)})(?!\w)",
            lambda m: names[m[0]],
            node.text,
        )
        if code not in source.text and one in source.text.replace(node.text, ""):
            yield change(2.6, "one-way-edge", node, source.after(node, code))


def _lost_values(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits to a swap without a third variable, and to a removal that skips an item."""
    above, loop = (
        next(reversed(_siblings(node)[: _siblings(node).index(node)]), None),
        loop_of(node),
    )
    if above and (swap := re.fullmatch(r"(\w+) = (\w+);?\2 = \1;?", above.text + node.text)):
        name = _new_name(source, "old", "saved")
        saving = source.before(above, source.statement(source.dialect.declaration, name, swap[1]))
        code = source.statement("{} = {}", swap[2], name)
        yield change(0.8, "overwritten-variable", above, saving, replaced(node, code))
    for counter in (
        source.mentioned(node, node) if re.search(r"(?i)remove|splice|erase", node.text) else ()
    ):
        if counter.scope is loop and counter.kind is Kind.NUMBER:
            code = source.statement("{}--", counter.name)
            last = next(each for each in reversed(_siblings(node)) if each.type not in JUMPS)
            yield change(1.5, "changed-while-looping", node, source.after(last, code))


def _fixed_size(source: Source, loop: Node) -> Iterator[Change]:
    """Yield the edit that reads a container's size once, before a loop that changes the size."""
    test, body = condition_of(loop), loop.part("body")
    bound = test.parts[-1] if test and test.parts[1:] else None
    if not (bound and body and (found := _SIZE.fullmatch(bound.text))):
        return
    if re.search(rf"\b{found[3] or found[4]}(\.\w+\(| = )", body.text):
        name = _new_name(source, "size", "levelSize")
        declaration = source.statement(source.dialect.declaration, name, bound.text)
        declaration = re.sub(r"^(var|auto) ", "int ", declaration)
        splices = source.before(loop, declaration), replaced(bound, name)
        yield change(1.2, "size-read-again", loop, *splices)


def _new_name(source: Source, *names: str) -> str:
    taken = {each.name for each in source.variables}
    return next((name for name in names if name not in taken), f"{names[-1]}2")


def _restorations(source: Source, loop: Node) -> Iterator[Change]:
    """Yield the edits that put back a letter which `loop` has overwritten."""
    for statement in statements_of(loop.part("body")):
        for target in (each for each in targets_of(statement) if each.type in INDEXES):
            index = target.text[target.text.find("[") + 1 : -1]
            words = source.visible(loop, Kind.WORD)[:2]
            values = [each.name for each in source.visible(loop, Kind.LETTER, Kind.WORD)[:2]]
            values += [source.dialect.letter.format(word.name, index) for word in words]
            is_outer = not re.search(rf"\b{re.escape(index)}\b", loop.text.partition("\n")[0])
            for value in values if is_outer else ():
                code = source.statement("{} = {}", target.text, value)
                yield change(2.5, "not-restored", statement, source.after(loop, code))
            if is_outer and source.kind_at(target.parts[0]) is Kind.WORD:
                name = _new_name(source, "original", "saved")
                saving = source.statement(source.dialect.declaration, name, target.text)
                code = source.statement("{} = {}", target.text, name)
                splices = source.before(loop, saving), source.after(loop, code)
                yield change(2.8, "not-restored", statement, *splices)


def _marks(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits that mark a word where the statement `node` takes it or passes it on."""
    if not (loop_of(node) or _is_recursive(node)):
        return
    dialect, mentioned = source.dialect, source.mentioned(node, node, after=True)
    words = [each for each in mentioned if each.kind is Kind.WORD]
    owner, sets = _owner(node), source.visible(node, Kind.SET)
    test = condition_of(owner) if owner and owner.type == "if_statement" else None
    for word in words:
        is_taken = node.holds(word.node)
        for each in (each for each in sets if each not in mentioned):
            is_tested = bool(test and each.name in test.text and word.name in test.text)
            cost = 2.3 if is_tested else 3.4 if is_taken or node.type not in DECLARATIONS else 6
            for template in (dialect.add[Kind.SET], dialect.remove):
                code = source.statement(template, each.name, word.name)
                if code not in (node.parent or node).text:
                    put = source.after if is_taken else source.before
                    yield change(cost, "missing-statement", node, put(node, code))
        if test and word.name in test.text and not is_taken and (body := _outer_body(node)):
            name = _new_name(source, "seen", "visited")
            unseen = f"{test.text} && !{dialect.contains[Kind.SET].format(name, word.name)}"
            creation = source.before(body[0], source.statement(dialect.new_set, name))
            marking = source.before(node, source.statement(dialect.add[Kind.SET], name, word.name))
            yield change(3.8, "never-marks", test, creation, unseen, marking)


def _is_recursive(node: Node) -> bool:
    function = function_of(node)
    return bool(function and function.text.count(f"{name_of(function).text}(") > 1)


def _outer_body(node: Node) -> list[Node]:
    """Return the statements of the outermost function around `node`."""
    functions = [each for each in node.ancestors() if each.type in FUNCTIONS]
    return statements_of(functions[-1].part("body")) if functions else []


def _updates(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits that add a missing count, reversal or undoing next to `node`."""
    dialect, siblings, owner = source.dialect, _siblings(node), _owner(node)
    returned = source.mentioned(node, node) if node.type == "return_statement" else []
    for each in (each for each in returned if each.kind is Kind.LIST):
        code = source.statement(dialect.reverse, each.name)
        yield change(2.3, "wrong-order", node, source.before(node, code))
    if _is_recursive(node) and (node is siblings[-1] or node.type == "return_statement"):
        put = source.before if node.type in JUMPS else source.after
        for each in source.visible(node, Kind.LIST)[:3]:
            yield change(
                2.45, "not-restored", node, put(node, source.statement(dialect.pop, each.name))
            )
    if (
        node is siblings[0]
        and not owner
        and _is_recursive(node)
        and (function := function_of(node))
    ):
        for each in (x for x in source.visible(node, Kind.SET, Kind.LIST)[:2] if x.is_parameter):
            for answer in _answers_for_no_ladder(source, function):
                code = source.guard(dialect.is_empty.format(each.name), f"return {answer}")
                yield change(3, "missing-check", node, source.before(node, code))
    if node is siblings[-1] and node.type not in JUMPS and owner and owner.type in LOOPS:
        for each in (x for x in source.visible(owner, Kind.NUMBER) if x.scope.type in BLOCKS):
            is_constant = not re.search(rf"\b{each.name} ?(\+\+|\+=)|\+\+{each.name}", source.text)
            if is_constant and each.value and each.value.text.isdecimal():
                code = source.statement("{}++", each.name)
                yield change(2.4, "missing-statement", node, source.after(node, code))
        lists = source.visible(node, Kind.LIST, Kind.SET, after=True)
        for new, old in ((a, b) for a in lists for b in lists if a.kind is b.kind):
            if owner.holds(new.node) and re.search(
                rf"\b{old.name}\b", owner.text.partition("\n")[0]
            ):
                code = source.statement("{} = {}", old.name, new.name)
                if old is not new and code not in owner.text:
                    yield change(2.8, "missing-statement", node, source.after(node, code))


def opening_edits(source: Source, graded: Node, rules: Mapping[str, str]) -> Iterator[Change]:
    """Yield the edits that add a check or a word near the start of the `graded` function."""
    parameters = [each for each in source.variables if each.scope is graded]
    body, dialect = statements_of(graded.part("body")), source.dialect
    if not body or len(parameters) < 2:
        return
    ends = [f'"{rules["start"]}"'] if rules["start"] else [each.name for each in parameters[:2]]
    nothing = _answers_for_no_ladder(source, graded)
    is_there = dialect.equals.format(*(ends if ends[1:] else [parameters[-1].name, *ends]))
    for answer in ("true",) if "false" in nothing else ("0", "1"):
        code = source.guard(is_there, f"return {answer}")
        yield change(2.8, "start-equals-target", body[0], source.before(body[0], code))
    containers = [x for x in source.variables if x.scope is graded.part("body") or x in parameters]
    for container in (each for each in containers if each.kind in CONTAINERS):
        yield from _with_the_ends(source, container, body, ends, nothing, bool(rules["start"]))


def _with_the_ends(
    source: Source,
    container: Variable,
    body: Sequence[Node],
    ends: Sequence[str],
    nothing: Sequence[str],
    is_lock: bool,
) -> Iterator[Change]:
    """Yield the edits that test for an end of the ladder in `container`, add it, or remove it."""
    dialect, name = source.dialect, container.name
    at = next((at + 1 for at, each in enumerate(body) if each.holds(container.node)), 0)
    at += (
        at < len(body) - 1
        and body[at].type in LOOPS - {"while_statement"}
        and body[at].last_line - body[at].line < 4
    )
    if at >= len(body):
        return
    place, is_set = body[at], container.kind is Kind.SET
    if container.kind is Kind.MAP:
        for value in (ends[0], "null", "1", "0"):
            code = source.statement(dialect.put, name, ends[0], value)
            yield change(2.85, "item-left-out", place, source.before(place, code))
        return
    if is_set or container.is_parameter:
        held = dialect.contains[container.kind].format(name, ends[-1])
        for answer in nothing:
            code = source.guard(held if is_lock else f"!{held}", f"return {answer}")
            yield change(2.7 if is_set else 3, "missing-check", place, source.before(place, code))
    for end in ends if is_set or container.is_parameter else ends[:1]:
        code = source.statement(dialect.add[container.kind], name, end)
        yield change(2.9 if is_set else 3.3, "item-left-out", place, source.before(place, code))
        if is_set and end == ends[0]:
            code = source.statement(dialect.remove, name, end)
            yield change(3.1, "missing-statement", place, source.before(place, code))


def _answers_for_no_ladder(source: Source, graded: Node) -> list[str]:
    """Return the values that `graded` may have to return when there is no ladder."""
    returns = (node for node in graded.walk(FUNCTIONS) if node.type == "return_statement")
    values = [node.parts[0].text for node in returns if node.parts]
    if {"true", "false"} & {*values} or re.search(r"\bbool", graded.text.partition("{")[0]):
        return ["false"]
    return [value for value in ("0", "-1") if value in values] or [
        "0",
        "-1",
        source.dialect.empty_list,
    ]
