"""Runs jobs in processes of their own, so that one which dies costs only the job that it had.

A ProcessPoolExecutor would fail every job then, and can hang on a machine that is short of threads.
"""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, TypeVar

from ..sandbox.lockdown import die_with_parent

Job = TypeVar("Job")
Result = TypeVar("Result")
MAX_ON_WINDOWS = 60
"""Windows can wait for only so many processes at once."""


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _serve(pipe: Any, work: Callable[[Any], object], thresholds: tuple[int, int, int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends the pool.
    gc.set_threshold(*thresholds)
    if not die_with_parent():
        Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            try:
                result = work(job)
            except Exception as error:
                result = RuntimeError(f"the kit failed with {error!r}")
            pipe.send(result)
    gc.freeze()  # There is no need to look for cycles on the way out.


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new process inherits this, so Ctrl-C while it starts gives no traceback."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it would let Ctrl-C through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Process:
    def __init__(self, work: Callable[[Any], object]) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, work, gc.get_threshold()))
        with theirs, _interrupts_held():
            self._process.start()

    def end(self, patience: float = 0) -> None:
        """An idle one leaves by itself, and so its children's time counts as the command's."""
        self.pipe.close()
        self._process.join(patience)
        self._process.kill()
        self._process.join()


def run_jobs(
    work: Callable[[Job], Result], jobs: Iterable[Job], count: int
) -> Generator[tuple[Job, Result | Exception], None, None]:
    """Each job with its result, or with why there is none, as they finish in `count` processes.

    A job whose process dies is tried once more. Jobs are drawn only as processes come free.
    """
    # A new Python would otherwise look for its own modules in the current folder first, and
    # there a candidate's signal.py would run unconfined.
    os.environ["PYTHONSAFEPATH"] = "1"
    count = min(count, MAX_ON_WINDOWS) if sys.platform == "win32" else count
    waiting = ((job, False) for job in jobs)
    again: list[tuple[Job, bool]] = []
    idle: list[_Process] = []
    busy: dict[Any, tuple[_Process, Job, bool]] = {}
    try:
        while True:
            while len(busy) < count and (item := again.pop() if again else next(waiting, None)):
                try:
                    process = idle.pop() if idle else _Process(work)
                except OSError as error:
                    yield item[0], RuntimeError(f"no process could be started: {error.strerror}")
                    continue
                busy[process.pipe] = (process, *item)
                with suppress(OSError):  # If it is dead, reading will show it.
                    process.pipe.send(item[0])
            if not busy:
                return
            for pipe in wait(list(busy)):
                process, job, retried = busy[pipe]
                try:
                    result = process.pipe.recv()
                    idle.append(process)
                except (EOFError, OSError):
                    process.end()
                    result = (
                        RuntimeError("the process that graded it died twice") if retried else None
                    )
                del busy[pipe]
                if result is None:
                    again.append((job, True))
                else:
                    yield job, result
    finally:
        for process, _, _ in busy.values():
            process.end()
        for process in idle:
            process.end(patience=2)
