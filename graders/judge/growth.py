"""Tells an endless loop from code that is only slow, by running smaller sizes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import log2
from typing import Any

from problems import mistakes
from problems.answers import CaseError

from ..report import Verdict
from .rerun import Rerunner
from .result import CaseResult, Explanation
from .shrink import shrink

# In calibration workloads.
TINY_LIMIT = 15
"""Enough for nearly any code on a tiny input."""
ENDLESS_LIMIT = 100
MEASURABLE = 30
"""Shorter times are too noisy to compare."""

LARGEST_SHRUNK = 20
"""Each step of shrinking an endless loop costs a worker, so only small inputs are tried."""

Times = list[tuple[int, float]]


def explain_limit(failure: CaseResult, rerunner: Rerunner) -> Explanation:
    """For a failure that broke the time or the memory limit."""
    if endless := _endless(failure, rerunner):
        return endless
    for test in rerunner.problem.growth_tests():
        with suppress(CaseError):
            times = _times(rerunner, test.series(failure.case.size))
            measurable = bool(times) and times[-1][1] >= rerunner.seconds(MEASURABLE)
            if measurable and _exponent(times) >= test.least_exponent:
                return Explanation(failure, test.mistake, _in_words(times, test.shape))
    return Explanation(failure)


def _endless(failure: CaseResult, rerunner: Rerunner) -> Explanation | None:
    problem = rerunner.problem

    def hangs(given: Any) -> bool:
        return rerunner.run(given, limit=TINY_LIMIT).broke_a_limit

    suspects = filter(problem.is_tiny, sorted(problem.probes(), key=problem.complexity))
    given = next(filter(hangs, suspects), None)
    if given is None and failure.case.size <= LARGEST_SHRUNK and hangs(failure.case.input):
        given = shrink(problem, failure.case.input, hangs)
    if given is None or not problem.is_tiny(given):
        return None
    result = rerunner.run(given, limit=ENDLESS_LIMIT)
    if result.verdict is not failure.verdict:
        return None
    # One huge allocation runs out of memory with no loop at all.
    looped = result.verdict is Verdict.TIME_LIMIT
    return Explanation(result, mistakes.ENDLESS_LOOP if looped else None)


def _times(rerunner: Rerunner, series: Iterable[Sequence[Any]]) -> Times:
    """Sizes and seconds, until there is a measurable time and enough before it."""
    times = []
    for inputs in series:
        results = [rerunner.run(given, limit=12 * MEASURABLE) for given in inputs]
        if not all(result.passed or result.broke_a_limit for result in results):
            return []
        seconds = max(result.outcome.seconds for result in results)
        times.append((results[0].case.size, max(seconds, 1e-6)))
        measurable = len(times) > 3 and seconds > rerunner.seconds(MEASURABLE)
        if measurable or any(result.broke_a_limit for result in results):
            break
    return times


def _exponent(times: Times) -> float:
    """The k of n^k over the last three sizes."""
    if len(times) < 3:
        return 0.0
    (few, short), (many, long) = times[-3], times[-1]
    return log2(long / short) / log2(many / few)


def _in_words(times: Times, shape: str) -> str:
    steps = ", ".join(f"{size} words {seconds * 1000:.0f} ms" for size, seconds in times[-3:])
    return f"On {shape}: {steps}."
