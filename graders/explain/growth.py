"""Tells an endless loop from code that is only slow, by counting its steps on smaller inputs."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from math import log2
from typing import Any

from problems import mistakes
from problems.answers import CaseError
from problems.diagnosis import GrowthTest
from problems.part import Case

from ..judge.result import CaseResult, Explanation, Slowness
from ..languages.inspector import Counted, Inspector
from ..report import Frame, Verdict
from ..sandbox.failure import FailureKind
from .rerun import Rerunner
from .shrink import shrink

ENDLESS_STEPS = 200_000
"""More than even the slowest right method takes on a tiny input."""
MAX_STEPS = 1_500_000
MIN_STEPS = 20_000
"""Below this, set-up can hide how the rest grows."""
ENDLESS_LIMIT = 100
"""In calibration workloads."""
LARGEST_SHRUNK = 20
MAX_RESTARTS = 3

Counts = list[tuple[Case, Counted]]


def explain_limit(failure: CaseResult, rerunner: Rerunner, inspector: Inspector) -> Explanation:
    """For a failure that broke the time or the memory limit."""
    if endless := _endless(failure, rerunner, inspector):
        return endless
    counts: Counts = []
    for test in rerunner.problem.growth_tests():
        with suppress(CaseError):
            counts = _counts(failure, test, inspector)
            if _grows(counts, test):
                slow = _on_a_small_input(failure, test, counts, rerunner)
                return replace(
                    slow, mistake=test.mistake, detail=f"{_in_words(counts, test)} {slow.detail}"
                )
    if counts and failure.verdict is Verdict.TIME_LIMIT:
        return _on_a_small_input(failure, test, counts, rerunner)
    return Explanation(failure)


def _stopped_at(result: CaseResult, line: Frame | None) -> CaseResult:
    """Where a worker happened to be stopped is chance. Its hottest line is not."""
    failure = result.outcome.failure
    if not (line and failure and failure.kind is FailureKind.TIME):
        return result
    return replace(
        result, outcome=replace(result.outcome, failure=replace(failure, frames=(line,)))
    )


def _endless(failure: CaseResult, rerunner: Rerunner, inspector: Inspector) -> Explanation | None:
    problem, part = rerunner.problem, rerunner.part
    hottest = {}

    def hangs(given: Any) -> bool:
        if inspector.restarts > MAX_RESTARTS:
            return False
        counted = inspector.run(case := Case(part, given), ENDLESS_STEPS, weigh=True)
        ran_on = counted.outcome.failure and counted.outcome.failure.kind is FailureKind.TIME
        hottest[given] = counted.hottest if ran_on else None
        return CaseResult(case, counted.outcome).broke_a_limit

    suspects = filter(problem.is_tiny, sorted(problem.probes(), key=problem.complexity))
    given = next(filter(hangs, suspects), None)
    if given is None and failure.case.size <= LARGEST_SHRUNK and hangs(failure.case.input):
        given = shrink(problem, failure.case.input, hangs)
    if given is None or not problem.is_tiny(given):
        return None
    result = rerunner.run(given, limit=ENDLESS_LIMIT)
    # One huge allocation runs out of memory with no loop at all.
    looped = hottest[given] is not None or result.verdict is Verdict.TIME_LIMIT
    if not result.broke_a_limit:
        return None
    shown = _stopped_at(
        result if result.verdict is failure.verdict else replace(result, outcome=failure.outcome),
        hottest[given],
    )
    return Explanation(shown, mistakes.ENDLESS_LOOP if looped else None)


def _counts(failure: CaseResult, test: GrowthTest, inspector: Inspector) -> Counts:
    """The costliest input of each size, until the growth shows or the steps run out."""
    counts: Counts = []
    for inputs in test.series(failure.case.size):
        tried = list(_counted(failure, inputs, inspector))
        results = [CaseResult(case, counted.outcome) for case, counted in tried]
        if not all(result.passed or result.broke_a_limit for result in results):
            return []
        counts.append(max(tried, key=lambda pair: pair[1].steps))
        if _grows(counts, test) or any(result.broke_a_limit for result in results):
            break
    return counts


def _counted(
    failure: CaseResult, inputs: Sequence[Any], inspector: Inspector
) -> Iterable[tuple[Case, Counted]]:
    cases = (Case(failure.case.part, given) for given in inputs)
    return ((case, inspector.run(case, MAX_STEPS, weigh=True)) for case in cases)


def _grows(counts: Counts, test: GrowthTest) -> bool:
    """Whether, over the last three sizes, steps grow as the size to the test's power."""
    if len(counts) < 3 or counts[-1][1].steps < MIN_STEPS:
        return False
    (small, few), (large, many) = counts[-3], counts[-1]
    return (
        log2(many.steps / max(few.steps, 1)) / log2(large.size / small.size) >= test.least_exponent
    )


def _in_words(counts: Counts, test: GrowthTest) -> str:
    sizes = ", ".join(f"{case.size} words {counted.steps:,} steps" for case, counted in counts[-3:])
    return f"On {test.shape}: {sizes}."


def _on_a_small_input(
    failure: CaseResult, test: GrowthTest, counts: Counts, rerunner: Rerunner
) -> Explanation:
    """The timed case is too large to follow. The smallest of its kind shows the same waste."""
    case, counted = counts[-1]
    share = f"{counted.hottest_steps / max(counted.steps, 1):.0%}"
    detail = f"Line {counted.hottest.line} takes {share} of them." if counted.hottest else ""
    slowness = Slowness(rerunner.run(test.small), case, counted.steps)
    return Explanation(_stopped_at(failure, counted.hottest), detail=detail, slowness=slowness)
