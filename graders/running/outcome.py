"""What came of one request to a worker, read with the care due to a stranger's words."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from problems.answers import Foreign

from ..report import Frame, Verdict
from .channel import Message

MEMORY_LIMIT_MB = 512
MOST_FRAMES = 8
DUMPED_FRAME = re.compile(r'  File "(.*)", line (\d{1,9}) in (.*)')


@dataclass(frozen=True)
class Outcome:
    value: object = None
    failure: Verdict | None = None
    """Set when nothing was returned."""
    detail: str = ""
    """What happened instead."""
    frames: tuple[Frame, ...] = ()
    seconds: float = 0.0
    prints: str = ""


OUT_OF_MEMORY = Outcome(failure=Verdict.MEMORY_LIMIT, detail=f"more than {MEMORY_LIMIT_MB} MB used")
ASLEEP = Outcome(failure=Verdict.TIME_LIMIT, detail="asleep or waiting, not computing")
INTERFERED = Outcome(failure=Verdict.RUNTIME_ERROR, detail="it wrote on the judge's channel")


def read_reply(reply: Message, files: Mapping[str, str]) -> Outcome:
    match reply:
        case {"value": None | bool() | int() as value}:
            return Outcome(value)
        case {"value": list(words)} | {"loaded": list(words)}:
            return Outcome(words) if all(isinstance(w, str) for w in words) else INTERFERED
        case {"foreign": [str(name), str(text)]}:
            return Outcome(Foreign(name[:60], text[:200]))
        case {"error": {"text": str(text), "frames": list(frames)}}:
            own = _own_frames(frames, files)
            if text.partition(":")[0] == "MemoryError":
                return Outcome(None, Verdict.MEMORY_LIMIT, OUT_OF_MEMORY.detail, own)
            detail = text[:400].encode(errors="backslashreplace").decode()
            return Outcome(None, Verdict.RUNTIME_ERROR, detail, own)
    return INTERFERED


def read_dump(lines: Iterable[str], files: Mapping[str, str]) -> tuple[Frame, ...]:
    """The submission's frames in a faulthandler dump, which is in ASCII and innermost first."""
    names = {name.encode("ascii", "backslashreplace").decode(): name for name in files}
    matches = filter(None, map(DUMPED_FRAME.fullmatch, lines))
    frames = [[names.get(match[1]), int(match[2]), match[3]] for match in matches]
    return _own_frames(reversed(frames), files)


def _own_frames(raw: Iterable[object], files: Mapping[str, str]) -> tuple[Frame, ...]:
    frames = []
    for item in raw:
        match item:
            case [str(file), int(line), str(function)] if file in files:
                frames.append((file, line, function[:80]))
    kept = list(dict.fromkeys(reversed(frames)))[:MOST_FRAMES]  # A recursive call stands once.
    return tuple(frame_at(files, *frame) for frame in reversed(kept))


def frame_at(files: Mapping[str, str], file: str, line: int, function: str) -> Frame:
    lines = files[file].split("\n")
    code = lines[line - 1].strip()[:200] if 0 < line <= len(lines) else ""
    return Frame(file, line, function, code)
