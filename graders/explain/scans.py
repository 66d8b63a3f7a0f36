"""Counts an accepted answer's steps at two sizes, to note a quadratic scan in a fast language."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from problems.answers import CaseError
from problems.part import Case, Part

from ..errors import JudgeError
from ..languages.catalog import inspector_for
from ..languages.inspector import LISTING_TIME, Inspector
from ..languages.profiles import Count, Kind
from ..languages.runner import Runner
from ..report import PartReport
from .growth import growth_exponent

MAX_SIZE = 1000
"""The bound on the number of words in a counted input."""
_COPYING = (Kind.READ, Kind.SHIFT)
"""The kinds of step that are left out. On a chain even a good search copies ever longer paths."""


def with_growth(report: PartReport, part: Part, runner: Runner) -> PartReport:
    """Return an accepted part's report with its `growth`, and a note if that is quadratic."""
    # A failed measurement must not change the verdict.
    with (
        suppress(JudgeError, CaseError),
        inspector_for(runner.program, runner.context) as inspector,
    ):
        counts = {cases[0].size: _counts(cases, inspector) for cases in _small_and_large(part)}
        steps = {size: int(sum(count.steps for count in each)) for size, each in counts.items()}
        if steps and all(steps.values()):
            report = replace(report, growth=round(growth_exponent(steps), 1))
        if report.is_quadratic:
            small, large = steps
            hottest = max(counts[large], key=lambda count: count.steps).place
            note = (
                f"The running time is quadratic: {large:,} words take "
                f"{steps[large] / steps[small]:.0f} times as many steps as {small:,}, most often "
                f"at line {hottest.line} of {hottest.file}. This language is fast enough for "
                "quadratic code to pass. In Python, the same method would fail the timed group."
            )
            return replace(report, notes=(*report.notes, note))
    return report


@lru_cache(maxsize=16)
def _small_and_large(part: Part) -> list[list[Case]]:
    """Return two lists of cases of one shape, the second eight times as large, or else []."""
    tests = [test for test in part.problem.growth_tests() if test.least_exponent <= 2]
    series = [inputs for test in tests[:1] for inputs in test.series(MAX_SIZE)]
    chosen = series[-4::3] if len(series) >= 4 else []
    return [[Case(part, given) for given in inputs] for inputs in chosen]


def _counts(cases: list[Case], inspector: Inspector) -> list[Count]:
    """Return the steps, line by line, of the one of the `cases` that takes the most."""
    profiles = filter(None, (inspector.profile(case, (), LISTING_TIME) for case in cases))
    searching = ([c for c in profile.counts if c.kind not in _COPYING] for profile in profiles)
    return max(searching, key=lambda counts: sum(count.steps for count in counts), default=[])
