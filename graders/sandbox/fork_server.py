"""The fork server: a process that boots once, then forks a worker whenever the judge asks.

Booting Python takes longer than most gradings. The fork server never sees a submission, and each
worker confines itself after the fork, so workers share nothing with each other. This module uses
only the standard library.
"""

from __future__ import annotations

import gc
import marshal
import os
import signal
import socket

from . import lockdown

PREPARE, FORK, POLL, WAIT = range(4)
MAX_BYTES = 2**18


def fork_workers() -> None:
    """Serve the judge's requests to fork and wait for workers, on the socket at standard input.

    This function never returns in the fork server. It returns in each newly forked worker, whose
    standard streams are then the worker's own pipes to the judge.
    """
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    judge = socket.socket(fileno=0)
    gc.freeze()  # Otherwise each worker's first garbage collection would copy every page.
    while True:
        message, pipes, _, _ = socket.recv_fds(judge, MAX_BYTES, 2)
        request, detail = marshal.loads(message or os._exit(0))
        answer = None
        if request == PREPARE:
            lockdown.prepare(detail)
        elif request != FORK:
            ended, status = os.waitpid(detail, os.WNOHANG if request == POLL else 0)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif not (answer := os.fork()):
            judge.detach()
            return _become_worker(*pipes)
        for pipe in pipes:
            os.close(pipe)
        if request != PREPARE:
            judge.send(marshal.dumps(answer))


def _become_worker(requests: int, replies: int) -> None:
    """Start a new session, with the pipes `requests` and `replies` as the standard streams."""
    os.setsid()
    for standard, pipe in enumerate((requests, replies, replies)):
        os.dup2(pipe, standard)
    os.close(requests)
    os.close(replies)
