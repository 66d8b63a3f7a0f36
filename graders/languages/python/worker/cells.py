"""A notebook's code cells as one text, with a line before each that gives its number."""

import re

_MARK = re.compile(r"^# %% cell (\d+)$", re.MULTILINE)


def join(cells: dict[int, str]) -> str:
    """One text for the cells, which are keyed by their place in the notebook."""
    return "".join(f"# %% cell {n}\n{code.rstrip()}\n" for n, code in cells.items() if code.strip())


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def split(text: str) -> list[tuple[int, str]]:
    """Each cell's code, with the number of lines before it."""
    cells, line = [], 0
    for code in _MARK.split(text)[2::2]:
        cells.append((line + 1, code[1:]))
        line += code.count("\n")
    return cells


def place(name: str, text: str, line: int) -> str:
    """Where a line of a file is, in the terms that its author would use."""
    if is_notebook(name):
        for before, earlier in enumerate(reversed(text.split("\n")[:line])):
            if mark := _MARK.match(earlier):
                return f"line {before} of cell {mark[1]} of {name}"
    return f"line {line} of {name}"
