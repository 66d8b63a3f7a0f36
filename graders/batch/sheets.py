"""Writes CSV that spreadsheet programs open safely, and reads CSV as those programs save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from ..report.plain import one_line

BYTE_ORDER_MARK = "\ufeff"
"""The character that starts each CSV file, so that Excel reads the file as UTF-8."""
_NUMBER = re.compile(r"([-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+)(?:e-\d\d?)?)(%?)")


def as_text(text: str | None) -> str:
    """Return `text` as a CSV cell that a spreadsheet will not run as a formula.

    Text that starts like a formula gets a leading apostrophe.
    """
    # In some locales Excel splits cells at semicolons, so a formula could start after one.
    text = one_line(text or "").replace(";", ",")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_sheet(rows: Iterable[Sequence[object]]) -> str:
    """Return `rows` as CSV text. The caller must pass all untrusted text through `as_text`."""
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return BYTE_ORDER_MARK + out.getvalue()


def parse_with_each_separator(text: str) -> Iterator[list[list[str]]]:
    """Yield the rows of the CSV `text` three times: split at commas, at semicolons and at tabs.

    Raises csv.Error if the text is malformed.
    """
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        yield [[cell.strip() for cell in row] for row in rows]


def read_number(text: str) -> float | None:
    """Return the number in a spreadsheet cell's `text`, or None if the text is not a number.

    Accepts a decimal comma (`0,05`), a percentage (`5 %`), a typographic minus sign, and brackets
    for a negative number (`(0.05)`).
    """
    text = re.sub(r"^'|\s", "", unicodedata.normalize("NFKC", text).lower()).replace(",", ".")
    text = re.sub(r"^\((.*)\)$", r"-\1", text)
    found = _NUMBER.fullmatch(re.sub("[\u2212\u2013]", "-", text))
    return round(float(found[1]) / (100 if found[2] else 1), 10) if found else None
