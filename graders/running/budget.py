"""The time that a group or a case may use, and what it has used."""

from dataclasses import dataclass
from math import inf

from .pace import Pace

LONGEST_SLEEP = 1.0


@dataclass
class Budget:
    pace: Pace
    workloads: float
    cpu: float = 0.0
    wall: float = 0.0
    asleep: float = 0.0
    _case_began: float = 0.0
    _case_workloads: float = inf

    def begin_case(self, workloads: float) -> None:
        self._case_began, self._case_workloads = self.cpu, workloads

    @property
    def total(self) -> float:
        return self.pace.seconds(self.workloads)

    @property
    def limit(self) -> float:
        """The reading of `cpu` at which the present case has run out of time."""
        return min(self.total, self._case_began + self.pace.seconds(self._case_workloads))

    @property
    def wall_limit(self) -> float:
        """Generous: on a busy machine a worker may get only a small share of a core."""
        return 10 * self.total + 5
