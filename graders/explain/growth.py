"""Explains a broken time or memory limit as an endless loop, or as cost that grows too fast."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from math import log
from statistics import linear_regression
from typing import Any

from problems import mistakes
from problems.answers import CaseError
from problems.diagnosis import GrowthTest

from ..judge.result import CaseResult
from ..report import Frame, Verdict
from ..sandbox.failure import FailureKind
from .explanation import Explanation, Slowness
from .measures import TIME_LIMIT, Cost, Seconds, Steps
from .rerun import Rerunner
from .shrink import shrink

ENDLESS_STEPS = 200_000
"""The steps after which a call on a tiny input counts as endless. No right method takes as many."""
MAX_STEPS = 1_500_000
"""The most steps for one call on an input of a growth test."""
MAX_SHRUNK_SIZE = 20
"""The most words that an input may have for an endless loop on the input to be shrunk."""
MAX_RESTARTS = 3
"""How many workers may die in the search for an endless loop before the search is given up."""


def growth_exponent(costs: Mapping[int, float]) -> float:
    """Return the k for which cost grows as size**k, given a positive cost for two or more sizes.

    This is the least-squares slope of log cost on log size. Only the three largest sizes are
    fitted, because fixed costs hide the growth at small sizes.
    """
    sizes = sorted(costs)[-3:]
    return linear_regression([log(n) for n in sizes], [log(costs[n]) for n in sizes]).slope


def explain_limit(failure: CaseResult, rerunner: Rerunner, measure: Steps | Seconds) -> Explanation:
    """Return why a case ran out of time or memory, found by measuring calls on smaller inputs."""
    if endless := _endless_loop(failure, rerunner, measure):
        return endless
    tests, counted = rerunner.problem.growth_tests(), isinstance(measure, Steps)
    if not counted:  # Timings show only growth that is worse than quadratic, on a sizeable input.
        small = failure.case.size <= MAX_SHRUNK_SIZE or rerunner.problem.is_tiny(failure.case.input)
        tests = [test for test in tests if test.least_exponent > 2 and not small]
    costs: list[Cost] = []
    for test in tests:
        with suppress(CaseError):
            costs, points = _run_growth_test(test, failure.case.size, measure)
            if points:
                slow = (
                    _slow(failure, test, costs[-1], rerunner) if counted else Explanation(failure)
                )
                detail = f"On {test.shape}, {measure.describe(points)}. {slow.detail}".strip()
                return replace(slow, mistake=test.mistake, detail=detail)
    if counted and costs and failure.verdict is Verdict.TIME_LIMIT:
        return _slow(failure, test, costs[-1], rerunner)
    return Explanation(_stopped_at(failure, None) if counted else failure)


def _endless_loop(
    failure: CaseResult, rerunner: Rerunner, measure: Steps | Seconds
) -> Explanation | None:
    """Return an explanation that shows a tiny input which breaks a limit, or None if none does."""
    problem, hottest = rerunner.problem, dict[Any, Frame | None]()

    def hangs(given: Any) -> bool:
        if isinstance(measure, Steps) and measure.inspector.restarts > MAX_RESTARTS:
            return False
        cost = measure.cost(given, ENDLESS_STEPS)
        hottest[given] = cost.hottest if cost.result.failure_kind is FailureKind.TIME else None
        return cost.result.broke_a_limit

    given = next(filter(hangs, filter(problem.is_tiny, rerunner.probes)), None)
    # Without a step counter each hang kills a worker, which makes shrinking too slow.
    counted = isinstance(measure, Steps)
    shrinkable = counted and failure.case.size <= MAX_SHRUNK_SIZE
    if given is None and shrinkable and hangs(failure.case.input):
        given = shrink(problem, failure.case.input, hangs)
    if given is None or not problem.is_tiny(given):
        return None
    if not (result := rerunner.run(given, limit=TIME_LIMIT)).broke_a_limit:
        return None
    # One huge allocation runs out of memory with no loop at all.
    ran_on = hottest[given] is not None if counted else failure.verdict is Verdict.TIME_LIMIT
    mistake = mistakes.ENDLESS_LOOP if ran_on or result.verdict is Verdict.TIME_LIMIT else None
    if result.verdict is not failure.verdict:
        result = replace(result, outcome=failure.outcome)
    # A call that never used up its steps is stuck in one built-in, so its line is no accident.
    return Explanation(_stopped_at(result, None) if counted and ran_on else result, mistake)


def _run_growth_test(
    test: GrowthTest, failed_size: int, measure: Steps | Seconds
) -> tuple[list[Cost], dict[int, float]]:
    """Measure the test's growing inputs until the growth shows or a limit is broken.

    Returns the highest cost at each size, and the points that show the test's growth ({} if the
    cost grows more slowly). Both are empty if the submission gives a wrong answer.
    """
    costs: list[Cost] = []
    for inputs in test.series(failed_size):
        tried = [measure.cost(given, MAX_STEPS) for given in inputs]
        if not all(cost.result.passed or cost.result.broke_a_limit for cost in tried):
            return [], {}
        costs.append(max(tried, key=lambda cost: (cost.result.broke_a_limit, cost.amount)))
        points = measure.points(costs)
        if len(points) > 1 and growth_exponent(points) >= test.least_exponent:
            return costs, points
        if costs[-1].result.broke_a_limit:
            break
    return costs, {}


def _slow(failure: CaseResult, test: GrowthTest, cost: Cost, rerunner: Rerunner) -> Explanation:
    """Return an explanation with the hottest line and the growth test's small input.

    The timed case is too large to follow by hand, and the small input shows the same waste.
    """
    share = f"{cost.hottest_steps / cost.amount:.0%}"
    detail = f"Line {cost.hottest.line} takes {share} of the steps." if cost.hottest else ""
    slowness = Slowness(rerunner.run(test.small), cost.result.case, int(cost.amount))
    return Explanation(_stopped_at(failure, cost.hottest), detail=detail, slowness=slowness)


def _stopped_at(result: CaseResult, hottest: Frame | None) -> CaseResult:
    """Return a timed-out result with only the `hottest` line, if any, as its traceback.

    The line at which a worker happened to be stopped is a matter of chance.
    """
    failure = result.outcome.failure
    if not (failure and failure.kind is FailureKind.TIME):
        return result
    failure = replace(failure, frames=(hottest,) if hottest else ())
    return replace(result, outcome=replace(result.outcome, failure=failure))
