"""Reads a worker's CPU time and memory from the operating system, so they cannot be forged."""

import os
import sys
import time
from contextlib import suppress
from typing import Protocol


class ProcessMeter(Protocol):
    """Reads one process's CPU time, memory and threads.

    After the process has exited, the CPU time and the peak memory keep their last values.
    """

    def cpu_seconds(self) -> float: ...

    def kernel_seconds(self) -> float:
        """Return the part of the CPU time that the process has spent in the kernel."""

    def peak_bytes(self) -> int: ...

    def thread_count(self) -> int: ...

    def is_runnable(self) -> bool:
        """Return whether any thread of the process is running or waiting for a CPU, not asleep."""


def meter_for(pid: int) -> ProcessMeter:
    """Return the most exact meter of CPU time and memory that this system has for process `pid`."""
    on_linux = sys.platform == "linux" and os.path.exists(f"/proc/{pid}/task")
    return LinuxMeter(pid) if on_linux else PortableMeter(pid)


class LinuxMeter:
    """A process meter that reads Linux's /proc and the process's CPU clock.

    Unlike psutil, this meter gives CPU time to the nanosecond, and the true peak of memory use.
    """

    def __init__(self, pid: int) -> None:
        self._folder = f"/proc/{pid}"
        self._clock = ~pid << 3 | 2  # The clock id that clock_getcpuclockid(pid) returns.
        self._seconds = 0.0
        self._peak = 0

    def cpu_seconds(self) -> float:
        with suppress(OSError):
            self._seconds = time.clock_gettime(self._clock)
        return self._seconds

    def kernel_seconds(self) -> float:
        with suppress(OSError, IndexError), open(f"{self._folder}/stat", "rb") as stat:
            return int(stat.read().rpartition(b") ")[2].split()[12]) / os.sysconf("SC_CLK_TCK")
        return 0.0

    def peak_bytes(self) -> int:
        with suppress(OSError, IndexError), open(f"{self._folder}/status", "rb") as status:
            text = status.read()
            resident = b"\nVmHWM:" if b"\nVmHWM:" in text else b"\nVmRSS:"  # gVisor keeps no peak.
            # Page tables count too, because a sanitized worker has no limit on its address space.
            fields = [resident, b"\nVmPTE:"] if b"\nVmPTE:" in text else [resident]
            kilobytes = sum(int(text.split(field)[1].split()[0]) for field in fields)
            self._peak = max(self._peak, kilobytes * 1024)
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
            # R is running, D is waiting for a disk, and T is stopped by another process.
            return stat.read().rpartition(b") ")[2][:1] in (b"R", b"D", b"T")
        return False


class PortableMeter:
    """A process meter that uses psutil, for systems without Linux's /proc."""

    PATIENCE = 2.0
    """How many seconds a process must go without using CPU time to count as asleep.

    This meter has to infer sleep, because psutil does not report the state of each thread.
    """

    def __init__(self, pid: int) -> None:
        import psutil

        self._process = psutil.Process(pid)
        self._ignore_errors = suppress(psutil.Error)
        self._seconds = self._seconds_at_progress = 0.0
        self._progress_at = time.monotonic()
        self._peak = 0

    def cpu_seconds(self) -> float:
        with self._ignore_errors:
            times = self._process.cpu_times()
            self._seconds = max(self._seconds, times.user + times.system)
        return self._seconds

    def kernel_seconds(self) -> float:
        with self._ignore_errors:
            return self._process.cpu_times().system
        return 0.0

    def peak_bytes(self) -> int:
        with self._ignore_errors:
            self._peak = max(self._peak, self._process.memory_info().rss)
        return self._peak

    def thread_count(self) -> int:
        with self._ignore_errors:
            return self._process.num_threads()
        return 0

    def is_runnable(self) -> bool:
        if self.cpu_seconds() > self._seconds_at_progress + 0.02:
            self._seconds_at_progress, self._progress_at = self._seconds, time.monotonic()
        return time.monotonic() - self._progress_at < self.PATIENCE
