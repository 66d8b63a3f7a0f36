"""Single keys from the terminal, without waiting for Enter."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ReadKeys = Callable[[float], str]
"""Whatever has been typed, after waiting at most so many seconds for it."""
END_OF_INPUT = "\x04"
_SPECIAL_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]")  # Arrows and the like.
REDRAW = "\x0c"
"""Ctrl-L, which also stands for coming back from the background."""


def windows_key(read: Callable[[], str]) -> str:
    """The next key. An arrow or the like is a mark and then a letter, and both are dropped."""
    if (key := read()) in ("\x00", "\xe0"):
        read()
        return ""
    return key


if sys.platform == "win32":
    import msvcrt
    import time

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        def read(seconds: float) -> str:
            time.sleep(0 if msvcrt.kbhit() else seconds)
            return windows_key(msvcrt.getwch) if msvcrt.kbhit() else ""

        yield read

else:
    import select
    import signal
    import termios
    import tty

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        terminal = sys.stdin.fileno()
        resumed: list[int] = []

        def read(seconds: float) -> str:
            if resumed:
                resumed.clear()
                tty.setcbreak(terminal, termios.TCSANOW)  # The shell has put its own mode back.
                return REDRAW
            if not select.select([terminal], [], [], seconds)[0]:
                return ""
            typed = os.read(terminal, 4096).decode(errors="ignore")
            return _SPECIAL_KEY.sub("", typed) if typed else END_OF_INPUT

        settings = termios.tcgetattr(terminal)
        handler = signal.signal(signal.SIGCONT, lambda number, _: resumed.append(number))
        try:
            tty.setcbreak(terminal, termios.TCSANOW)
            yield read
        finally:
            signal.signal(signal.SIGCONT, handler)
            termios.tcsetattr(terminal, termios.TCSANOW, settings)
