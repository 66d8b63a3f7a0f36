"""Holds the settings and state that all the worker processes of one grading share."""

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
MAX_PARALLEL_JOBS = 4


def usable_cores() -> int:
    """Return the number of CPU cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class RunContext:
    """What all the workers of one grading share: the sandbox setting, calibration and
    cancel flag.
    """

    sandbox: bool = True
    """Whether to confine worker processes, on systems that support confinement."""
    cancelled: Event = field(default_factory=Event)
    """An event that is set to stop the grading, when its result is no longer wanted."""

    @cached_property
    def calibration(self) -> Calibration:
        """Return the measurement of this machine's speed, which is made on first use."""
        return Calibration()

    def budget(self, workloads: float) -> Budget:
        """Return a new time budget that allows `workloads` calibration workloads of CPU time."""
        return Budget(self.calibration, workloads)

    def side_by_side(self, jobs: Sequence[Callable[[], T]]) -> list[T]:
        """Run `jobs` in parallel threads, and return their results in the order of `jobs`.

        Threads suffice because the jobs mostly wait for worker processes. If a job raises an
        exception, the grading is cancelled and the first exception is raised again here.
        """
        results: dict[int, T] = {}
        errors: list[BaseException] = []
        waiting = enumerate(jobs)

        def work() -> None:
            try:
                results.update((index, job()) for index, job in waiting)
            except BaseException as error:  # Includes Ctrl-C, which only the calling thread gets.
                errors.append(error)
                self.cancelled.set()

        threads = []
        with suppress(RuntimeError):  # If no thread can be started, the jobs run one by one.
            for _ in range(min(MAX_PARALLEL_JOBS, usable_cores(), len(jobs)) - 1):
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
        """Raise Cancelled if the grading has been cancelled."""
        if self.cancelled.is_set():
            raise Cancelled
