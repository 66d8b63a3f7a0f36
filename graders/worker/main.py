"""Answers the judge's requests, one line of JSON each."""

from __future__ import annotations

import faulthandler
import json
import os
import signal
import sys
import threading
from collections.abc import Callable

from . import lockdown
from .loader import Loader
from .prints import Prints
from .refusals import report_refusals
from .values import describe_error, describe_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    Message = dict[str, Any]


# Enough for a recursive search of any case, while endless recursion still ends cleanly.
RECURSION_LIMIT = 25_000
STACK_BYTES = 128 * 2**20


def serve() -> None:
    judge = int(sys.argv[2])
    lockdown.die_with_parent()
    requests, replies = _private_channel()

    def send(message: Message) -> None:
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    setup = json.loads(requests.readline())
    _dump_stack_on_signals(replies.fileno())
    sys.dont_write_bytecode = True
    lockdown.limit_resources()
    if policy := setup["policy"]:
        lockdown.confine(policy["readable"], policy["listable"], bytes.fromhex(policy["filter"]))
        report_refusals(policy["readable"], lambda action: send({"refused": action}))
    prints = Prints(lambda text: send({"print": text}))
    loader = Loader(setup["program"], prints.wanted)
    send({"ready": True})

    def converse() -> None:
        threading.stack_size(0)
        try:
            for line in requests:
                prints.begin()
                reply = _respond(loader, json.loads(line))
                prints.end()
                send(reply)
        finally:
            os._exit(0)  # Without waiting for the submission's threads or exit handlers.

    _run_on_large_stack(converse, judge)


def _respond(loader: Loader, request: Message) -> Message:
    try:
        if "call" not in request:
            return {"loaded": loader.load()}
        if request["reload"]:
            loader.load()
        return describe_value(loader.call(request["call"]))
    except BaseException as error:
        return {"error": describe_error(error, loader.files)}


def _private_channel() -> tuple[BinaryIO, BinaryIO]:
    """Move the judge's pipes off the standard streams, which the submission may use as it likes."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return requests, replies


def _dump_stack_on_signals(descriptor: int) -> None:
    """These handlers are written in C, so they work in a segfault and in one long C call."""
    faulthandler.enable(descriptor, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, descriptor, all_threads=False)


def _run_on_large_stack(work: Callable[[], None], judge: int) -> None:
    os.dup2(1, 2)  # Until now stderr went to the judge, to tell it of any failure to start.
    sys.setrecursionlimit(RECURSION_LIMIT)
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=work)
    thread.start()
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGUSR1})  # It is for the other thread.
    while sys.platform == "win32" or os.getppid() == judge:
        thread.join(0.5)
    os._exit(1)
