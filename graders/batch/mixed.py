"""A round in several languages, in which the timed group does not treat everyone alike."""

from problems.catalog import find_part

from ..judge.groups import GradeOptions, stops_scans
from ..languages.catalog import choose_languages
from ..report import PartReport, Report, Verdict

ADVICE = "Compare the scores without the timed group."
_TOO_SLOW_ANYWHERE = ("exponential-time", "endless-loop")


def doubt_of_timing(report: Report, options: GradeOptions) -> str | None:
    """Why the same method might have had another score in another language."""
    for part in (part for part in report.parts if part.language):
        [language], title = choose_languages([str(part.language)]), find_part(part.part).title
        if part.is_quadratic:
            return (
                f"{title} is quadratic, which passes in {language.name} and not in Python. {ADVICE}"
            )
        if not language.passes_scans and _lost_only_time(part, options):
            return f"{title} is too slow in {language.name}, and might pass in another. {ADVICE}"
    return None


def _lost_only_time(report: PartReport, options: GradeOptions) -> bool:
    part = find_part(report.part)
    reached_it = len(report.groups) == len(part.groups)
    too_slow = report.verdict is Verdict.TIME_LIMIT and report.mistake not in _TOO_SLOW_ANYWHERE
    return reached_it and too_slow and stops_scans(part, options)


def untimed_score(report: Report) -> float:
    """The score, if the other groups of each part made up all of it."""
    earned = sum(part.weight * _untimed(part) for part in report.parts)
    return round(earned / sum(part.weight for part in report.parts), 4)


def _untimed(report: PartReport) -> float:
    small = sum(group.weight for group in find_part(report.part).groups if not group.large)
    return min(1, report.score / small)
