"""Lines of JSON to and from a worker. Neither silence nor a flood can block the judge."""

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
MAX_PRINTED = 2100
PIPE_BYTES = 2**17
"""Room for the largest case, so that the worker has all of it while the oracle works."""
Message = dict[str, Any]
CLOSED: Message = {"closed": True}
GARBLED: Message = {"garbled": True}


class _Pipes:
    def __init__(self, to_worker: IO[bytes], from_worker: IO[bytes]) -> None:
        self._to, self._from = to_worker, from_worker

    def close(self) -> None:
        for pipe in (self._to, self._from):
            with suppress(OSError):
                pipe.close()


class _PolledPipes(_Pipes):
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
        self._unsent += data
        try:
            self._unsent = self._unsent[os.write(self._to.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:  # The worker is gone, as reading will show.
            self._unsent = b""

    def read(self, timeout: float) -> bytes | None:
        """None if nothing has come, and empty once the worker has gone."""
        if self._unsent:
            self._poll.register(self._to, select.POLLOUT)
        ready = dict(self._poll.poll(timeout * 1000))
        if self._unsent:
            self._poll.unregister(self._to)
            self.write(b"")
        return os.read(self._from.fileno(), 2**16) if self._from.fileno() in ready else None


class _ThreadedPipes(_Pipes):
    """For Windows, which cannot wait on a pipe."""

    def __init__(self, to_worker: IO[bytes], from_worker: IO[bytes]) -> None:
        super().__init__(to_worker, from_worker)
        self._wanted: SimpleQueue[bytes | None] = SimpleQueue()
        self._read: SimpleQueue[bytes] = SimpleQueue()
        self._reading = False
        Thread(target=self._relay, daemon=True).start()

    def _relay(self) -> None:
        while (data := self._wanted.get()) is not None:  # Empty asks for one read.
            with suppress(OSError):
                if data:
                    self._to.write(data)
                    self._to.flush()
                else:
                    self._read.put(os.read(self._from.fileno(), 2**16))
        super().close()

    def write(self, data: bytes) -> None:
        self._wanted.put(data)

    def read(self, timeout: float) -> bytes | None:
        if not self._reading:
            self._wanted.put(b"")
        self._reading = True
        with suppress(Empty):
            data, self._reading = self._read.get(timeout=timeout), False
            return data
        return None

    def close(self) -> None:
        self._wanted.put(None)


Pipes = _ThreadedPipes if sys.platform == "win32" else _PolledPipes


class Channel:
    def __init__(self, to_worker: IO[bytes], from_worker: IO[bytes]) -> None:
        self.prints = ""
        """What the worker has printed since the last request."""
        self.refusals: deque[str] = deque(maxlen=8)
        self._stray: deque[str] = deque(maxlen=200)
        self._pipes = Pipes(to_worker, from_worker)
        self._received = bytearray()
        self._room = MAX_BYTES

    def send(self, request: Message) -> None:
        """Does not wait for the worker to read it."""
        self.expect_another()
        self._pipes.write(json.dumps(request).encode() + b"\n")

    def expect_another(self) -> None:
        """What comes from now on belongs to the next reply."""
        self.prints, self._room = "", MAX_BYTES

    def reply(self, timeout: float) -> Message | None:
        """The next reply, CLOSED or GARBLED; or None if none comes within so many seconds."""
        deadline = time.monotonic() + timeout
        while True:
            while (end := self._received.find(b"\n")) >= 0 and self._room > 0:
                line = bytes(self._received[:end])
                del self._received[: end + 1]
                self._room -= max(len(line), 1000)  # A flood of short lines is a flood too.
                if (message := self._take(line)) is not None:
                    return message
            if len(self._received) >= self._room:
                return GARBLED
            if (left := deadline - time.monotonic()) <= 0:
                return None
            if (data := self._pipes.read(left)) == b"":
                return CLOSED
            self._received += data or b""

    def _take(self, line: bytes) -> Message | None:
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
        """Lines that are not messages: a stack dump, or the error of a worker that cannot start."""
        return list(self._stray)

    def forget_stray(self) -> None:
        self._stray.clear()

    def close(self) -> None:
        self._pipes.close()
