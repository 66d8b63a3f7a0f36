"""Reads the interviewer's marks from marks.csv, which the kit creates once and never changes."""

import csv
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from problems.part import Part

from ..errors import InputError
from ..intake.text import check_size, decode, decoded
from ..intake.tree import read_file
from ..report.saving import save
from .entries import Candidate
from .sheets import as_text, parse_with_each_separator, read_number, write_sheet

FILE, FORMAT = "marks.csv", 1
"""The name of the marks file in a results folder, and the version of the file's format."""
MAX_BYTES = 20 * 2**20
"""The size of the largest marks file that is read, in bytes."""
IDENTITY_COLUMNS = ("key", "candidate", "submission", "name")
"""The columns that can say which candidate a row is about, the most reliable first."""
KNOWN_COLUMNS = (*IDENTITY_COLUMNS, "adjustment", "note")
"""The columns that the kit interprets. Any other column is shown as part of the rubric."""
SPREADSHEET_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")
"""The file types in which a spreadsheet program may have saved the marks instead of CSV."""


@dataclass(frozen=True)
class Marks:
    """What the interviewer entered for one candidate in marks.csv."""

    adjustment: float | None = None
    """A number from -1 to 1 that is added to the candidate's score, or None."""
    note: str = ""
    rubric: dict[str, str] = field(default_factory=dict)
    """The text of every other cell that is filled in, by column heading."""

    def share(self, column: str) -> float | None:
        """Return the mark in `column` as a share of full marks, or None if it is no such number."""
        text = self.rubric.get(column, "")
        if (number := read_number(text)) is None:
            return None
        share = number if "%" in text else number / scale_of(column)[1]
        return share if 0 <= share <= 1 else None


def scale_of(heading: str) -> tuple[str, float]:
    """Return a column's name and its full marks: 5 for "Style out of 5", and 1 if none are said."""
    found = re.fullmatch(r"(.+?)\s*\(?(?:/|out of)\s*([1-9]\d{0,3})\)?", heading, re.IGNORECASE)
    return (found[1], int(found[2])) if found else (heading, 1)


def own_columns(folder: Path) -> list[str]:
    """Return the headings in `folder`'s marks.csv that the kit gives no meaning of its own."""
    heading = _table(folder / FILE)[0] if os.path.exists(folder / FILE) else []
    return [name for name in heading if name and name not in (*KNOWN_COLUMNS, f"format {FORMAT}")]


def check_weighted(
    marks: Mapping[str, Marks], columns: Iterable[str], keys: Mapping[str, str]
) -> None:
    """Raise InputError if a cell in one of the weighted `columns` is no number on its scale."""
    for column, (name, own) in product(columns, marks.items()):
        if column in own.rubric and own.share(column) is None:
            full = scale_of(column)[1]
            other = (
                ', or end the heading with its scale, as in "Style out of 5"' if full == 1 else ""
            )
            raise InputError(
                f"In {FILE}, {keys[name]} has {own.rubric[column][:40]!r} under {column}, which "
                f"has a weight. Write one number from 0 to {full}{other}."
            )


def write_blank(folder: Path, labels: Mapping[str, str], parts: Sequence[Part]) -> None:
    """Create marks.csv in `folder` with a blank row per candidate, unless the file exists.

    `labels` maps each candidate's key to the name to show in the row. The rubrics of the
    round's `parts` give the further columns.
    """
    if not os.path.lexists(folder / FILE):
        questions = dict.fromkeys(
            as_text(point.question) for part in parts for point in part.rubric
        )
        heading = ["key", "candidate", "adjustment", "note", *questions, f"format {FORMAT}"]
        rows = ([key, as_text(label), *[""] * (len(heading) - 2)] for key, label in labels.items())
        save(folder / FILE, [write_sheet([heading, *rows])])


def read_marks(
    folder: Path, candidates: Sequence[Candidate], keys: Mapping[str, str]
) -> tuple[dict[str, Marks], list[str]]:
    """Return the marks in `folder`'s marks.csv by candidate name, and notices for the interviewer.

    Only candidates with a row in the file have marks. `keys` maps candidates' names to their
    anonymous keys. Raises InputError if the file cannot be read or could be misread.
    """
    path = folder / FILE
    if not os.path.exists(path):
        return {}, []
    owners = _label_index(candidates, keys)
    found: dict[str, Marks] = {}
    rows = list(_cells_by_heading(*_table(path), path))
    notices = list(_newer_spreadsheet_notices(path))
    if decode(read_file(path, MAX_BYTES))[1]:
        notices.append(
            f"{path} is not in UTF-8, so it was read as Western text (Windows-1252). If a name or "
            'a note looks garbled, save the file again as "CSV UTF-8".'
        )
    # Marks copied from another results folder have different keys, so they are matched by name.
    keyed = any(_normalized(cells["key"]) in owners for _, cells in rows if "key" in cells)
    for number, cells in rows:
        columns = IDENTITY_COLUMNS[:1] if keyed and "key" in cells else IDENTITY_COLUMNS
        where = f"Row {number} of {path}"
        marks = _marks_in(cells, where)
        named = (owners.get(_normalized(cells.get(column, "")), set()) for column in columns)
        name = next((name for names in named if len(names) == 1 for name in names), None)
        if name and found.get(name, Marks()) == Marks():
            found[name] = marks
        elif name and marks != Marks():
            raise InputError(f"{where} is a second row for {keys[name]}. Keep one row per person.")
        elif marks != Marks():
            notices.append(f"{where} matches no candidate in the round, so its marks are ignored.")
    if missing := [keys[each.name] for each in candidates if each.name not in found]:
        more = f" and {len(missing) - 5} more" if len(missing) > 5 else ""
        notices.append(
            f"{path} has no row for {', '.join(missing[:5])}{more}. To give a candidate marks, "
            "add a row with the key that is shown on the candidate's page."
        )
    return found, notices


