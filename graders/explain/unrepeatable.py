"""Explains a failure that does not simply come again: it needs an earlier call, or it varies."""

from contextlib import suppress
from typing import Any

from problems import mistakes

from ..judge.result import CaseResult, Explanation
from .rerun import CALL_LIMIT, BudgetSpent, Rerunner
from .shrink import shrink

REPEATS = 4
MANY_REPEATS = 16
REPLAYING = 20_000
"""A budget that is enough to make all of a part's calls again."""
LARGEST_REPEATED = 500
"""Running a larger input many times would take too long."""


def _answer(result: CaseResult) -> object:
    """An error's text may hold an address, which differs even where nothing else does."""
    return result.symptom if result.outcome.failure else result.got


def varying(
    first: CaseResult, rerunner: Rerunner, repeats: int = REPEATS, limit: float = CALL_LIMIT
) -> Explanation | None:
    """Makes the same calls again, newly loaded. None unless the answers differ and one is wrong."""
    after = tuple(case.input for case in first.earlier)
    for _ in range(repeats):
        other = rerunner.run_again(first.case.input, after, limit)
        if _answer(other) != _answer(first) and not (other.broke_a_limit or first.broke_a_limit):
            wrong, beside = (other, first) if first.passed else (first, other)
            if not wrong.passed:
                detail = f"On this input another run gave {beside.got}."
                return Explanation(wrong, mistakes.ANSWERS_VARY, detail)
    return None


def smallest_varying(found: Explanation, rerunner: Rerunner) -> Explanation:
    """The same finding on a probe, if one shows it. A failure by chance cannot be shrunk."""
    problem = rerunner.problem
    with suppress(BudgetSpent):
        for probe in sorted(problem.probes(), key=problem.complexity):
            if problem.complexity(probe) >= problem.complexity(found.result.case.input):
                break
            if smaller := varying(rerunner.run(probe), rerunner):
                return smaller
    return found


def right_alone(failure: CaseResult, alone: CaseResult, rerunner: Rerunner) -> Explanation:
    """For a case that failed after other calls, and has passed on its own."""
    limit = sum(group.limit for group in rerunner.part.groups)
    if found := varying(
        alone, rerunner, MANY_REPEATS if failure.case.size < LARGEST_REPEATED else 1, limit
    ):
        return smallest_varying(found, rerunner)
    shown = _after_fewest_calls(failure, rerunner)
    # Only state makes the same calls fail every time, and the last of them never on its own.
    rerunner.allow(REPLAYING)
    repeats = 1 if shown is failure else MANY_REPEATS
    found = varying(shown, rerunner, repeats, limit)
    found = found or varying(rerunner.run(shown.case.input, limit=limit), rerunner, repeats, limit)
    return found or Explanation(shown, mistakes.STATE_BETWEEN_CALLS)


def _after_fewest_calls(failure: CaseResult, rerunner: Rerunner) -> CaseResult:
    problem, shown = rerunner.problem, failure

    def fails(given: Any, before: Any) -> bool:
        nonlocal shown
        result = rerunner.run(given, (before,))
        shows = result.verdict is failure.verdict and rerunner.run(given).passed
        shown = result if shows else shown
        return shows

    with suppress(BudgetSpent):
        twice = (*sorted(problem.probes(), key=problem.complexity), failure.case.input)
        if any(fails(given, given) for given in twice):
            shrink(problem, shown.case.input, lambda given: fails(given, given))
        elif any(fails(failure.case.input, case.input) for case in reversed(failure.earlier)):
            before = shown.earlier[0].input
            second = shrink(problem, shown.case.input, lambda given: fails(given, before))
            first = shrink(problem, before, lambda given: fails(second, given))
            fails(*reversed(problem.simplify_together([first, second])))
    return shown
