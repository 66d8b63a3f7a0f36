"""Blanks what has failed and the answer does not need: a demo, a test, a library's import."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from .outline import Declaration, Outline
from .toolchain import Complaint, Job, Toolchain, replaced

_DEFINED_TWICE = re.compile(r"redefin|redeclar|duplicate|already|be overloaded")
_ANNOTATION = re.compile(r"\s*(@[\w.]+(\(.*\))?|\[\w.*\])\s*")
_BASES = ("extends", "implements", ":")
MAX_ON_A_LINE = 20
Span = tuple[int, int]


def leave_out(
    job: Job, complaints: Sequence[Complaint], toolchain: Toolchain
) -> tuple[dict[str, str], list[Complaint]]:
    """The sources without what can go, and for each such thing a complaint about it."""
    sources = dict(job.sources)
    outlines = {file: toolchain.outline(text) for file, text in sources.items()}
    needed = reached([entry.function.path for entry in job.entries], outlines)
    spans: dict[tuple[str, Span], Complaint] = {}
    for complaint in complaints:
        outline = outlines.get(complaint.file)
        if outline and outline.balanced:
            for span, why in _to_blank(complaint, sources[complaint.file], outline, needed):
                spans.setdefault((complaint.file, span), why)
    for file, span in spans:
        sources[file] = replaced(sources[file], *span)
    return sources, list(spans.values())


def reached(paths: Sequence[str], outlines: Mapping[str, Outline]) -> set[Declaration]:
    """The functions with these paths in the first file, and all that they name, directly or not."""
    by_name: dict[str, list[tuple[str, Declaration]]] = defaultdict(list)
    for file, outline in outlines.items():
        for each in outline.declarations:
            by_name[each.name].append((file, each))
    main, outline = next(iter(outlines.items()))
    waiting = [(main, each) for each in outline.declarations if each.path in paths]
    around = {owner for _, each in waiting for owner in each.owners}
    # A class that is only named may have methods that are called without being named.
    for file, outline in outlines.items():
        for each in outline.declarations:
            if each.owners and each.owners[-1] not in around:
                by_name[each.owners[-1]].append((file, each))
    found = {each for _, each in waiting}
    for file, user in waiting:
        for name in () if user.scope else (*user.names, *user.owners):
            named = by_name.pop(name, [])
            for pair in [pair for pair in named if pair[0] == file] or named:
                waiting += [pair] * (pair[1] not in found)
                found.add(pair[1])
    return found


def _to_blank(
    complaint: Complaint, text: str, outline: Outline, needed: set[Declaration]
) -> Iterator[tuple[Span, Complaint]]:
    there = [each for each in outline.declarations if complaint.line in each.lines][:MAX_ON_A_LINE]
    is_twice = _DEFINED_TWICE.search(complaint.text)
    if is_twice and (twins := [twin for one in there for twin in _earlier_twins(one, outline)]):
        for each in twins[:MAX_ON_A_LINE]:
            why = f"{each.name} is defined again below, and the last counts"
            yield _span(each), replace(complaint, line=each.lines.start, text=why)
        return
    members = [each for each in there if not each.scope]
    on_line = [word for word in outline.words if word.line == complaint.line]
    if not (on_line and there):
        return
    if members and needed.isdisjoint(members):
        yield from ((_span(each), complaint) for each in members)
    elif _is_annotation(text[on_line[0].start : on_line[-1].end], complaint.line, there[-1]):
        yield (on_line[0].start, on_line[-1].end), complaint
    elif not members and there[-1].scope == "object" and there[-1] not in needed:
        yield _span(there[-1]), complaint
    elif not members and there[-1].scope != "object" and (bases := _bases(there[-1])):
        yield bases, complaint


def _span(declaration: Declaration) -> Span:
    return declaration.words[0].start, declaration.words[-1].end


def _earlier_twins(one: Declaration, outline: Outline) -> list[Declaration]:
    def shape(each: Declaration) -> object:
        """An overload is no twin, but two versions may name their parameters differently."""
        types = [words[:-1] if each.in_class else () for words in each.parameters or ()]
        return each.name, each.owners, each.scope, each.parameters is None, types

    if one.scope == "namespace" or "partial" in one.names or not (one.scope or one.body):
        return []
    named = (each for each in outline.declarations if each.name == one.name)
    return [each for each in named if shape(each) == shape(one)][:-1]


def _is_annotation(code: str, line: int, declaration: Declaration) -> bool:
    opening = next((word.line for word in declaration.words if word.text == "{"), 0)
    return line < opening and bool(_ANNOTATION.fullmatch(code))


def _bases(scope: Declaration) -> Span | None:
    """Where its heading names a base class, which is often a test framework's."""
    texts = [word.text for word in scope.words]
    heading = scope.words[texts.index(scope.scope) if scope.scope in texts else 0 :]
    opening = next(word.start for word in heading if word.text == "{")
    start = next((word.start for word in heading if word.text in _BASES), opening)
    return (start, opening) if start < opening else None
