"""Times each entrant on each course, in a confined worker, and checks every answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import log
from statistics import fmean, linear_regression

from problems.ladders.puzzle import Puzzle
from problems.part import Case, Part

from ..judge.result import CaseResult
from ..languages.runner import Runner
from ..report import Verdict
from ..sandbox.context import RunContext
from .courses import Course
from .entrants import PLAIN_DFS, Entrant

LIMIT = 400
"""For all the cases of one size, in calibration workloads."""
REPEAT_BELOW, REPEATS = 0.02, 3


@dataclass(frozen=True)
class Point:
    words: int
    seconds: float
    megabytes: float
    """Peak resident memory, above that of the loaded worker."""
    expanded: float | None
    ladder: float | None
    shortest: float


@dataclass(frozen=True)
class Result:
    course: str
    strategy: str
    points: tuple[Point, ...]
    verdict: Verdict
    stopped_at: int | None
    """The size at which it failed. Larger ones were not tried."""
    exponent: float | None
    """The k of n^k that best fits the three largest sizes."""


def race(
    entrants: Sequence[Entrant],
    courses: Sequence[Course],
    context: RunContext,
    step: Callable[[], None],
) -> list[Result]:
    """A result for each course and entrant. `step` is called after each."""

    def run(course: Course, entrant: Entrant) -> Result:
        result = _run(course, entrant, context)
        step()
        return result

    return context.side_by_side([partial(run, c, entrant) for c in courses for entrant in entrants])


def _run(course: Course, entrant: Entrant, context: RunContext) -> Result:
    points: list[Point] = []
    verdict, stopped_at = Verdict.ACCEPTED, None
    with Runner(entrant.program, context) as runner:
        runner.load()
        loaded = runner.peak_bytes()
        for size, puzzles in course.puzzles.items():
            cases = [_case(entrant.part, puzzle) for puzzle in puzzles]
            results = _best_run(entrant, cases, runner)
            if not _counts(entrant, results[-1]):
                verdict, stopped_at = results[-1].verdict, size
                break
            points.append(_point(entrant, size, results, runner.peak_bytes() - loaded))
    return Result(course.name, entrant.name, tuple(points), verdict, stopped_at, _exponent(points))


@lru_cache(maxsize=256)
def _case(part: Part, puzzle: Puzzle) -> Case:
    """Shared by the entrants, so that the oracle solves each puzzle once."""
    return Case(part, puzzle)


def _counts(entrant: Entrant, result: CaseResult) -> bool:
    """Plain DFS promises a valid ladder, not a shortest one."""
    only_long = result.fault is not None and result.fault.kind == "long"
    return result.passed or (only_long and entrant.reference and entrant.name == PLAIN_DFS)


def _run_once(entrant: Entrant, cases: Sequence[Case], runner: Runner) -> list[CaseResult]:
    budget, results = runner.context.budget(LIMIT), []
    for case in cases:
        results.append(CaseResult(case, runner.call(case, budget)))
        if not _counts(entrant, results[-1]):
            break
    return results


def _seconds(results: Sequence[CaseResult]) -> float:
    return max(fmean(result.outcome.seconds for result in results), 1e-6)


def _best_run(entrant: Entrant, cases: Sequence[Case], runner: Runner) -> list[CaseResult]:
    """Short times are noisy, and cheap to take again."""
    runs = []
    for _ in range(REPEATS):
        runs.append(_run_once(entrant, cases, runner))
        if not _counts(entrant, runs[-1][-1]):
            return runs[-1]
        if _seconds(runs[-1]) > REPEAT_BELOW:
            break
    return min(runs, key=_seconds)


def _point(entrant: Entrant, size: int, results: Sequence[CaseResult], peak_bytes: int) -> Point:
    values = [result.outcome.value for result in results]
    sizes = [len(v) if isinstance(v, list) else v for v in values if not isinstance(v, bool)]
    ladders = [size for size in sizes if isinstance(size, int)]
    return Point(
        words=size,
        seconds=round(_seconds(results), 6),
        megabytes=round(peak_bytes / 2**20, 2),
        expanded=round(fmean(int(t.outcome.prints) for t in results), 1)
        if entrant.reference
        else None,
        ladder=round(fmean(ladders), 1) if ladders else None,
        shortest=round(fmean(len(result.case.solution) for result in results), 1),
    )


def _exponent(points: Sequence[Point]) -> float | None:
    if len(points) < 3:
        return None
    sizes, times = zip(*((log(p.words), log(p.seconds)) for p in points[-3:]), strict=True)
    return round(linear_regression(sizes, times).slope, 2)
