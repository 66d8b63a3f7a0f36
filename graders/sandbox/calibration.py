"""Measures this machine's speed, and turns time limits into seconds for this machine.

Time limits are given in calibration workloads. One workload is one run of a small fixed benchmark.
"""

import time
from dataclasses import dataclass
from itertools import product
from math import inf

_WORDS = ["".join(letters) for letters in product("abcd", repeat=4)]
_KNOWN = set(_WORDS)
SAMPLE_INTERVAL_SECONDS = 0.05
"""The shortest time between two repeated measurements of the machine's speed."""


def _workload() -> int:
    """Run the benchmark that is the unit of all time limits, and return the neighbours it counted.

    Like typical submissions, the benchmark half swaps letters and half compares pairs of words.
    Changing this function changes every time limit.
    """
    found = 0
    for word in _WORDS[:50]:
        for i in range(len(word)):
            for letter in "abcdefghijklmnopqrstuvwxyz":
                found += word[:i] + letter + word[i + 1 :] in _KNOWN
    for word in _WORDS[:4]:
        for other in _WORDS:
            found += sum(a != b for a, b in zip(word, other, strict=False)) == 1
    return found


def has_coarse_clock() -> bool:
    """Return whether the CPU clock ticks too slowly to time the calibration workload.

    The CPU clocks of Windows and gVisor are that coarse.
    """
    return len({time.thread_time() for _ in range(20)}) < 3


class Calibration:
    """Measures how many seconds one run of the calibration workload takes on this machine.

    The fastest run so far counts, because a busy machine can make a run slower but never faster.
    """

    def __init__(self) -> None:
        self._clock = time.perf_counter if has_coarse_clock() else time.thread_time
        self._fastest = min(self._sample() for _ in range(3))

    def _sample(self) -> float:
        """Run the calibration workload once, and return the seconds that the run took."""
        begun = self._clock()
        _workload()
        spent = self._clock() - begun
        self._sampled_at = time.monotonic()
        return max(spent, 1e-4)

    def refresh(self) -> None:
        """Time the calibration workload again, unless the last measurement is very recent.

        The judge calls this method while it waits for a worker, so that a time limit is well
        measured by the time a submission comes near it.
        """
        if time.monotonic() - self._sampled_at > SAMPLE_INTERVAL_SECONDS:
            self._fastest = min(self._fastest, self._sample())

    def seconds(self, workloads: float) -> float:
        """Return how many seconds `workloads` calibration workloads take on this machine."""
        return workloads * self._fastest


@dataclass
class Budget:
    """The CPU time that a group of test cases may use, and the time that it has used so far."""

    calibration: Calibration
    workloads: float
    """The CPU time allowed for all the test cases together, in calibration workloads."""
    cpu: float = 0.0
    """The CPU time that the worker has used so far, in seconds."""
    wall: float = 0.0
    """The wall-clock time that the judge has spent waiting for the worker, in seconds."""
    asleep: float = 0.0
    """The wall-clock time during which the worker was sleeping or blocked, in seconds."""
    grace: float = 1.0
    """How many times its limit the worker may use before it is stopped. A call that ends past the
    limit still fails, but the judge then knows by how much."""
    excused: float = 0.0
    """The part of `cpu` that the machine spent on supplying new memory, in seconds."""
    _case_start: float = 0.0
    _case_workloads: float = inf

    def begin_case(self, workloads: float) -> None:
        """Start a new test case, which may use at most `workloads` calibration workloads."""
        self._case_start, self._case_workloads = self.cpu, workloads

    def extend(self, workloads: float) -> None:
        """Add `workloads` to both the current test case's time limit and the total limit."""
        self.workloads += workloads
        self._case_workloads += workloads

    @property
    def total(self) -> float:
        """Return the CPU time allowed for all the test cases together, in seconds."""
        return self.calibration.seconds(self.workloads)

    @property
    def limit(self) -> float:
        """Return the value of `self.cpu`, in seconds, at which the current test case times out."""
        return min(self.total, self._case_start + self.calibration.seconds(self._case_workloads))

    @property
    def charged(self) -> float:
        """Return the CPU time that counts against the limit, in seconds."""
        return self.cpu - self.excused

    @property
    def needs_exact_limit(self) -> bool:
        """Return whether the current test case has used over an eighth of its time limit.

        From that point on, measuring the machine's speed more exactly is worth the cost.
        """
        return self.cpu - self._case_start > (self.limit - self._case_start) / 8

    @property
    def wall_limit(self) -> float:
        """Return the wall-clock time allowed for all the test cases together, in seconds.

        The limit is generous, because on a busy machine a worker may get only a small share of a
        core.
        """
        return 10 * self.total + 5
