"""Puts many edits into one build, of which a run chooses one: the method of mutant schemata.

Each edit gets its own copy of the statement or block that it changes, under a test of its number.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from ....syntax.tree import Node
from .hooks import Wrap, declares, rewritten
from .shapes import BLOCKS, FUNCTIONS, function_of, is_statement
from .source import Change, Source, Splice

_BEGINS, _ENDS = "/*edit {}*/", "/*end of edit*/"


def region_of(change: Change, source: Source) -> Node | None:
    """Return the statement or block to copy for `change`, or None if it is in no function."""
    first, last = change.splices[0].start, max(each.end for each in change.splices)
    for node in (change.node, *change.node.ancestors()):
        if node.start <= first and last <= node.end and function_of(node):
            is_inside = node.type in BLOCKS and node.start < first and last < node.end
            if is_inside or (is_statement(node) and not declares(node, source)):
                return node
    return None


def with_copies(source: Source, wraps: Sequence[Wrap], changes: Mapping[int, Change]) -> str:
    """Return the text of `source` with its `wraps`, and a copy for each of the `changes`."""
    copies = defaultdict[Node, list[str]](list)
    for number, change in changes.items():
        if region := region_of(change, source):
            code = f"{_BEGINS.format(number)}{_copy(source, wraps, region, change)}"
            copies[region].append(
                f"if ({source.dialect.hook('is', number)})) {{\n{code}\n}}{_ENDS}"
            )
    switches = [
        Wrap(*_inside(region), " else ".join([*tests, "{"]), "}")
        for region, tests in copies.items()
    ]
    # An edit that leaves a function without its `return` must not spoil the build for the others.
    ending, functions = source.dialect.dead_end, dict.fromkeys(map(function_of, copies))
    bodies = (f.part("body") for f in functions if f and ending and _returns_a_value(f))
    guards = [Wrap(*_inside(body), "if (true) {", f"}}; {ending}") for body in bodies if body]
    return rewritten(source.text, [*wraps, *guards, *switches])


def _inside(region: Node) -> tuple[int, int]:
    is_block = region.type in BLOCKS
    return region.start + is_block, region.end - is_block


def _returns_a_value(function: Node) -> bool:
    returns = (node for node in function.walk(FUNCTIONS) if node.type == "return_statement")
    return bool(function.part("result")) or any(node.parts for node in returns)


def _copy(source: Source, wraps: Sequence[Wrap], region: Node, change: Change) -> str:
    """Return the `region` with the `change`, and with those hooks that the change leaves whole."""
    (start, end), splices = _inside(region), [_narrowed(x, source.text) for x in change.splices]

    def is_kept(wrap: Wrap) -> bool:
        if wrap.is_expression:
            return all(each.end < wrap.start or wrap.end < each.start for each in splices)
        return not any(x.start < at < x.end for x in splices for at in (wrap.start, wrap.end))

    inner = (w for w in wraps if start <= w.start <= w.end <= end and w[:2] != (start, end))
    return rewritten(source.text, list(filter(is_kept, inner)), splices, slice(start, end))


def _narrowed(splice: Splice, text: str) -> Splice:
    """Return `splice` without an unchanged block at its end, which can then keep its hooks."""
    block = "".join(text[splice.start : splice.end].partition("{")[1:])
    if "\n" in block and splice.text.endswith(block):
        return Splice(splice.start, splice.end - len(block), splice.text.removesuffix(block))
    return splice


def origins(text: str) -> list[tuple[int | None, int]]:
    """Return, for each line of a `text` with copies, the number of its edit and its old line.

    The number is None for a line of the original code. The list starts with line 1.
    """
    found: list[tuple[int | None, int]] = []
    edit, line = None, 1
    for code in text.split("\n"):
        begun = re.match(r"/\*edit (\d+)\*/", code)
        edit = int(begun[1]) if begun else None if code.startswith(f"}}{_ENDS}") else edit
        line += bool(found) and not begun and edit is None and not code.startswith(f"}}{_ENDS}")
        found.append((edit, line))
    return found
