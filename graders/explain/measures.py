"""The two ways to measure what a call costs: counted steps, and CPU seconds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from problems.part import Case, Part

from ..judge.result import CaseResult
from ..languages.inspector import Inspector
from ..report import Frame
from .rerun import Rerunner

TIME_LIMIT = 100
"""The most CPU time for one measured call, in calibration workloads."""
MIN_STEPS = 20_000
"""The fewest steps from which growth is judged. In a shorter run, set-up can hide the growth."""


@dataclass(frozen=True)
class Cost:
    """The result of one call, and the steps or the seconds that the call took."""

    result: CaseResult
    amount: float
    hottest: Frame | None = None
    """The line that took the most steps, if steps were counted."""
    hottest_steps: int = 0


@dataclass(frozen=True)
class Steps:
    """Measures a call by counting its steps, which a busy machine does not change."""

    part: Part
    inspector: Inspector

    def cost(self, given: Any, max_steps: int) -> Cost:
        """Run the submission on the input for up to `max_steps` steps, and return the cost."""
        counted = self.inspector.run(case := Case(self.part, given), max_steps)
        result = CaseResult(case, counted.outcome)
        return Cost(result, max(counted.steps, 1), counted.hottest, counted.hottest_steps)

    def points(self, costs: Sequence[Cost]) -> dict[int, float]:
        """Return the steps of the last three costs by input size, or {} if they are too few."""
        enough = len(costs) >= 3 and costs[-1].amount >= MIN_STEPS
        return {cost.result.case.size: cost.amount for cost in costs[-3:]} if enough else {}

    def describe(self, points: Mapping[int, float]) -> str:
        """Return a clause that gives the number of steps at each input size."""
        return ", ".join(f"{size} words take {steps:,} steps" for size, steps in points.items())


@dataclass(frozen=True)
class Seconds:
    """Measures a call by its CPU time, for a language whose steps cannot be counted."""

    rerunner: Rerunner

    def cost(self, given: Any, max_steps: int) -> Cost:
        """Run the submission on the input and return the cost. `max_steps` is ignored."""
        result = self.rerunner.run(given, limit=TIME_LIMIT)
        return Cost(result, result.outcome.seconds)

    def points(self, costs: Sequence[Cost]) -> dict[int, float]:
        """Return two input sizes whose costs differ at least tenfold, or {} if none is known yet.

        Short timings are noisy, so only one contrast is trusted: the last size that took under a
        tenth of the time limit, against the size that broke a limit.
        """
        *earlier, last = costs
        tenth = self.rerunner.seconds(TIME_LIMIT) / 10
        quick = max((cost.result.case.size for cost in earlier if cost.amount < tenth), default=1)
        return {quick: 1, last.result.case.size: 10} if last.result.broke_a_limit else {}

    def describe(self, points: Mapping[int, float]) -> str:
        """Return a clause that compares the running times at the two input sizes."""
        return f"{max(points)} words take over ten times as long as {min(points)}"
