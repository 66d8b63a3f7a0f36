"""Counts an entrant's steps, in runs apart from the timed ones. Counts are the same every time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from problems.part import Case

from ..languages.inspector import Inspector
from ..languages.profiles import Count, Place, Profile
from ..sandbox.context import RunContext
from . import race
from .courses import Course
from .entrants import Entrant
from .race import Result, case_of
from .visits import Search, expanded, find_search

SLOWED_BY_COUNTING = 8
MAX_FOR_A_REFERENCE = 300_000
"""Steps. Past these, one that is going to run out of time has shown its growth."""


@dataclass(frozen=True)
class Work:
    """The mean of a size's queries."""

    size: int
    shortest: float
    """The words in a right ladder."""
    counts: tuple[Count, ...]
    expanded: float | None
    """Different words. None where the search was not seen."""
    visits: float | None

    @property
    def steps(self) -> float:
        return sum(count.steps for count in self.counts)

    @property
    def set_up(self) -> float | None:
        return sum(count.set_up for count in self.counts) if self.visits else None

    def shares(self) -> dict[Place, float]:
        """Each line's, hottest first."""
        lines: Counter[Place] = Counter()
        for count in self.counts:
            lines.update({count.place: count.steps})
        return {place: steps / self.steps for place, steps in lines.most_common()}


@dataclass(frozen=True)
class Counted:
    """All that was counted of one entrant."""

    search: Search | None = None
    works: dict[str, dict[int, Work]] = field(default_factory=dict)
    """By course, and by size from the smallest."""


def count(
    entrant: Entrant, courses: Sequence[Course], results: Sequence[Result], context: RunContext
) -> Counted:
    """On the sizes that it finished, and on the first two if only time stopped it."""
    if not entrant.program.language.inspects:
        return Counted()
    own = {result.course: result for result in results if result.entrant is entrant}
    with Inspector(entrant.program, context) as inspector:
        search = find_search(entrant, inspector)
        works: dict[str, dict[int, Work]] = {course.name: {} for course in courses}
        for course in courses:
            result = own[course.name]
            least = 2 if result.failure and result.failure.broke_a_limit else 0
            for size in list(course.puzzles)[: max(len(result.points), least)]:
                cases = [case_of(entrant.part, puzzle) for puzzle in course.puzzles[size]]
                if not (work := _work(inspector, cases, search)):
                    break
                works[course.name][size] = work
                is_long = work.steps * len(cases) > MAX_FOR_A_REFERENCE
                if entrant.reference and is_long and result.failure and len(works[course.name]) > 2:
                    break
    return Counted(search, works)


def _work(inspector: Inspector, cases: Sequence[Case], search: Search | None) -> Work | None:
    profiles, sites = [], search.sites if search else ()
    for case in cases:
        if not (profile := inspector.profile(case, sites, SLOWED_BY_COUNTING * race.LIMIT)):
            return None
        profiles.append(profile)
    counts = _mean((count for profile in profiles for count in profile.counts), len(profiles))
    seen = [_seen(*pair, search) for pair in zip(profiles, cases, strict=True)] if search else []
    size, shortest = cases[0].size, fmean(len(case.solution) for case in cases)
    if not (seen and all(seen)):
        return Work(size, shortest, counts, None, None)
    different, visits = (fmean(len(kind(words)) for words in seen) for kind in (set, list))
    return Work(size, shortest, counts, different, visits)


def _seen(profile: Profile, case: Case, search: Search) -> Sequence[str]:
    """Its words in order. None if they are too few for the ladder: it has gone another way."""
    order = expanded([word for _, word in profile.visits], case.input, search.both_ends)
    whole = profile.visit_count == len(profile.visits) and len(order) >= len(case.solution) - 2
    return order if whole else ()


def _mean(counts: Iterable[Count], queries: int) -> tuple[Count, ...]:
    sums: dict[Count, tuple[float, float]] = {}
    for each in counts:
        steps, set_up = sums.get(key := replace(each, steps=0, set_up=0), (0, 0))
        sums[key] = (steps + each.steps / queries, set_up + each.set_up / queries)
    return tuple(replace(key, steps=steps, set_up=set_up) for key, (steps, set_up) in sums.items())
