"""The time that a group or a case may use, and what it has used."""

from dataclasses import dataclass

from .pace import Pace

LONGEST_SLEEP = 1.0


@dataclass
class Budget:
    pace: Pace
    workloads: float
    cpu: float = 0.0
    wall: float = 0.0
    asleep: float = 0.0

    @property
    def limit(self) -> float:
        return self.pace.seconds(self.workloads)

    @property
    def wall_limit(self) -> float:
        """Generous: on a busy machine a worker may get only a small share of a core."""
        return 10 * self.limit + 5
