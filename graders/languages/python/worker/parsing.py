"""From text as people hand it in to a syntax tree. Every repair keeps the line numbers."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

MAX_IPYTHON_LINES = 200
_IPYTHON_LINE = r"([ \t]*)(?:(?:[\w, ]+= *)?[%!]|\?|[\w.]+\?\??$|(?:pip|conda) install )"
_TIMED = r"([ \t]*(?:\w+ *= *)?)%time +(.*)"


class Parsed:
    def __init__(self, text: str, tree: ast.Module, repair: str = "") -> None:
        self.text = text
        self.tree = tree
        self.repair = repair
        """What had to be undone, to follow the file's name in a sentence."""


def _tree(name: str, text: str) -> ast.Module:
    try:
        return ast.parse(text, name)
    except (ValueError, RecursionError, MemoryError) as error:
        cause = type(error).__name__
        raise SyntaxError(f"Python cannot parse this file ({cause})", (name, 1, 1, "")) from None


def _tree_or_none(name: str, text: str) -> ast.Module | None:
    try:
        return _tree(name, text)
    except SyntaxError:
        return None


def _repairs(text: str) -> Iterator[tuple[str, str]]:
    """What copying from a web page does to code. None of these can change its meaning."""
    from textwrap import dedent

    cleaned = re.sub("[\u200b\u2060\ufeff]", "", re.sub("[\u00a0\u2007\u202f\u3000]", " ", text))
    yield cleaned, "has no-break or invisible spaces, which were read as plain ones"
    unfenced = re.sub(r"(?m)^```\w*[ \t]*$", "", cleaned)
    yield unfenced, "has Markdown fences, which were passed over"
    yield dedent(unfenced), "is indented as a whole, which was undone"


def _one_way_to_read_tabs(name: str, text: str) -> Parsed | None:
    """Mixed tabs and spaces are read only if every usual tab width that parses agrees."""
    readings = {}
    for width in (2, 4, 8):
        lines = (re.split(r"(?=[^ \t])", line, maxsplit=1) for line in text.split("\n"))
        expanded = "\n".join(indent.expandtabs(width) + "".join(rest) for indent, *rest in lines)
        if tree := _tree_or_none(name, expanded):
            repair = f"mixes tabs and spaces. A tab was read as {width} spaces"
            readings[ast.dump(tree)] = Parsed(expanded, tree, repair)
    return readings.popitem()[1] if len(readings) == 1 else None


def parse(name: str, text: str) -> Parsed:
    """Raises the SyntaxError of the text as it is, if no repair helps."""
    try:
        return Parsed(text, _tree(name, text))
    except SyntaxError as error:
        for repaired, repair in _repairs(text):
            if repaired != text and (tree := _tree_or_none(name, repaired)):
                return Parsed(repaired, tree, repair)
        mixed = isinstance(error, IndentationError) and "\t" in text
        if mixed and (parsed := _one_way_to_read_tabs(name, text)):
            return parsed
        raise


def parse_cell(name: str, lines_before: int, code: str) -> Parsed:
    """As `parse`, without IPython's own lines. Only a line that Python rejects can be one."""
    lines = ("\n" * lines_before + code).split("\n")
    for _ in range(MAX_IPYTHON_LINES):
        try:
            parsed = parse(name, "\n".join(lines))
        except SyntaxError as error:
            if not _drop_ipython(lines, error.lineno or 0):
                raise
        else:
            return Parsed(parsed.text, parsed.tree)  # IPython too undoes an indent in silence.
    return parse(name, "\n".join(lines))


def _drop_ipython(lines: list[str], rejected: int) -> bool:
    """Replace the first of IPython's lines if it is not below the rejected one, or else that."""
    for at in (rejected - 1, *range(min(rejected, len(lines)))):
        if 0 <= at < len(lines) and (match := re.match(_IPYTHON_LINE, lines[at])):
            timed = re.match(_TIMED, lines[at])
            continued = lines[at].endswith("\\")
            lines[at] = timed[1] + timed[2] if timed else f"{match[1]}pass"
            while continued and not timed and (at := at + 1) < len(lines):
                continued, lines[at] = lines[at].endswith("\\"), ""
            return True
    return False
