"""Proposes the edits that change, move or remove a statement."""

import re
from collections.abc import Iterator

from ....syntax.tree import Node
from .hooks import declares
from .shapes import (
    JUMPS,
    LOOPS,
    SIMPLE,
    Kind,
    call_of,
    condition_of,
    is_branch,
    loop_of,
    name_of,
    owner_of,
    siblings_of,
    statements_of,
)
from .source import Change, Source, Splice, change, replaced

MAX_LEVELS = 3
"""The most blocks out of which a statement is moved."""
_SIZE = re.compile(r"(\(int\) ?)?(len\((\w+)\)|(\w+)\.(size\(\)|length|size|Count))")


def statement_edits(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits to the statement `node`."""
    siblings = siblings_of(node)
    at = siblings.index(node)
    yield from _keywords(source, node)
    yield from _dropped_results(source, node)
    for below in siblings[at + 1 : at + 2]:
        yield from _with_the_next(source, node, below)
    if node.type in LOOPS:
        yield from _fixed_size(source, node)
    elif siblings[1:] and node.last_line - node.line <= 2:
        yield from _removal(source, node)
        yield from _moves_outwards(source, node)
        yield from _moves_along(source, node, siblings[:at], siblings[at + 1 :])


def _keywords(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits that change a jump or an `if` into another, or drop an `else`."""
    end, other = source.semicolon, node.part("alternative")
    if node.type == "break_statement" and loop_of(node):
        yield change(1.8, "stops-too-soon", node, f"continue{end}")
    elif node.type == "continue_statement":
        yield change(3.5, "wrong-keyword", node, f"break{end}")
    elif node.type == "return_statement" and loop_of(node) not in (None, owner_of(node)):
        yield change(2.8, "returns-too-soon", node, f"continue{end}")
    elif node.type == "if_statement" and not other:
        loop = "for" if source.dialect.needs_braces else "while"
        if not any(each.type in JUMPS or each.role == "initializer" for each in node.walk()):
            yield change(4.3, "wrong-keyword", node, replaced(node.children[0], loop))
    elif other and other.type != "if_statement" and not is_branch(node):
        code = "".join(f"\n{source.lines_of(each)}" for each in statements_of(other))
        rest = Splice((node.part("consequence") or node).end, node.end, source.placed(node, code))
        yield change(2.7, "indented-too-far", next(iter(statements_of(other)), node), rest)


def _with_the_next(source: Source, node: Node, below: Node) -> Iterator[Change]:
    """Yield the edits to `node` together with the statement `below` it."""
    if node.text == "return" and below.type == "expression_statement":
        joined = Splice(node.start, below.end, f"return {below.text}")
        yield change(0.5, "return-ends-at-line-break", node, joined)
    if (body := node.part("body", "consequence")) and body.text == ";":
        rest = Splice(body.start, below.end, source.text[body.end : below.end])
        yield change(0.5, "stray-semicolon", node, rest)
    if swap := re.fullmatch(r"(\w+) = (\w+);?\2 = \1;?", node.text + below.text):
        name = source.new_name("old", "saved")
        saving = source.before(node, source.statement(source.dialect.declaration, name, swap[1]))
        code = source.statement("{} = {}", swap[2], name)
        yield change(0.8, "overwritten-variable", node, saving, replaced(below, code))


def _removal(source: Source, node: Node) -> Iterator[Change]:
    body = statements_of(node.part("consequence"))
    if re.search(r"\b(throw |panic\()", node.text):
        yield change(2.2, "needless-statement", node, "")
    elif node.type in SIMPLE and not declares(node, source):
        yield change(2.9, "needless-statement", node, "")
    elif body and all(each.type in JUMPS for each in body) and not node.part("alternative"):
        yield change(2.95, "needless-statement", node, "")


def _fits(source: Source, node: Node, place: Node, *, after: bool = False) -> bool:
    """Return whether the variables that `node` uses are in scope at `place`, or `after` it."""
    needed = {each.name for each in source.mentioned(node, node)}
    return needed <= {each.name for each in source.visible(place, after=after)}


def _moves_outwards(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits that move `node` out of its block, or out of the loops around that."""
    outer, code, gone = owner_of(node), source.lines_of(node), replaced(node, "")
    is_likely = re.search(r"\+[+=]|^return", code) or node is siblings_of(node)[-1]
    for level in range(MAX_LEVELS):
        if outer is None or outer.role == "alternative":
            return
        if not declares(node, source) and _fits(source, node, outer, after=True):
            cost = (2.2 if is_likely else 3.4) + bool(level)
            yield change(cost, "indented-too-far", node, gone, source.after(outer, code))
        if node.type not in JUMPS and _fits(source, node, outer):
            moved = source.before(outer, code)
            yield change(3.3 + bool(level), "statement-out-of-place", node, gone, moved)
        outer = loop_of(outer)


def _moves_along(
    source: Source, node: Node, earlier: list[Node], later: list[Node]
) -> Iterator[Change]:
    """Yield the edits that move `node` past one of its neighbours, or into one."""
    code, gone, is_declaration = source.lines_of(node), replaced(node, ""), declares(node, source)
    for above in earlier[-1:]:
        for last in statements_of(above.part("body", "consequence"))[-1:]:
            if not is_declaration and last.type not in JUMPS:
                yield change(2.7, "not-indented-enough", node, gone, source.after(last, code))
        if node.type not in JUMPS and _fits(source, node, above):
            yield change(3.9, "statement-out-of-place", node, gone, source.before(above, code))
    for loop in (x for x in later[:2] if x.type in LOOPS and _is_only_for(source, node, x)):
        for first in statements_of(loop.part("body"))[:1]:
            yield change(2.6, "not-indented-enough", node, gone, source.before(first, code))
    for below in later[:1] if not is_declaration and node.type not in JUMPS else ():
        if below.type not in SIMPLE | JUMPS:
            yield change(3.5, "statement-out-of-place", node, gone, source.after(below, code))


def _is_only_for(source: Source, node: Node, loop: Node) -> bool:
    """Return whether `node` declares variables that are used in the body of `loop` alone."""
    names = {each.name for each in source.variables if each.scope is node.parent}
    names &= {each.text for each in node.walk()} - {x.name for x in source.visible(node)}
    later = (each for each in (node.parent or node).walk() if each.start > node.end)
    uses = [each for each in later if not each.children and each.text in names]
    return bool(uses) and all(map((loop.part("body") or node).holds, uses))


def _dropped_results(source: Source, node: Node) -> Iterator[Change]:
    """Yield the edits to a call whose result is dropped, or is returned after only one try."""
    call = call_of(node.parts[0]) if node.parts else None
    if not call or node.type not in ("return_statement", "expression_statement"):
        return
    text, is_returned = node.parts[0].text, node.type == "return_statement"
    is_own = call.name.text in (name_of(function).text for function in source.functions)
    if is_own and loop_of(node) and "return true" in source.text:
        guard = source.placed(node, source.guard(text, "return true"))
        yield change(1.8, "returns-too-soon" if is_returned else "result-dropped", node, guard)
    if call.owner and not (is_own or is_returned):
        is_pure = source.kind_at(call.owner) is Kind.WORD or call.name.text in ("concat", "filter")
        kept = source.statement("{} = {}", call.owner.text, text)
        yield from [change(2.4, "result-dropped", node, kept)] if is_pure else []


def _fixed_size(source: Source, loop: Node) -> Iterator[Change]:
    """Yield the edit that reads a container's size once, before a loop that changes the size."""
    test, body = condition_of(loop), loop.part("body")
    bound = test.parts[-1] if test and test.parts[1:] else None
    if not (bound and body and (found := _SIZE.fullmatch(bound.text))):
        return
    if re.search(rf"\b{found[3] or found[4]}(\.\w+\(| = )", body.text):
        name = source.new_name("size", "levelSize")
        declaration = source.statement(source.dialect.declaration, name, bound.text)
        declaration = re.sub(r"^(var|auto) ", "int ", declaration)
        splices = source.before(loop, declaration), replaced(bound, name)
        yield change(1.2, "size-read-again", loop, *splices)
