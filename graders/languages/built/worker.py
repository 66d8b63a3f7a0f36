"""Starts the harness of a built program and talks to it, as docs/worker-protocol.md defines."""

import json
import re
import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO

from problems.signature import ListOf, Scalar, Type

from ...report import Frame
from ...sandbox.channel import CLOSED, GARBLED, MAX_BYTES, Channel, Message
from ...sandbox.context import RunContext
from ...sandbox.failure import Failure, FailureKind
from ...sandbox.process import OUT_OF_MEMORY, Launch
from ...sandbox.programs import confined, launcher_environment
from ..language import Program
from ..protocol import READY, own_frames
from .job import BuiltProgram
from .toolchain import STACK_MB, Toolchain

MARK = b"\x1ereply\x1e"
"""The bytes that begin each reply. All other output comes from the submission or its runtime."""
LOG_MARK = b"\x1f"
"""The byte on each side of the probe's log."""
MAX_PRINTED, MAX_LINES = 2000, 20
"""The most characters, and the most lines, of a call's output that a report shows."""
MAX_KEPT = 2**20
"""How many bytes of a worker's latest output are kept, to be searched for a stack trace."""
_UNLIMITED = -1
_SAMPLES = {Scalar.WORD: "a", Scalar.INT: 1, Scalar.BOOL: True}
_USUAL_KINDS = {
    r"Permission denied|not permitted|AccessDenied|UnauthorizedAccess": FailureKind.REFUSED,
    r"^CannotCall": FailureKind.CANNOT_CALL,
}


def launch(toolchain: Toolchain, program: Program, context: RunContext) -> Launch:
    """Return the recipe for starting a worker that runs the built `program`."""
    assert isinstance(program, BuiltProgram)
    errors = _Errors(toolchain, program, context)
    arguments = toolchain.worker(toolchain.installed())
    command = toolchain.command(arguments, context, False, program.is_sanitized)
    limits = {"AS": _UNLIMITED} if program.is_sanitized else {}  # A sanitizer reserves terabytes.
    greeting = MARK + json.dumps(READY).encode() + b"\n" if toolchain.is_native else b""
    return Launch(
        command=confined(command, greeting, STACK=STACK_MB * 2**20, **limits),
        environment=launcher_environment(),
        folder="",
        files=program.products,
        dump_signal=toolchain.dump_signal,
        dump_has_ended=lambda line: bool(re.match(toolchain.dump_ends, line)),
        read_dump=lambda lines: errors.frames(errors.dump_in(lines)),
        read_crash=errors.crash,
        channel=partial(_HarnessChannel, program, errors),
        warm_up=toolchain.warm_up,
    )


class _Errors:
    """Turns a runtime's error messages into failures that name the submission's own lines."""

    def __init__(self, toolchain: Toolchain, program: BuiltProgram, context: RunContext) -> None:
        self._toolchain, self._program, self._context = toolchain, program, context
        self.begins = re.compile(toolchain.dump_begins, re.MULTILINE)
        self._frames: dict[str, tuple[Frame, ...]] = {"": ()}

    def dump_in(self, lines: Sequence[str]) -> str:
        """Return the stack dump in the output `lines`, or an empty string if there is none."""
        text = "\n".join(lines)
        return text[found.start() :] if (found := self.begins.search(text)) else ""

    def crash(self, lines: Sequence[str]) -> Failure | None:
        """Return the failure that a dead worker's last `lines` describe, or None if they do not."""
        dump = self.dump_in(lines)
        return self.failure(dump.strip().partition("\n")[0], dump) if dump else None

    def failure(self, error: str, stack: str) -> Failure:
        """Return the failure for the runtime's message `error` and its stack trace `stack`."""
        kinds = (self._toolchain.failure_kinds | _USUAL_KINDS).items()
        found = (kind for pattern, kind in kinds if re.search(pattern, error[:1000], re.IGNORECASE))
        kind, name = next(found, FailureKind.EXCEPTION), re.split(r"[:\[]", error, maxsplit=1)[0]
        at_load = kind in (FailureKind.SYNTAX, FailureKind.CANNOT_CALL)
        prefix = f"{name}: " if at_load else ""
        text = " ".join(self._toolchain.in_plain_words(error[:500]).split()).removeprefix(prefix)
        return Failure(
            kind,
            OUT_OF_MEMORY.text if kind is FailureKind.MEMORY else text.rstrip("."),
            # The probe names the line of a failed call, and naming it here may start a program.
            self.frames(stack) if at_load or not self._program.inspected else (),
            error_type=name[:100],
            at_load=at_load,
        )

    def frames(self, stack: str) -> tuple[Frame, ...]:
        """Return the submission's own frames in the stack trace `stack`, outermost first."""
        # A submission can forge a stack trace of any size, so only its start is read.
        stack = "\n".join(line[:400] for line in stack.split("\n", 600)[:600])
        if stack not in self._frames:
            found = reversed(self._toolchain.frames(stack, self._program, self._context))
            named = [[self._program.job.names.get(file), line, name] for file, line, name in found]
            self._frames[stack] = own_frames(named, self._program.files)
        return self._frames[stack]


