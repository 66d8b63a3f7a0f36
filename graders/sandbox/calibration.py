"""Time limits: how fast this machine is, and what a group or a case may use of it."""

import time
from dataclasses import dataclass
from itertools import product
from math import inf

_WORDS = ["".join(letters) for letters in product("abcd", repeat=4)]
_KNOWN = set(_WORDS)
SAMPLE_EVERY = 0.05


def _workload() -> int:
    """Half letter swap and half scan, like the code that it stands for. Limits depend on it."""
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
    """Whether CPU time moves in ticks longer than the workload, as on Windows and gVisor."""
    return len({time.thread_time() for _ in range(20)}) < 3


class Calibration:
    """Keeps the workload's running minimum: a busy machine makes it read high, but never low."""

    def __init__(self) -> None:
        self._clock = time.perf_counter if has_coarse_clock() else time.thread_time
        self._best = min(self._sample() for _ in range(3))

    def _sample(self) -> float:
        begun = self._clock()
        _workload()
        spent = self._clock() - begun
        self._sampled_at = time.monotonic()
        return max(spent, 1e-4)

    def refresh(self) -> None:
        """Called while waiting, so a submission that nears a limit meets a well-measured one."""
        if time.monotonic() - self._sampled_at > SAMPLE_EVERY:
            self._best = min(self._best, self._sample())

    def seconds(self, workloads: float) -> float:
        """How long so many workloads take here."""
        return workloads * self._best


@dataclass
class Budget:
    """The CPU time allowed, in workloads, and the seconds used so far."""

    calibration: Calibration
    workloads: float
    cpu: float = 0.0
    wall: float = 0.0
    asleep: float = 0.0
    _case_began: float = 0.0
    _case_workloads: float = inf

    def begin_case(self, workloads: float) -> None:
        """From now, at most so much more may be used."""
        self._case_began, self._case_workloads = self.cpu, workloads

    def extend(self, workloads: float) -> None:
        """Allow so much more, in the present case and in all."""
        self.workloads += workloads
        self._case_workloads += workloads

    @property
    def total(self) -> float:
        return self.calibration.seconds(self.workloads)

    @property
    def limit(self) -> float:
        """The reading of `cpu` at which the present case has run out of time."""
        return min(self.total, self._case_began + self.calibration.seconds(self._case_workloads))

    @property
    def is_well_begun(self) -> bool:
        """Whether the present case has used so much that the exact limit may come to matter."""
        return self.cpu - self._case_began > (self.limit - self._case_began) / 8

    @property
    def wall_limit(self) -> float:
        """Generous: on a busy machine a worker may get only a small share of a core."""
        return 10 * self.total + 5
