"""Ranks a round's candidates by their total, made of the score or the credit, and the marks.

Equal totals share a rank, because running times are too noisy to break a tie.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from problems.catalog import summary_of

from ..report import PartReport, Repair, Report, Verdict
from .marks import Marks
from .settings import Settings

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
    settings: Settings
    rank: int | None = None
    """The candidate's place, from 1. None if there is no total, so a person has to decide."""
    untimed: float | None = None
    """The score without the timed groups of test cases. None unless the round mixes languages."""
    has_tests: bool = False
    """Whether the candidate sent tests of their own."""
    has_outdated_marks: bool = False
    """Whether the candidate's code has changed since the marks were made."""

    @property
    def pass_mark(self) -> float | None:
        return self.settings.pass_mark

    @property
    def is_scored(self) -> bool:
        """Return whether the kit's figure, the credit or the score, reflects the work."""
        return self.report.has_credit if self.settings.partial_credit else self.report.has_score

    def earned_in(self, graded: Report | PartReport) -> float:
        """Return the credit or the score of the report or of one part, as the round is ranked."""
        return (graded.credit or 0) if self.settings.partial_credit else graded.score

    @property
    def terms(self) -> list[tuple[str, float, float]]:
        """Return the name, the value and the weight of each term of the total's weighted mean."""
        name = "The kit's credit" if self.settings.partial_credit else "The kit's score"
        own = (name, self.earned_in(self.report), sum(part.weight for part in self.report.parts))
        columns = self.settings.column_weights.items()
        return [own, *((column, self.marks.share(column) or 0, w) for column, w in columns)]

    @property
    def total(self) -> float | None:
        """Return the weighted mean of the `terms` plus the adjustment, or None without a score.

        With an adjustment, even work that the kit could not score has a total, except after a judge
        error.
        """
        if self.is_scored or (self.report.is_judged and self.marks.adjustment is not None):
            mean = fmean([value for _, value, _ in self.terms], [w for *_, w in self.terms])
            return round(mean + (self.marks.adjustment or 0), 4)
        return None

    @property
    def cautions(self) -> list[str]:
        """Return a sentence on each reason to look at the marks again. None changes the total."""
        blank = [name for name in self.settings.column_weights if name not in self.marks.rubric]
        total = self.total or 0
        reasons = {
            "The code has changed since you made these marks. To confirm the marks, edit any cell "
            "of the row, such as the note.": self.has_outdated_marks,
            f"The adjustment takes the total to {total:g}, which is above full marks.": total > 1,
            f"There is no mark under {', '.join(blank)}, which counts as 0.": blank
            and self.total is not None,
        }
        return [reason for reason, applies in reasons.items() if applies]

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
            credit=p.credit,
            growth=p.growth,
            method=p.method,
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


def reordered_by_credit(rows: Sequence[Row]) -> int:
    """Return how many of the `rows`, which are ranked by score, would change rank by credit."""
    by_credit = (
        replace(r, rank=None, settings=replace(r.settings, partial_credit=True)) for r in rows
    )
    ranks = {row.source: row.rank for row in ranked(by_credit)}
    return sum(row.rank != ranks[row.source] for row in rows)


def approach_of(part: PartReport) -> str:
    """Return the search and the growth of a right answer, such as "BFS, n^1.0", as far as known."""
    growth = None if part.growth is None else f"n^{part.growth:z.1f}"
    return ", ".join(filter(None, (part.method, growth)))


def common_mistakes(rows: Sequence[Row]) -> list[tuple[str, int]]:
    """Return the most common mistakes in `rows`, each as (summary, number of candidates)."""
    own = ({part.mistake for part in row.report.parts if part.mistake} for row in rows)
    made = Counter(mistake for mistakes in own for mistake in sorted(mistakes))
    return [(summary_of(mistake), count) for mistake, count in made.most_common(MAX_MISTAKES)]
