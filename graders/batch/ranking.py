"""Ranks a round by score alone. Equal scores share a rank: times are too noisy to part them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from problems.catalog import summary_of

from ..report import PartReport, Repair, Report, Verdict

MISTAKES_SHOWN = 6


@dataclass(frozen=True)
class Row:
    report: Report
    rank: int | None
    """None where a person has to decide."""


def timed_seconds(part: PartReport) -> float | None:
    """The CPU time of the slowest timed case, if the part is accepted."""
    return part.groups[-1].seconds if part.verdict is Verdict.ACCEPTED else None


def _is_rankable(report: Report) -> bool:
    return report.is_judged and (report.score > 0 or not report.review)


def _brief(report: Report) -> Report:
    """Without what only a candidate's page shows, so that a large round fits in memory."""
    parts = (
        PartReport(
            p.part,
            p.verdict,
            p.score,
            mistake=p.mistake,
            groups=p.groups[-1:],
            repair=p.repair and Repair(p.repair.file, p.repair.line, "", p.repair.score),
        )
        for p in report.parts
    )
    return replace(report, parts=tuple(parts))


def ranked(reports: Iterable[Report]) -> list[Row]:
    """A row for each report, best first, and last those that cannot be ranked."""
    order = sorted(
        map(_brief, reports), key=lambda r: (not _is_rankable(r), -r.score, r.submission.casefold())
    )
    first_place: dict[float, int] = {}
    return [
        Row(report, first_place.setdefault(report.score, place) if _is_rankable(report) else None)
        for place, report in enumerate(order, 1)
    ]


def common_mistakes(rows: Sequence[Row]) -> list[tuple[str, int]]:
    """Each mistake in words, with the number of candidates who made it."""
    own = ({part.mistake for part in row.report.parts if part.mistake} for row in rows)
    made = Counter(mistake for mistakes in own for mistake in sorted(mistakes))
    return [(summary_of(mistake), count) for mistake, count in made.most_common(MISTAKES_SHOWN)]
