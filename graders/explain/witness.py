"""Puts questions to a submission that has failed, within a budget."""

from problems.case import Case
from problems.part import Part
from problems.puzzle import Puzzle

from ..running.runner import Runner
from ..trial import Trial

QUESTION_LIMIT = 400
RESTART = 80
"""Charged when a question costs the worker its life."""
OVERHEAD = 0.0003
"""Seconds charged for each question, so that the budget also bounds their number."""


class OutOfTime(Exception):
    """The budget for questions is spent."""


class Witness:
    def __init__(self, part: Part, runner: Runner) -> None:
        self.part = part
        self._runner = runner
        self._answers: dict[object, Trial] = {}
        self._seconds_left = 0.0

    def seconds(self, workloads: float) -> float:
        return self._runner.bench.pace.seconds(workloads)

    def allow(self, workloads: float) -> None:
        """Set the budget. It is in CPU time, so a busy machine gives the same explanation."""
        self._seconds_left = self.seconds(workloads)

    def ask(
        self, puzzle: Puzzle, after: tuple[Puzzle, ...] = (), limit: float = QUESTION_LIMIT
    ) -> Trial:
        """What a newly loaded submission does with the puzzle, after the calls given."""
        key = (puzzle, after, limit)
        if key not in self._answers:
            if self._seconds_left <= 0:
                raise OutOfTime
            budget = self._runner.bench.budget(limit)
            for index, call in enumerate((*after, puzzle)):
                outcome = self._runner.call(call, budget, fresh=index == 0)
                # Asleep, it uses no CPU time. Large inputs cost the oracle its share.
                self._seconds_left -= outcome.seconds + OVERHEAD + 1e-5 * len(call.words)
            self._seconds_left -= budget.asleep + (
                0 if self._runner.alive else self.seconds(RESTART)
            )
            self._answers[key] = Trial(self.part, Case(puzzle, self.part.rules), outcome, after)
        return self._answers[key]