def _label_index(candidates: Sequence[Candidate], keys: Mapping[str, str]) -> dict[str, set[str]]:
    """Return the names of the candidates that each key, file name or person's name could mean."""
    owners = defaultdict(set)
    for each in candidates:
        for label in (keys[each.name], each.name, each.person.name if each.person else each.name):
            owners[_normalized(as_text(label))].add(each.name)
    return owners


def _normalized(text: str) -> str:
    """Return a cell's `text` in a form for comparing: no capitals and no leading apostrophe."""
    return unicodedata.normalize("NFC", text).removeprefix("'").casefold()


def _newer_spreadsheet_notices(path: Path) -> Iterator[str]:
    """Yield a notice for each spreadsheet, such as marks.xlsx, that is newer than `path`."""
    for other in map(path.with_suffix, SPREADSHEET_SUFFIXES):
        if other.exists() and other.stat().st_mtime > path.stat().st_mtime:
            yield f"{other} is newer than {path.name}, but is not read. Save your marks as CSV too."


def _table(path: Path) -> tuple[list[str], list[list[str]], int]:
    """Return the headings of the CSV `path`, the rows below them, and the first such row's number.

    Rows are numbered as a spreadsheet numbers them. Raises InputError if no headings are found.
    """
    check_size(str(path), len(data := read_file(path, MAX_BYTES + 1)), MAX_BYTES)
    try:
        tables = list(parse_with_each_separator(decoded(path.name, data)))
    except (InputError, csv.Error):
        raise InputError(f"{path} is not a CSV file. Save your spreadsheet as CSV.") from None
    for rows in tables:
        for at, row in enumerate(rows[:20]):
            heading = [c.lower() if c.lower() in KNOWN_COLUMNS else c for c in row]
            if "adjustment" in heading and not set(IDENTITY_COLUMNS).isdisjoint(heading):
                return heading, rows[at + 1 :], at + 2
    raise InputError(
        f"{path} needs the column headings `key` and `adjustment`. Restore those two headings, or "
        "move the file away so that the kit writes a blank marks file."
    )


def _cells_by_heading(
    heading: list[str], rows: list[list[str]], first: int, path: Path
) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each of `rows` as (row number, non-empty cells by `heading`), counting from `first`.

    Raises InputError, naming `path`, for a newer format, a repeated heading or a row with too many
    cells.
    """
    versions = (read_number(cell.removeprefix("format")) for cell in heading if "format " in cell)
    if any((version or 0) > FORMAT for version in versions):
        raise InputError(f"{path} was written by a newer kit. Upgrade the kit to read the file.")
    if twice := next((name for name in heading if name and heading.count(name) > 1), None):
        raise InputError(f"{path} has two columns named {twice[:40]}. Rename one column.")
    at = heading.index("adjustment")
    for number, row in enumerate(rows, first):
        split = len(row) > len(heading) and re.fullmatch(r"[-+]?\d+,\d+%?", ",".join(row[at:][:2]))
        if split or any(row[len(heading) :]):
            raise InputError(
                f"Row {number} of {path} has more cells than there are headings. Give each column "
                "a heading, and put quotes around a cell that holds a comma."
            )
        yield number, {name: cell for name, cell in zip(heading, row, strict=False) if cell}


def _marks_in(cells: dict[str, str], where: str) -> Marks:
    """Return the marks in one row's `cells`. `where` names the row in an error message."""
    written = cells.get("adjustment")
    adjustment = read_number(written) if written else None
    if written and (adjustment is None or abs(adjustment) > 1):
        raise InputError(
            f"{where} has the adjustment {written[:40]!r}. An adjustment must be a number from "
            "-1 to 1, such as 0.05 or -10%."
        )
    others = {name: cell for name, cell in cells.items() if name not in KNOWN_COLUMNS}
    return Marks(adjustment, cells.get("note", ""), others)
