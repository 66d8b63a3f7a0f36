"""What the workers of one grading share."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from threading import Event, Thread
from typing import TypeVar

from ..errors import Cancelled
from .calibration import Budget, Calibration

T = TypeVar("T")
MAX_AT_ONCE = 4


def usable_cores() -> int:
    """How many cores this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class RunContext:
    """The calibration is made on first use."""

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
        results: dict[int, T] = {}
        errors: list[BaseException] = []
        waiting = enumerate(jobs)

        def work() -> None:
            try:
                results.update((index, job()) for index, job in waiting)
            except BaseException as error:  # Ctrl-C too, which reaches only the calling thread.
                errors.append(error)
                self.cancelled.set()

        threads = []
        with suppress(RuntimeError):  # A machine that has no thread to spare is only slower.
            for _ in range(min(MAX_AT_ONCE, usable_cores(), len(jobs)) - 1):
                thread = Thread(target=work, daemon=True)
                thread.start()
                threads.append(thread)
        work()
        for thread in threads:
            thread.join()
        if errors:
            raise errors[0]
        return [results[index] for index in range(len(jobs))]

    def check_cancelled(self) -> None:
        """Raises Cancelled if nobody waits for the result any more."""
        if self.cancelled.is_set():
            raise Cancelled
