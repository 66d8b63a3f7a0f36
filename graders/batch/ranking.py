"""Ranks a round's candidates by their total: the score plus the interviewer's adjustment.

Equal totals share a rank, because running times are too noisy to break a tie.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from problems.catalog import summary_of

from ..report import PartReport, Repair, Report, Verdict
from .marks import Marks

MAX_MISTAKES = 6
"""How many of the round's most common mistakes the ranking page lists."""


@dataclass(frozen=True)
class Row:
    """One candidate's row in the ranking."""

    report: Report
    """The candidate's report, with the round's weights, and masked in an anonymous round."""
    source: str
    """The name of the candidate's file or folder in the round, never masked."""
    page: str
    """The file name of the candidate's two pages, without ".html"."""
    marks: Marks
    pass_mark: float | None
    rank: int | None = None
    """The candidate's place, from 1. None if there is no total, so a person has to decide."""
    untimed: float | None = None
    """The score without the timed groups of test cases. None unless the round mixes languages."""

    @property
    def total(self) -> float | None:
        """Return the score plus the interviewer's adjustment, or None if there is no score.

        With an adjustment, even work that the kit could not score has a total, except after a judge
        error.
        """
        if self.report.has_score or (self.report.is_judged and self.marks.adjustment is not None):
            return round(self.report.score + (self.marks.adjustment or 0), 4)
        return None

    @property
    def passed(self) -> bool | None:
        """Return whether the total reaches the pass mark, or None if either is missing."""
        if self.total is None or self.pass_mark is None:
            return None
        return self.total >= self.pass_mark

    @property
    def adjustment(self) -> str:
        """Return the interviewer's adjustment as signed text, such as "+0.05". Empty if none."""
        if (number := self.marks.adjustment) is None:
            return ""
        return f"{number:+.2f}" if round(number, 2) == number else f"{number:+g}"

    def format_score(self, score: float) -> str:
        """Return `score` with two decimals, or four if rounding would cross the pass mark."""
        mark = self.pass_mark or 0
        return f"{score:.2f}" if (round(score, 2) >= mark) == (score >= mark) else f"{score:.4f}"


def timed_seconds(part: PartReport) -> float | None:
    """Return the CPU seconds of the part's slowest timed case, or None if it is not accepted."""
    return part.groups[-1].seconds if part.verdict is Verdict.ACCEPTED else None


def summarized(report: Report) -> Report:
    """Return `report` with only the fields that the ranking needs, to save memory."""
    parts = (
        PartReport(
            p.part,
            p.verdict,
            p.score,
            mistake=p.mistake,
            weight=p.weight,
            language=p.language,
            toolchain=p.toolchain,
            groups=p.groups[-1:],
            repair=p.repair
            and Repair(p.repair.file, p.repair.line, "", p.repair.score, lines=p.repair.lines),
        )
        for p in report.parts
    )
    return replace(report, parts=tuple(parts))


def ranked(rows: Iterable[Row]) -> list[Row]:
    """Return `rows` sorted best first, with ranks filled in. Rows with no total come last."""
    order = sorted(
        rows, key=lambda r: (r.total is None, -(r.total or 0), r.report.name.casefold(), r.page)
    )
    first_place: dict[float, int] = {}
    return [
        row if row.total is None else replace(row, rank=first_place.setdefault(row.total, place))
        for place, row in enumerate(order, 1)
    ]


def common_mistakes(rows: Sequence[Row]) -> list[tuple[str, int]]:
    """Return the most common mistakes in `rows`, each as (summary, number of candidates)."""
    own = ({part.mistake for part in row.report.parts if part.mistake} for row in rows)
    made = Counter(mistake for mistakes in own for mistake in sorted(mistakes))
    return [(summary_of(mistake), count) for mistake, count in made.most_common(MAX_MISTAKES)]
