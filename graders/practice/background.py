"""Runs one slow job at a time, so that keys and saves are noticed while it runs."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import TypeVar

from ..sandbox.context import RunContext

T = TypeVar("T")


class Background:
    def __init__(self) -> None:
        self._context = RunContext()
        self.status = ""
        """What to say while the job runs."""
        self._thread: Thread | None = None
        self._finish: Callable[[], None] = lambda: None

    @property
    def busy(self) -> bool:
        return self._thread is not None

    def start(
        self, job: Callable[[RunContext], T], then: Callable[[T], None], status: str = "Grading..."
    ) -> None:
        """Calls off any job that is running. `then` is called from `poll`, in the main thread."""
        self.cancel()
        self.status = status
        self._context = RunContext()
        result: Future[T] = Future()
        self._finish = lambda: then(result.result())
        self._thread = Thread(target=partial(_fulfil, result, job, self._context))
        self._thread.start()

    def poll(self) -> None:
        if self._thread and not self._thread.is_alive():
            self._thread = None
            self._finish()

    def wait(self) -> None:
        """Until no job is left, including those that a finished one starts."""
        while self._thread:
            self._thread.join()
            self.poll()

    def cancel(self) -> None:
        self._context.cancelled.set()
        self._thread = None


def _fulfil(result: Future[T], job: Callable[[RunContext], T], context: RunContext) -> None:
    try:
        result.set_result(job(context))
    except Exception as error:
        result.set_exception(error)
