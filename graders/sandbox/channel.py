"""Exchanges lines of JSON between the judge and a worker process.

A worker cannot block the judge, either by staying silent or by flooding its pipe.
"""

import json
import os
import select
import sys
import time
from collections import deque
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

MAX_BYTES = 8 * 2**20
"""The most bytes that a worker may send for one reply, its prints included."""
MAX_PRINTED = 2100
"""The most characters of a submission's printed output that the judge keeps for one request."""
PIPE_BYTES = 2**17
"""The capacity of the pipe to a worker, in bytes.

The largest test case fits, so the worker can read all of its input while the judge is busy
computing the expected answer.
"""
Message = dict[str, Any]
CLOSED: Message = {"closed": True}
"""The value that stands in for a reply when the worker has closed its pipe, usually by exiting."""
GARBLED: Message = {"garbled": True}
"""The value that stands in for a reply when the worker's output is too long or malformed."""


class _Pipes:
    def __init__(self, to_worker: IO[bytes], from_worker: IO[bytes]) -> None:
        self._to, self._from = to_worker, from_worker

    def close(self) -> None:
        for pipe in (self._to, self._from):
            with suppress(OSError):
                pipe.close()


class _PolledPipes(_Pipes):
    """The two pipes to and from a worker, read and written without blocking by means of `poll`."""

    def __init__(self, to_worker: IO[bytes], from_worker: IO[bytes]) -> None:
        super().__init__(to_worker, from_worker)
        self._unsent = b""
        self._poll = select.poll()
        self._poll.register(from_worker, select.POLLIN)
        os.set_blocking(to_worker.fileno(), False)
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(to_worker, fcntl.F_SETPIPE_SZ, PIPE_BYTES)

    def write(self, data: bytes) -> None:
        """Send as much of `data` as fits in the pipe now, and leave the rest for `read` to send."""
        self._unsent += data
        try:
            self._unsent = self._unsent[os.write(self._to.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:  # The worker has exited, which the next read will report.
            self._unsent = b""

    def read(self, timeout: float) -> bytes | None:
        """Wait up to `timeout` seconds for output from the worker, and return the bytes read.

        Returns None if nothing arrived, and empty bytes once the worker has closed its pipe.
        """
        if self._unsent:
            self._poll.register(self._to, select.POLLOUT)
        ready = dict(self._poll.poll(timeout * 1000))
        if self._unsent:
            self._poll.unregister(self._to)
            self.write(b"")
        return os.read(self._from.fileno(), 2**16) if self._from.fileno() in ready else None


class _ThreadedPipes(_Pipes):
    """The two pipes to and from a worker, read and written by a background thread.

    Windows needs this class, because Windows cannot poll a pipe.
    """

    def __init__(self, to_worker: IO[bytes], from_worker: IO[bytes]) -> None:
        super().__init__(to_worker, from_worker)
        self._commands: SimpleQueue[bytes | None] = SimpleQueue()
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._reading = False
        Thread(target=self._relay, daemon=True).start()

    def _relay(self) -> None:
        while (data := self._commands.get()) is not None:  # Empty bytes request one read.
            with suppress(OSError):
                if data:
                    self._to.write(data)
                    self._to.flush()
                else:
                    self._chunks.put(os.read(self._from.fileno(), 2**16))
        super().close()

    def write(self, data: bytes) -> None:
        self._commands.put(data)

    def read(self, timeout: float) -> bytes | None:
        if not self._reading:
            self._commands.put(b"")
        self._reading = True
        with suppress(Empty):
            data, self._reading = self._chunks.get(timeout=timeout), False
            return data
        return None

    def close(self) -> None:
        self._commands.put(None)


Pipes = _ThreadedPipes if sys.platform == "win32" else _PolledPipes


class Channel:
    """The judge's connection to one worker: sends requests, and reads replies and printed
    output.
    """

    def __init__(self, to_worker: IO[bytes], from_worker: IO[bytes]) -> None:
        self.prints = ""
        """The text that the submission has printed since the last request."""
        self.refusals: deque[str] = deque(maxlen=8)
        """The latest actions that the worker reported as blocked, such as "open a socket"."""
        self._stray: deque[str] = deque(maxlen=200)
        self._pipes = Pipes(to_worker, from_worker)
        self._received = bytearray()
        self._bytes_left = MAX_BYTES

    def send(self, request: Message) -> None:
        """Send `request` to the worker as a line of JSON, without waiting for it to be read."""
        self.begin_reply()
        self._pipes.write(json.dumps(request).encode() + b"\n")

    def begin_reply(self) -> None:
        """Clear the captured prints and reset the size limit, ready for the worker's next reply."""
        self.prints, self._bytes_left = "", MAX_BYTES

    def reply(self, timeout: float) -> Message | None:
        """Return the worker's next reply, or None if no reply arrives within `timeout` seconds.

        Returns CLOSED if the worker has closed its pipe, and GARBLED if the worker sent too much.
        """
        deadline = time.monotonic() + timeout
        while True:
            while (end := self._received.find(b"\n")) >= 0 and self._bytes_left > 0:
                line = bytes(self._received[:end])
                del self._received[: end + 1]
                # Each line counts as at least 1,000 bytes, so that many short lines also hit the
                # limit.
                self._bytes_left -= max(len(line), 1000)
                if (message := self._parse_line(line)) is not None:
                    return message
            if len(self._received) >= self._bytes_left:
                return GARBLED
            if (left := deadline - time.monotonic()) <= 0:
                return None
            if (data := self._pipes.read(left)) == b"":
                return CLOSED
            self._received += data or b""

    def _parse_line(self, line: bytes) -> Message | None:
        """Return the reply in `line`, or record the line as an event or stray text and
        return None.
        """
        try:
            message = json.loads(line.decode())
        except (ValueError, RecursionError):
            message = None
        match message:
            case {"event": "print", "text": str(text)}:
                self.prints = (self.prints + text)[:MAX_PRINTED]
            case {"event": "refused", "text": str(action)}:
                self.refusals.append(action[:60])
            case dict():
                return message
            case _:
                self._stray.append(line[:1000].decode(errors="replace").rstrip())
        return None

    def stray(self) -> list[str]:
        """Return the latest lines from the worker that were not protocol messages.

        Such lines are a stack dump, or the error message of a worker that could not start.
        """
        return list(self._stray)

    def forget_stray(self) -> None:
        """Discard the non-protocol lines that have been collected from the worker so far."""
        self._stray.clear()

    def close(self) -> None:
        self._pipes.close()
