"""Shrinks a failing input to the simplest input that still fails in the same way."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar

from problems.problem import Problem

from ..judge.result import CaseResult
from .rerun import BudgetSpent, Rerunner

Input = TypeVar("Input", bound=Hashable)
HAND_TRACEABLE = 8
"""The most words in an input that a person can follow by hand."""


def shrink(problem: Problem[Input, Any], failing: Input, fails: Callable[[Input], bool]) -> Input:
    """Return the simplest input that the shrink steps reach from `failing` and that still `fails`.

    Every adopted input is valid for the problem and fails, so if `fails` raises BudgetSpent, the
    best input so far is returned. Each adopted input is simpler than the last, so shrinking ends.
    """
    best, before = failing, None

    def adopt(candidate: Input) -> bool:
        nonlocal best
        simpler = problem.complexity(candidate) < problem.complexity(best)
        if simpler and not problem.objection(candidate) and fails(candidate):
            best = candidate
            return True
        return False

    with suppress(BudgetSpent):
        while best != before:
            before = best
            for step in problem.shrink_steps():
                step(best, adopt)
    return best


def smallest_failure(failure: CaseResult, rerunner: Rerunner) -> CaseResult:
    """Return the result on the simplest input found that fails in the same way as `failure`."""
    problem, smallest = rerunner.problem, failure
    complexity = problem.complexity

    def fails(given: Any) -> bool:
        nonlocal smallest
        result = rerunner.run(given)
        same = not result.passed and result.symptom == failure.symptom
        if same and complexity(given) < complexity(smallest.case.input):
            smallest = result
        return same

    with suppress(BudgetSpent):
        # A ready-made tiny input that fails is a better start than shrinking alone would find.
        bound = complexity(failure.case.input)
        any(fails(p) for p in rerunner.probes if complexity(p) < bound)
        shrink(problem, smallest.case.input, fails)
        # Shrinking stalls if every word matters. Another failing input may shrink further.
        for spare in problem.spares() if smallest.case.size > HAND_TRACEABLE else ():
            if fails(spare):
                shrink(problem, spare, fails)
            if smallest.case.size <= HAND_TRACEABLE:
                break
    return smallest
