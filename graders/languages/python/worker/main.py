"""The Python worker's main loop, which answers the judge's requests, one line of JSON each.

docs/worker-protocol.md defines the requests and the replies.
"""

from __future__ import annotations

import faulthandler
import json
import os
import signal
import sys
from _thread import start_new_thread
from time import monotonic, sleep

from ....sandbox import lockdown
from .data_files import serve_data_files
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

    from .errors import Message

# Deep enough for a recursive search of any test case, while endless recursion still ends cleanly.
RECURSION_LIMIT = 25_000
RUN_AHEAD_SECONDS = 0.005
"""How long a worker may keep making calls from one batch without waiting for the judge.

The judge charges this time to the batch's last call, whose time limit is a hundred times longer.
"""


class Worker:
    """Confines this process, then loads and calls the submission as the judge requests.

    The submission runs in the main thread, where asyncio and signals work as usual.
    """

    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self._requests, self._replies = requests, replies
        setup = self.receive()
        if setup["inspected"]:  # Import now, because a confined worker cannot read the kit.
            from .inspection.requests import Inspection
        lockdown.limit_resources()
        if policy := setup["policy"]:
            lockdown.confine(policy)
            report_refusals(policy["readable"], lambda text: self._send_event("refused", text))
        self._prints = Prints(lambda text: self._send_event("print", text))
        if setup["data"]:
            serve_data_files(setup["data"])
        texts = setup["files"].values()
        if any("logging" in text for text in texts):
            discard_log_files()
        self._random = __import__("random") if any("random" in text for text in texts) else None
        self._importer = Importer(setup, self._prints.wanted if setup["quiet"] else None)
        self._entries: dict[str, CodeType] = {}
        self._resets = 0
        self._handlers = {"load": self._load, "find": self._find, "call": self._call}
        if setup["inspected"]:
            inspection = Inspection(self._importer, self._prepare_call, self._run_top_level)
            self._handlers |= {"edits": inspection.edits, "try": inspection.attempt}
            self._handlers |= {"trace": inspection.trace, "profile": inspection.profile}
            self._handlers["watch"] = inspection.watch

    def receive(self) -> Message:
        """Read and return the judge's next request.

        If the judge has closed the pipe, the process exits at once, without waiting for threads or
        exit handlers.
        """
        request: Message = json.loads(self._requests.readline() or os._exit(0))
        return request

    def send(self, message: Message) -> None:
        self._replies.write(json.dumps(message).encode() + b"\n")
        self._replies.flush()

    def _send_event(self, event: str, text: str) -> None:
        self.send({"event": event, "text": text})

    def answer(self, request: Message) -> None:
        """Handle `request` and send the reply to the judge.

        While calls return quickly, the worker also makes the calls listed in `request["ahead"]`,
        and marks every reply but the last with `"more": true`. Batching saves a round trip to the
        judge for each call.
        """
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
            self._vary_addresses()
        arguments = request["arguments"]
        call = self._prepare_call(
            request["entry"], _interned(arguments) if request["literal"] else arguments
        )
        self._prints.begin()
        return describe_value(call(), request["any_sequence"])

    def _prepare_call(self, entry: str, arguments: list[Any]) -> Callable[[], object]:
        """Return a function that evaluates the expression `entry` and calls it with `arguments`."""
        self._seed()
        if entry not in self._entries:
            self._entries[entry] = compile(entry, "<entry>", "eval")
        return lambda: eval(self._entries[entry], self._importer.namespace)(*arguments)

    def _run_top_level(self, may_run: Callable[[str, int], Message] | None = None) -> None:
        self._seed()
        self._importer.load(may_run)
        if sys.platform != "win32":
            # Cancel any alarm that top-level code set, or it would go off during a later call.
            signal.setitimer(signal.ITIMER_REAL, 0)

    def _vary_addresses(self) -> None:
        """Allocate padding, so that the submission's objects get different memory addresses.

        A new process would have different addresses too, so a reset exposes code that depends on
        them.
        """
        self._resets += 1
        # Python has a pool for each object size up to 512 bytes, and an instance may be in any
        # pool.
        sizes = range(8, 480, 16)
        self._held = [bytes(size) for size in sizes for _ in range(hash((size, self._resets)) % 8)]

    def _seed(self) -> None:
        """Seed the `random` module, so that code that shuffles gets the same verdict every time."""
        if self._random:
            self._random.seed(0)


def _interned(value: Any) -> Any:
    """Return `value` with its strings interned, so that equal strings are the same object.

    String literals in source code behave the same way.
    """
    if isinstance(value, list):
        return list(map(_interned, value))
    return sys.intern(value) if isinstance(value, str) else value


def serve() -> None:
    """Run this process as a worker: answer the judge's requests until the judge disconnects."""
    _exit_with_judge(int(sys.argv[2]))
    requests, replies = _private_channel()
    _dump_stack_on_signals(replies.fileno())
    sys.dont_write_bytecode = True
    sys.setrecursionlimit(RECURSION_LIMIT)
    worker = Worker(requests, replies)
    os.dup2(1, 2)  # Until now stderr went to the judge, to report any failure to start.
    worker.send({"reply": "ready"})
    try:
        while True:
            worker.answer(worker.receive())
    finally:
        os._exit(1)


def serve_forked() -> None:
    """Run this process as a fork server, and run each process that it forks as a worker."""
    from ....sandbox.fork_server import fork_workers

    fork_workers()
    serve()


def _exit_with_judge(judge: int) -> None:
    """Arrange for this process to exit when its parent, the process with id `judge`, exits."""

    def watch() -> None:
        while os.getppid() == judge:
            sleep(0.5)
        os._exit(1)

    if not lockdown.die_with_parent() and sys.platform != "win32":
        start_new_thread(watch, ())


def _private_channel() -> tuple[BinaryIO, BinaryIO]:
    """Move the judge's pipes off stdin and stdout, and return them as (requests, replies).

    The submission can then use the standard streams freely.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return requests, replies


def _dump_stack_on_signals(descriptor: int) -> None:
    """Make a crash or SIGUSR1 write the Python stack to the file descriptor `descriptor`.

    faulthandler's handlers are written in C, so they work during a segfault or a long call into C.
    """
    faulthandler.enable(descriptor, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, descriptor, all_threads=False)
