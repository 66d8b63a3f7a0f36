"""Represents edits as changes to lines of text, which keeps the author's comments and layout."""

from __future__ import annotations

import ast
import re

Hunk = tuple[int, int, list[str]]
"""A change to a file: the index of its first line, how many lines to remove, and the new lines."""
Change = tuple[float, str, str]
"""A proposed piece of code: the edit's rank, the id of the mistake it fixes, and the new text."""
_Atom = ast.Name | ast.Constant | ast.Call | ast.Subscript | ast.Attribute
_Display = ast.List | ast.Set | ast.Dict


class Edit:
    """A candidate fix: the `hunks` to apply, and the `line` to point the author to."""

    def __init__(self, cost: float, mistake: str, line: int, *hunks: Hunk) -> None:
        self.cost = cost
        """The edit's rank: lower is tried first. Removing a cause ranks before offsetting it."""
        self.mistake = mistake
        """The id of the mistake that the edit fixes, or "" if the edit shows no one mistake."""
        self.line = line
        self.hunks = hunks


def edited(lines: list[str], hunks: list[Hunk]) -> list[str]:
    """Return a copy of the lines with the hunks applied."""
    lines = list(lines)
    for first, count, new in sorted(hunks, key=lambda hunk: hunk[:2], reverse=True):
        lines[first : first + count] = new
    return lines


def first_line(node: ast.stmt) -> int:
    """Return the number of a statement's first line, counting its decorators."""
    decorators: list[ast.expr] = getattr(node, "decorator_list", [])
    return decorators[0].lineno if decorators else node.lineno


def last_line(node: ast.stmt | ast.expr) -> int:
    return node.end_lineno or node.lineno


class Source:
    """A file's lines, with methods that read a syntax node's text and build hunks to change it."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        indents = (re.match(r"[ \t]+(?=\S)", line) for line in lines)
        self.indent_unit = min((match[0] for match in indents if match), key=len, default="    ")
        """The whitespace of one level of indentation in this file."""

    def _around(self, node: ast.expr | ast.stmt) -> tuple[str, str]:
        """Return the text before the node on its first line, and after it on its last line."""
        first, last = self.lines[node.lineno - 1].encode(), self.lines[last_line(node) - 1].encode()
        return first[: node.col_offset].decode(), last[node.end_col_offset :].decode()

    def text(self, node: ast.expr | ast.stmt) -> str:
        before, after = self._around(node)
        whole = "\n".join(self.lines[node.lineno - 1 : last_line(node)])
        return whole[len(before) : len(whole) - len(after)]

    def operand(self, node: ast.expr) -> str:
        """Return the node's text, in brackets if an adjacent operator could split it."""
        return self.text(node) if isinstance(node, _Atom | _Display) else f"({self.text(node)})"

    def replace(self, node: ast.expr | ast.stmt, text: str) -> Hunk:
        before, after = self._around(node)
        count = last_line(node) - node.lineno + 1
        return node.lineno - 1, count, f"{before}{text}{after}".split("\n")

    def replace_between(self, left: ast.expr, right: ast.expr, operator: str) -> Hunk:
        """Return a hunk that puts `operator` in place of the operator between two operands."""
        row = self.lines[last_line(left) - 1].encode()
        end = right.col_offset if right.lineno == last_line(left) else len(row)
        gap = row[left.end_col_offset : end].decode()
        gap = re.sub(r"[^\s()](.*[^\s()\\])?", operator, gap, count=1)
        new = row[: left.end_col_offset].decode() + gap + row[end:].decode()
        return last_line(left) - 1, 1, [new]

    def indent(self, node: ast.stmt) -> str:
        line = self.lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def starts_its_line(self, node: ast.stmt) -> bool:
        return not self._around(node)[0].strip()

    def lines_of(self, first: ast.stmt, last: ast.stmt, indent: str) -> list[str]:
        """Return the lines of the statements from `first` to `last`, reindented to `indent`."""
        old = self.indent(first)
        lines = self.lines[first.lineno - 1 : last_line(last)]
        return [indent + x[len(old) :] if x and x.startswith(old) else x for x in lines]

    def reindent(self, first: ast.stmt, last: ast.stmt, indent: str) -> Hunk:
        lines = self.lines_of(first, last, indent)
        return first.lineno - 1, len(lines), lines

    def delete(self, node: ast.stmt) -> Hunk:
        return node.lineno - 1, last_line(node) - node.lineno + 1, []

    def before(self, node: ast.stmt, *lines: str) -> Hunk:
        """Return a hunk that inserts the lines before a statement, at its indentation."""
        return node.lineno - 1, 0, [self.indent(node) + line for line in lines]

    def after(self, node: ast.stmt, *lines: str) -> Hunk:
        """Return a hunk that inserts the lines after a statement, at its indentation."""
        return last_line(node), 0, [self.indent(node) + line for line in lines]
