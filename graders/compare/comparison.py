"""Runs a whole comparison, and holds what it found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from problems.part import Part

from ..explain.growth import growth_exponent
from ..languages.profiles import Place
from ..report import PartReport, Verdict
from ..sandbox.context import RunContext
from ..sandbox.policy import why_unconfined
from . import race
from .courses import Course
from .entrants import Entrant
from .faults import fault_of
from .race import Point, Result
from .work import Counted, Work, count

HOT, MAX_HOT = 0.1, 4
"""A line is hot if it takes the share HOT of the steps on some course. MAX_HOT lines are shown."""
UNCOUNTED, MEASURABLE = 0.6, 0.05
"""Growth is taken from times if their exponent exceeds that of the steps by over UNCOUNTED.

The time then goes into work that is not counted. It must also be over MEASURABLE seconds.
"""


@dataclass(frozen=True)
class Growth:
    """How an entrant's cost grows with n, the number of words."""

    exponent: float
    """The k for which n^k best fits the costs at the three largest sizes."""
    of: str
    """What the costs were measured in: "steps", or "seconds" where steps cannot be counted."""


@dataclass(frozen=True)
class Comparison:
    """Everything that a race found: times, counted steps, and the entrants that are wrong."""

    part: Part
    courses: list[Course]
    results: list[Result]
    counted: dict[Entrant, Counted]
    faults: dict[Entrant, PartReport]
    limit: float
    sandboxed: bool

    @property
    def own(self) -> list[Entrant]:
        """The entrants that are the user's own files."""
        return [entrant for entrant in self.counted if not entrant.reference]

    def on(self, course: Course) -> list[Result]:
        """Return the results on `course`, best first: by being right, size reached, then time."""

        def standing(result: Result) -> tuple[bool, bool, int, float]:
            seconds = result.points[-1].seconds if result.points else 0
            stopped = result.verdict is not Verdict.ACCEPTED
            return result.entrant in self.faults, stopped, -len(result.points), seconds

        return sorted((r for r in self.results if r.course == course.name), key=standing)

    def works(self, result: Result) -> dict[int, Work]:
        return self.counted[result.entrant].works.get(result.course, {})

    def growth(self, result: Result) -> Growth | None:
        steps = _exponent({size: work.steps for size, work in self.works(result).items()})
        seconds = _exponent({point.words: point.seconds for point in result.points})
        if steps is None:
            is_counted = result.entrant.program.language.is_interpreted
            return None if is_counted or seconds is None else Growth(seconds, "seconds")
        if seconds and seconds > steps + UNCOUNTED and result.points[-1].seconds > MEASURABLE:
            return Growth(seconds, "seconds")
        return Growth(steps, "steps")

    def hottest(self, entrant: Entrant) -> dict[Place, dict[str, float]]:
        """Return the entrant's hottest lines in source order, with their shares of each course."""
        counted = self.counted[entrant].works.items()
        shares = {course: works[max(works)].shares() for course, works in counted if works}
        peaks: dict[Place, float] = {}
        for place, share in (pair for lines in shares.values() for pair in lines.items()):
            peaks[place] = max(share, peaks.get(place, 0))
        ranked = sorted(peaks, key=lambda place: -peaks[place])[:MAX_HOT]
        hot = sorted(place for place in ranked if peaks[place] >= HOT or place == ranked[0])
        return {p: {course: lines.get(p, 0) for course, lines in shares.items()} for p in hot}


def _exponent(costs: dict[int, float]) -> float | None:
    return round(growth_exponent(costs), 2) if len(costs) >= 3 else None


def compare(
    part: Part,
    entrants: Sequence[Entrant],
    courses: list[Course],
    context: RunContext,
    step: Callable[[], None],
) -> Comparison:
    """Race the `entrants` on the `courses`, then check them and count their steps.

    To show progress, `step` is called for each entrant on each course, and once more per entrant.
    """
    results = race.race(entrants, courses, context, step)

    def look_into(entrant: Entrant) -> tuple[PartReport | None, Counted]:
        fault = fault_of(entrant, results, context)
        counted = Counted() if fault else count(entrant, courses, results, context)
        step()
        return fault, counted

    found = context.side_by_side([partial(look_into, entrant) for entrant in entrants])
    faults = {e: fault for e, (fault, _) in zip(entrants, found, strict=True) if fault}
    counted = {e: each for e, (_, each) in zip(entrants, found, strict=True)}
    results = [_with_counts(r, counted[r.entrant].works.get(r.course, {})) for r in results]
    limit = context.calibration.seconds(race.LIMIT)
    return Comparison(part, courses, results, counted, faults, limit, not why_unconfined())


def _with_counts(result: Result, works: dict[int, Work]) -> Result:
    def filled(point: Point) -> Point:
        if not (work := works.get(point.words)):
            return point
        expanded = point.expanded if result.entrant.is_strategy else _rounded(work.expanded)
        steps, set_up = _rounded(work.steps), _rounded(work.set_up)
        return replace(point, expanded=expanded, steps=steps, set_up=set_up)

    return replace(result, points=tuple(map(filled, result.points)))


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 1)
