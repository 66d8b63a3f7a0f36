"""Times each entrant on each course, in a confined worker, and checks every answer."""

from collections.abc import Callable, Sequence, Sized
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from statistics import fmean
from typing import cast

from problems.ladders.answers import WORD_COUNT
from problems.ladders.comparisons import Compare
from problems.ladders.puzzle import Puzzle
from problems.part import Case, Part

from ..judge.result import CaseResult
from ..languages.runner import Runner
from ..report import Verdict
from ..sandbox.context import RunContext
from .courses import Course
from .entrants import PLAIN_DFS, Entrant, problem_of

LIMIT = 400
"""The time limit for all the queries of one size together, in calibration workloads."""
REPEATS, REPEATS_TIME = 3, 0.03
"""Each size is timed up to REPEATS times, until its runs have taken REPEATS_TIME seconds."""
FINALS, FINALS_TIME = 5, 0.6
"""The largest size is timed up to FINALS times more, until that has taken FINALS_TIME seconds."""
SLOW_SHARE = 1 / 6
"""In a brief race, an entrant that has used this share of the limit is given no larger size."""
CLOSE, CHEAP = 1.6, 0.06
"""A brief race repeats only runs within the ratio CLOSE of a rival's, or of under CHEAP seconds."""
QUICK_LOAD = 0.2
"""A file that loads in fewer seconds than this is loaded again before each query."""
NEAR, UNMEASURABLE = 1.25, 0.0001


@dataclass(frozen=True)
class Point:
    """What was measured of one entrant at one size of a course, as the mean for one query."""

    words: int
    seconds: float
    """The CPU time for one query in the fastest run."""
    seconds_high: float
    """The CPU time for one query in the slowest run that is not taken for an outlier."""
    megabytes: float
    """The peak resident memory during the queries, less what the worker had after loading."""
    expanded: float | None
    ladder: float | None
    shortest: float
    steps: float | None = None
    set_up: float | None = None

    def ties_with(self, other: "Point") -> bool:
        """Return whether this point's times overlap the `other`'s, or are too near to rank."""
        fast, slow = sorted((self, other), key=lambda point: point.seconds)
        return slow.seconds <= max(fast.seconds_high, NEAR * fast.seconds + UNMEASURABLE)


@dataclass(frozen=True)
class Result:
    """How one entrant did on one course: a point for each size that it finished."""

    course: str
    entrant: Entrant
    points: tuple[Point, ...]
    failure: CaseResult | None = None
    stopped_at: int | None = None
    """The size at which the entrant failed, if it did. Larger sizes were not tried."""

    @property
    def verdict(self) -> Verdict:
        return self.failure.verdict if self.failure else Verdict.ACCEPTED

    @property
    def seconds(self) -> float:
        """The time for one query at the largest size that the entrant finished, or else 0."""
        return self.points[-1].seconds if self.points else 0


def race(
    entrants: Sequence[Entrant],
    courses: Sequence[Course],
    context: RunContext,
    step: Callable[[], None],
    brief: bool,
) -> list[Result]:
    """Time every entrant on every course, and return the results. `step` is called after each.

    A `brief` race makes only the runs that it needs to rank the entrants.
    """
    jobs = [partial(_race_on, course, entrants, context, step, brief) for course in courses]
    return [result for results in context.side_by_side(jobs) for result in results]


