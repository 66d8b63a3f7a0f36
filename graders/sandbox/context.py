"""What the workers of one grading share."""

import operator
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from threading import Event
from typing import TypeVar

from ..errors import Cancelled
from .calibration import Budget, Calibration

T = TypeVar("T")
MOST_AT_ONCE = 4


def usable_cores() -> int:
    """How many cores this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class RunContext:
    """The calibration is made on first use, which is while the first worker boots."""

    sandbox: bool = True
    """Whether to confine workers where the system can."""
    cancelled: Event = field(default_factory=Event)

    @cached_property
    def calibration(self) -> Calibration:
        return Calibration()

    def budget(self, workloads: float) -> Budget:
        """A new budget of so many calibration workloads."""
        return Budget(self.calibration, workloads)

    def side_by_side(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        """Runs jobs that mostly wait for their workers, and returns their results in order."""
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(min(MOST_AT_ONCE, usable_cores())) as threads:
            try:
                return list(threads.map(operator.call, jobs))
            except BaseException:  # Ctrl-C reaches only this thread.
                self.cancelled.set()
                raise

    def check_cancelled(self) -> None:
        """Raises Cancelled if nobody waits for the result any more."""
        if self.cancelled.is_set():
            raise Cancelled
