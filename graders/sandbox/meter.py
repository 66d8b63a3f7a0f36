"""Reads a worker's time and memory from the operating system, which the worker cannot sway."""

import os
import sys
import time
from contextlib import suppress
from typing import Protocol


class ProcessMeter(Protocol):
    """Once the process is gone, each reading stays at its last value."""

    def cpu_seconds(self) -> float: ...

    def peak_bytes(self) -> int: ...

    def thread_count(self) -> int: ...

    def is_runnable(self) -> bool:
        """Whether any thread wants the CPU. One that is starved of it still does."""


def meter_for(pid: int) -> ProcessMeter:
    """The most exact meter that this system offers for the process."""
    on_linux = sys.platform == "linux" and os.path.exists(f"/proc/{pid}/task")
    return LinuxMeter(pid) if on_linux else PortableMeter(pid)


class LinuxMeter:
    """Gives what psutil does not: CPU time to the nanosecond, and the true peak of memory."""

    def __init__(self, pid: int) -> None:
        self._folder = f"/proc/{pid}"
        self._clock = ~pid << 3 | 2  # What clock_getcpuclockid returns.
        self._seconds = 0.0
        self._peak = 0

    def cpu_seconds(self) -> float:
        with suppress(OSError):
            self._seconds = time.clock_gettime(self._clock)
        return self._seconds

    def peak_bytes(self) -> int:
        with suppress(OSError, IndexError), open(f"{self._folder}/status", "rb") as status:
            text = status.read()
            field = b"\nVmHWM:" if b"\nVmHWM:" in text else b"\nVmRSS:"  # gVisor keeps no peak.
            self._peak = max(self._peak, int(text.split(field)[1].split()[0]) * 1024)
        return self._peak

    def thread_count(self) -> int:
        return len(self._threads())

    def is_runnable(self) -> bool:
        return any(map(self._is_runnable, self._threads()))

    def _threads(self) -> list[str]:
        try:
            return os.listdir(f"{self._folder}/task")
        except OSError:
            return []

    def _is_runnable(self, thread: str) -> bool:
        with suppress(OSError), open(f"{self._folder}/task/{thread}/stat", "rb") as stat:
            return stat.read().rpartition(b") ")[2][:1] in (
                b"R",
                b"D",
                b"T",
            )  # T: stopped from outside.
        return False


class PortableMeter:
    PATIENCE = 2.0
    """With no state for each thread, only this many seconds without progress show a sleep."""

    def __init__(self, pid: int) -> None:
        import psutil

        self._process = psutil.Process(pid)
        self._gone = suppress(psutil.Error)
        self._seconds = self._seconds_at_progress = 0.0
        self._progress_at = time.monotonic()
        self._peak = 0

    def cpu_seconds(self) -> float:
        with self._gone:
            times = self._process.cpu_times()
            self._seconds = max(self._seconds, times.user + times.system)
        return self._seconds

    def peak_bytes(self) -> int:
        with self._gone:
            self._peak = max(self._peak, self._process.memory_info().rss)
        return self._peak

    def thread_count(self) -> int:
        with self._gone:
            return self._process.num_threads()
        return 0

    def is_runnable(self) -> bool:
        if self.cpu_seconds() > self._seconds_at_progress + 0.02:
            self._seconds_at_progress, self._progress_at = self._seconds, time.monotonic()
        return time.monotonic() - self._progress_at < self.PATIENCE
