"""Blanks code that has failed and that the answer does not need, such as a demo or a test."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ...syntax.outline import Declaration, Outline, Span
from .editing import overwritten
from .job import CompilerError, Job
from .toolchain import Toolchain

_DEFINED_TWICE = re.compile(r"redefin|redeclar|duplicate|already|be overloaded")
_ANNOTATION = re.compile(r"\s*(@[\w.]+(\(.*\))?|\[\w.*\])\s*")
MAX_ON_A_LINE = 20
"""The most declarations that are blanked because of one error."""


@dataclass(frozen=True)
class LeftOut:
    """A piece of code that was blanked."""

    error: CompilerError
    """The reason why the code was blanked."""
    names: frozenset[str] = frozenset()
    """The names that the code declared or inherited from, which the program has now lost."""


def leave_out(
    job: Job, errors: Sequence[CompilerError], toolchain: Toolchain
) -> tuple[Job, list[LeftOut]]:
    """Return `job` without the unneeded code that `errors` point at, and a record of each cut."""
    sources = dict(job.sources)
    outlines = {file: toolchain.outline(text) for file, text in sources.items()}
    needed = reachable([entry.function.path for entry in job.entries], outlines)
    spans: dict[tuple[str, Span], LeftOut] = {}
    for error in errors:
        outline = outlines.get(error.file)
        if outline and outline.is_balanced:
            for span, cut in _to_blank(error, sources[error.file], outline, needed):
                spans.setdefault((error.file, span), cut)
    for file, span in spans:
        sources[file] = overwritten(sources[file], *span)
    return replace(job, sources=sources), list(spans.values())


def reachable(paths: Sequence[str], outlines: Mapping[str, Outline]) -> set[Declaration]:
    """Return the first file's declarations that have these `paths`, and all that they depend on."""
    waiting = [start for path in paths for start in _declarations_of(path, outlines)]
    around = {owner for _, each in waiting for owner in each.owners}
    around |= {owner for path in paths for owner in path.split(".")[:-1]}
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


def _declarations_of(path: str, outlines: Mapping[str, Outline]) -> list[tuple[str, Declaration]]:
    """Return the declarations that hold the function `path` of the first file, with their files.

    A function that the first file does not declare may be inherited, or inside another function.
    """
    name, main = path.rpartition(".")[2], next(iter(outlines))
    every = [(file, each) for file, outline in outlines.items() for each in outline.declarations]
    return (
        [(file, each) for file, each in every if file == main and each.path == path]
        or [(file, each) for file, each in every if each.name == name]
        or [(file, each) for file, each in every if name in each.texts and not each.scope][:1]
    )


def _to_blank(
    error: CompilerError, text: str, outline: Outline, needed: set[Declaration]
) -> Iterator[tuple[Span, LeftOut]]:
    """Yield each span of `text` whose removal may fix `error`, with the reason to report."""
    there = [each for each in outline.declarations if error.line in each.lines][:MAX_ON_A_LINE]
    is_twice = _DEFINED_TWICE.search(error.text)
    if is_twice and (earlier := [each for one in there for each in _superseded(one, outline)]):
        for each in earlier[:MAX_ON_A_LINE]:
            reason = f"{each.name} is defined again below, and the last definition counts"
            yield each.span, LeftOut(replace(error, line=each.lines.start, text=reason))
        return
    members = [each for each in there if not each.scope]
    on_line = [token for token in outline.tokens if token.line == error.line]
    if not (on_line and there):
        return
    start, end, innermost = on_line[0].start, on_line[-1].end, there[-1]
    opening = next((token for token in innermost.tokens if token.text == "{"), None)
    if members and needed.isdisjoint(members):
        yield from ((each.span, LeftOut(error, frozenset([each.name]))) for each in members)
    elif opening and error.line < opening.line and _ANNOTATION.fullmatch(text[start:end]):
        yield (start, end), LeftOut(error)
    elif not members and innermost.scope == "object" and innermost not in needed:
        yield innermost.span, LeftOut(error, frozenset([innermost.name]))
    elif not members and innermost.bases:  # The base class is often a test framework's.
        bases = frozenset(token.text for token in innermost.bases)
        yield (innermost.bases[0].start, innermost.bases[-1].end), LeftOut(error, bases)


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
