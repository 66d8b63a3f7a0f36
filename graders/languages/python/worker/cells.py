"""Represents a notebook's code cells as one text, with a `# %% cell N` line before each cell."""

import re

_CELL_MARKER = re.compile(r"^# %% cell (\d+)$", re.MULTILINE)


def join(cells: dict[int, str]) -> str:
    """Return the non-empty `cells` as one text, each after a marker line with its number.

    `cells` maps a cell's position in the notebook to the cell's code.
    """
    return "".join(f"# %% cell {n}\n{code.rstrip()}\n" for n, code in cells.items() if code.strip())


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def split(text: str) -> list[tuple[int, str]]:
    """Split a notebook's joined `text` into cells, as pairs of (lines before the cell, code)."""
    cells, line = [], 0
    for code in _CELL_MARKER.split(text)[2::2]:
        cells.append((line + 1, code[1:]))
        line += code.count("\n")
    return cells


def place(name: str, text: str, line: int) -> str:
    """Describe line number `line` of the file `name` for a message, as in "line 3 of a.py".

    In a notebook, whose joined cells are `text`, the line is counted within its cell.
    """
    if is_notebook(name):
        for before, earlier in enumerate(reversed(text.split("\n")[:line])):
            if mark := _CELL_MARKER.match(earlier):
                return f"line {before} of cell {mark[1]} of {name}"
    return f"line {line} of {name}"
