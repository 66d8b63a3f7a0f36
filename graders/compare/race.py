"""Times each entrant on each course, in a confined worker, and checks every answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import log
from statistics import fmean, linear_regression

from problems.case import Case

from ..report import Verdict
from ..running.bench import Bench
from ..running.runner import Runner
from ..trial import Trial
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
    entrants: Sequence[Entrant], courses: Sequence[Course], bench: Bench, step: Callable[[], None]
) -> list[Result]:
    def run(course: Course, entrant: Entrant) -> Result:
        result = _run(course, entrant, bench)
        step()
        return result

    return bench.side_by_side([partial(run, c, entrant) for c in courses for entrant in entrants])


def _run(course: Course, entrant: Entrant, bench: Bench) -> Result:
    points: list[Point] = []
    verdict, stopped_at = Verdict.ACCEPTED, None
    with Runner(entrant.program, bench) as runner:
        runner.load()
        loaded = runner.peak_bytes()
        for size, cases in course.heats.items():
            trials = _best_heat(entrant, cases, runner)
            if not _counts(entrant, trials[-1]):
                verdict, stopped_at = trials[-1].verdict, size
                break
            points.append(_point(entrant, size, trials, runner.peak_bytes() - loaded))
    return Result(course.name, entrant.name, tuple(points), verdict, stopped_at, _exponent(points))


def _counts(entrant: Entrant, trial: Trial) -> bool:
    """Plain DFS promises a valid ladder, not a shortest one."""
    only_long = trial.fault is not None and trial.fault.kind == "long"
    return trial.passed or (only_long and entrant.reference and entrant.name == PLAIN_DFS)


def _heat(entrant: Entrant, cases: Sequence[Case], runner: Runner) -> list[Trial]:
    budget, trials = runner.bench.budget(LIMIT), []
    for case in cases:
        trials.append(Trial(entrant.part, case, runner.call(case.puzzle, budget)))
        if not _counts(entrant, trials[-1]):
            break
    return trials


def _seconds(trials: Sequence[Trial]) -> float:
    return max(fmean(trial.outcome.seconds for trial in trials), 1e-6)


def _best_heat(entrant: Entrant, cases: Sequence[Case], runner: Runner) -> list[Trial]:
    """Short times are noisy, and cheap to take again."""
    heats = []
    for _ in range(REPEATS):
        heats.append(_heat(entrant, cases, runner))
        if not _counts(entrant, heats[-1][-1]):
            return heats[-1]
        if _seconds(heats[-1]) > REPEAT_BELOW:
            break
    return min(heats, key=_seconds)


def _point(entrant: Entrant, size: int, trials: Sequence[Trial], peak_bytes: int) -> Point:
    values = [trial.outcome.value for trial in trials]
    sizes = [len(v) if isinstance(v, list) else v for v in values if not isinstance(v, bool)]
    ladders = [size for size in sizes if isinstance(size, int)]
    return Point(
        words=size,
        seconds=round(_seconds(trials), 6),
        megabytes=round(peak_bytes / 2**20, 2),
        expanded=round(fmean(int(t.outcome.prints) for t in trials), 1)
        if entrant.reference
        else None,
        ladder=round(fmean(ladders), 1) if ladders else None,
        shortest=round(fmean(len(trial.case.ladder) for trial in trials), 1),
    )


def _exponent(points: Sequence[Point]) -> float | None:
    if len(points) < 3:
        return None
    sizes, times = zip(*((log(p.words), log(p.seconds)) for p in points[-3:]), strict=True)
    return round(linear_regression(sizes, times).slope, 2)
