"""Reads a worker's replies, which a submission can forge. docs/worker-protocol.md defines them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from problems.answers import OtherValue

from ..report import Frame
from ..sandbox.channel import Message
from ..sandbox.failure import Failure, FailureKind
from ..sandbox.process import INTERFERED, OUT_OF_MEMORY

MAX_FRAMES = 8
MAX_NOTES = 8
DEEPEST_LIST = 4
READY: Message = {"reply": "ready"}


@dataclass(frozen=True)
class Outcome:
    """What came of one call."""

    value: object = None
    failure: Failure | None = None
    """Set when nothing was returned."""
    seconds: float = 0.0
    prints: str = ""

    @property
    def printed_much(self) -> bool:
        """Whether it printed more than is kept."""
        return self.prints.endswith("[cut short]\n")


def read_outcome(reply: Message | Failure, files: Mapping[str, str]) -> Outcome:
    """The reply to `call`."""
    match reply:
        case {"reply": "returned", "value": value} if _is_plain(value, DEEPEST_LIST):
            return Outcome(value)
        case {"reply": "returned-other", "type": str(name), "text": str(text)}:
            return Outcome(OtherValue(name[:60], text[:200]))
    return Outcome(failure=read_failure(reply, files))


def _is_plain(value: object, depth: int) -> bool:
    if not isinstance(value, list):
        return value is None or isinstance(value, int | str)
    return depth > 0 and all(type(item) is str or _is_plain(item, depth - 1) for item in value)


def read_failure(reply: object, files: Mapping[str, str]) -> Failure:
    """A reply that was not the one hoped for. Anything but `failed` is interference."""
    match reply:
        case Failure():
            return reply
        case {"reply": "failed", "kind": str(kind), "text": str(text), "frames": list(frames)} if (
            kind in set(FailureKind)
        ):
            failure = Failure(
                FailureKind(kind),
                OUT_OF_MEMORY.text if kind == FailureKind.MEMORY else _bounded(text),
                own_frames(frames, files),
            )
            return _with_details(failure, reply)
    return INTERFERED


def _with_details(failure: Failure, reply: object) -> Failure:
    match reply:
        case {
            "type": str(name),
            "at_load": bool(at_load),
            "remark": str(remark),
            "mistake": str(m),
        }:
            return replace(
                failure,
                error_type=_bounded(name),
                at_load=at_load,
                remark=_bounded(remark),
                mistake=m or None,
            )
    return INTERFERED


def read_notes(notes: Iterable[object]) -> list[str]:
    """The first few of a list of texts, each cut to a bounded length."""
    return [_bounded(note) for note in notes if isinstance(note, str)][:MAX_NOTES]


def _bounded(text: str) -> str:
    return text[:500].encode(errors="backslashreplace").decode()


def own_frames(raw: Iterable[object], files: Mapping[str, str]) -> tuple[Frame, ...]:
    """Of a list of [file, line, function], outermost first, the last few in the submission."""
    frames = []
    for item in raw:
        match item:
            case [str(file), int(line), str(function)] if file in files:
                frames.append((file, line, function[:80]))
    kept = list(dict.fromkeys(reversed(frames)))[:MAX_FRAMES]  # A recursive call stands once.
    return tuple(_frame_at(files, *frame) for frame in reversed(kept))


def _frame_at(files: Mapping[str, str], file: str, line: int, function: str) -> Frame:
    lines = files[file].split("\n")
    code = lines[line - 1].strip()[:200] if 0 < line <= len(lines) else ""
    return Frame(file, line, function, code)
