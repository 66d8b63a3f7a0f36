"""Runs the `wordladder` command in a real pseudo-terminal, so that tests can read its screen."""

import fcntl
import os
import pty
import select
import signal
import struct
import termios
import time

import pyte

from tests.conftest import ENVIRONMENT, start


class Terminal:
    """A `wordladder` process, started with `arguments` in a terminal that is 80 columns wide."""

    def __init__(self, *arguments, rows=24, environment=None, **options):
        self._master, self._slave = pty.openpty()
        fcntl.ioctl(self._slave, termios.TIOCSWINSZ, struct.pack("4H", rows, 80, 0, 0))
        self._screen = pyte.Screen(80, rows)
        self._stream = pyte.ByteStream(self._screen)
        self.raw = b""
        inherited = {
            k: v for k, v in ENVIRONMENT.items() if k not in ("NO_COLOR", "LINES", "COLUMNS")
        }
        variables = {**inherited, "TERM": "xterm", **(environment or {})}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self._slave)
        self.process = start(*arguments, env=variables, **streams, **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self._slave)

    def hang_up(self):
        """Close the terminal and send the process SIGHUP, as closing a terminal window does."""
        if self._master is not None:
            os.close(self._master)
            self._master = None
            self.process.send_signal(signal.SIGHUP)

    def suspend_and_resume(self):
        """Stop and resume the process, as Ctrl-Z and `fg` do.

        While the process is stopped, the terminal is put back into line mode, as a shell would do.
        """
        self.process.send_signal(signal.SIGSTOP)
        settings = termios.tcgetattr(self._slave)
        settings[3] |= termios.ICANON | termios.ECHO
        termios.tcsetattr(self._slave, termios.TCSANOW, settings)
        self.process.send_signal(signal.SIGCONT)

    @property
    def text(self):
        """Return the screen's text as of the last `expect`, without colours or trailing spaces."""
        return "\n".join(line.rstrip() for line in self._screen.display)

    @property
    def echoes(self):
        """Return whether the terminal echoes typed characters, as it does in line mode."""
        return bool(termios.tcgetattr(self._slave)[3] & termios.ECHO)

    def type(self, keys):
        os.write(self._master, keys.encode())

    def expect(self, *texts):
        """Read output until all of `texts` are on the screen together, or fail after 60 seconds."""
        deadline = time.monotonic() + 60
        while not all(text in self.text for text in texts):
            assert time.monotonic() < deadline, f"{texts} not in:\n{self.text}"
            if select.select([self._master], [], [], 0.5)[0]:
                self.raw += (data := os.read(self._master, 65536))
                self._stream.feed(data)
