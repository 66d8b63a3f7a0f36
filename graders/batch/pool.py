"""Runs jobs in a pool of processes in which a process that dies loses only its current job.

A ProcessPoolExecutor fails every job when one process dies, and can hang on a machine that is short
of threads. This pool starts no thread in the parent.
"""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from threading import Thread
from typing import Any

from ..grading.dispatch import Job, Result, dispatch
from ..sandbox.lockdown import die_with_parent

MAX_ON_WINDOWS = 60
"""The most processes in a pool on Windows, which cannot wait for more pipes at once."""


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _serve(pipe: Any, work: Callable[[Any], object], thresholds: tuple[int, int, int]) -> None:
    """Run `work` on each job from the pipe and send back the result, until the pipe closes."""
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
    """Block Ctrl-C, so that a process started in this context prints no traceback as it boots."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting the tracker later would unblock Ctrl-C.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Process:
    """A process that runs `work` on each job that is sent down its pipe."""

    def __init__(self, work: Callable[[Any], object]) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, work, gc.get_threshold()))
        with theirs, _interrupts_held():
            self._process.start()

    def end(self, patience: float = 0) -> None:
        """Close the pipe, give the process `patience` seconds to exit, and then kill the process.

        If an idle process exits by itself, its children's CPU time counts as the command's.
        """
        self.pipe.close()
        self._process.join(patience)
        self._process.kill()
        self._process.join()


def run_jobs(
    work: Callable[[Job], Result], jobs: Iterable[Job], count: int
) -> Generator[tuple[Job, Result | Exception], None, None]:
    """Run `work` on the jobs in `count` processes, and yield each job with its result or its error.

    A job whose process dies is tried once more. Jobs are drawn only as processes come free.
    """
    # A new Python would otherwise look for its own modules in the current folder first, and
    # there a candidate's signal.py would run unconfined.
    os.environ["PYTHONSAFEPATH"] = "1"
    count = min(count, MAX_ON_WINDOWS) if sys.platform == "win32" else count
    idle: list[_Process] = []
    busy: dict[Any, tuple[_Process, Future[Result]]] = {}

    def submit(job: Job) -> Future[Result]:
        try:
            process = idle.pop() if idle else _Process(work)
        except OSError as error:
            raise RuntimeError(f"no process could be started: {error.strerror}") from None
        busy[process.pipe] = process, Future()
        with suppress(OSError):  # If the process is dead, reading from it will show that.
            process.pipe.send(job)
        return busy[process.pipe][1]

    def wait_for_any(_: object) -> Iterator[Future[Result]]:
        for pipe in wait(list(busy)):
            process, future = busy[pipe]
            try:
                future.set_result(process.pipe.recv())
                idle.append(process)
            except (EOFError, OSError):
                process.end()
                future.set_exception(RuntimeError("the process that did the work died"))
            del busy[pipe]
            yield future

    try:
        yield from dispatch(submit, jobs, count, wait_for_any)
    finally:
        for process, _ in busy.values():
            process.end()
        for process in idle:
            process.end(patience=2)
