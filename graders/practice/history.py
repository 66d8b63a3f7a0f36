"""The log of what a learner has done, with one line of JSON for each event.

docs/formats.md describes the format. Lines are only ever appended, so killing the process in the
middle of a write can damage only the last line.
"""

import json
import os
import time
from collections import Counter
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from pathlib import Path

from ..errors import InputError
from ..languages.catalog import DEFAULT

FORMAT = 1
"""The version of the history file's format that this release writes, and the newest it can read."""
FILE_NAME = "history.jsonl"
DRILL = "drill"
"""The prefix of a drill's folder name, as in `drill-1`."""
EXAMPLES_PASSED = "examples-passed"
"""The verdict stored instead of `accepted` during a strict interview, which runs only examples."""
MAX_INPUTS = 20
"""The most of a learner's own inputs to a part that can be recalled, and that run on a save."""
MAX_TIMESTAMP = 2**35
"""The upper bound of a valid event time, in Unix seconds. Much later times overflow a date."""


class Kind(StrEnum):
    """The kinds of event in a practice history."""

    ATTEMPT = "attempt"
    HINT = "hint"
    RESTART = "restart"
    BEGIN = "begin"
    """The learner has opened an unsolved part. The time spent on the part counts from here."""
    END = "end"
    """A drill, a mock interview, or the work on one of the interview's parts has ended."""
    INPUT = "input"
    """The learner has typed an input of their own."""
    DIAGNOSIS = "diagnosis"
    """The search for a repair has named the mistake in the attempt just before this event."""


@dataclass(frozen=True)
class Event:
    """One line of a practice history: an attempt, a hint or another step in the work on a part."""

    kind: str
    part: str
    verdict: str | None = None
    mistake: str | None = None
    code: str | None = None
    """For an attempt, a digest of the graded code. For a drill's start, a digest of the given code.

    For a hint that revealed a repair, "line" or "fix" followed by the digest of the attempt.
    """
    interview: str | None = None
    """The folder name of the mock interview in which the event happened, or None."""
    at: float = field(default_factory=lambda: round(time.time(), 1))
    """When the event happened, in Unix seconds."""
    exercise: str | None = None
    """The folder name of the review or the drill in which the event happened, or None."""
    language: str | None = None
    """The id of the language in which the learner was working."""
    input: str | None = None
    """The input that the learner typed, or the small input on which an attempt failed."""
    waited: float = 0
    """The seconds since the event before that the learner spent waiting for the kit."""

    @property
    def subfolder(self) -> str | None:
        """Return the folder name of the event's interview, review or drill, or else None."""
        return self.interview or self.exercise

    @property
    def is_drill(self) -> bool:
        return (self.exercise or "").startswith(DRILL)


