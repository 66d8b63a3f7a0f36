"""Reads a worker's replies, which a submission can forge. docs/worker-protocol.md defines them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from problems.answers import OtherValue

from ..report import Frame
from ..sandbox.channel import Message
from ..sandbox.failure import Failure, FailureKind
from ..sandbox.process import INTERFERED, OUT_OF_MEMORY

MAX_FRAMES = 8
MAX_NOTES = 8
MAX_LIST_DEPTH = 4
"""How deeply the lists in a returned value may be nested."""
READY: Message = {"reply": "ready"}


@dataclass(frozen=True)
class Outcome:
    """The result of one call of a submission's function."""

    value: object = None
    failure: Failure | None = None
    """Why the call returned no value, or None if it returned one."""
    seconds: float = 0.0
    """The CPU time that the call took."""
    prints: str = ""
    """The start of what the call printed."""

    @property
    def printed_much(self) -> bool:
        """Whether the call printed more output than the kit keeps."""
        return self.prints.endswith("[cut short]\n")


def read_outcome(reply: Message | Failure, files: Mapping[str, str]) -> Outcome:
    """Return the outcome that a worker's `reply` to a call reports. `files` are the program's."""
    match reply:
        case {"reply": "returned", "value": value} if _is_plain(value, MAX_LIST_DEPTH):
            return Outcome(value)
        case {"reply": "returned-other", "type": str(name), "text": str(text)}:
            return Outcome(OtherValue(name[:60], text[:200]))
    return Outcome(failure=read_failure(reply, files))


def _is_plain(value: object, depth: int) -> bool:
    """Return whether `value` is None, an int, a string, or lists of them at most `depth` deep."""
    if not isinstance(value, list):
        return value is None or isinstance(value, int | str)
    return depth > 0 and all(type(item) is str or _is_plain(item, depth - 1) for item in value)


def read_failure(reply: object, files: Mapping[str, str]) -> Failure:
    """Return the failure that a worker's `reply` reports, with only its frames in `files`.

    Any reply but a well-formed `failed` means that the submission interfered with the channel.
    """
    match reply:
        case Failure():
            return reply
        case {
            "reply": "failed",
            "kind": str(kind),
            "text": str(text),
            "frames": list(frames),
            "type": str(name),
            "at_load": bool(at_load),
            "remark": str(remark),
            "mistake": str(mistake),
        } if kind in set(FailureKind):
            return Failure(
                FailureKind(kind),
                OUT_OF_MEMORY.text if kind == FailureKind.MEMORY else _bounded(text),
                own_frames(frames, files),
                error_type=_bounded(name),
                at_load=at_load,
                remark=_bounded(remark),
                mistake=mistake or None,
            )
    return INTERFERED


def read_notes(notes: Iterable[object]) -> list[str]:
    """Return the first few strings in `notes`, each cut to a safe length."""
    return [_bounded(note) for note in notes if isinstance(note, str)][:MAX_NOTES]


def _bounded(text: str) -> str:
    return text[:500].encode(errors="backslashreplace").decode()


def own_frames(raw: Iterable[object], files: Mapping[str, str]) -> tuple[Frame, ...]:
    """Return the innermost few frames of the stack `raw` that lie in the submission's `files`.

    `raw` holds [file, line, function] lists. Both it and the result have the outermost frame first.
    """
    frames = []
    for item in raw:
        match item:
            case [str(file), int(line), str(function)] if file in files:
                frames.append((file, line, function[:80]))
    kept = list(dict.fromkeys(reversed(frames)))[:MAX_FRAMES]  # A recursive call is kept once.
    return tuple(_frame_at(files, *frame) for frame in reversed(kept))


def _frame_at(files: Mapping[str, str], file: str, line: int, function: str) -> Frame:
    lines = files[file].split("\n")
    code = lines[line - 1].strip()[:200] if 0 < line <= len(lines) else ""
    return Frame(file, line, function, code)
