"""Reads single key presses from the terminal, without waiting for Enter."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ReadKeys = Callable[[float], str]
"""A function that waits up to a given number of seconds for keys, and returns the keys typed."""
END_OF_INPUT = "\x04"
"""The character for Ctrl-D, which is also reported when the terminal has been closed."""
_SPECIAL_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]")  # An arrow or function key.
CLEAR, CLEAR_LINE = "\x1b[H\x1b[2J", "\r\x1b[K"
"""The codes that clear the terminal's screen, and its current line."""
UP, DOWN, RIGHT, LEFT = "\ue000\ue001\ue002\ue003"
"""The characters that stand for the arrow keys. They are of Unicode's private use area."""
_ARROWS = {"A": UP, "B": DOWN, "C": RIGHT, "D": LEFT}
_WINDOWS_ARROWS = {"H": UP, "P": DOWN, "M": RIGHT, "K": LEFT}
REDRAW = "\x0c"
"""The character for Ctrl-L (redraw), also reported when the process resumes after Ctrl-Z."""


def windows_key(read: Callable[[], str]) -> str:
    """Return the next key that `read` gets from the Windows console, or "" for a special key.

    Windows sends an arrow or a function key as a prefix and then a letter. Only arrows are kept.
    """
    if (key := read()) in ("\x00", "\xe0"):
        return _WINDOWS_ARROWS.get(read(), "")
    return key


if sys.platform == "win32":
    import msvcrt
    import time

    @contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        """Yield a function that reads key presses from the Windows console."""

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
        """Yield a function that reads single key presses, and restore the terminal afterwards."""
        terminal = sys.stdin.fileno()
        resumed: list[int] = []

        def read(seconds: float) -> str:
            if resumed:
                resumed.clear()
                tty.setcbreak(terminal, termios.TCSANOW)  # The shell has restored line mode.
                return REDRAW
            if not select.select([terminal], [], [], seconds)[0]:
                return ""
            typed = os.read(terminal, 4096).decode(errors="ignore")
            keys = _SPECIAL_KEY.sub(lambda key: _ARROWS.get(key[0][-1], ""), typed)
            return keys if typed else END_OF_INPUT

        settings = termios.tcgetattr(terminal)
        handler = signal.signal(signal.SIGCONT, lambda number, _: resumed.append(number))
        try:
            tty.setcbreak(terminal, termios.TCSANOW)
            yield read
        finally:
            signal.signal(signal.SIGCONT, handler)
            termios.tcsetattr(terminal, termios.TCSANOW, settings)


def wait_for_a_key(seconds: float) -> str:
    """Return the first keys that are pressed, or "" if none is within `seconds`."""
    deadline, typed = time.monotonic() + seconds, ""
    with keyboard() as read_keys:
        while not typed and time.monotonic() < deadline:
            typed = read_keys(0.1)
    return typed
