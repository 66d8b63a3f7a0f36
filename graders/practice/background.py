"""Runs one slow job at a time in a thread, so that key presses and saves are still noticed."""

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

    @property
    def busy(self) -> bool:
        """Return whether a job has been started, and not yet collected by `poll` or cancelled."""
        return self._job is not None

    def start(
        self, job: Callable[[RunContext], T], then: Callable[[T], None], status: str = "Grading..."
    ) -> None:
        """Cancel any running job, and start `job` in a new thread with a fresh run context.

        When the job has finished, `poll` calls `then` with the job's result, in the main thread.
        `status` is the text to show in the meantime.
        """
        self.cancel()
        self.status = status
        self._context = RunContext()
        # Each job gets a new thread, so that it need not wait for a cancelled job to stop.
        executor = ThreadPoolExecutor(max_workers=1)
        self._job, self._then = executor.submit(job, self._context), then
        executor.shutdown(wait=False)

    def poll(self) -> None:
        """If the job has finished, pass its result to its callback, or raise the job's error."""
        if (job := self._job) and job.done():
            self._job = None
            self._then(job.result())

    def wait(self) -> None:
        """Block until no job is left, including any job that a finished job's callback starts."""
        while self._job:
            wait([self._job])
            self.poll()

    def cancel(self) -> None:
        """Tell the running job to stop, without waiting for it, and discard the job's result."""
        self._context.cancelled.set()
        self._job = None
