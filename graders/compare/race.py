"""Times each entrant on each course, in a confined worker, and checks every answer."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from statistics import fmean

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
REPEATS, REPEATS_TIME = 3, 0.03
FINALS, FINALS_TIME = 5, 0.6
"""A size is run up to so often, until that has taken so many seconds. The largest has finals."""
TINY, TINY_LIMIT, QUICK_LOAD = Puzzle.parse("aaa aab aab"), 100, 0.2
NEAR, UNMEASURABLE = 1.25, 0.0001


@dataclass(frozen=True)
class Point:
    words: int
    seconds: float
    """The best run's, for one query."""
    seconds_high: float
    """The worst run's, but for one stray among four or more."""
    megabytes: float
    """Peak resident memory, above that of the loaded worker."""
    expanded: float | None
    ladder: float | None
    shortest: float
    steps: float | None = None
    set_up: float | None = None

    def ties_with(self, other: "Point") -> bool:
        """Whether their runs overlap, or are so near that another day could swap them."""
        fast, slow = sorted((self, other), key=lambda point: point.seconds)
        return slow.seconds <= max(fast.seconds_high, NEAR * fast.seconds + UNMEASURABLE)


@dataclass(frozen=True)
class Result:
    course: str
    entrant: Entrant
    points: tuple[Point, ...]
    failure: CaseResult | None = None
    stopped_at: int | None = None
    """The size at which it failed. Larger ones were not tried."""

    @property
    def verdict(self) -> Verdict:
        return self.failure.verdict if self.failure else Verdict.ACCEPTED


def race(
    entrants: Sequence[Entrant],
    courses: Sequence[Course],
    context: RunContext,
    step: Callable[[], None],
) -> list[Result]:
    """A result for each course and entrant. `step` is called after each."""
    jobs = [partial(_race_on, course, entrants, context, step) for course in courses]
    return [result for results in context.side_by_side(jobs) for result in results]


def _race_on(
    course: Course, entrants: Sequence[Entrant], context: RunContext, step: Callable[[], None]
) -> list[Result]:
    with ExitStack() as stack:
        timers = []
        for entrant in entrants:
            timer = _Timer(course, entrant, stack.enter_context(Runner(entrant.program, context)))
            timer.climb()
            timers.append(timer)
            step()
        # In turns, so that a slow spell of the machine falls on all alike.
        for turn in range(FINALS):
            for timer in timers:
                timer.final(turn)
        for timer in timers:
            timer.retime_if_compiled()
        return [timer.result for timer in timers]


@lru_cache(maxsize=256)
def case_of(part: Part, puzzle: Puzzle) -> Case:
    """Shared by the entrants, so that the oracle solves each puzzle once."""
    return Case(part, puzzle)


class _Timer:
    """One entrant on one course."""

    def __init__(self, course: Course, entrant: Entrant, runner: Runner) -> None:
        self._course, self._entrant, self._runner = course, entrant, runner
        self._times: list[float] = []
        self._loads_quickly = False
        self.result = Result(course.name, entrant, ())

    def climb(self) -> None:
        """Through the sizes, until one fails."""
        self._runner.load()
        loaded = self._runner.peak_bytes()
        self._loads_quickly = self._runner.load_seconds < QUICK_LOAD
        for size in self._course.puzzles:
            if not (results := self._repeated(size)):
                return
            point = self._point(size, results, self._runner.peak_bytes() - loaded)
            self.result = replace(self.result, points=(*self.result.points, point))
        self._times = self._times[-1:]

    def final(self, turn: int) -> None:
        size = self._course.largest
        if self.result.failure or (turn and self._spent(size) > FINALS_TIME):
            return
        *smaller, last = self.result.points
        if self._run(size):
            low, high = self._spread()
            smaller.append(replace(last, seconds=low, seconds_high=high))
        self.result = replace(self.result, points=tuple(smaller))

    def retime_if_compiled(self) -> None:
        """A runtime that compiles as it goes was still cold at the smaller sizes."""
        points = list(self.result.points)
        if self._entrant.program.language.inspects or self.result.failure:
            return
        for index, point in enumerate(points[:-1]):
            if not self._repeated(point.words):
                self.result = replace(self.result, points=tuple(points[:index]))
                return
            low, high = self._spread()
            points[index] = replace(point, seconds=low, seconds_high=high)
        self.result = replace(self.result, points=tuple(points))

    def _repeated(self, size: int) -> list[CaseResult]:
        """Short times are noisy, and cheap to take again."""
        self._times = []
        results = self._run(size)
        while results and len(self._times) < REPEATS and self._spent(size) < REPEATS_TIME:
            results = self._run(size)
        return results

    def _spent(self, size: int) -> float:
        return sum(self._times) * len(self._course.puzzles[size])

    def _run(self, size: int) -> list[CaseResult]:
        """Every case of the size, or none if one has failed."""
        budget, results = self._runner.context.budget(LIMIT), []
        for puzzle in self._course.puzzles[size]:
            case = case_of(self._entrant.part, puzzle)
            self._forget()
            results.append(result := CaseResult(case, self._runner.timed_call(case, budget)))
            if not self._counts(result):
                failure = replace(result, earlier=tuple(self._runner.history[:-1]))
                self.result = replace(self.result, failure=failure, stopped_at=size)
                self._runner.close()
                return []
        self._times.append(max(fmean(result.outcome.seconds for result in results), 1e-6))
        return results

    def _forget(self) -> None:
        """Or a file that keeps its index from one query to the next would never pay for it."""
        entrant, runner = self._entrant, self._runner
        if self._loads_quickly and entrant.program.language.inspects and not entrant.reference:
            runner.call(case_of(entrant.part, TINY), runner.context.budget(TINY_LIMIT), fresh=True)

    def _counts(self, result: CaseResult) -> bool:
        """Plain DFS promises a valid ladder, not a shortest one."""
        only_long = result.fault is not None and result.fault.kind == "long"
        return result.passed or (only_long and self._entrant.name == PLAIN_DFS)

    def _spread(self) -> tuple[float, float]:
        times = sorted(round(seconds, 6) for seconds in self._times)
        return times[0], times[-2 if len(times) > 3 else -1]

    def _point(self, size: int, results: Sequence[CaseResult], peak_bytes: int) -> Point:
        values = [result.outcome.value for result in results]
        sizes = [len(v) if isinstance(v, list) else v for v in values if not isinstance(v, bool)]
        ladders = [size for size in sizes if isinstance(size, int)]
        printed = [int(result.outcome.prints) for result in results if self._entrant.reference]
        return Point(
            size,
            *self._spread(),
            megabytes=round(peak_bytes / 2**20, 2),
            expanded=round(fmean(printed), 1) if printed else None,
            ladder=round(fmean(ladders), 1) if ladders else None,
            shortest=round(fmean(len(result.case.solution) for result in results), 1),
        )
