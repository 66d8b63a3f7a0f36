"""The judge's side of `fork_server.py`: workers that are forked, and stand in for a `Popen`."""

import atexit
import marshal
import os
import signal
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from threading import Lock

from .fork_server import FORK, MAX_BYTES, POLL, PREPARE, WAIT
from .policy import Policy

PATIENCE = 60
"""Seconds."""
_servers: dict[tuple[object, ...], "ForkServer"] = {}
_starting = Lock()


class ForkServer:
    """Threads may share one. It ends when the judge does, and its workers end with it."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], folder: str) -> None:
        self._lock = Lock()
        self._policy: Policy | None = None
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._socket.settimeout(PATIENCE)
        with theirs:
            self._process = subprocess.Popen(
                command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=environment,
                cwd=folder,
                start_new_session=True,
            )
        atexit.register(self.end)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def fork(self, policy: Policy) -> "Forked":
        """A new worker, which will confine itself by this policy. Raises OSError."""
        (requests, to_worker), (from_worker, replies) = os.pipe(), os.pipe()
        try:
            with self._lock:
                if policy != self._policy:
                    self._socket.send(marshal.dumps((PREPARE, vars(policy))))
                    self._policy = policy
            pid = self.ask(FORK, None, (requests, replies))
        except BaseException:
            os.close(to_worker)
            os.close(from_worker)
            raise
        finally:
            os.close(requests)
            os.close(replies)
        assert pid
        return Forked(self, pid, to_worker, from_worker)

    def ask(self, request: int, pid: int | None, pipes: Sequence[int] = ()) -> int | None:
        """Raises OSError if the fork server has gone."""
        with self._lock:
            try:
                socket.send_fds(self._socket, [marshal.dumps((request, pid))], pipes)
                if not (message := self._socket.recv(MAX_BYTES)):
                    raise ConnectionResetError
            except BaseException:  # After Ctrl-C too, the next answer would be to this request.
                self.end()
                raise
        answer: int | None = marshal.loads(message)
        return answer

    def end(self) -> None:
        self._socket.close()
        self._process.kill()
        self._process.wait()


def fork_server_for(
    command: Sequence[str], environment: Mapping[str, str], folder: str
) -> ForkServer:
    """The one that this process keeps for the command. It boots meanwhile. Raises OSError."""
    key = (os.getpid(), *command, *environment.items())
    with _starting:
        if key not in _servers or not _servers[key].alive:
            _servers[key] = ForkServer(command, environment, folder)
        return _servers[key]


class Forked:
    """Its id stays its own until the fork server has been asked for its exit status."""

    def __init__(self, server: ForkServer, pid: int, to_worker: int, from_worker: int) -> None:
        self._server = server
        self.pid = pid
        self.stdin, self.stdout = os.fdopen(to_worker, "wb"), os.fdopen(from_worker, "rb")
        self.returncode: int | None = None

    def _collect(self, request: int) -> int | None:
        if self.returncode is None:
            try:
                self.returncode = self._server.ask(request, self.pid)
            except OSError:
                self.returncode = -signal.SIGKILL  # By the kernel, when the fork server ended.
        return self.returncode

    def wait(self, timeout: float | None = None) -> None:
        """Raises TimeoutExpired."""
        deadline = time.monotonic() + (timeout or 0)
        while self._collect(WAIT if timeout is None else POLL) is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired("worker", timeout or 0)
            time.sleep(0.001)

    def send_signal(self, number: int) -> None:
        if self.returncode is None and self._server.alive:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)
