"""How fast this machine runs Python, which is what time limits are multiples of."""

import sys
import time
from itertools import product

_WORDS = ["".join(letters) for letters in product("abcd", repeat=4)]
_KNOWN = set(_WORDS)
# Windows counts CPU time in ticks that are longer than the workload.
_clock = time.perf_counter if sys.platform == "win32" else time.thread_time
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


class Pace:
    """Keeps the workload's running minimum: a busy machine makes it read high, but never low."""

    def __init__(self) -> None:
        self._best = min(self._sample() for _ in range(3))

    def _sample(self) -> float:
        begun = _clock()
        _workload()
        spent = _clock() - begun
        self._sampled_at = time.monotonic()
        return max(spent, 1e-4)

    def refresh(self) -> None:
        """Called while waiting, so a submission that nears a limit meets a well-measured one."""
        if time.monotonic() - self._sampled_at > SAMPLE_EVERY:
            self._best = min(self._best, self._sample())

    def seconds(self, workloads: float) -> float:
        return workloads * self._best
