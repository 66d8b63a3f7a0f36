"""Handles rounds in several languages, where a slow method times out in only some languages."""

from problems.catalog import find_part

from ..grading.credit import is_only_slow
from ..judge.groups import GradeOptions, stops_scans
from ..languages.catalog import choose_languages
from ..report import PartReport, Report, Verdict

_ADVICE = "With --partial-credit, a slow method earns the same in every language."


def timing_review_reason(report: Report, options: GradeOptions) -> str | None:
    """Return why the method in `report` might score differently in another language, or None."""
    for part in (part for part in report.parts if part.language):
        [language], own = choose_languages([str(part.language)]), find_part(part.part)
        if not stops_scans(own, options):
            continue
        if language.passes_scans and part.is_quadratic and part.verdict is Verdict.ACCEPTED:
            outcome = f"takes quadratic time, which passes in {language.name} but not in Python"
        elif not language.passes_scans and is_only_slow(part, own):
            outcome = f"is too slow in {language.name}, but might pass in a faster language"
        else:
            continue
        return f"The answer to {own.title} {outcome}. {_ADVICE}"
    return None


def untimed_score(report: Report) -> float:
    """Return the report's score from 0 to 1, with the timed groups of test cases left out."""
    earned = sum(part.weight * _untimed_part_score(part) for part in report.parts)
    return round(earned / sum(part.weight for part in report.parts), 4)


def _untimed_part_score(report: PartReport) -> float:
    """Return the share of the untimed groups' weight that one part earned, from 0 to 1."""
    small = sum(group.weight for group in find_part(report.part).groups if not group.large)
    return min(1, report.score / small)
