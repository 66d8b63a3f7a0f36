"""What the workers of one grading share."""

from dataclasses import dataclass, field
from functools import cached_property
from threading import Event

from ..errors import Cancelled
from .budget import Budget
from .pace import Pace
from .sandbox import Policy, confinement


@dataclass(frozen=True)
class Bench:
    """Its costly parts are made on first use, which is while the first worker boots."""

    sandbox: bool = True
    """Whether to confine workers where the system can."""
    cancelled: Event = field(default_factory=Event)

    @cached_property
    def policy(self) -> Policy | None:
        policy = confinement() if self.sandbox else None
        return policy if isinstance(policy, Policy) else None

    @cached_property
    def pace(self) -> Pace:
        return Pace()

    def budget(self, workloads: float) -> Budget:
        return Budget(self.pace, workloads)

    def check_cancelled(self) -> None:
        if self.cancelled.is_set():
            raise Cancelled
