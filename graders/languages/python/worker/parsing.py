"""Parses submitted Python text into a syntax tree, repairing damage from copying and pasting.

Every repair keeps the line numbers unchanged.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

MAX_IPYTHON_LINES = 200
_IPYTHON_LINE = r"([ \t]*)(?:(?:[\w, ]+= *)?[%!]|\?|[\w.]+\?\??$|(?:pip|conda) install )"
_TIMED = r"([ \t]*(?:\w+ *= *)?)%time +(.*)"


class Parsed:
    """A parsed file or notebook cell: its text after any repair, and its syntax tree."""

    def __init__(self, text: str, tree: ast.Module, repair: str = "") -> None:
        self.text = text
        self.tree = tree
        self.repair = repair
        """A description of the repair that the text needed, or "" if the text parsed as it was.

        The description is worded to follow the file's name in a sentence.
        """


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
    """Yield repaired versions of `text`, each with a description of the repair.

    The repairs undo what copying from a web page does to code, and none can change the code's
    meaning.
    """
    from textwrap import dedent

    cleaned = re.sub("[\u200b\u2060\ufeff]", "", re.sub("[\u00a0\u2007\u202f\u3000]", " ", text))
    yield cleaned, "has no-break or invisible spaces, which the kit replaced or removed"
    unfenced = re.sub(r"(?m)^```\w*[ \t]*$", "", cleaned)
    yield unfenced, "has Markdown code fences, which the kit ignored"
    yield dedent(unfenced), "is indented on every line, so the kit removed the extra indentation"


def _parse_mixed_tabs(name: str, text: str) -> Parsed | None:
    """Parse `text`, the file `name`, whose indentation mixes tabs and spaces, or return None.

    Tab widths of 2, 4 and 8 are tried. The text is accepted only if every width that parses gives
    the same syntax tree.
    """
    readings = {}
    for width in (2, 4, 8):
        lines = (re.split(r"(?=[^ \t])", line, maxsplit=1) for line in text.split("\n"))
        expanded = "\n".join(indent.expandtabs(width) + "".join(rest) for indent, *rest in lines)
        if tree := _tree_or_none(name, expanded):
            repair = f"mixes tabs and spaces, so the kit read each tab as {width} spaces"
            readings[ast.dump(tree)] = Parsed(expanded, tree, repair)
    return readings.popitem()[1] if len(readings) == 1 else None


def parse(name: str, text: str) -> Parsed:
    """Parse `text` as the Python file `name`, repairing the text if it does not parse as it is.

    Raises the original text's SyntaxError if no repair helps.
    """
    try:
        return Parsed(text, _tree(name, text))
    except SyntaxError as error:
        for repaired, repair in _repairs(text):
            if repaired != text and (tree := _tree_or_none(name, repaired)):
                return Parsed(repaired, tree, repair)
        mixed = isinstance(error, IndentationError) and "\t" in text
        if mixed and (parsed := _parse_mixed_tabs(name, text)):
            return parsed
        raise


def parse_cell(name: str, lines_before: int, code: str) -> Parsed:
    """Parse the cell `code` of the notebook `name`, ignoring IPython lines such as `%pip install`.

    `lines_before` is the number of notebook lines above the cell. IPython lines are removed only
    while Python rejects the cell. Raises SyntaxError if the cell still does not parse.
    """
    lines = ("\n" * lines_before + code).split("\n")
    for _ in range(MAX_IPYTHON_LINES):
        try:
            parsed = parse(name, "\n".join(lines))
        except SyntaxError as error:
            if not _remove_ipython_line(lines, error.lineno or 0):
                raise
        else:
            # Report no repair, because IPython also removes a cell's indentation silently.
            return Parsed(parsed.text, parsed.tree)
    return parse(name, "\n".join(lines))


def _remove_ipython_line(lines: list[str], rejected: int) -> bool:
    """Replace one IPython-only line in `lines` with plain Python, and return whether there was one.

    `rejected` is the number of the line that Python's parser rejected. That line is tried first,
    and then the lines above it, from the top.
    """
    for at in (rejected - 1, *range(min(rejected, len(lines)))):
        if 0 <= at < len(lines) and (match := re.match(_IPYTHON_LINE, lines[at])):
            timed = re.match(_TIMED, lines[at])
            continued = lines[at].endswith("\\")
            lines[at] = timed[1] + timed[2] if timed else f"{match[1]}pass"
            while continued and not timed and (at := at + 1) < len(lines):
                continued, lines[at] = lines[at].endswith("\\"), ""
            return True
    return False
