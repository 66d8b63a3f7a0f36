"""How a submission's time grows, for a language in which its steps cannot be counted."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from math import inf, log

from problems import mistakes
from problems.answers import CaseError
from problems.diagnosis import GrowthTest
from problems.part import Case, Part

from ..errors import JudgeError
from ..judge.result import CaseResult, Explanation
from ..languages.runner import Runner
from ..report import PartReport, Verdict
from .growth import ENDLESS_LIMIT, LARGEST_SHRUNK
from .rerun import Rerunner

LARGEST = 2000
REPEATS = 8
LONG_ENOUGH = 250
"""In calibration workloads. Once the readings have taken so long, they need no other.

It must outlast the runtime's compiling, which can swell the first few readings fivefold.
"""


def explain_limit_by_time(failure: CaseResult, rerunner: Rerunner) -> Explanation:
    """For a failure that broke the time or the memory limit."""
    problem = rerunner.problem
    for given in filter(problem.is_tiny, sorted(problem.probes(), key=problem.complexity)):
        if (result := rerunner.run(given, limit=ENDLESS_LIMIT)).broke_a_limit:
            return _endless(result, failure)
    if problem.is_tiny(failure.case.input) or failure.case.size <= LARGEST_SHRUNK:
        return Explanation(failure)
    for test in problem.growth_tests():
        with suppress(CaseError):
            if test.least_exponent > 2 and (detail := _explodes(test, failure, rerunner)):
                return Explanation(failure, test.mistake, detail)
    return Explanation(failure)


def _endless(tiny: CaseResult, failure: CaseResult) -> Explanation:
    """One huge allocation runs out of memory with no loop at all."""
    looped = Verdict.TIME_LIMIT in (tiny.verdict, failure.verdict)
    shown = tiny if tiny.verdict is failure.verdict else replace(tiny, outcome=failure.outcome)
    return Explanation(shown, mistakes.ENDLESS_LOOP if looped else None)


def _explodes(test: GrowthTest, failure: CaseResult, rerunner: Rerunner) -> str | None:
    """What shows that a few more words take it from next to no time to over a limit."""
    quick = rerunner.seconds(ENDLESS_LIMIT) / 10
    last_quick: CaseResult | None = None
    for inputs in test.series(failure.case.size):
        results = [rerunner.run(given, limit=ENDLESS_LIMIT) for given in inputs]
        slowest = max(results, key=lambda result: (result.broke_a_limit, result.outcome.seconds))
        if slowest.broke_a_limit:
            small, large = last_quick.case.size if last_quick else 1, slowest.case.size
            if log(10) / log(large / small) < test.least_exponent:
                return None
            return f"On {test.shape}, {large} words take over ten times as long as {small}."
        if not all(result.passed for result in results):
            return None
        last_quick = slowest if slowest.outcome.seconds < quick else last_quick
    return None


def with_growth(report: PartReport, part: Part, runner: Runner) -> PartReport:
    """An accepted part's report, with how its time grows where that decides Python's verdict."""
    with suppress(JudgeError, CaseError):  # Not even that may change the verdict.
        if sized := _small_and_large(part):
            few, many = (_seconds(cases, runner) for cases in sized)
            small, large = (cases[0].size for cases in sized)
            growth = round(log(many / few) / log(large / small), 1) if many < inf > few else None
            note = (
                f"Its time is quadratic: {large:,} words take {many / few:.0f} times as long as "
                f"{small:,}. That passes here, where no limit can tell it from a good answer. In "
                "Python it would lose the timed group."
            )
            report = replace(report, growth=growth)
            return replace(report, notes=report.notes + (note,) * report.is_quadratic)
    return report


@lru_cache(maxsize=16)
def _small_and_large(part: Part) -> list[list[Case]]:
    """Inputs of one shape, the second kind eight times as large."""
    tests = [test for test in part.problem.growth_tests() if test.least_exponent <= 2]
    series = [inputs for test in tests[:1] for inputs in test.series(LARGEST)]
    chosen = series[-4::3] if len(series) >= 4 else []
    return [[Case(part, given) for given in inputs] for inputs in chosen]


def _seconds(cases: list[Case], runner: Runner) -> float:
    return max(min(_readings(case, runner)) for case in cases)


def _readings(case: Case, runner: Runner) -> Iterator[float]:
    """The least of them is free of the runtime's own compiling and collecting."""
    left = runner.context.calibration.seconds(LONG_ENOUGH)
    for _ in range(REPEATS):
        budget = runner.context.budget(case.part.groups[-1].limit)
        outcome = runner.timed_call(case, budget)
        yield inf if outcome.failure else max(outcome.seconds, 1e-6)
        if (left := left - outcome.seconds) < 0:
            return
