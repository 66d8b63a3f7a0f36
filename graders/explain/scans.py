"""Counts an answer's steps at two sizes, to find its growth and to note a quadratic scan."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from problems.answers import CaseError
from problems.part import Case, Part

from ..errors import JudgeError
from ..judge.groups import MIN_WORDS_TO_STOP_SCANS, GradeOptions, stops_scans
from ..languages.catalog import inspector_for
from ..languages.inspector import LISTING_TIME, Inspector
from ..languages.profiles import Count, Kind, Place
from ..languages.program import Program
from ..report import PartReport, Verdict
from ..report.model import MIN_QUADRATIC_EXPONENT
from ..sandbox.context import RunContext
from .growth import growth_exponent

MAX_SIZE, MAX_SLOW_SIZE = 1000, 101
"""The bound on the number of words in a counted input: in a fast language, and in Python."""
SCAN_SHARE = 1 / 3
"""The least steps that a scan takes on a chain of n words, as a share of n squared."""
_COPYING = (Kind.READ, Kind.SHIFT)
"""The kinds of step that are left out. On a chain even a good search copies ever longer paths."""


@dataclass(frozen=True)
class StepGrowth:
    """The steps that a program takes on two inputs of one shape, the second the larger."""

    steps: dict[int, int]
    """The steps, by the number of words in the input."""
    hottest: Place
    """The line that takes the most steps on the larger input."""

    @property
    def exponent(self) -> float:
        """The k for which the steps grow as n^k, to one decimal."""
        return round(growth_exponent(self.steps), 1)


def step_growth(part: Part, program: Program, context: RunContext) -> StepGrowth | None:
    """Count the steps of `program` at two sizes, or return None if they cannot be counted."""
    most = MAX_SIZE if program.language.passes_scans else MAX_SLOW_SIZE
    with suppress(JudgeError, CaseError), inspector_for(program, context) as inspector:
        counts = {c[0].size: _counts(c, inspector) for c in _small_and_large(part, most)}
        steps = {size: int(sum(count.steps for count in each)) for size, each in counts.items()}
        if len(steps) == 2 and all(steps.values()):
            return StepGrowth(steps, max(counts[max(steps)], key=lambda each: each.steps).place)
    return None


def with_growth(
    report: PartReport, part: Part, program: Program, context: RunContext, options: GradeOptions
) -> PartReport:
    """Return the report with its `growth`, and a note if a scan has passed the part's limit."""
    if not (growth := step_growth(part, program, context)):
        return report
    report = replace(report, growth=growth.exponent)
    has_passed = report.verdict is Verdict.ACCEPTED
    if not (has_passed and report.is_quadratic and stops_scans(part, options)):
        return report
    (small, few), (large, many) = growth.steps.items()
    # Some code scans a short list, and builds an index for a long one.
    if largest := _steps_unless_a_scan(part, program, context, options.seed):
        exponent = round(growth_exponent({large: many, **largest}), 1)
        return replace(report, growth=exponent if 0 < exponent < MIN_QUADRATIC_EXPONENT else None)
    note = (
        f"The running time is quadratic: {large:,} words take {many / few:.0f} times as many steps "
        f"as {small:,}, most often at line {growth.hottest.line} of {growth.hottest.file}. The "
        "code fits the time limit, but this part asks for better than comparing every pair."
    )
    return replace(report, notes=(*report.notes, note))


def _steps_unless_a_scan(
    part: Part, program: Program, context: RunContext, seed: str
) -> dict[int, int]:
    """Return the steps on the longest timed ladder by its size, or {} if they are a scan's."""
    timed = part.cases(part.groups[-1], seed)
    huge = [case for case in timed if case.size >= MIN_WORDS_TO_STOP_SCANS]
    # A scan does the most work on the longest ladder, so that case shows it soonest.
    case = max(huge, key=lambda each: len(getattr(each.solution, "ladder", ())))
    with suppress(JudgeError, CaseError), inspector_for(program, context) as inspector:
        counted = inspector.run(case, int(SCAN_SHARE * case.size**2))
        return {} if counted.outcome.failure else {case.size: counted.steps}
    return {}


@lru_cache(maxsize=16)
def _small_and_large(part: Part, most: int) -> list[list[Case]]:
    """Return two lists of cases of one shape, the second eight times as large, or else []."""
    tests = [test for test in part.problem.growth_tests() if test.least_exponent <= 2]
    series = [inputs for test in tests[:1] for inputs in test.series(most)]
    chosen = series[-4::3] if len(series) >= 4 else []
    return [[Case(part, given) for given in inputs] for inputs in chosen]


def _counts(cases: list[Case], inspector: Inspector) -> list[Count]:
    """Return the steps, line by line, of the one of the `cases` that takes the most."""
    profiles = [inspector.profile(case, LISTING_TIME) for case in cases]
    counted = filter(None, profiles if all(profiles) else ())  # The costliest may be the uncounted.
    searching = ([c for c in profile.counts if c.kind not in _COPYING] for profile in counted)
    return max(searching, key=lambda counts: sum(count.steps for count in counts), default=[])
