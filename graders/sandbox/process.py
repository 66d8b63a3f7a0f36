"""Starts one worker process, enforces its time and memory limits, and kills it."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import IO, TYPE_CHECKING

from ..errors import JudgeError
from ..report import Frame
from .calibration import Budget
from .channel import CLOSED, Channel, Message
from .context import RunContext
from .failure import Failure, FailureKind
from .machine import MIN_THREADS, lacks_memory, lacks_threads
from .meter import meter_for
from .scratch import scratch_folder

if TYPE_CHECKING:
    from .fork_client import ForkedWorker

MEMORY_LIMIT_MB = 512
POLL_SECONDS = 0.01
START_SECONDS = 60
"""How long the judge waits for a new worker to report that it is ready."""
DUMP_SECONDS = 2
"""How long the judge waits for a worker to write a stack dump."""
MAX_REQUEST_SLEEP = 1.0
"""The longest that a worker may sleep or block while answering one request, in seconds."""
MAX_TOTAL_SLEEP = 10.0
"""The longest that a worker may sleep or block over all requests together, in seconds."""
MIN_COUNTED_SLEEP = 0.05
"""The shortest sleep that counts towards a worker's total sleep limit, in seconds.

On a busy machine, a shorter sleep may only be the worker waiting for the judge.
"""
MAX_THREADS = 1000
TIME_TO_FILL_MEMORY = 800
"""The CPU time granted to a worker that already uses much memory, in calibration workloads.

The time lets runaway allocation reach the memory limit, rather than be reported as too slow.
"""
COLD_MEMORY_SECONDS = 8
"""The most kernel time that is excused for each GB of memory that a worker uses, in seconds.

A virtual machine has been seen to need up to 5 s for a GB that it had not used lately.
"""
EXTERNAL_SIGNALS = {getattr(signal, f"SIG{name}", None) for name in ("KILL", "TERM", "HUP", "XCPU")}
"""The fatal signals that are blamed on the machine rather than on the submission.

A confined worker cannot send these signals, so they come from a user, another process or the
kernel.
"""

OUT_OF_MEMORY = Failure(FailureKind.MEMORY, f"the code used over {MEMORY_LIMIT_MB} MB of memory")
OUT_OF_TIME = Failure(FailureKind.TIME, "the code gave no answer in time")
ASLEEP = Failure(FailureKind.ASLEEP, "the code slept or waited for too long")
INTERFERED = Failure(FailureKind.INTERFERENCE, "the code interfered with the judge's pipe")
TOO_MANY_THREADS = Failure(FailureKind.CRASH, f"the code started over {MAX_THREADS} threads")


@dataclass(frozen=True)
class Launch:
    """A language's instructions for starting a worker process and for reading its stack dumps."""

    command: Sequence[str]
    environment: Mapping[str, str]
    folder: str
    """The worker's working directory, unless `files` gives the worker a temporary folder."""
    dump_signal: int | None
    """The signal that makes the worker write a stack dump to the judge, or None if none does.

    A worker also writes a stack dump when it crashes.
    """
    dump_has_ended: Callable[[str], bool]
    """A function that returns whether a line of output is the last line of a stack dump."""
    read_dump: Callable[[Sequence[str]], tuple[Frame, ...]]
    """A function that returns the submission's stack frames from the lines of a stack dump."""
    read_crash: Callable[[Sequence[str]], Failure | None] = lambda lines: None
    """A function that reads a dead worker's last lines, and returns the cause of death or None."""
    channel: Callable[[IO[bytes], IO[bytes]], Channel] = Channel
    """A function that makes the judge's channel from the pipes to and from the worker."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """Files, by name, to write into a temporary folder in which the worker then runs.

    The folder is deleted when the worker is killed. With no files, no folder is made.
    """
    setup: Message = field(default_factory=dict)
    """The contents of the `setup` request, which is the first message that the worker receives."""
    warm_up: float = 0
    """Extra CPU time for the JIT compiler in the worker's first call, in calibration workloads."""
    fork: "Callable[[], ForkedWorker] | None" = None
    """A function that forks the worker from a fork server, which is faster than running `command`.

    If the function is None or raises OSError, `command` is run instead.
    """