class History:
    """The events in a practice folder's history file, which can be read and appended to."""

    def __init__(
        self,
        folder: Path,
        interview: str | None = None,
        exercise: str | None = None,
        language: str = DEFAULT,
    ) -> None:
        """Read the history file in `folder`. Raises InputError if a newer kit wrote the file.

        Events that are added later are labelled with the `language`, and with the folder name
        `interview` or `exercise`.
        """
        self._path = folder / FILE_NAME
        self._interview, self._exercise, self._language = interview, exercise, language
        # Releases before 0.3.0 stored no language. A folder with Python answers began in Python.
        self._unstated = DEFAULT if any(folder.glob("part*.py")) else language
        self.subfolder = interview or exercise
        data = self._path.read_bytes() if self._path.exists() else b""
        lines = {
            n: self._parse(line) for n, line in enumerate(data.splitlines(), 1) if line.strip()
        }
        self.events = [event for event in lines.values() if event]
        damaged = ", ".join([str(number) for number, event in lines.items() if not event][:10])
        self.damage = damaged and f"Damaged lines of {FILE_NAME} were skipped: {damaged}."
        """A warning that lists any unreadable lines, or "". Those lines stay in the file."""

    def _parse(self, line: bytes) -> Event | None:
        """Return the event that one line of the file holds, or None if the line is damaged."""
        try:
            data = json.loads(line)
        except (ValueError, RecursionError):
            return None
        match data:
            case {"format": int(version)} if version > FORMAT:
                raise InputError(f"{self._path} was written by a newer kit. Upgrade wordladder.")
            case {"format": int(), "kind": str(), "part": str()}:
                event = Event(**{f.name: data[f.name] for f in fields(Event) if f.name in data})
                texts = [event.verdict, event.mistake, event.code, event.language, event.input]
                texts += [event.interview, event.exercise]
                times = (event.at, event.waited)
                timed = all(isinstance(t, int | float) and 0 <= t < MAX_TIMESTAMP for t in times)
                if timed and all(isinstance(text, str | None) for text in texts):
                    return replace(event, language=event.language or self._unstated)
        return None

    def add(self, event: Event) -> None:
        """Append `event` to the history file, labelled with the current interview or exercise."""
        event = replace(
            event, interview=self._interview, exercise=self._exercise, language=self._language
        )
        line = json.dumps({"format": FORMAT, **asdict(event)}).encode() + b"\n"
        self._path.parent.mkdir(parents=True, exist_ok=True)  # The folder may have been deleted.
        with self._path.open("a+b") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
            # A killed process may have left half a line, which must not swallow this event.
            torn = file.read(1) not in (b"", b"\n")
            file.write(b"\n" + line if torn else line)
        self.events.append(event)

    def events_of(self, kind: Kind, part: str) -> list[Event]:
        """Return the events of one `kind` for `part`, since the part was last restarted.

        Only events of the current interview, review or drill count or, outside those, only events
        of ordinary practice, and only those in the current language.
        """
        key = (part, self.subfolder, self._language)
        own = [e for e in self.events if (e.part, e.subfolder, e.language) == key]
        begun = max((i for i, event in enumerate(own) if event.kind == Kind.RESTART), default=0)
        return [event for event in own[begun:] if event.kind == kind]

    def is_solved(self, part: str) -> bool:
        """Return whether the latest attempt that `events_of` gives for `part` was accepted."""
        return any(each.verdict == "accepted" for each in self.events_of(Kind.ATTEMPT, part)[-1:])

    def typed_inputs(self, part: str) -> list[str]:
        """Return the latest inputs that the learner has typed for `part`, the newest first.

        Ordinary practice gets them all. An interview, a review or a drill gets only its own.
        """
        events = (e for e in reversed(self.events) if e.kind == Kind.INPUT and e.part == part)
        texts = (e.input for e in events if e.input and self.subfolder in (None, e.subfolder))
        return list(dict.fromkeys(texts))[:MAX_INPUTS]

    def own_inputs(self, part: str) -> tuple[str, ...]:
        """Return the `typed_inputs` for `part`, and then the input that failed last."""
        failed = [event.input for event in self.events_of(Kind.ATTEMPT, part) if event.input]
        return tuple(dict.fromkeys([*self.typed_inputs(part), *failed[-1:]]))

    def recurring_mistakes(self) -> list[tuple[str, int]]:
        """Return the id and count of up to three mistakes that the learner made more than once.

        The most frequent mistake comes first. Saving again with a mistake still unfixed does not
        count as making the mistake again. Drills do not count.
        """
        made: Counter[str] = Counter()
        unfixed: dict[tuple[str | None, ...], str | None] = {}
        for event in (event for event in self.events if not event.is_drill):
            key = (event.part, event.subfolder, event.language)
            if event.mistake and unfixed.get(key) != event.mistake:
                made[event.mistake] += 1
            if event.mistake or event.verdict == "accepted" or event.kind == Kind.RESTART:
                unfixed[key] = event.mistake
        return [(mistake, count) for mistake, count in made.most_common(3) if count > 1]