def _race_on(
    course: Course,
    entrants: Sequence[Entrant],
    context: RunContext,
    step: Callable[[], None],
    brief: bool,
) -> list[Result]:
    with ExitStack() as stack:
        timers = []
        for entrant in entrants:
            timer = _Timer(course, entrant, stack.enter_context(Runner(entrant.program, context)))
            timer.climb(brief)
            timers.append(timer)
            step()
        repeated = [timer for timer in timers if not brief or timer.is_in_doubt(timers)]
        # The entrants take turns, so that a slow spell of the machine affects them all alike.
        for turn in range(FINALS // 2 if brief else FINALS):
            for timer in repeated:
                timer.final(turn)
        for timer in timers:
            timer.retime_if_compiled()
        return [timer.result for timer in timers]


@lru_cache(maxsize=256)
def case_of(part: Part, puzzle: Puzzle) -> Case:
    """Return `puzzle` as a case of `part`, cached so that the oracle solves each puzzle once."""
    return Case(part, puzzle)


class _Timer:
    """Times one entrant on one course, and collects the outcome in `result`."""

    def __init__(self, course: Course, entrant: Entrant, runner: Runner) -> None:
        self._course, self._entrant, self._runner = course, entrant, runner
        self._times: list[float] = []
        self._loads_quickly = False
        self.result = Result(course.name, entrant, ())

    def climb(self, brief: bool) -> None:
        """Time the entrant at each size from the smallest, and stop at the first that it fails.

        A `brief` climb takes every second size, and stops where the entrant has become slow.
        """
        self._runner.load()
        loaded = self._runner.peak_bytes()
        self._loads_quickly = self._runner.load_seconds < QUICK_LOAD
        slow = self._runner.context.calibration.seconds(SLOW_SHARE * LIMIT)
        for size in sorted(list(self._course.puzzles)[:: -2 if brief else 1]):
            if not (results := self._repeated(size)):
                return
            point = self._point(size, results, self._runner.peak_bytes() - loaded)
            self.result = replace(self.result, points=(*self.result.points, point))
            if brief and self._spent(size) > slow:
                break
        self._times = self._times[-1:]

    @property
    def _has_finished(self) -> bool:
        return any(point.words == self._course.largest for point in self.result.points)

    def is_in_doubt(self, timers: Sequence["_Timer"]) -> bool:
        """Return whether more runs could change the entrant's place in `timers`, or are cheap."""
        if not self._has_finished:
            return False
        own = self.result.points[-1].seconds
        others = (t.result.points[-1].seconds for t in timers if t is not self and t._has_finished)
        is_cold = not self._entrant.program.language.is_interpreted
        is_cheap = self._spent(self._course.largest) < CHEAP
        return is_cold or is_cheap or any(own / CLOSE < other < own * CLOSE for other in others)

    def final(self, turn: int) -> None:
        """Time the largest size once more, unless that has already taken long enough."""
        size = self._course.largest
        if self.result.failure or (turn and self._spent(size) > FINALS_TIME):
            return
        *smaller, last = self.result.points
        if self._run(size):
            low, high = self._spread()
            smaller.append(replace(last, seconds=low, seconds_high=high))
        self.result = replace(self.result, points=tuple(smaller))

    def retime_if_compiled(self) -> None:
        """Time the smaller sizes again in a language whose JIT compiler was cold at first."""
        points = list(self.result.points)
        if self._entrant.program.language.is_interpreted or self.result.failure:
            return
        for index, point in enumerate(points[:-1]):
            if not self._repeated(point.words):
                self.result = replace(self.result, points=tuple(points[:index]))
                return
            low, high = self._spread()
            points[index] = replace(point, seconds=low, seconds_high=high)
        self.result = replace(self.result, points=tuple(points))

    def _repeated(self, size: int) -> list[CaseResult]:
        """Run the queries of `size`, several times if they are quick; return the last results."""
        self._times = []
        results = self._run(size)
        while results and len(self._times) < REPEATS and self._spent(size) < REPEATS_TIME:
            results = self._run(size)
        return results

    def _spent(self, size: int) -> float:
        return sum(self._times) * len(self._course.puzzles[size])

    def _run(self, size: int) -> list[CaseResult]:
        """Run each query of `size` once, and return the results, or an empty list if one fails."""
        budget, results = self._runner.context.budget(LIMIT), []
        for puzzle in self._course.puzzles[size]:
            case = case_of(self._entrant.part, puzzle)
            self._reload()
            results.append(result := CaseResult(case, self._runner.timed_call(case, budget)))
            if not self._is_right(result):
                failure = replace(result, earlier=tuple(self._runner.history[:-1]))
                self.result = replace(self.result, failure=failure, stopped_at=size)
                self._runner.close()
                return []
        self._times.append(max(fmean(result.outcome.seconds for result in results), 1e-6))
        return results

    def _reload(self) -> None:
        """Reload a user's file, so that an index which it keeps is paid for in every query."""
        entrant, runner = self._entrant, self._runner
        if (
            self._loads_quickly
            and entrant.program.language.is_interpreted
            and not entrant.reference
        ):
            part, examples = entrant.part, entrant.part.groups[0]
            smallest = min(part.cases(examples, ""), key=lambda case: case.size)
            runner.call(smallest, runner.context.budget(examples.limit), fresh=True)

    def _is_right(self, result: CaseResult) -> bool:
        """Return whether `result` is right. For plain DFS a valid ladder of any length is right."""
        only_long = result.fault is not None and result.fault.kind == "long"
        return result.passed or (only_long and self._entrant.name == PLAIN_DFS)

    def _spread(self) -> tuple[float, float]:
        times = sorted(round(seconds, 6) for seconds in self._times)
        if not self._entrant.program.language.is_interpreted:
            return times[0], times[len(times) // 2]  # A JIT compiler's work slows several runs.
        return times[0], times[-2 if len(times) > 3 else -1]

    def _point(self, size: int, results: Sequence[CaseResult], peak_bytes: int) -> Point:
        answer = problem_of(self._entrant.part).answer
        tells_length = answer is WORD_COUNT or answer.compare is Compare.ANY_LADDER
        values = [result.outcome.value for result in results if tells_length]
        ladders = [value if isinstance(value, int) else len(cast(Sized, value)) for value in values]
        printed = [int(result.outcome.prints) for result in results if self._entrant.is_strategy]
        return Point(
            size,
            *self._spread(),
            megabytes=round(peak_bytes / 2**20, 2),
            expanded=round(fmean(printed), 1) if printed else None,
            ladder=round(fmean(ladders), 1) if ladders else None,
            shortest=round(fmean(len(result.case.solution.ladder) for result in results), 1),
        )
