"""Runs a submission that has failed on other inputs, within a budget."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from problems.part import Case, Part

from ..judge.result import CaseResult
from ..languages.runner import Runner, with_those_ahead

CALL_LIMIT = 400
"""In calibration workloads."""
RESTART = 150
"""Charged when a call costs the worker its life."""
WORKLOADS_A_CALL = 0.6
"""The CPU time that stands behind the budget. Only very slow code runs out of that first."""


class BudgetSpent(Exception):
    """There is no time left for another call."""


class Rerunner:
    def __init__(self, part: Part, *runners: Runner) -> None:
        """With several runners, an input counts as failing only if it fails in each."""
        self.part = part
        self.problem = part.problem
        self._runners = runners
        self._context = runners[0].context
        self._results: dict[object, CaseResult] = {}
        self._calls_left = self._seconds_left = 0.0

    def allow(self, calls: float) -> None:
        """Set the budget, in calls on a tiny input, which a busy machine does not change."""
        self._calls_left = calls
        self._seconds_left = self.seconds(calls * WORKLOADS_A_CALL)

    def seconds(self, workloads: float) -> float:
        return self._context.calibration.seconds(workloads)

    def run(self, given: Any, after: tuple[Any, ...] = (), limit: float = CALL_LIMIT) -> CaseResult:
        """What the newly loaded submission does with an input, after calls on the others.

        A result is remembered. Raises BudgetSpent if it needs a run and there is no time for one.
        """
        key = (given, after, limit)
        if key not in self._results:
            self._results[key] = self.run_again(given, after, limit)
        return self._results[key]

    def run_ahead(self, inputs: Iterable[Any]) -> None:
        """Have `run` remember these, which are small. Several at a time is quicker."""
        [runner] = self._runners
        new = [
            each for each in dict.fromkeys(inputs) if (each, (), CALL_LIMIT) not in self._results
        ]
        if runner.program.language.runs_ahead:
            for case, ahead in with_those_ahead((Case(self.part, each) for each in new), True):
                if self._is_spent:
                    return runner.close()
                # A worker that has nothing to forget is not told to, and would not for those ahead.
                ahead = ahead if runner.alive and runner.history else []
                result = self._run_in(runner, [case], CALL_LIMIT, ahead)
                self._results[case.input, (), CALL_LIMIT] = result
        return None

    @property
    def _is_spent(self) -> bool:
        return min(self._calls_left, self._seconds_left) <= 0

    def run_again(
        self, given: Any, after: tuple[Any, ...] = (), limit: float = CALL_LIMIT
    ) -> CaseResult:
        """As `run`, whether or not there is a result already."""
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
        self._calls_left -= 0 if runner.alive else RESTART
        self._seconds_left -= budget.asleep
        return CaseResult(cases[-1], outcome, tuple(cases[:-1]))
