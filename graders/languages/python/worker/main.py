"""Answers the judge's requests, one line of JSON each. docs/worker-protocol.md defines them."""

from __future__ import annotations

import faulthandler
import json
import os
import signal
import sys
from _thread import start_new_thread
from time import monotonic, sleep

from ....sandbox import lockdown
from .data_files import serve_data
from .errors import describe_error
from .functions import survey
from .importer import Importer
from .prints import Prints, discard_log_files
from .refusals import report_refusals
from .values import describe_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any, BinaryIO

    Message = dict[str, Any]

# Enough for a recursive search of any case, while endless recursion still ends cleanly.
RECURSION_LIMIT = 25_000
RUN_AHEAD_SECONDS = 0.005
"""The judge charges these to the call that ends the run, whose limit is a hundred times more."""


class Worker:
    """Runs the submission in the main thread, where asyncio and signals work as usual."""

    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self._requests, self._replies = requests, replies
        setup = self.receive()
        if setup["inspected"]:  # Now, because a confined worker cannot read the kit.
            from .inspection.requests import Inspection
        lockdown.limit_resources()
        if policy := setup["policy"]:
            lockdown.confine(policy)
            report_refusals(policy["readable"], lambda text: self._tell("refused", text))
        self._prints = Prints(lambda text: self._tell("print", text))
        if setup["data"]:
            serve_data(setup["data"])
        texts = setup["files"].values()
        if any("logging" in text for text in texts):
            discard_log_files()
        self._random = __import__("random") if any("random" in text for text in texts) else None
        self._importer = Importer(setup, self._prints.wanted if setup["quiet"] else None)
        self._entries: dict[str, CodeType] = {}
        self._resets = 0
        self._handlers = {"load": self._load, "find": self._find, "call": self._call}
        if setup["inspected"]:
            look = Inspection(self._importer, self._ready_to_call, self._run_top_level)
            self._handlers |= {"edits": look.edits, "try": look.attempt, "trace": look.trace}
            self._handlers["profile"] = look.profile

    def receive(self) -> Message:
        """Ends the process if the judge has gone, without waiting for threads or exit handlers."""
        request: Message = json.loads(self._requests.readline() or os._exit(0))
        return request

    def send(self, message: Message) -> None:
        self._replies.write(json.dumps(message).encode() + b"\n")
        self._replies.flush()

    def _tell(self, event: str, text: str) -> None:
        self.send({"event": event, "text": text})

    def answer(self, request: Message) -> None:
        """After a quick call it goes on to those `ahead`, and says so. That spares both a wait."""
        until = monotonic() + RUN_AHEAD_SECONDS
        for arguments in request.get("ahead", ()):
            reply = self._respond(request)
            if reply["reply"] != "returned" or monotonic() > until:
                return self.send(reply)
            self.send({**reply, "more": True})
            request["arguments"] = arguments
        return self.send(self._respond(request))

    def _respond(self, request: Message) -> Message:
        try:
            return self._handlers[request["request"]](request)
        except BaseException as error:
            importer = self._importer
            return importer.failures.cause_of(error) or describe_error(error, importer.files)
        finally:
            self._prints.end()

    def _load(self, request: Message) -> Message:
        def may_run(file: str, index: int) -> Message:
            self.send({"reply": "statement", "file": file, "index": index})
            return self.receive()

        self._run_top_level(may_run)
        return {"reply": "loaded", "notes": self._importer.notes()}

    def _find(self, request: Message) -> Message:
        return survey(self._importer, request)

    def _call(self, request: Message) -> Message:
        if request["reset"]:
            self._run_top_level()
            self._move_addresses()
        arguments = request["arguments"]
        call = self._ready_to_call(
            request["entry"], _interned(arguments) if request["literal"] else arguments
        )
        self._prints.begin()
        return describe_value(call(), request["any_sequence"])

    def _ready_to_call(self, entry: str, arguments: list[Any]) -> Callable[[], object]:
        self._seed()
        if entry not in self._entries:
            self._entries[entry] = compile(entry, "<entry>", "eval")
        return lambda: eval(self._entries[entry], self._importer.namespace)(*arguments)

    def _run_top_level(self, may_run: Callable[[str, int], Message] | None = None) -> None:
        self._seed()
        self._importer.load(may_run)
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_REAL, 0)  # A demo's alarm would go off in some call.

    def _move_addresses(self) -> None:
        """As a new process would, so that a reset shows up code that depends on them."""
        self._resets += 1
        # Python keeps a pool for each size up to 512 bytes, and an instance may be of any.
        sizes = range(8, 480, 16)
        self._held = [bytes(size) for size in sizes for _ in range(hash((size, self._resets)) % 8)]

    def _seed(self) -> None:
        """Code that shuffles gets the same verdict every time."""
        if self._random:
            self._random.seed(0)


def _interned(value: Any) -> Any:
    """As the value would be if it were written in code, where equal strings are one object."""
    if isinstance(value, list):
        return list(map(_interned, value))
    return sys.intern(value) if isinstance(value, str) else value


def serve() -> None:
    """The whole life of a worker."""
    _end_with_judge(int(sys.argv[2]))
    requests, replies = _private_channel()
    _dump_stack_on_signals(replies.fileno())
    sys.dont_write_bytecode = True
    sys.setrecursionlimit(RECURSION_LIMIT)
    worker = Worker(requests, replies)
    os.dup2(1, 2)  # Until now stderr went to the judge, to tell it of any failure to start.
    worker.send({"reply": "ready"})
    try:
        while True:
            worker.answer(worker.receive())
    finally:
        os._exit(1)


def serve_forked() -> None:
    """The life of a fork server, and of each worker that it forks."""
    from ....sandbox.fork_server import fork_workers

    fork_workers()
    serve()


def _end_with_judge(judge: int) -> None:
    def watch() -> None:
        while os.getppid() == judge:
            sleep(0.5)
        os._exit(1)

    if not lockdown.die_with_parent() and sys.platform != "win32":
        start_new_thread(watch, ())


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
