"""Explains a broken time or memory limit as an endless loop, or as cost that grows too fast."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from math import log
from statistics import linear_regression
from typing import Any

from problems import mistakes
from problems.answers import CaseError
from problems.diagnosis import GrowthTest
from problems.part import Case, Part

from ..judge.result import CaseResult
from ..languages.inspector import Inspector
from ..report import Frame, Verdict
from ..sandbox.failure import FailureKind
from .explanation import Explanation, Slowness
from .rerun import Rerunner
from .shrink import shrink

TIME_LIMIT = 100
"""The CPU time in which a tiny input must be answered, in calibration workloads."""
MIN_STEPS = 20_000
"""The fewest steps from which growth is judged. In a shorter run, set-up can hide the growth."""
ENDLESS_STEPS = 200_000
"""The steps after which a call on a tiny input counts as endless. No right method takes as many."""
MAX_STEPS = 1_500_000
"""The most steps for one call on an input of a growth test."""
MAX_SHRUNK_SIZE = 20
"""The most words that an input may have for an endless loop on the input to be shrunk."""
MAX_RESTARTS = 3
"""How many workers may die in the search for an endless loop before the search is given up."""


@dataclass(frozen=True)
class _Cost:
    """The result of one call, and the steps that the call took."""

    result: CaseResult
    steps: int
    hottest: Frame | None
    """The line that took the most steps."""
    hottest_steps: int

    @classmethod
    def of(cls, case: Case, max_steps: int, inspector: Inspector) -> "_Cost":
        counted = inspector.run(case, max_steps)
        result = CaseResult(case, counted.outcome)
        return cls(result, max(counted.steps, 1), counted.hottest, counted.hottest_steps)


def growth_exponent(costs: Mapping[int, float]) -> float:
    """Return the k for which cost grows as size**k, given a positive cost for two or more sizes.

    This is the least-squares slope of log cost on log size. Only the three largest sizes are
    fitted, because fixed costs hide the growth at small sizes.
    """
    sizes = sorted(costs)[-3:]
    return linear_regression([log(n) for n in sizes], [log(costs[n]) for n in sizes]).slope


def explain_limit(failure: CaseResult, rerunner: Rerunner, inspector: Inspector) -> Explanation:
    """Return why a case ran out of time or memory, found by counting steps on smaller inputs."""
    if endless := _endless_loop(failure, rerunner, inspector):
        return endless
    costs: list[_Cost] = []
    for test in rerunner.problem.growth_tests():
        with suppress(CaseError):
            costs, points = _run_growth_test(test, rerunner.part, failure.case.size, inspector)
            if points:
                slow = _slow(failure, test, costs[-1], rerunner)
                counts = ", ".join(f"{size} words take {n:,} steps" for size, n in points.items())
                detail = f"On {test.shape}, {counts}. {slow.detail}".strip()
                return replace(slow, mistake=test.mistake, detail=detail)
    if costs and failure.verdict is Verdict.TIME_LIMIT:
        return _slow(failure, test, costs[-1], rerunner)
    return Explanation(_stopped_at(failure, None))


def _endless_loop(
    failure: CaseResult, rerunner: Rerunner, inspector: Inspector
) -> Explanation | None:
    """Return an explanation that shows a tiny input which breaks a limit, or None if none does."""
    problem, hottest = rerunner.problem, dict[Any, Frame | None]()

    def hangs(given: Any) -> bool:
        if inspector.restarts > MAX_RESTARTS:
            return False
        cost = _Cost.of(Case(rerunner.part, given), ENDLESS_STEPS, inspector)
        hottest[given] = cost.hottest if cost.result.failure_kind is FailureKind.TIME else None
        return cost.result.broke_a_limit

    given = next(filter(hangs, filter(problem.is_tiny, rerunner.probes)), None)
    if given is None and failure.case.size <= MAX_SHRUNK_SIZE and hangs(failure.case.input):
        given = shrink(problem, failure.case.input, hangs)
    if given is None or not problem.is_tiny(given):
        return None
    if not (result := rerunner.run(given, limit=TIME_LIMIT)).broke_a_limit:
        return None
    ran_on = hottest[given] is not None  # One huge allocation runs out of memory with no loop.
    mistake = mistakes.ENDLESS_LOOP if ran_on or result.verdict is Verdict.TIME_LIMIT else None
    if result.verdict is not failure.verdict:
        result = replace(result, outcome=failure.outcome)
    # A call that never used up its steps is stuck in one built-in, so its line is no accident.
    return Explanation(_stopped_at(result, None) if ran_on else result, mistake)


def _run_growth_test(
    test: GrowthTest, part: Part, failed_size: int, inspector: Inspector
) -> tuple[list[_Cost], dict[int, int]]:
    """Count steps on the test's growing inputs until the growth shows or a limit is broken.

    Returns the highest cost at each size, and the steps by size that show the test's growth ({} if
    they grow more slowly). Both are empty if the submission gives a wrong answer.
    """
    costs: list[_Cost] = []
    for inputs in test.series(failed_size):
        tried = [_Cost.of(Case(part, given), MAX_STEPS, inspector) for given in inputs]
        if not all(cost.result.passed or cost.result.broke_a_limit for cost in tried):
            return [], {}
        costs.append(max(tried, key=lambda cost: (cost.result.broke_a_limit, cost.steps)))
        points = {cost.result.case.size: cost.steps for cost in costs[-3:]}
        is_enough = len(costs) >= 3 and costs[-1].steps >= MIN_STEPS and len(points) > 1
        if is_enough and growth_exponent(points) >= test.least_exponent:
            return costs, points
        if costs[-1].result.broke_a_limit:
            break
    return costs, {}


def _slow(failure: CaseResult, test: GrowthTest, cost: _Cost, rerunner: Rerunner) -> Explanation:
    """Return an explanation with the hottest line and the growth test's small input.

    The timed case is too large to follow by hand, and the small input shows the same waste.
    """
    share = f"{cost.hottest_steps / cost.steps:.0%}"
    detail = f"Line {cost.hottest.line} takes {share} of the steps." if cost.hottest else ""
    slowness = Slowness(rerunner.run(test.small), cost.result.case, cost.steps)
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
