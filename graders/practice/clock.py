"""The countdown clock of a mock interview or a drill."""

import time
from collections.abc import Callable


def minutes_and_seconds(seconds: float) -> str:
    """Format a number of seconds as minutes and seconds, such as "7:05"."""
    return "{}:{:02}".format(*divmod(round(seconds), 60))


class Clock:
    """A countdown of `minutes` minutes, which starts when the clock is created.

    The clock stands still while the learner waits. `waited` gives the seconds of waiting so far.
    """

    def __init__(self, minutes: float, waited: Callable[[], float] = float) -> None:
        self.allowed = minutes * 60
        """The length of the countdown, in seconds."""
        self._waited = waited
        self._began = time.monotonic() - waited()

    def used(self) -> float:
        """Return the seconds since the countdown started, but no more than the time allowed."""
        return max(0, min(time.monotonic() - self._waited() - self._began, self.allowed))

    def left(self) -> str:
        """Return the remaining time as text for the screen, such as "44:59 left"."""
        return f"{minutes_and_seconds(self.allowed - self.used())} left"

    def has_run_out(self) -> bool:
        return self.used() >= self.allowed
