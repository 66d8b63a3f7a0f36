"""Lists the candidate edits to a program, likeliest first, and shares them out among builds."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ....syntax.tree import Node
from ...inspector import Clues, Edit
from ..job import Entry
from .expression_edits import expression_edits
from .insertions import insertions, opening_edits
from .schemata import region_of
from .shapes import BLOCKS, FUNCTIONS, is_statement, name_of
from .source import Change, Source
from .statement_edits import statement_edits

MAX_LINES = 400
"""The most lines of code in one file for which edits are proposed."""
MAX_EDITS, FIRST_BATCH = 400, 40
"""The most edits that are listed, and how many of the likeliest get a quick build of their own."""
MAX_BATCH_LENGTH = 30_000
"""The most characters, apart from spaces, that one build copies. Java limits a method's size."""
MAX_OWN_BUILDS = 5
"""The most edits outside functions that are listed. Each needs a build of its own."""
CLUE_BONUS = 0.8
"""How much cheaper an edit ranks if it is at a crash, or if it mends the mistake that was named."""


@dataclass(frozen=True, eq=False)
class Proposal:
    """One candidate edit, in each of the forms in which it is needed."""

    number: int
    """The number by which a run switches the edit on, from 1."""
    source: Source
    change: Change
    edit: Edit
    region: Node | None
    """The code that a shared build must copy for the edit, or None if it needs its own build."""


def proposals(sources: Iterable[Source], graded: Entry, clues: Clues) -> list[Proposal]:
    """Return the different edits to the `graded` function and to all that it uses, best first."""

    def rank(found: tuple[Source, Change]) -> float:
        source, change = found
        fits = (clues.crash == (source.file, change.node.line), change.mistake == clues.mistake)
        return change.cost - CLUE_BONUS * sum(fits)

    listed, own_builds = dict[str, Proposal](), 0
    for source, change in sorted(_changes(sources, graded, clues.rules), key=rank):
        edit, region = source.as_edit(change), region_of(change, source)
        key = repr((edit.file, edit.hunks))
        if key not in listed and (region or own_builds < MAX_OWN_BUILDS):
            listed[key] = Proposal(len(listed) + 1, source, change, edit, region)
            own_builds += not region
        if len(listed) == MAX_EDITS:
            break
    return list(listed.values())


def batches(listed: Sequence[Proposal]) -> list[tuple[Proposal, ...]]:
    """Return the edits that can share builds, in one group for each build. There is always one."""
    groups, room = [list[Proposal]()], MAX_BATCH_LENGTH
    for each in listed:
        if each.region:
            length = len("".join(each.region.text.split()))
            if length > room or (len(groups), len(groups[0])) == (1, FIRST_BATCH):
                groups.append([])
                room = MAX_BATCH_LENGTH
            groups[-1].append(each)
            room -= length
    return list(map(tuple, groups))


def _changes(
    sources: Iterable[Source], graded: Entry, rules: Mapping[str, str]
) -> Iterator[tuple[Source, Change]]:
    names = {graded.function.name, "constructor"}
    for source in sources:
        functions = source.needed_by(names)
        names.update(name for each in functions for name in re.findall(r"\w+", each.text))
        if sum(each.last_line - each.line for each in functions) > MAX_LINES:
            continue
        found = list[Change]()
        for function in (each for each in functions if name_of(each).text == graded.function.name):
            source.tell_kinds(function, graded.signature)
            found += opening_edits(source, function, rules)
        inside = (node for function in functions for node in function.walk())
        for node in (each for each in (*_shared(source, names), *inside) if each.is_named):
            found += expression_edits(source, node, rules)
            if is_statement(node):
                found += (*statement_edits(source, node), *insertions(source, node))
        yield from ((source, change) for change in found if change.is_real)


def _shared(source: Source, names: set[str]) -> Iterator[Node]:
    """Yield the nodes of the fields and constants with one of the `names`, and C#'s structs."""
    fields = (each for each in source.variables if not each.is_local and each.name in names)
    for declaration in dict.fromkeys(each.holder.parent or each.holder for each in fields):
        yield from declaration.walk(FUNCTIONS)
    yield from (node for node in source.root.walk(BLOCKS) if node.type == "struct_declaration")
