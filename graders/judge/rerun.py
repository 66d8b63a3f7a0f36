"""Runs a submission that has failed on other inputs, within a budget."""

from typing import Any

from problems.part import Case, Part

from ..languages.runner import Runner
from .result import CaseResult

# In calibration workloads.
CALL_LIMIT = 400
RESTART = 80
"""Charged when a call costs the worker its life."""
OVERHEAD = 0.0003
"""Seconds charged for each call, so that the budget also bounds their number."""


class BudgetSpent(Exception):
    """There is no time left for another call."""


class Rerunner:
    def __init__(self, part: Part, runner: Runner) -> None:
        self.part = part
        self.problem = part.problem
        self._runner = runner
        self._results: dict[object, CaseResult] = {}
        self._seconds_left = 0.0

    def seconds(self, workloads: float) -> float:
        """How long so many calibration workloads take on this machine."""
        return self._runner.context.calibration.seconds(workloads)

    def allow(self, workloads: float) -> None:
        """Set the budget. It is in CPU time, so a busy machine gives the same explanation."""
        self._seconds_left = self.seconds(workloads)

    def run(self, given: Any, after: tuple[Any, ...] = (), limit: float = CALL_LIMIT) -> CaseResult:
        """What the newly loaded submission does with an input, after calls on the others.

        A result is remembered. Raises BudgetSpent if it needs a run and there is no time for one.
        """
        key = (given, after, limit)
        if key not in self._results:
            self._results[key] = self.run_again(given, after, limit)
        return self._results[key]

    def run_again(
        self, given: Any, after: tuple[Any, ...] = (), limit: float = CALL_LIMIT
    ) -> CaseResult:
        """As `run`, whether or not there is a result already."""
        if self._seconds_left <= 0:
            raise BudgetSpent
        budget = self._runner.context.budget(limit)
        cases = [Case(self.part, each) for each in (*after, given)]
        for index, case in enumerate(cases):
            outcome = self._runner.call(case, budget, fresh=index == 0)
            # Large inputs cost the oracle its share.
            self._seconds_left -= outcome.seconds + OVERHEAD + 1e-5 * case.size
        self._seconds_left -= budget.asleep + (0 if self._runner.alive else self.seconds(RESTART))
        return CaseResult(cases[-1], outcome, tuple(cases[:-1]))
