"""One worker process: start it, watch it, end it."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from ..errors import JudgeError
from ..report import Frame, Verdict
from .budget import LONGEST_SLEEP, Budget
from .channel import CLOSED, Channel, Message
from .gauge import gauge_for
from .outcome import (
    ASLEEP,
    INTERFERED,
    MEMORY_LIMIT_MB,
    OUT_OF_MEMORY,
    Outcome,
    read_dump,
    read_reply,
)

POLL_SECONDS = 0.01
START_SECONDS = 60
MOST_THREADS = 1000
TIME_TO_FILL_MEMORY = 800
WORKER_FOLDER = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "worker")
# The worker's package gets a name of its own, so none of the kit is on the submission's path.
BOOT = (
    "import sys; kit = sys.modules['_kit'] = type(sys)('_kit'); kit.__path__ = [sys.argv[1]]; "
    "from _kit.main import serve; serve()"
)


def _spawn() -> subprocess.Popen[bytes]:
    # On Windows a venv's python.exe only launches the real one, whose time would go unmeasured.
    python = getattr(sys, "_base_executable", None) or sys.executable
    needed = ("SYSTEMROOT", "LD_LIBRARY_PATH")
    # Not -I, which would ignore PYTHONHASHSEED and let set order change verdicts.
    environment = {"PYTHONHASHSEED": "0"} | {k: os.environ[k] for k in needed if k in os.environ}
    options = ["-P", "-s", "-S", "-X", "utf8", "-W", "ignore"]
    try:
        return subprocess.Popen(
            [python, *options, "-c", BOOT, WORKER_FOLDER, str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            cwd=WORKER_FOLDER if sys.platform == "win32" else os.path.dirname(os.devnull),
            start_new_session=True,
        )
    except OSError as error:
        raise JudgeError(f"a worker could not be started: {error}") from error


class WorkerProcess:
    """Use it from the thread that made it: Linux ends the worker when that thread ends."""

    def __init__(self, files: Mapping[str, str], check_cancelled: Callable[[], None]) -> None:
        self._files = files
        self._check_cancelled = check_cancelled
        self._process = _spawn()
        assert self._process.stdin and self._process.stdout
        self.channel = Channel(self._process.stdin, self._process.stdout)
        self.gauge = gauge_for(self._process.pid)
        self.alive = True
        self._cpu_at_memory_check = 0.0

    def await_ready(self) -> None:
        """No line of the submission has run yet, so a failure here is the kit's."""
        if self.channel.reply(START_SECONDS) != {"ready": True}:
            self.kill()
            reason = self.channel.stray[-1] if self.channel.stray else "it did not answer"
            raise JudgeError(f"a worker could not be started: {reason}")

    def ask(self, request: Message, budget: Budget, meanwhile: Callable[[], object]) -> Outcome:
        self._check_cancelled()
        spent_before = budget.cpu
        zero = self.gauge.cpu_seconds() - spent_before
        self.channel.send(request)
        meanwhile()
        outcome = self._watch(budget, zero)
        if outcome is INTERFERED or outcome.failure in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT):
            self.kill()
        return replace(outcome, seconds=budget.cpu - spent_before, prints=self.channel.prints)

    def _watch(self, budget: Budget, zero: float) -> Outcome:
        slept = 0.0
        while True:
            begun = time.monotonic()
            reply = self.channel.reply(POLL_SECONDS)
            # Capped, so that a judge that was suspended or starved blames nobody for the gap.
            waited = min(time.monotonic() - begun, 3 * POLL_SECONDS)
            budget.cpu = self.gauge.cpu_seconds() - zero
            budget.wall += waited
            if breach := self._breach(budget, slept, waiting=reply is None):
                return replace(breach, frames=self._running_frames() if reply is None else ())
            if reply is not None:
                return self._death() if reply is CLOSED else read_reply(reply, self._files)
            self._check_cancelled()
            budget.pace.refresh()
            if self.gauge.thread_count() > MOST_THREADS:
                self.kill()
                return Outcome(None, Verdict.RUNTIME_ERROR, f"more than {MOST_THREADS} threads")
            if not self.gauge.is_runnable():
                slept += waited
                budget.asleep += waited

    def _breach(self, budget: Budget, slept: float, waiting: bool) -> Outcome | None:
        # Memory cannot grow without CPU time, so most of the tiny cases need no look at it.
        if waiting or self.gauge.cpu_seconds() - self._cpu_at_memory_check > 0.002:
            self._cpu_at_memory_check = self.gauge.cpu_seconds()
            if self.gauge.peak_bytes() > MEMORY_LIMIT_MB * 2**20:
                return OUT_OF_MEMORY
        if budget.cpu > budget.limit and not (waiting and self._is_filling_memory(budget)):
            return Outcome(None, Verdict.TIME_LIMIT, "no answer in time")
        out_of_wall_time = budget.wall > budget.wall_limit
        if slept > LONGEST_SLEEP or (out_of_wall_time and budget.asleep > budget.wall / 2):
            return ASLEEP
        if out_of_wall_time:
            raise JudgeError("the machine is too busy to give the submission its time")
        return None

    def _is_filling_memory(self, budget: Budget) -> bool:
        """Filling memory takes time. A short time limit should not hide the real trouble."""
        filling = self.gauge.peak_bytes() > MEMORY_LIMIT_MB * 2**20 / 6
        return filling and budget.cpu < budget.pace.seconds(TIME_TO_FILL_MEMORY)

    def _running_frames(self) -> tuple[Frame, ...]:
        if sys.platform == "win32":
            return ()
        self.channel.stray.clear()
        self._process.send_signal(signal.SIGUSR1)
        for _ in range(200):
            if self.channel.reply(0.005) is not None or self._dump_has_ended():
                break
        return read_dump(tuple(self.channel.stray), self._files)

    def _dump_has_ended(self) -> bool:
        last = tuple(self.channel.stray)[-1:]
        return any(line.endswith((" in _bootstrap", "  ...")) for line in last)

    def _death(self) -> Outcome:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        code = self._process.returncode
        self.kill()
        if code is None:
            return INTERFERED
        if code == -9:  # A confined worker can send no signal, so something else did.
            raise JudgeError("the worker was killed from outside, perhaps for lack of memory")
        how = f"crashed ({signal.strsignal(-code)})" if code < 0 else f"exited with status {code}"
        frames = read_dump(tuple(self.channel.stray), self._files)
        return Outcome(None, Verdict.RUNTIME_ERROR, f"the process {how}", frames)

    def kill(self) -> None:
        if not self.alive:
            return
        self.alive = False
        if sys.platform != "win32":
            with suppress(OSError):  # The whole group: an unconfined worker may have children.
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self.channel.close()
