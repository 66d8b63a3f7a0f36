"""Counts an entrant's steps, in runs separate from the timed runs. Counts never vary."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from problems.part import Case

from ..explain.visits import SearchLoop, expanded, find_search
from ..languages.catalog import inspector_for
from ..languages.inspector import Inspector
from ..languages.profiles import Count, Place, Profile
from ..sandbox.context import RunContext
from . import race
from .courses import Course
from .entrants import WRAPPER, Entrant, problem_of
from .race import Result, case_of

SLOWED_BY_COUNTING = 8
MAX_FOR_A_REFERENCE = 300_000
"""The steps after which counting stops for an entrant of the kit's that runs out of time later."""


@dataclass(frozen=True)
class Work:
    """The steps that an entrant took at one size of a course, as the mean for one query."""

    size: int
    shortest: float
    """The number of words in a shortest ladder."""
    counts: tuple[Count, ...]
    expanded: float | None
    """The number of different words that the search expanded, or None if it was not seen."""
    visits: float | None

    @property
    def steps(self) -> float:
        return sum(count.steps for count in self.counts)

    @property
    def set_up(self) -> float | None:
        return sum(count.set_up for count in self.counts) if self.visits else None

    def shares(self) -> dict[Place, float]:
        """Return each line's share of the steps, with the line that took most steps first."""
        lines: Counter[Place] = Counter()
        for count in self.counts:
            lines.update({count.place: count.steps})
        return {place: steps / self.steps for place, steps in lines.most_common()}


def count(
    result: Result,
    course: Course,
    sizes: Iterable[int],
    search: SearchLoop | None,
    context: RunContext,
) -> dict[int, Work]:
    """Count the steps of the entrant in `result` at these `sizes` of `course`, smallest first."""
    entrant, works = result.entrant, dict[int, Work]()
    with inspector_for(entrant.program, context) as inspector:
        for size in sizes:
            cases = [case_of(entrant.part, puzzle) for puzzle in course.puzzles[size]]
            if not (work := _work(inspector, size, cases, search)):
                break
            works[size] = work
            is_long = work.steps * len(cases) > MAX_FOR_A_REFERENCE
            if entrant.reference and is_long and result.failure and len(works) > 2:
                break
    return works


def search_of(entrant: Entrant, context: RunContext) -> SearchLoop | None:
    """Return where the entrant's search takes up its words, or None if that cannot be seen."""
    if not entrant.is_strategy:
        with inspector_for(entrant.program, context) as inspector:
            return find_search(entrant.part, problem_of(entrant.part).variant, inspector)
    line = entrant.program.files[WRAPPER].partition("def counting(")[0].count("\n") + 1
    return SearchLoop((f"{WRAPPER}:{line}:word",), entrant.name.startswith("bidirectional"))


def _work(
    inspector: Inspector, size: int, cases: Sequence[Case], search: SearchLoop | None
) -> Work | None:
    profiles, sites = [], search.sites if search else ()
    for case in cases:
        words = {case.input.start, *case.solution.open_words} if search else set()
        if not (profile := inspector.profile(case, SLOWED_BY_COUNTING * race.LIMIT, sites, words)):
            return None
        profiles.append(profile)
    counts = _mean((count for profile in profiles for count in profile.counts), len(profiles))
    seen = [_seen(*pair, search) for pair in zip(profiles, cases, strict=True)] if search else []
    shortest = fmean(len(case.solution.ladder) for case in cases)
    if not (seen and all(seen)):
        return Work(size, shortest, counts, None, None)
    different, visits = (fmean(len(kind(words)) for words in seen) for kind in (set, list))
    return Work(size, shortest, counts, different, visits)


def _seen(profile: Profile, case: Case, search: SearchLoop) -> Sequence[str]:
    """Return the words that the search expanded, or none if too few were seen to be the whole."""
    order = expanded([word for _, word in profile.visits], case.input, search.both_ends)
    whole = (
        profile.visit_count == len(profile.visits) and len(order) >= len(case.solution.ladder) - 2
    )
    return order if whole else ()


def _mean(counts: Iterable[Count], queries: int) -> tuple[Count, ...]:
    sums: dict[Count, tuple[float, float]] = {}
    for each in counts:
        steps, set_up = sums.get(key := replace(each, steps=0, set_up=0), (0, 0))
        sums[key] = (steps + each.steps / queries, set_up + each.set_up / queries)
    return tuple(replace(key, steps=steps, set_up=set_up) for key, (steps, set_up) in sums.items())
