"""Runs a whole comparison, and holds what it found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from problems.part import Part

from ..explain.growth import growth_exponent
from ..explain.visits import SearchLoop
from ..languages.profiles import Place
from ..report import PartReport
from ..sandbox.context import RunContext
from ..sandbox.policy import why_unconfined
from . import race
from .courses import Course
from .entrants import Entrant
from .faults import fault_of
from .race import Point, Result
from .work import Work, count, search_of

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


class ToCount(NamedTuple):
    """The sizes of one course at which to count the steps of the entrant in `result`."""

    result: Result
    course: Course
    sizes: Sequence[int]


@dataclass(frozen=True)
class Comparison:
    """Everything that a race found: times, counted steps, and the entrants that are wrong."""

    part: Part
    courses: list[Course]
    results: list[Result]
    faults: dict[Entrant, PartReport]
    limit: float
    sandboxed: bool
    searches: dict[Entrant, SearchLoop | None] = field(default_factory=dict)
    """Where each entrant whose steps were counted takes up its words, if that could be seen."""
    counted: dict[tuple[Entrant, str], dict[int, Work]] = field(default_factory=dict)
    """The counted work by entrant and course name, and then by size, from the smallest size."""

    @property
    def entrants(self) -> list[Entrant]:
        return list(dict.fromkeys(result.entrant for result in self.results))

    @property
    def own(self) -> list[Entrant]:
        """The entrants that are the user's own files."""
        return [entrant for entrant in self.entrants if not entrant.reference]

    def result(self, entrant: Entrant, course: Course) -> Result:
        return next(r for r in self.results if r.entrant is entrant and r.course == course.name)

    def right_on(self, course: Course) -> list[Result]:
        """Return the results on `course` of the entrants that are right everywhere, best first."""
        return [
            result
            for result in self.on(course)
            if result.entrant not in self.faults
            and all(point.ladder in (None, point.shortest) for point in result.points)
        ]

    def on(self, course: Course) -> list[Result]:
        """Return the results on `course`, best first: by being right, size reached, then time."""

        def standing(result: Result) -> tuple[bool, int, float]:
            return result.entrant in self.faults, -len(result.points), result.seconds

        return sorted((r for r in self.results if r.course == course.name), key=standing)

    def works(self, result: Result) -> dict[int, Work]:
        return self.counted.get((result.entrant, result.course), {})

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
        counted = {c.name: self.counted.get((entrant, c.name)) for c in self.courses}
        shares = {name: works[max(works)].shares() for name, works in counted.items() if works}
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
    brief: bool,
) -> Comparison:
    """Race the `entrants` on the `courses`, in a `brief` race or a full one, and check them.

    To show progress, `step` is called for each entrant on each course.
    """
    results = race.race(entrants, courses, context, step, brief)
    found = context.side_by_side([partial(fault_of, each, results, context) for each in entrants])
    faults = {entrant: fault for entrant, fault in zip(entrants, found, strict=True) if fault}
    limit = context.calibration.seconds(race.LIMIT)
    return Comparison(part, courses, results, faults, limit, not why_unconfined())


def all_finished(comparison: Comparison) -> list[ToCount]:
    """Return every size that each right entrant finished, or the first two if it broke a limit."""

    def sizes(result: Result, course: Course) -> list[int]:
        least = 2 if result.failure and result.failure.broke_a_limit else 0
        return list(course.puzzles)[: max(len(result.points), least)]

    pairs = ((result, course) for course in comparison.courses for result in comparison.on(course))
    return [ToCount(r, c, sizes(r, c)) for r, c in pairs if r.entrant not in comparison.faults]


def with_steps(
    comparison: Comparison, wanted: Sequence[ToCount], context: RunContext, step: Callable[[], None]
) -> Comparison:
    """Return the comparison with the `wanted` counts of steps. `step` is called after each."""
    entrants = list(dict.fromkeys(each.result.entrant for each in wanted))
    found = context.side_by_side([partial(search_of, entrant, context) for entrant in entrants])
    searches = dict(zip(entrants, found, strict=True))

    def job(each: ToCount) -> tuple[tuple[Entrant, str], dict[int, Work]]:
        works = count(*each, searches[each.result.entrant], context)
        step()
        return (each.result.entrant, each.course.name), works

    longest_first = sorted(wanted, key=lambda each: -each.result.seconds * len(each.course.pairs))
    counted = dict(context.side_by_side([partial(job, each) for each in longest_first]))
    results = [_with_counts(r, counted.get((r.entrant, r.course), {})) for r in comparison.results]
    return replace(comparison, results=results, searches=searches, counted=counted)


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
