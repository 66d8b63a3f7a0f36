"""Handles rounds in several languages, where a slow method times out in only some languages."""

from problems.catalog import find_part

from ..judge.groups import GradeOptions, stops_scans
from ..languages.catalog import choose_languages
from ..report import PartReport, Report, Verdict

_ADVICE = "Compare candidates by their untimed scores, which leave out the timed test cases."
_TOO_SLOW_ANYWHERE = ("exponential-time", "endless-loop")
"""The ids of the mistakes that would exceed the time limit in every language."""


def timing_review_reason(report: Report, options: GradeOptions) -> str | None:
    """Return why the method in `report` might score differently in another language, or None."""
    for part in (part for part in report.parts if part.language):
        [language], title = choose_languages([str(part.language)]), find_part(part.part).title
        if part.is_quadratic:
            outcome = f"takes quadratic time, which passes in {language.name} but not in Python"
        elif not language.passes_scans and _failed_only_on_time(part, options):
            outcome = f"is too slow in {language.name}, but might pass in a faster language"
        else:
            continue
        return f"The answer to {title} {outcome}. {_ADVICE}"
    return None


def _failed_only_on_time(report: PartReport, options: GradeOptions) -> bool:
    """Return whether the part failed only by being too slow on its largest test cases.

    Exponential time and endless loops do not count, because they fail in every language.
    """
    part = find_part(report.part)
    reached_it = len(report.groups) == len(part.groups)
    too_slow = report.verdict is Verdict.TIME_LIMIT and report.mistake not in _TOO_SLOW_ANYWHERE
    return reached_it and too_slow and stops_scans(part, options)


def untimed_score(report: Report) -> float:
    """Return the report's score from 0 to 1, with the timed groups of test cases left out."""
    earned = sum(part.weight * _untimed_part_score(part) for part in report.parts)
    return round(earned / sum(part.weight for part in report.parts), 4)


def _untimed_part_score(report: PartReport) -> float:
    """Return the share of the untimed groups' weight that one part earned, from 0 to 1."""
    small = sum(group.weight for group in find_part(report.part).groups if not group.large)
    return min(1, report.score / small)
