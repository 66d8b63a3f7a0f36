"""Edits as changes to lines of text, so that the author's comments and layout are kept."""

from __future__ import annotations

import ast
import re

Hunk = tuple[int, int, list[str]]
"""The index of the first line, how many lines go, and the lines that take their place."""
_ATOMS = (
    ast.Name,
    ast.Constant,
    ast.Call,
    ast.Subscript,
    ast.Attribute,
    ast.List,
    ast.Set,
    ast.Dict,
)


class Edit:
    def __init__(self, cost: float, mistake: str, line: int, *hunks: Hunk) -> None:
        self.cost = cost
        """Edits are tried from the lowest. One that removes a cause costs less than an offset."""
        self.mistake = mistake
        """The id of the mistake that it mends, or empty if it shows no one mistake."""
        self.line = line
        self.hunks = hunks


def edited(lines: list[str], hunks: list[Hunk]) -> list[str]:
    """The lines with the hunks applied."""
    lines = list(lines)
    for first, count, new in sorted(hunks, key=lambda hunk: hunk[:2], reverse=True):
        lines[first : first + count] = new
    return lines


def last_line(node: ast.stmt | ast.expr) -> int:
    return node.end_lineno or node.lineno


class Source:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        indents = (re.match(r"[ \t]+(?=\S)", line) for line in lines)
        self.step = min((match[0] for match in indents if match), key=len, default="    ")
        """One level of indentation."""

    def _around(self, node: ast.expr | ast.stmt) -> tuple[str, str]:
        """The text before the node on its first line, and after it on its last."""
        first, last = self.lines[node.lineno - 1].encode(), self.lines[last_line(node) - 1].encode()
        return first[: node.col_offset].decode(), last[node.end_col_offset :].decode()

    def text(self, node: ast.expr | ast.stmt) -> str:
        before, after = self._around(node)
        whole = "\n".join(self.lines[node.lineno - 1 : last_line(node)])
        return whole[len(before) : len(whole) - len(after)]

    def operand(self, node: ast.expr) -> str:
        """Its text, in brackets if an operator beside it could split it."""
        return self.text(node) if isinstance(node, _ATOMS) else f"({self.text(node)})"

    def replace(self, node: ast.expr | ast.stmt, text: str) -> Hunk:
        before, after = self._around(node)
        count = last_line(node) - node.lineno + 1
        return node.lineno - 1, count, f"{before}{text}{after}".split("\n")

    def replace_between(self, left: ast.expr, right: ast.expr, operator: str) -> Hunk:
        """With another operator between two operands."""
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
        """The lines of a run of statements, moved to another indentation."""
        old = self.indent(first)
        lines = self.lines[first.lineno - 1 : last_line(last)]
        return [
            indent + line[len(old) :] if line.startswith(old) and line else line for line in lines
        ]

    def reindent(self, first: ast.stmt, last: ast.stmt, indent: str) -> Hunk:
        lines = self.lines_of(first, last, indent)
        return first.lineno - 1, len(lines), lines

    def delete(self, node: ast.stmt) -> Hunk:
        return node.lineno - 1, last_line(node) - node.lineno + 1, []

    def before(self, node: ast.stmt, *lines: str) -> Hunk:
        return node.lineno - 1, 0, [self.indent(node) + line for line in lines]

    def after(self, node: ast.stmt, *lines: str) -> Hunk:
        return last_line(node), 0, [self.indent(node) + line for line in lines]
