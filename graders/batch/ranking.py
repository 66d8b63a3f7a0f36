"""Ranks a round by score plus adjustment. Equal totals share a rank: times are too noisy."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from problems.catalog import summary_of

from ..report import PartReport, Repair, Report, Verdict
from .marks import Marks

MISTAKES_SHOWN = 6


@dataclass(frozen=True)
class Row:
    report: Report
    """As it is published: weighted, and masked in an anonymous round."""
    source: str
    """The candidate's real name in the round."""
    page: str
    """The stem of their two pages."""
    marks: Marks
    pass_mark: float | None
    rank: int | None = None
    """None where a person has to decide."""
    untimed: float | None = None
    """In a round of several languages, the score without the timed groups."""

    @property
    def total(self) -> float | None:
        """An adjustment gives a total even to work that the kit could not score."""
        if self.report.has_score or (self.report.is_judged and self.marks.adjustment is not None):
            return round(self.report.score + (self.marks.adjustment or 0), 4)
        return None

    @property
    def passed(self) -> bool | None:
        if self.total is None or self.pass_mark is None:
            return None
        return self.total >= self.pass_mark

    @property
    def adjustment(self) -> str:
        """As it is shown: with its sign, and two decimals or as many as it has."""
        if (number := self.marks.adjustment) is None:
            return ""
        return f"{number:+.2f}" if round(number, 2) == number else f"{number:+g}"

    def shown(self, score: float) -> str:
        """With two decimals, unless that would put it on the wrong side of the pass mark."""
        mark = self.pass_mark or 0
        return f"{score:.2f}" if (round(score, 2) >= mark) == (score >= mark) else f"{score:.4f}"


def timed_seconds(part: PartReport) -> float | None:
    """The CPU time of the slowest timed case, if the part is accepted."""
    return part.groups[-1].seconds if part.verdict is Verdict.ACCEPTED else None


def brief(report: Report) -> Report:
    """Without what only a candidate's page shows, so that a large round fits in memory."""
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
            repair=p.repair and Repair(p.repair.file, p.repair.line, "", p.repair.score),
        )
        for p in report.parts
    )
    return replace(report, parts=tuple(parts))


def ranked(rows: Iterable[Row]) -> list[Row]:
    """Best first, and last those that cannot be ranked."""
    order = sorted(
        rows, key=lambda r: (r.total is None, -(r.total or 0), r.report.name.casefold(), r.page)
    )
    first_place: dict[float, int] = {}
    return [
        row if row.total is None else replace(row, rank=first_place.setdefault(row.total, place))
        for place, row in enumerate(order, 1)
    ]


def common_mistakes(rows: Sequence[Row]) -> list[tuple[str, int]]:
    """Each mistake in words, with the number of candidates who made it."""
    own = ({part.mistake for part in row.report.parts if part.mistake} for row in rows)
    made = Counter(mistake for mistakes in own for mistake in sorted(mistakes))
    return [(summary_of(mistake), count) for mistake, count in made.most_common(MISTAKES_SHOWN)]
