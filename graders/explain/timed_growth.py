"""Times an accepted answer on two input sizes, to note quadratic time in a fast language."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from math import inf

from problems.answers import CaseError
from problems.part import Case, Part

from ..errors import JudgeError
from ..languages.runner import Runner
from ..report import PartReport
from .growth import growth_exponent

MAX_SIZE = 2000
"""The bound on the number of words in a timed input."""
MAX_REPEATS = 8
ENOUGH_TIME = 250
"""The CPU time after which a case is not timed again, in calibration workloads.

The time must outlast JIT compiling, which can make the first few calls five times slower.
"""


def with_growth(report: PartReport, part: Part, runner: Runner) -> PartReport:
    """Return an accepted part's report with its `growth`, and a note if its time is quadratic."""
    with suppress(JudgeError, CaseError):  # A failed measurement must not change the verdict.
        seconds = {
            cases[0].size: max(_best_time(case, runner) for case in cases)
            for cases in _small_and_large(part)
        }
        if seconds and inf not in seconds.values():
            report = replace(report, growth=round(growth_exponent(seconds), 1))
        if report.is_quadratic:
            small, large = seconds
            note = (
                f"The running time is quadratic: {large:,} words take "
                f"{seconds[large] / seconds[small]:.0f} times as long as {small:,}. This language "
                "is fast enough for quadratic code to pass. In Python, the same method would fail "
                "the timed group."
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


def _best_time(case: Case, runner: Runner) -> float:
    """Return the least CPU seconds of several calls on the case, or infinity if all calls fail.

    The least time is free of the runtime's JIT compiling and garbage collection.
    """
    best, left = inf, runner.context.calibration.seconds(ENOUGH_TIME)
    for _ in range(MAX_REPEATS):
        outcome = runner.timed_call(case, runner.context.budget(case.part.groups[-1].limit))
        best = best if outcome.failure else min(best, max(outcome.seconds, 1e-6))
        if (left := left - outcome.seconds) < 0:
            break
    return best
