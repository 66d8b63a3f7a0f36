"""Writes CSV that spreadsheets open cleanly, and reads it as they save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from ..report.plain import one_line

BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads UTF-8 as the local code page.
_NUMBER = re.compile(r"([-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+)(?:e-\d\d?)?)(%?)")


def as_text(text: str | None) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    # Where Excel splits on semicolons, what follows one would begin a cell of its own.
    text = one_line(text or "").replace(";", ",")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_sheet(rows: Iterable[Sequence[object]]) -> str:
    """Any text of a stranger's must have gone through `as_text`."""
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return BYTE_ORDER_MARK + out.getvalue()


def readings(text: str) -> Iterator[list[list[str]]]:
    """The rows, under each separator that a spreadsheet may have used. Raises csv.Error."""
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        yield [[cell.strip() for cell in row] for row in rows]


def read_number(text: str) -> float | None:
    """Takes `0,05`, `5 %`, a typographic minus and `(0.05)` for it too. None if it is no number."""
    text = re.sub(r"^'|\s", "", unicodedata.normalize("NFKC", text).lower()).replace(",", ".")
    text = re.sub(r"^\((.*)\)$", r"-\1", text)
    found = _NUMBER.fullmatch(re.sub("[\u2212\u2013]", "-", text))
    return round(float(found[1]) / (100 if found[2] else 1), 10) if found else None
