"""One worker process: start it, watch it, end it."""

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
from .machine import ENOUGH_THREADS, lacks_memory, lacks_threads
from .meter import meter_for
from .scratch import scratch_folder

if TYPE_CHECKING:
    from .fork_client import Forked

MEMORY_LIMIT_MB = 512
POLL_SECONDS = 0.01
START_SECONDS = 60
DUMP_SECONDS = 2
LONGEST_SLEEP, MAX_SLEEP = 1.0, 10.0
"""Seconds: in one request, and in all."""
SHORTEST_SLEEP = 0.05
"""A shorter wait may be for the judge, on a busy machine."""
MAX_THREADS = 1000
TIME_TO_FILL_MEMORY = 800
"""In calibration workloads."""
SENT_FROM_OUTSIDE = {
    getattr(signal, f"SIG{name}", None) for name in ("KILL", "TERM", "HUP", "XCPU")
}
"""A confined worker can send no signal, so these come from someone or something else."""

OUT_OF_MEMORY = Failure(FailureKind.MEMORY, f"more than {MEMORY_LIMIT_MB} MB used")
OUT_OF_TIME = Failure(FailureKind.TIME, "no answer in time")
ASLEEP = Failure(FailureKind.ASLEEP, "asleep or waiting, not computing")
INTERFERED = Failure(FailureKind.INTERFERENCE, "it wrote on the judge's channel")
TOO_MANY_THREADS = Failure(FailureKind.CRASH, f"more than {MAX_THREADS} threads")


@dataclass(frozen=True)
class Launch:
    """How a language starts its worker, and finds out where that is."""

    command: Sequence[str]
    environment: Mapping[str, str]
    folder: str
    dump_signal: int | None
    """Makes the worker write its stack to the judge, as it also does when it crashes."""
    dump_has_ended: Callable[[str], bool]
    """Whether a line is the last of such a dump."""
    read_dump: Callable[[Sequence[str]], tuple[Frame, ...]]
    read_crash: Callable[[Sequence[str]], Failure | None] = lambda lines: None
    """What the last lines of a worker that has died say of the cause, if anything."""
    channel: Callable[[IO[bytes], IO[bytes]], Channel] = Channel
    files: Mapping[str, bytes] = field(default_factory=dict)
    """If there are any, it runs in a new folder that holds them, for as long as it lives."""
    setup: Message = field(default_factory=dict)
    """What it is told first."""
    warm_up: float = 0
    """How many more workloads its first call may take, while the runtime compiles it."""
    fork: "Callable[[], Forked] | None" = None
    """A quicker way to the same worker. If it raises OSError, the command is run."""


def _spawn(launch: Launch, folder: str) -> "subprocess.Popen[bytes] | Forked":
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
        raise JudgeError(f"a worker could not be started: {error}") from error


