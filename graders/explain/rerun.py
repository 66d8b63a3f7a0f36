"""Runs a failed submission on further inputs, within a budget of calls."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any

from problems.part import Case, Part

from ..judge.result import CaseResult
from ..languages.runner import Runner, with_those_ahead

CALL_LIMIT = 400
"""The default CPU time limit for one call, in calibration workloads."""
RESTART_COST = 150
"""The budget that is charged when a call kills the worker, in calls on a tiny input."""
WORKLOADS_PER_CALL = 0.6
"""The CPU time that each call in the budget allows, in calibration workloads.

Only very slow code runs out of CPU time before it runs out of calls.
"""


class BudgetSpent(Exception):
    """Raised when the budget for explaining a failure has no room for another call."""


class Rerunner:
    """Calls a submission on chosen inputs, caches the results, and charges each call to a budget.

    With several runners, an input counts as failing only if it fails in every runner.
    """

    def __init__(self, part: Part, *runners: Runner) -> None:
        self.part = part
        self.problem = part.problem
        self._runners = runners
        self._context = runners[0].context
        self._results: dict[object, CaseResult] = {}
        self._calls_left = self._seconds_left = 0.0

    @cached_property
    def probes(self) -> list[Any]:
        """Return the problem's probes (its fixed tiny inputs), simplest first."""
        return sorted(self.problem.probes(), key=self.problem.complexity)

    def allow(self, calls: float) -> None:
        """Set the budget to this many calls on a tiny input. A larger input costs more.

        The budget is in calls because a busy machine does not change their number.
        """
        self._calls_left = calls
        self._seconds_left = self.seconds(calls * WORKLOADS_PER_CALL)

    def seconds(self, workloads: float) -> float:
        """Return how many CPU seconds this many calibration workloads take on this machine."""
        return self._context.calibration.seconds(workloads)

    def run(self, given: Any, after: tuple[Any, ...] = (), limit: float = CALL_LIMIT) -> CaseResult:
        """Reset the submission, call it on the inputs `after`, and return its result on `given`.

        Results are cached. Raises BudgetSpent if the result is not cached and the budget is spent.
        """
        key = (given, after, limit)
        if key not in self._results:
            self._results[key] = self.run_again(given, after, limit)
        return self._results[key]

    def run_ahead(
        self, inputs: Iterable[Any], meanwhile: Callable[[], object] = lambda: None
    ) -> None:
        """Run small inputs several at a time, which is quicker, and cache the results for `run`.

        `meanwhile` is called after each result, while the worker runs the next inputs.
        """
        [runner] = self._runners
        if not runner.program.language.runs_ahead:
            return
        new = [x for x in dict.fromkeys(inputs) if (x, (), CALL_LIMIT) not in self._results]
        for case, ahead in with_those_ahead((Case(self.part, each) for each in new), True):
            if self._is_spent:
                runner.close()
                break
            # A new worker is not asked to reset, so it would not reset between the calls ahead.
            ahead = ahead if runner.alive and runner.history else []
            result = self._run_in(runner, [case], CALL_LIMIT, ahead)
            self._results[case.input, (), CALL_LIMIT] = result
            _ = result.passed, meanwhile()  # Checking the answer now also overlaps with the worker.

    @property
    def _is_spent(self) -> bool:
        return min(self._calls_left, self._seconds_left) <= 0

    def run_again(
        self, given: Any, after: tuple[Any, ...] = (), limit: float = CALL_LIMIT
    ) -> CaseResult:
        """Run the submission like `run`, but without reading or writing the cache of results."""
        if self._is_spent:
            raise BudgetSpent
        cases = [Case(self.part, each) for each in (*after, given)]
        results = []
        for runner in self._runners:
            results.append(self._run_in(runner, cases, limit))
            if results[-1].passed:
                return results[-1]
        return results[0]

    def _run_in(
        self, runner: Runner, cases: list[Case], limit: float, ahead: Sequence[Case] = ()
    ) -> CaseResult:
        budget = self._context.budget(limit)
        for index, case in enumerate(cases):
            solve = partial(getattr, case, "solution")
            outcome = runner.call(case, budget, fresh=index == 0, meanwhile=solve, ahead=ahead)
            self._calls_left -= 1 + min(case.size**2 / 1000, 50) + case.size / 25
            self._seconds_left -= outcome.seconds
        self._calls_left -= 0 if runner.alive else RESTART_COST
        self._seconds_left -= budget.asleep
        return CaseResult(cases[-1], outcome, tuple(cases[:-1]))