def _spawn(launch: Launch, folder: str) -> "subprocess.Popen[bytes] | ForkedWorker":
    """Fork the worker that `launch` describes, or else run its command in `folder`."""
    if launch.fork:
        with suppress(OSError):
            return launch.fork()
    try:
        return subprocess.Popen(
            launch.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=launch.environment,
            cwd=folder,
            start_new_session=True,
        )
    except OSError as error:
        raise JudgeError(f"a worker process could not be started: {error}") from error


class WorkerProcess:
    """A running worker process, to which the judge sends requests under time and memory limits.

    Use an instance only in the thread that created it, because Linux kills the worker when that
    thread ends.
    """

    def __init__(self, launch: Launch, context: RunContext) -> None:
        self._launch = launch
        self._context = context
        with ExitStack() as stack:
            own = stack.enter_context(scratch_folder(launch.files)) if launch.files else None
            self._process = _spawn(launch, str(own or launch.folder))
            assert self._process.stdin and self._process.stdout
            try:
                self.channel = launch.channel(self._process.stdin, self._process.stdout)
            except RuntimeError as error:
                self._process.kill()
                self._process.wait()
                self._process.stdin.close()
                self._process.stdout.close()
                raise JudgeError(f"a worker process could not be started: {error}") from error
            self._scratch = stack.pop_all()
        self.meter = meter_for(self._process.pid)
        self.alive = True
        self._cpu_baseline = self._cpu_at_memory_check = self._slept_before = 0.0

    def await_reply(self, expected: Message) -> None:
        """Wait for the worker to send the reply `expected`, or kill it and raise JudgeError.

        Call this method only before any of the submission has run, when a failure cannot be the
        submission's fault.
        """
        if self.channel.reply(START_SECONDS) != expected:
            self.kill()
            *_, reason = "it sent no reply", *filter(None, self.channel.stray())
            raise JudgeError(f"a worker process could not be started: {reason}")

    def ask(
        self, request: Message, budget: Budget, meanwhile: Callable[[], object] = lambda: None
    ) -> Message | Failure:
        """Send `request` to the worker, charge its time to `budget`, and return its reply.

        `meanwhile` is called while the worker works. If the worker crashes or exceeds a limit, the
        worker is killed and a Failure is returned. Raises JudgeError if the machine is at fault.
        """
        self._context.check_cancelled()
        self._cpu_baseline = self.meter.cpu_seconds() - budget.cpu
        self.channel.send(request)
        meanwhile()
        return self._reply(budget, more=bool(request.get("ahead")))

    def next_reply(self, budget: Budget, more: bool) -> Message | Failure:
        """Return the worker's next reply to a batch of calls, and charge its time to `budget`.

        Call this method after a reply that had `"more": true`. The argument `more` is whether the
        batch has further calls after this one, so that this reply may have `"more": true` too.
        """
        self.channel.begin_reply()
        return self._reply(budget, more)

    def _reply(self, budget: Budget, more: bool) -> Message | Failure:
        reply = self._watch(budget, more)
        if isinstance(reply, Failure):
            self.kill()
        return reply

    def settled_cpu_seconds(self) -> float:
        """Wait briefly for the worker to go idle, then return the CPU seconds that it has used.

        Short timings need the wait: while a process runs, its CPU clock lags by up to one kernel
        tick.
        """
        deadline = time.monotonic() + POLL_SECONDS
        while self.meter.is_runnable() and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS / 50)
        return self.meter.cpu_seconds()

    def check_machine(self, failure: Failure) -> None:
        """Raise JudgeError if `failure` was caused by the machine lacking threads or memory."""
        no_thread = failure.kind is FailureKind.NO_THREAD
        if no_thread and self.meter.thread_count() < MIN_THREADS and lacks_threads():
            raise JudgeError("the machine allows too few processes and threads")
        if failure.kind is FailureKind.MEMORY and lacks_memory():
            raise JudgeError(f"`ulimit` leaves a worker less than {MEMORY_LIMIT_MB} MB of memory")

    def _watch(self, budget: Budget, more: bool) -> Message | Failure:
        """Wait for the worker's reply while enforcing `budget`, and return the reply or a
        Failure.
        """
        slept = 0.0
        while True:
            begun = time.monotonic()
            reply = self.channel.reply(POLL_SECONDS)
            if more and reply and reply.get("more") is True:
                # The worker is already in its next call, so the meter cannot time this call alone.
                # The batch's last reply is charged for the whole batch.
                return reply
            # Cap the wait, so that the worker is not blamed for time in which the judge was
            # suspended or got no CPU.
            waited = min(time.monotonic() - begun, 3 * POLL_SECONDS)
            budget.cpu = (cpu := self.meter.cpu_seconds()) - self._cpu_baseline
            budget.wall += waited
            if exceeded := self._exceeded_limit(budget, cpu, slept, waiting=reply is None):
                return replace(exceeded, frames=self._running_frames() if reply is None else ())
            if reply is not None:
                self._slept_before += slept if slept > MIN_COUNTED_SLEEP else 0
                return self._exit_failure() if reply is CLOSED else reply
            self._context.check_cancelled()
            if budget.needs_exact_limit:
                budget.calibration.refresh()
            if self.meter.thread_count() > MAX_THREADS:
                return TOO_MANY_THREADS
            if not self.meter.is_runnable():
                slept += waited
                budget.asleep += waited

    def _exceeded_limit(
        self, budget: Budget, cpu: float, slept: float, waiting: bool
    ) -> Failure | None:
        """Return the Failure for a memory, time or sleep limit that the worker exceeded, or None.

        `cpu` is the worker's CPU clock and `slept` is its sleep during this request, both in
        seconds. `waiting` is whether the reply has yet to arrive.
        """
        # Memory use cannot grow without CPU time, so most tiny test cases need no memory check.
        if waiting or cpu - self._cpu_at_memory_check > 0.002:
            self._cpu_at_memory_check = cpu
            if self.meter.peak_bytes() > MEMORY_LIMIT_MB * 2**20:
                return OUT_OF_MEMORY
        if budget.cpu > budget.limit:
            cold = COLD_MEMORY_SECONDS * self.meter.peak_bytes() / 2**30
            budget.excused = min(cold, self.meter.kernel_seconds(), budget.cpu)
        is_late = budget.charged > budget.limit * budget.grace
        if is_late and not (waiting and self._is_filling_memory(budget)):
            return OUT_OF_TIME
        out_of_wall_time = budget.wall > budget.wall_limit
        overslept = slept > MAX_REQUEST_SLEEP or self._slept_before > MAX_TOTAL_SLEEP
        if overslept or (out_of_wall_time and budget.asleep > budget.wall / 2):
            return ASLEEP
        if out_of_wall_time:
            raise JudgeError("the machine is too busy to give the submission enough CPU time")
        return None

    def _is_filling_memory(self, budget: Budget) -> bool:
        """Return whether the worker uses so much memory that it may run past its time limit.

        Filling memory takes time, and a short time limit should not hide runaway allocation.
        """
        filling = self.meter.peak_bytes() > MEMORY_LIMIT_MB * 2**20 / 6
        return filling and budget.charged < budget.calibration.seconds(TIME_TO_FILL_MEMORY)

    def _running_frames(self) -> tuple[Frame, ...]:
        """Signal the worker to dump its stack, and return the submission's frames from the dump."""
        if self._launch.dump_signal is None:
            return ()
        self.channel.forget_stray()
        self._process.send_signal(self._launch.dump_signal)
        deadline = time.monotonic() + DUMP_SECONDS
        while time.monotonic() < deadline and not self.channel.reply(0.005):
            if any(map(self._launch.dump_has_ended, self.channel.stray())):
                break
        return self._launch.read_dump(self.channel.stray())

    def _exit_failure(self) -> Failure:
        """Return the Failure for a worker that has closed its pipe, based on its exit status."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        code = self._process.returncode
        self.kill()
        if code is None:
            return INTERFERED
        if -code in EXTERNAL_SIGNALS:
            raise JudgeError(
                "the worker was killed from outside the kit, perhaps for lack of memory"
            )
        how = f"crashed ({signal.strsignal(-code)})" if code < 0 else f"exited with status {code}"
        lines = self.channel.stray()
        return self._launch.read_crash(lines) or Failure(
            FailureKind.CRASH, f"the process {how}", self._launch.read_dump(lines), str(code)
        )

    def kill(self) -> None:
        """Kill the worker if it is still running, and release its pipes and its temporary
        folder.
        """
        if not self.alive:
            return
        self.alive = False
        if sys.platform != "win32" and isinstance(self._process, subprocess.Popen):
            # Kill the process group: an unconfined worker may have children.
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self.channel.close()
        self._scratch.close()