class WorkerProcess:
    """Use it from the thread that made it: Linux ends the worker when that thread ends."""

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
                raise JudgeError(f"a worker could not be started: {error}") from error
            self._scratch = stack.pop_all()
        self.meter = meter_for(self._process.pid)
        self.alive = True
        self._zero = self._cpu_at_memory_check = self._slept_before = 0.0

    def await_reply(self, expected: Message) -> None:
        """For use before any line of the submission has run, when a failure is the kit's."""
        if self.channel.reply(START_SECONDS) != expected:
            self.kill()
            *_, reason = "it did not answer", *filter(None, self.channel.stray())
            raise JudgeError(f"a worker could not be started: {reason}")

    def ask(
        self, request: Message, budget: Budget, meanwhile: Callable[[], object] = lambda: None
    ) -> Message | Failure:
        """The worker's reply, charged to the budget. After a Failure the worker is gone.

        `meanwhile` runs while the worker works. Raises JudgeError if the machine is at fault.
        """
        self._context.check_cancelled()
        self._zero = self.meter.cpu_seconds() - budget.cpu
        self.channel.send(request)
        meanwhile()
        return self._reply(budget, more=bool(request.get("ahead")))

    def next_reply(self, budget: Budget, more: bool) -> Message | Failure:
        """After a reply that said `more`. The argument is whether this one may say so too."""
        self.channel.expect_another()
        return self._reply(budget, more)

    def _reply(self, budget: Budget, more: bool) -> Message | Failure:
        reply = self._watch(budget, more)
        if isinstance(reply, Failure):
            self.kill()
        return reply

    def settled_cpu_seconds(self) -> float:
        """For short times. While a process runs, the meter lags by up to a tick of the kernel's."""
        deadline = time.monotonic() + POLL_SECONDS
        while self.meter.is_runnable() and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS / 50)
        return self.meter.cpu_seconds()

    def check_machine(self, failure: Failure) -> None:
        """Raises JudgeError if the worker failed for want of something that it is entitled to."""
        modest = (
            failure.kind is FailureKind.NO_THREAD and self.meter.thread_count() < ENOUGH_THREADS
        )
        if modest and lacks_threads():
            raise JudgeError("the machine allows too few processes and threads")
        if failure.kind is FailureKind.MEMORY and lacks_memory():
            raise JudgeError(f"this user's memory limit leaves a worker under {MEMORY_LIMIT_MB} MB")

    def _watch(self, budget: Budget, more: bool) -> Message | Failure:
        slept = 0.0
        while True:
            begun = time.monotonic()
            reply = self.channel.reply(POLL_SECONDS)
            if more and reply and reply.get("more") is True:
                return reply  # It has gone on, so the meter cannot tell. The last reply pays.
            # Capped, so that a judge that was suspended or starved blames nobody for the gap.
            waited = min(time.monotonic() - begun, 3 * POLL_SECONDS)
            budget.cpu = (cpu := self.meter.cpu_seconds()) - self._zero
            budget.wall += waited
            if breach := self._breach(budget, cpu, slept, waiting=reply is None):
                return replace(breach, frames=self._running_frames() if reply is None else ())
            if reply is not None:
                self._slept_before += slept if slept > SHORTEST_SLEEP else 0
                return self._death() if reply is CLOSED else reply
            self._context.check_cancelled()
            if budget.is_well_begun:
                budget.calibration.refresh()
            if self.meter.thread_count() > MAX_THREADS:
                return TOO_MANY_THREADS
            if not self.meter.is_runnable():
                slept += waited
                budget.asleep += waited

    def _breach(self, budget: Budget, cpu: float, slept: float, waiting: bool) -> Failure | None:
        # Memory cannot grow without CPU time, so most of the tiny cases need no look at it.
        if waiting or cpu - self._cpu_at_memory_check > 0.002:
            self._cpu_at_memory_check = cpu
            if self.meter.peak_bytes() > MEMORY_LIMIT_MB * 2**20:
                return OUT_OF_MEMORY
        if budget.cpu > budget.limit and not (waiting and self._is_filling_memory(budget)):
            return OUT_OF_TIME
        out_of_wall_time = budget.wall > budget.wall_limit
        overslept = slept > LONGEST_SLEEP or self._slept_before > MAX_SLEEP
        if overslept or (out_of_wall_time and budget.asleep > budget.wall / 2):
            return ASLEEP
        if out_of_wall_time:
            raise JudgeError("the machine is too busy to give the submission its time")
        return None

    def _is_filling_memory(self, budget: Budget) -> bool:
        """Filling memory takes time. A short time limit should not hide the real trouble."""
        filling = self.meter.peak_bytes() > MEMORY_LIMIT_MB * 2**20 / 6
        return filling and budget.cpu < budget.calibration.seconds(TIME_TO_FILL_MEMORY)

    def _running_frames(self) -> tuple[Frame, ...]:
        if self._launch.dump_signal is None:
            return ()
        self.channel.forget_stray()
        self._process.send_signal(self._launch.dump_signal)
        deadline = time.monotonic() + DUMP_SECONDS
        while time.monotonic() < deadline and not self.channel.reply(0.005):
            if any(map(self._launch.dump_has_ended, self.channel.stray())):
                break
        return self._launch.read_dump(self.channel.stray())

    def _death(self) -> Failure:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        code = self._process.returncode
        self.kill()
        if code is None:
            return INTERFERED
        if -code in SENT_FROM_OUTSIDE:
            raise JudgeError("the worker was killed from outside, perhaps for lack of memory")
        how = f"crashed ({signal.strsignal(-code)})" if code < 0 else f"exited with status {code}"
        lines = self.channel.stray()
        return self._launch.read_crash(lines) or Failure(
            FailureKind.CRASH, f"the process {how}", self._launch.read_dump(lines), str(code)
        )

    def kill(self) -> None:
        """End the worker, if it is still there."""
        if not self.alive:
            return
        self.alive = False
        if sys.platform != "win32" and isinstance(self._process, subprocess.Popen):
            with suppress(OSError):  # The whole group: an unconfined worker may have children.
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self.channel.close()
        self._scratch.close()
