"""What a learner has done, as one line of JSON for each event. docs/formats.md describes it.

Lines are only ever added, so a kill in mid-write can spoil the last line and no other.
"""

import json
import os
import time
from collections import Counter
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from pathlib import Path

from ..errors import InputError

FORMAT = 1
FILE_NAME = "history.jsonl"
DRILL = "drill"
EXAMPLES_PASSED = "examples-passed"
"""In place of a verdict, while a strict interview lasts."""
LAST_TIME = 2**35
"""No calendar reaches much farther."""


class Kind(StrEnum):
    ATTEMPT = "attempt"
    HINT = "hint"
    RESTART = "restart"
    BEGIN = "begin"
    """The learner has come to a part that is not solved. Its time runs from here."""
    END = "end"
    """A drill or a mock interview is over."""
    DIAGNOSIS = "diagnosis"
    """The mistake of the attempt before it, named later by its repair."""


@dataclass(frozen=True)
class Event:
    kind: str
    part: str
    verdict: str | None = None
    mistake: str | None = None
    code: str | None = None
    """A digest of what was graded. For a hint, which part of a repair was shown, if any."""
    interview: str | None = None
    """The folder of the mock interview that it belongs to."""
    at: float = field(default_factory=lambda: round(time.time(), 1))
    exercise: str | None = None
    """The folder of the review or the drill that it belongs to."""

    @property
    def place(self) -> str | None:
        return self.interview or self.exercise

    @property
    def is_drill(self) -> bool:
        return (self.exercise or "").startswith(DRILL)


class History:
    def __init__(
        self, folder: Path, interview: str | None = None, exercise: str | None = None
    ) -> None:
        self._path = folder / FILE_NAME
        self._interview, self._exercise = interview, exercise
        self.place = interview or exercise
        data = self._path.read_bytes() if self._path.exists() else b""
        lines = {
            n: self._parse(line) for n, line in enumerate(data.splitlines(), 1) if line.strip()
        }
        self.events = [event for event in lines.values() if event]
        damaged = ", ".join([str(number) for number, event in lines.items() if not event][:10])
        self.damage = damaged and f"Damaged, and passed over: line {damaged} of {FILE_NAME}."
        """A sentence on any lines that could not be read. They stay in the file."""

    def _parse(self, line: bytes) -> Event | None:
        try:
            data = json.loads(line)
        except (ValueError, RecursionError):
            return None
        match data:
            case {"format": int(version)} if version > FORMAT:
                raise InputError(f"{self._path} was written by a newer kit. Upgrade this one.")
            case {"format": int(), "kind": str(), "part": str()}:
                event = Event(**{f.name: data[f.name] for f in fields(Event) if f.name in data})
                texts = (event.verdict, event.mistake, event.code, event.interview, event.exercise)
                timed = isinstance(event.at, int | float) and 0 <= event.at < LAST_TIME
                if timed and all(isinstance(text, str | None) for text in texts):
                    return event
        return None

    def add(self, event: Event) -> None:
        event = replace(event, interview=self._interview, exercise=self._exercise)
        line = json.dumps({"format": FORMAT, **asdict(event)}).encode() + b"\n"
        self._path.parent.mkdir(parents=True, exist_ok=True)  # It may have been deleted meanwhile.
        with self._path.open("a+b") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
            torn = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * torn + line)
        self.events.append(event)

    def of(self, kind: Kind, part: str) -> list[Event]:
        """In this place, since the part was last started again."""
        own = [e for e in self.events if e.part == part and e.place == self.place]
        begun = max((i for i, event in enumerate(own) if event.kind == Kind.RESTART), default=0)
        return [event for event in own[begun:] if event.kind == kind]

    def recurring_mistakes(self) -> list[tuple[str, int]]:
        """Those made more than once. Saving again while a mistake stands does not make it again."""
        made: Counter[str] = Counter()
        standing: dict[tuple[str, str | None], str | None] = {}
        for event in (event for event in self.events if not event.is_drill):
            place = (event.part, event.place)
            if event.mistake and standing.get(place) != event.mistake:
                made[event.mistake] += 1
            if event.mistake or event.verdict == "accepted" or event.kind == Kind.RESTART:
                standing[place] = event.mistake
        return [(mistake, count) for mistake, count in made.most_common(3) if count > 1]