class _HarnessChannel(Channel):
    """The channel to a harness. It separates replies from the submission's prints on one pipe."""

    def __init__(
        self, program: BuiltProgram, errors: _Errors, to_worker: IO[bytes], from_worker: IO[bytes]
    ) -> None:
        super().__init__(to_worker, from_worker)
        self._program, self._errors = program, errors
        self._first = b""
        self._last = bytearray()

    def send(self, request: Message) -> None:
        self.prints, self._first = "", b""
        if request["request"] == "setup":  # The launcher has already confined the worker.
            return
        program = self._program
        verb = "P" if "probe" in request else "C" if request["request"] == "call" else "L"
        reset = "R" if request.get("reset") and program.keeps_state else ""
        flags = f"{request.get('literal', False):d}{program.quiet:d}"
        lines = [reset + verb + flags + request.get("entry", program.entry)]
        lines += [request["probe"]] if "probe" in request else []
        # From sample arguments, a harness can tell at loading which overloads take the real ones.
        samples = list(map(_sample, program.called.signature.parameters.values()))
        lines += _lines(request.get("arguments", samples))
        self._last.clear()
        self._pipes.write("\n".join([*lines, ""]).encode(errors="replace"))

    def reply(self, timeout: float) -> Message | None:
        deadline = time.monotonic() + timeout
        while True:
            self._take_output()
            if self._received.startswith(MARK) and (end := self._received.find(b"\n")) >= 0:
                line = bytes(self._received[len(MARK) : end])
                del self._received[: end + 1]
                return self._message(line) | self._log()
            if len(self._received) > MAX_BYTES:
                return GARBLED
            if (left := deadline - time.monotonic()) <= 0:
                return None
            if (data := self._pipes.read(left)) == b"":
                return CLOSED
            self._received += data or b""

    def _take_output(self) -> None:
        """Record as printed output all received bytes that cannot be part of the next reply."""
        received = self._received
        if (end := received.find(MARK)) < 0:
            cuts = range(max(0, len(received) - len(MARK)), len(received) + 1)
            end = next(cut for cut in cuts if MARK.startswith(received[cut:]))
        output = bytes(received[:end])
        del received[:end]
        self._last += output
        del self._last[:-MAX_KEPT]
        if output and len(self._first) <= 2 * MAX_PRINTED:
            self._first += output[: 2 * MAX_PRINTED + 1]
            printed = self._errors.begins.split(self._first.decode(errors="replace"), 1)[0]
            self.prints = _cut_short(printed) if printed.strip() else ""

    def _message(self, line: bytes) -> Message:
        """Return the harness's reply `line` in the form that a Python worker's reply has."""
        try:
            message = json.loads(line.decode(errors="replace"))
        except (ValueError, RecursionError):
            return GARBLED
        match message:
            case {"reply": "threw", "error": str(error), "stack": str(stack)}:
                return _as_reply(self._errors.failure(error, stack))
            case {"reply": "loaded", "callees": list(callees)}:
                return {"reply": "loaded", "notes": [], "callees": callees}
            case {"reply": "ready" | "returned" | "returned-other"}:
                return dict(message)
        return GARBLED

    def _log(self) -> Message:
        """Return, under the key "log", what the probe of an inspected program has just sent."""
        pieces = self._last.rsplit(LOG_MARK, 2) if self._program.inspected else []
        return {"log": pieces[1].decode(errors="replace")} if len(pieces) == 3 else {}

    def stray(self) -> list[str]:
        return self._last.decode(errors="replace").split("\n")

    def forget_stray(self) -> None:
        self._last.clear()


def _sample(kind: Type) -> object:
    """Return a small value of the type `kind`."""
    return [_sample(kind.item)] if isinstance(kind, ListOf) else _SAMPLES[kind]


def _lines(value: object) -> Iterator[str]:
    """Yield the lines that encode `value` for a harness."""
    if isinstance(value, list | tuple):
        yield f"[{len(value)}"
        for item in value:
            yield from [f"s{item}"] if type(item) is str else _lines(item)
    else:
        yield f"b{value:d}" if isinstance(value, bool) else f"i{value}"


def _cut_short(printed: str) -> str:
    """Return as much of the output `printed` as a report shows, with a mark if there was more."""
    kept = "".join(printed[:MAX_PRINTED].splitlines(keepends=True)[:MAX_LINES])
    return kept if kept == printed else kept.removesuffix("\n") + "\n[cut short]\n"


def _as_reply(failure: Failure) -> Message:
    """Return `failure` as the `failed` reply of the worker protocol."""
    return {
        "reply": "failed",
        "kind": failure.kind,
        "text": failure.text,
        "frames": [[frame.file, frame.line, frame.function] for frame in failure.frames],
        "type": failure.error_type,
        "at_load": failure.at_load,
        "remark": "",
        "mistake": "",
    }
