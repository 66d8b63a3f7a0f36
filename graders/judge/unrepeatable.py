"""Explains a failure that needs an earlier call to bring it about."""

from contextlib import suppress
from typing import Any

from problems import mistakes

from .rerun import BudgetSpent, Rerunner
from .result import CaseResult, Explanation
from .shrink import shrink


def leftover_state(failure: CaseResult, rerunner: Rerunner) -> Explanation:
    """It is right alone, so look for the fewest earlier calls that make it wrong."""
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
    return Explanation(shown, mistakes.STATE_BETWEEN_CALLS)
