"""The time that a mock interview or a drill has left."""

import time


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


class Clock:
    def __init__(self, minutes: float) -> None:
        self.allowed = minutes * 60
        self._began = time.monotonic()

    def used(self) -> float:
        return min(time.monotonic() - self._began, self.allowed)

    def left(self) -> str:
        return f"{minutes_and_seconds(self.allowed - self.used())} left"

    def has_run_out(self) -> bool:
        return self.used() >= self.allowed
