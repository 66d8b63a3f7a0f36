"""The interviewer's own marks. The kit writes their file once, and after that only reads it."""

import csv
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from problems.rubric import RUBRIC

from ..errors import InputError
from ..intake.text import check_size, decoded
from ..intake.tree import read_file
from ..report.saving import save
from .entries import Candidate
from .sheets import as_text, read_number, readings, write_sheet

FILE, FORMAT = "marks.csv", 1
MAX_BYTES = 20 * 2**20
WHO = ("key", "candidate", "submission", "name")
"""The columns that may say whose a row is, the surest first."""
OTHER_FORMS = (".xlsx", ".xls", ".ods", ".numbers")


@dataclass(frozen=True)
class Marks:
    adjustment: float | None = None
    note: str = ""
    rubric: dict[str, str] = field(default_factory=dict)
    """Every other cell that is filled in, by its heading."""


def write_blank(folder: Path, labels: Mapping[str, str]) -> None:
    """A row for each key with its label, unless the file is there."""
    if not os.path.lexists(folder / FILE):
        questions = [point.question for point in RUBRIC]
        heading = ["key", "candidate", "adjustment", "note", *questions, f"format {FORMAT}"]
        rows = ([key, as_text(label), *[""] * (len(heading) - 2)] for key, label in labels.items())
        save(folder / FILE, [write_sheet([heading, *rows])])


def read_marks(
    folder: Path, candidates: Sequence[Candidate], keys: Mapping[str, str]
) -> tuple[dict[str, Marks], list[str]]:
    """By candidate, for those who have a row, and notices. Raises InputError."""
    path = folder / FILE
    if not os.path.exists(path):
        return {}, []
    owners = _owners(candidates, keys)
    found: dict[str, Marks] = {}
    notices = list(_saved_elsewhere(path))
    rows = list(_rows(path))
    # Marks that were copied from another results folder have other keys, and go by name.
    keyed = any(_folded(cells.get("key", "")) in owners for _, cells in rows if "key" in cells)
    for number, cells in rows:
        columns = WHO[:1] if keyed and "key" in cells else WHO
        marks = _marks_in(cells, f"Row {number} of {path}")
        named = (owners.get(_folded(cells.get(column, "")), set()) for column in columns)
        name = next((name for names in named if len(names) == 1 for name in names), None)
        if name and found.get(name, Marks()) == Marks():
            found[name] = marks
        elif name and marks != Marks():
            raise InputError(f"Row {number} of {path} is a second one for {keys[name]}. Keep one.")
        elif marks != Marks():
            notices.append(f"Row {number} of {path} fits nobody in the round, and is not counted.")
    if missing := [keys[each.name] for each in candidates if each.name not in found]:
        more = f" and {len(missing) - 5} more" * (len(missing) > 5)
        notices.append(
            f"{path} has no row for {', '.join(missing[:5])}{more}. To mark someone, add a row "
            "with the key from their page."
        )
    return found, notices


def _owners(candidates: Sequence[Candidate], keys: Mapping[str, str]) -> dict[str, set[str]]:
    owners = defaultdict(set)
    for each in candidates:
        for label in (keys[each.name], each.name, each.person.name if each.person else each.name):
            owners[_folded(as_text(label))].add(each.name)
    return owners


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).removeprefix("'").casefold()


def _saved_elsewhere(path: Path) -> Iterator[str]:
    for other in map(path.with_suffix, OTHER_FORMS):
        if other.exists() and other.stat().st_mtime > path.stat().st_mtime:
            yield f"{other} is newer than {path.name}, but is not read. Save it as CSV too."


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row below the headings, with the number that a spreadsheet gives it."""
    check_size(str(path), len(data := read_file(path, MAX_BYTES + 1)), MAX_BYTES)
    try:
        tables = list(readings(decoded(path.name, data)))
    except (InputError, csv.Error):
        raise InputError(f"{path} is not a CSV file. In the spreadsheet, save it as CSV.") from None
    for rows in tables:
        for at, row in enumerate(rows[:20]):
            heading = [c.lower() if c.lower() in (*WHO, "adjustment", "note") else c for c in row]
            if "adjustment" in heading and not set(WHO).isdisjoint(heading):
                return _under(heading, rows[at + 1 :], at + 2, path)
    raise InputError(
        f"{path} has no headings `key` and `adjustment`. Put them back, or move the file away to "
        "get a blank one."
    )


def _under(
    heading: list[str], rows: list[list[str]], first: int, path: Path
) -> Iterator[tuple[int, dict[str, str]]]:
    versions = (read_number(cell.removeprefix("format")) for cell in heading if "format " in cell)
    if any((version or 0) > FORMAT for version in versions):
        raise InputError(f"{path} was written by a newer kit. Upgrade this one.")
    if twice := next((name for name in heading if name and heading.count(name) > 1), None):
        raise InputError(f"{path} has two columns named {twice[:40]}. Rename one.")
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
    written = cells.get("adjustment")
    adjustment = read_number(written) if written else None
    if written and (adjustment is None or abs(adjustment) > 1):
        raise InputError(
            f"{where} has the adjustment {written[:40]!r}. Write a number from -1 to 1, such as "
            "0.05 or -10%."
        )
    others = {
        name: cell for name, cell in cells.items() if name not in (*WHO, "adjustment", "note")
    }
    return Marks(adjustment, cells.get("note", ""), others)
