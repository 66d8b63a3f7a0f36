"""Runs one slow job at a time in a thread, so that key presses and saves are still noticed."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from ..sandbox.context import RunContext

T = TypeVar("T")


class Background:
    """A runner of one job at a time in a thread. Starting a new job cancels the running job."""

    def __init__(self) -> None:
        self._context = RunContext()
        self.status = ""
        """The text for the screen's status line while the job runs, such as "Grading..."."""
        self._job: Future[Any] | None = None
        self._then: Callable[[Any], None] = lambda result: None
        self._waited = 0.0
        self._waiting_since: float | None = None

    @property
    def busy(self) -> bool:
        """Return whether a job has been started, and not yet collected by `poll` or cancelled."""
        return self._job is not None

    def waited(self) -> float:
        """Return for how many seconds in all the learner has had to wait for a job."""
        since = self._waiting_since
        return self._waited + (0 if since is None else time.monotonic() - since)

    def start(
        self,
        job: Callable[[RunContext], T],
        then: Callable[[T], None],
        status: str,
        *,
        awaited: bool = False,
    ) -> None:
        """Cancel any running job, and start `job` in a new thread with a fresh run context.

        When the job has finished, `poll` calls `then` with the job's result, in the main thread.
        `status` is the text to show in the meantime. An `awaited` job's time counts in `waited`.
        """
        self.cancel()
        self._waiting_since = time.monotonic() if awaited else None
        self.status = status
        self._context = RunContext()
        # Each job gets a new thread, so that it need not wait for a cancelled job to stop.
        executor = ThreadPoolExecutor(max_workers=1)
        self._job, self._then = executor.submit(job, self._context), then
        executor.shutdown(wait=False)

    def poll(self) -> bool:
        """Return whether the job has just finished, and if so pass its result to its callback.

        An error in the job is raised here.
        """
        if not ((job := self._job) and job.done()):
            return False
        self._forget_job()
        self._then(job.result())
        return True

    def wait(self) -> None:
        """Block until no job is left, including any job that a finished job's callback starts."""
        while self._job:
            wait([self._job])
            self.poll()

    def cancel(self) -> None:
        """Tell the running job to stop, without waiting for it, and discard the job's result."""
        self._context.cancelled.set()
        self._forget_job()

    def _forget_job(self) -> None:
        self._job, self._waited, self._waiting_since = None, self.waited(), None
