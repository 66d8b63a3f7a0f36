"""Finds the first wrong step of a failing submission, on an input that shows the step."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from problems.ladders import mistakes
from problems.ladders.problem import LadderProblem
from problems.mistakes import ANSWERS_VARY
from problems.part import Case

from ..judge.result import CaseResult
from ..languages.inspector import Inspector
from ..sandbox.failure import FailureKind
from .departures import Departure, Kind, Review
from .explanation import Explanation
from .wasted_work import following_every_route, going_round, scanning
from .watched import Run, Search, learn_search, watch

MAX_SIZE = 30
"""The most words in an input on which a search is watched."""
MAX_OTHER_INPUTS = 40
"""The most further inputs that are watched, if the counterexample shows no clear step."""
MAX_ALIKE = 4
"""The most further inputs of one size that are watched for each way of being wrong."""
WRONG_METHODS = (Kind.DEPTH_FIRST, Kind.IGNORES_COST, Kind.OUT_OF_ORDER)
"""The kinds of step that a small edit seldom cures, unless it is a single slip."""
_VAGUE = (Kind.WRONG_RESULT, Kind.NO_SEARCH)
_WASTED_WORK = {mistakes.EXPONENTIAL.id: following_every_route, mistakes.QUADRATIC.id: scanning}
_ENDLESS = (FailureKind.TIME, FailureKind.MEMORY, FailureKind.STACK_OVERFLOW)


@dataclass(frozen=True)
class Sighting:
    """A wrong step, and the run in which it was seen."""

    departure: Departure
    run: Run

    @property
    def result(self) -> CaseResult:
        return self.run.result


def find_wrong_step(
    explanation: Explanation, inspector: Inspector, anywhere: bool
) -> Sighting | None:
    """Return the wrong step on the input that `explanation` shows, or None if none is seen.

    With `anywhere`, a step on another failing input is returned if that input shows it better.
    """
    shown, part = explanation.shown, explanation.shown.case.part
    is_repeatable = not shown.earlier and explanation.mistake is not ANSWERS_VARY
    if not (isinstance(part.problem, LadderProblem) and is_repeatable):
        return None
    run = watch(shown.case, inspector) if shown.case.size <= MAX_SIZE else None
    if run and explanation.slowness:
        rule = _WASTED_WORK.get(explanation.mistake.id if explanation.mistake else "")
        return _seen(rule(run, learn_search(part, inspector)), run) if rule else None
    if shown.outcome.failure:
        is_endless = run and shown.failure_kind in _ENDLESS and run.result.failure_kind in _ENDLESS
        is_tiny = (
            part.problem.is_tiny(shown.case.input)
            or shown.failure_kind is FailureKind.STACK_OVERFLOW
        )
        return _seen(going_round(run), run) if run and is_endless and is_tiny else None
    if not part.problem.knows_the_search:
        return None
    search = learn_search(part, inspector)
    own = _reviewed(run, search) if run and run.result.got == shown.got else None
    if not anywhere or (own and own.departure.kind not in _VAGUE):
        return own
    problem = part.problem
    inputs = sorted((*problem.probes(), *problem.second_opinions()), key=problem.complexity)
    cases = (Case(part, each) for each in inputs if not problem.is_edge_case(each))
    failing = islice(_varied_failures(cases, inspector), MAX_OTHER_INPUTS)
    others = (_reviewed(watch(case, inspector), search) for case in failing)
    for other in filter(None, others if search.sites or _has_helper(search) else ()):
        if other.departure.kind not in _VAGUE:
            return other
        own = own or other
    return own


def is_cured(sighting: Sighting, mended: Inspector) -> bool:
    """Return whether the `mended` code handles the words differently where the step was seen.

    If it does not, the step had nothing to do with the failure.
    """

    def words_of(run: Run) -> list[tuple[str, str]]:
        return [
            (event.name, event.text)
            for event in run.events
            if event.is_visit or event.name in ("judges", "+=")
        ]

    is_told = sighting.departure.kind not in _VAGUE
    return is_told and words_of(watch(sighting.result.case, mended)) != words_of(sighting.run)


def _seen(departure: Departure | None, run: Run) -> Sighting | None:
    return Sighting(departure, run) if departure else None


def _reviewed(run: Run, search: Search) -> Sighting | None:
    return _seen(Review(run, search).first_departure(), run) if run.result.fault else None


def _has_helper(search: Search) -> bool:
    return any(run.helpers for run in search.samples)


def _varied_failures(cases: Iterable[Case], inspector: Inspector) -> Iterator[Case]:
    """Yield the `cases` that are answered wrongly, but only a few for each way of being wrong.

    A slip that spoils every answer would otherwise hide the cases that show a second fault.
    """
    counts = Counter[object]()
    for case in cases:
        result = CaseResult(case, inspector.run(case, 40_000).outcome)
        got, expected = result.outcome.value, case.expected
        gap = got - expected if isinstance(got, int) and isinstance(expected, int) else None
        if fault := result.fault:
            counts[way := (fault.kind, gap, min(case.size, 5))] += 1
            yield from [case] if counts[way] <= MAX_ALIKE else []
