"""Explains a failure that does not repeat: an earlier call left state, or the answers vary."""

from contextlib import suppress
from typing import Any

from problems import mistakes

from ..judge.result import CaseResult
from .explanation import Explanation
from .rerun import CALL_LIMIT, BudgetSpent, Rerunner
from .shrink import shrink

REPEATS = 4
MANY_REPEATS = 16
REPLAY_BUDGET = 20_000
"""A budget, in calls on a tiny input, that is enough to repeat all of a part's calls."""
MAX_REPEATED_SIZE = 500
"""The number of words from which an input takes too long to be run many times."""


def _answer(result: CaseResult) -> object:
    """Return a key by which to compare the results of two runs on the same input.

    An error's text is left out, because it may hold a memory address that differs between runs.
    """
    return result.symptom if result.outcome.failure else result.got


def varying(
    first: CaseResult, rerunner: Rerunner, repeats: int = REPEATS, limit: float = CALL_LIMIT
) -> Explanation | None:
    """Repeat the calls that gave `first`, and return an `answers-vary` explanation if they differ.

    The submission is reset before each repeat. Returns None unless two answers differ and at least
    one of the two is wrong.
    """
    after = tuple(case.input for case in first.earlier)
    for _ in range(repeats):
        other = rerunner.run_again(first.case.input, after, limit)
        if _answer(other) != _answer(first) and not (other.broke_a_limit or first.broke_a_limit):
            wrong, beside = (other, first) if first.passed else (first, other)
            if not wrong.passed:
                detail = f"Another run on the same input gave {beside.got}."
                return Explanation(wrong, mistakes.ANSWERS_VARY, detail)
    return None


def smallest_varying(found: Explanation, rerunner: Rerunner) -> Explanation:
    """Return an `answers-vary` explanation on the simplest probe that varies too, or else `found`.

    Probes are tried because a failure that happens by chance cannot be shrunk.
    """
    problem = rerunner.problem
    with suppress(BudgetSpent):
        for probe in rerunner.probes:
            if problem.complexity(probe) >= problem.complexity(found.result.case.input):
                break
            if smaller := varying(rerunner.run(probe), rerunner):
                return smaller
    return found


def explain_passing_alone(
    failure: CaseResult, alone: CaseResult, rerunner: Rerunner
) -> Explanation:
    """Explain a case that failed after other calls (`failure`) but passed on its own (`alone`).

    The mistake is either `answers-vary` or `state-between-calls`.
    """
    limit = sum(group.limit for group in rerunner.part.groups)
    repeats = MANY_REPEATS if failure.case.size < MAX_REPEATED_SIZE else 1
    if found := varying(alone, rerunner, repeats, limit):
        return smallest_varying(found, rerunner)
    shown = _after_fewest_calls(failure, rerunner)
    # State is the cause only if the calls always fail together and the last always passes alone.
    rerunner.allow(REPLAY_BUDGET)
    repeats = 1 if shown is failure else MANY_REPEATS
    found = varying(shown, rerunner, repeats, limit)
    found = found or varying(rerunner.run(shown.case.input, limit=limit), rerunner, repeats, limit)
    return found or Explanation(shown, mistakes.STATE_BETWEEN_CALLS)


def _after_fewest_calls(failure: CaseResult, rerunner: Rerunner) -> CaseResult:
    """Return the failure reduced to two calls on small inputs, or unchanged if that fails."""
    problem, shown = rerunner.problem, failure

    def fails(given: Any, before: Any) -> bool:
        nonlocal shown
        result = rerunner.run(given, (before,))
        shows = result.verdict is failure.verdict and rerunner.run(given).passed
        shown = result if shows else shown
        return shows

    with suppress(BudgetSpent):
        twice = (*rerunner.probes, failure.case.input)
        if any(fails(given, given) for given in twice):
            shrink(problem, shown.case.input, lambda given: fails(given, given))
        elif any(fails(failure.case.input, case.input) for case in reversed(failure.earlier)):
            before = shown.earlier[0].input
            second = shrink(problem, shown.case.input, lambda given: fails(given, before))
            first = shrink(problem, before, lambda given: fails(second, given))
            fails(*reversed(problem.simplify_together([first, second])))
    return shown
