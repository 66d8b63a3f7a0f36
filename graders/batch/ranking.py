"""Ranks a round by score alone. Equal scores share a rank: times are too noisy to part them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from problems.mistakes import summary_of

from .store import file_stem

MISTAKES_SHOWN = 6


@dataclass(frozen=True)
class Cell:
    verdict: str
    score: float
    seconds: float | None
    """Of the slowest timed case, for an accepted part."""
    mistake: str | None


@dataclass(frozen=True)
class Row:
    name: str
    score: float
    cells: tuple[Cell, ...]
    review: str | None
    sandboxed: bool
    graded_by: str
    rank: int | None = None
    """None where a person has to decide."""

    @property
    def is_rankable(self) -> bool:
        judged = all(cell.verdict != "judge-error" for cell in self.cells)
        return judged and (self.score > 0 or not self.review)

    @property
    def page(self) -> str:
        return f"{file_stem(self.name)}.html"


def _cell(part: dict[str, Any]) -> Cell:
    seconds = part["groups"][-1]["seconds"] if part["verdict"] == "accepted" else None
    return Cell(part["verdict"], part["score"], seconds, part["mistake"])


def row_of(report: dict[str, Any]) -> Row:
    cells = tuple(map(_cell, report["parts"]))
    graded_by = f"kit {report['kit']} on Python {report['python']}"
    return Row(
        report["submission"],
        report["score"],
        cells,
        report["review"],
        report["sandboxed"],
        graded_by,
    )


def ranked(rows: Iterable[Row]) -> list[Row]:
    order = sorted(rows, key=lambda row: (not row.is_rankable, -row.score, row.name.casefold()))
    first_place: dict[float, int] = {}
    return [
        replace(row, rank=first_place.setdefault(row.score, place)) if row.is_rankable else row
        for place, row in enumerate(order, 1)
    ]


def common_mistakes(rows: Sequence[Row]) -> list[tuple[str, int]]:
    """Each mistake in words, with the number of candidates who made it."""
    made = Counter(m for row in rows for m in sorted({c.mistake for c in row.cells if c.mistake}))
    return [(summary_of(mistake), count) for mistake, count in made.most_common(MISTAKES_SHOWN)]
