"""Starts a fork server and asks it for worker processes. `fork_server.py` is the server's side."""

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

REPLY_TIMEOUT_SECONDS = 60
"""How long the judge waits for the fork server to answer a request."""
_servers: dict[tuple[object, ...], "ForkServer"] = {}
_servers_lock = Lock()


class ForkServer:
    """The judge's handle on a fork server, a process that boots once and forks workers on request.

    Several threads may share one instance. The server exits when the judge exits, and the server's
    workers exit with the server.
    """

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], folder: str) -> None:
        self._lock = Lock()
        self._policy: Policy | None = None
        self._socket, server_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._socket.settimeout(REPLY_TIMEOUT_SECONDS)
        with server_end:
            self._process = subprocess.Popen(
                command,
                stdin=server_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=environment,
                cwd=folder,
                start_new_session=True,
            )
        atexit.register(self.close)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def prepare(self, policy: Policy) -> None:
        """Have the server get `policy` ready for its next workers, without waiting for it."""
        with self._lock:
            if policy != self._policy:
                self._socket.send(marshal.dumps((PREPARE, vars(policy))))
                self._policy = policy

    def fork(self, policy: Policy) -> "ForkedWorker":
        """Fork and return a new worker, which will confine itself according to `policy`.

        Raises OSError if the worker cannot be forked.
        """
        (requests, to_worker), (from_worker, replies) = os.pipe(), os.pipe()
        try:
            self.prepare(policy)
            pid = self.ask(FORK, None, (requests, replies))
        except BaseException:
            os.close(to_worker)
            os.close(from_worker)
            raise
        finally:
            os.close(requests)
            os.close(replies)
        assert pid
        return ForkedWorker(self, pid, to_worker, from_worker)

    def ask(self, request: int, pid: int | None, pipes: Sequence[int] = ()) -> int | None:
        """Send the fork server a `request` about the worker `pid`, and return the server's answer.

        A FORK request passes the new worker's `pipes`, and is answered with a process id. POLL and
        WAIT are answered with an exit status, or None if the worker is still running. Raises
        OSError if the fork server has exited.
        """
        with self._lock:
            try:
                socket.send_fds(self._socket, [marshal.dumps((request, pid))], pipes)
                if not (message := self._socket.recv(MAX_BYTES)):
                    raise ConnectionResetError
            # Close on Ctrl-C too, or the next request would receive this request's answer.
            except BaseException:
                self.close()
                raise
        answer: int | None = marshal.loads(message)
        return answer

    def close(self) -> None:
        """Kill the fork server, and with it every worker that it forked."""
        self._socket.close()
        self._process.kill()
        self._process.wait()


def fork_server_for(
    command: Sequence[str], environment: Mapping[str, str], folder: str
) -> ForkServer:
    """Return this process's fork server for `command` and `environment`, starting it if needed.

    A new server runs in `folder`, and boots in the background. Raises OSError if the server cannot
    be started.
    """
    key = (os.getpid(), *command, *environment.items())
    with _servers_lock:
        if key not in _servers or not _servers[key].alive:
            _servers[key] = ForkServer(command, environment, folder)
        return _servers[key]


class ForkedWorker:
    """A worker process that a fork server forked, with the interface of `subprocess.Popen`.

    The worker's process id cannot be reused until the judge has asked the fork server for the
    worker's exit status, so signals never reach an unrelated process.
    """

    def __init__(self, server: ForkServer, pid: int, to_worker: int, from_worker: int) -> None:
        self._server = server
        self.pid = pid
        self.stdin, self.stdout = os.fdopen(to_worker, "wb"), os.fdopen(from_worker, "rb")
        self.returncode: int | None = None

    def _exit_status(self, request: int) -> int | None:
        if self.returncode is None:
            try:
                self.returncode = self._server.ask(request, self.pid)
            except OSError:
                # The kernel killed the worker when its fork server exited.
                self.returncode = -signal.SIGKILL
        return self.returncode

    def wait(self, timeout: float | None = None) -> None:
        """Wait for the worker to exit. Raises TimeoutExpired after `timeout` seconds, if given."""
        deadline = time.monotonic() + (timeout or 0)
        while self._exit_status(WAIT if timeout is None else POLL) is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired("worker", timeout or 0)
            time.sleep(0.001)

    def send_signal(self, number: int) -> None:
        if self.returncode is None and self._server.alive:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)
