"""Feeds jobs to a pool of workers, and tries a job once more if the pool loses the job."""

from collections.abc import Callable, Collection, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import TypeVar

from ..errors import InputError

Job = TypeVar("Job")
Result = TypeVar("Result")


def _wait_for_any(futures: Collection[Future[Result]]) -> Iterable[Future[Result]]:
    return wait(futures, return_when=FIRST_COMPLETED).done


def dispatch(
    submit: Callable[[Job], Future[Result]],
    jobs: Iterable[Job],
    capacity: int,
    wait_for_any: Callable[[Collection[Future[Result]]], Iterable[Future[Result]]] = _wait_for_any,
) -> Generator[tuple[Job, Result | Exception], None, None]:
    """Yield each job as it finishes, with its result or with the error of its second failure.

    At most `capacity` jobs are submitted at a time, and `jobs` is read only as room comes free.
    `wait_for_any` blocks until some of the futures are done, and returns those futures. An
    InputError is the caller's to fix, so it is raised and not retried.
    """
    fresh = ((job, False) for job in jobs)
    again: list[tuple[Job, bool]] = []
    running: dict[Future[Result], tuple[Job, bool]] = {}

    def failed(job: Job, retried: bool, error: Exception) -> Iterable[tuple[Job, Exception]]:
        if isinstance(error, InputError):
            raise error
        if retried:
            yield job, error
        else:
            again.append((job, True))

    try:
        while True:
            while len(running) < capacity and (item := again.pop() if again else next(fresh, None)):
                try:
                    running[submit(item[0])] = item
                except Exception as error:
                    yield from failed(*item, error)
            if not running:
                return
            for future in wait_for_any(running):
                job, retried = running.pop(future)
                try:
                    yield job, future.result()
                except Exception as error:
                    yield from failed(job, retried, error)
    finally:
        for future in running:
            future.cancel()
