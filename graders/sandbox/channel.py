"""Talks to a worker from a thread, so that no silence or flood can block the judge."""

import json
from collections import deque
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

MOST_BYTES = 8 * 2**20
MOST_PRINTED = 2100
Message = dict[str, Any]
CLOSED: Message = {"closed": True}
GARBLED: Message = {"garbled": True}


class Channel:
    def __init__(self, to_worker: IO[bytes], from_worker: IO[bytes]) -> None:
        self.prints = ""
        self.refusals: deque[str] = deque(maxlen=8)
        self.stray: deque[str] = deque(maxlen=200)
        """Lines that are not messages: a stack dump, or the error of a worker that cannot start."""
        self._pipes = to_worker, from_worker
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[Message] = SimpleQueue()
        Thread(target=self._relay, daemon=True).start()

    def send(self, request: Message) -> None:
        self.prints = ""
        self._requests.put(json.dumps(request).encode() + b"\n")

    def reply(self, timeout: float) -> Message | None:
        try:
            return self._replies.get(timeout=timeout)
        except Empty:
            return None

    def close(self) -> None:
        self._requests.put(None)

    def _relay(self) -> None:
        to_worker, from_worker = self._pipes
        while request := self._requests.get():
            with suppress(OSError):  # If the worker is gone, reading will show it.
                to_worker.write(request)
                to_worker.flush()
            self._replies.put(self._read(from_worker))
        for pipe in self._pipes:
            with suppress(OSError):
                pipe.close()

    def _read(self, from_worker: IO[bytes]) -> Message:
        room = MOST_BYTES
        while room > 0:
            line = from_worker.readline(room)
            if not line:
                return CLOSED
            room -= max(len(line), 1000)  # A flood of short lines is a flood too.
            try:
                message = json.loads(line)
            except (ValueError, RecursionError):
                message = None
            match message:
                case {"event": "print", "text": str(text)}:
                    self.prints = (self.prints + text)[:MOST_PRINTED]
                case {"event": "refused", "text": str(action)}:
                    self.refusals.append(action[:60])
                case dict():
                    return message
                case _:
                    self.stray.append(line[:1000].decode(errors="replace").rstrip())
        return GARBLED
