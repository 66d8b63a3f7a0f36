"""Blanks code that has failed and that the answer does not need, such as a demo or a test."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...syntax.outline import Declaration, Outline, Span
from .editing import overwritten
from .job import CompilerError, Job
from .toolchain import Toolchain

_DEFINED_TWICE = re.compile(r"redefin|redeclar|duplicate|already|be overloaded")
_ANNOTATION = re.compile(r"\s*(@[\w.]+(\(.*\))?|\[\w.*\])\s*")
MAX_ON_A_LINE = 20
"""The most declarations that are blanked because of one error."""


def leave_out(
    job: Job, errors: Sequence[CompilerError], toolchain: Toolchain
) -> tuple[Job, list[CompilerError]]:
    """Return `job` without the unneeded code that `errors` point at, and a reason for each cut."""
    sources = dict(job.sources)
    outlines = {file: toolchain.outline(text) for file, text in sources.items()}
    needed = reachable([entry.function.path for entry in job.entries], outlines)
    spans: dict[tuple[str, Span], CompilerError] = {}
    for error in errors:
        outline = outlines.get(error.file)
        if outline and outline.is_balanced:
            for span, reason in _to_blank(error, sources[error.file], outline, needed):
                spans.setdefault((error.file, span), reason)
    for file, span in spans:
        sources[file] = overwritten(sources[file], *span)
    return replace(job, sources=sources), list(spans.values())


def reachable(paths: Sequence[str], outlines: Mapping[str, Outline]) -> set[Declaration]:
    """Return the first file's declarations that have these `paths`, and all that they depend on."""
    main, outline = next(iter(outlines.items()))
    waiting = [(main, each) for each in outline.declarations if each.path in paths]
    around = {owner for _, each in waiting for owner in each.owners}
    by_name: dict[str, list[tuple[str, Declaration]]] = defaultdict(list)
    for file, outline in outlines.items():
        for each in outline.declarations:
            by_name[each.name].append((file, each))
            # Naming a class may call methods that are never named, such as its operators.
            if each.owners and each.owners[-1] not in around:
                by_name[each.owners[-1]].append((file, each))
    found = {each for _, each in waiting}
    for file, user in waiting:
        for name in () if user.scope else (*user.texts, *user.owners):
            named = by_name.pop(name, [])
            for pair in [pair for pair in named if pair[0] == file] or named:
                if pair[1] not in found:
                    waiting.append(pair)
                    found.add(pair[1])
    return found


def _to_blank(
    error: CompilerError, text: str, outline: Outline, needed: set[Declaration]
) -> Iterator[tuple[Span, CompilerError]]:
    """Yield each span of `text` whose removal may fix `error`, with the reason to report."""
    there = [each for each in outline.declarations if error.line in each.lines][:MAX_ON_A_LINE]
    is_twice = _DEFINED_TWICE.search(error.text)
    if is_twice and (earlier := [each for one in there for each in _superseded(one, outline)]):
        for each in earlier[:MAX_ON_A_LINE]:
            reason = f"{each.name} is defined again below, and the last definition counts"
            yield each.span, replace(error, line=each.lines.start, text=reason)
        return
    members = [each for each in there if not each.scope]
    on_line = [token for token in outline.tokens if token.line == error.line]
    if not (on_line and there):
        return
    start, end, innermost = on_line[0].start, on_line[-1].end, there[-1]
    opening = next((token for token in innermost.tokens if token.text == "{"), None)
    if members and needed.isdisjoint(members):
        yield from ((each.span, error) for each in members)
    elif opening and error.line < opening.line and _ANNOTATION.fullmatch(text[start:end]):
        yield (start, end), error
    elif not members and innermost.scope == "object" and innermost not in needed:
        yield innermost.span, error
    elif not members and innermost.bases:  # The base class is often a test framework's.
        yield (innermost.bases[0].start, innermost.bases[-1].end), error


def _superseded(declaration: Declaration, outline: Outline) -> list[Declaration]:
    """Return all but the last definition in `outline` of the same thing as `declaration`."""

    def identity(each: Declaration) -> object:
        # Overloads differ by their parameters' types. The parameters' names do not count.
        types = [texts[:-1] if each.in_class else () for texts in each.parameters or ()]
        return each.name, each.owners, each.scope, each.parameters is None, types

    may_repeat = declaration.scope == "namespace" or "partial" in declaration.texts
    if may_repeat or not (declaration.scope or declaration.body):
        return []
    named = (each for each in outline.declarations if each.name == declaration.name)
    return [each for each in named if identity(each) == identity(declaration)][:-1]
