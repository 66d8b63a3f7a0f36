"""Splits a practice history into tries. A try is the work on a part until it is first accepted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ..report import Verdict
from .history import Event, Kind

MAX_PAUSE_SECONDS = 30 * 60
"""The most seconds that a gap between events adds to a try, as the learner has probably left."""


@dataclass
class Try:
    """A learner's work on one part, from the blank stub until the part is first accepted.

    Restarting the part begins a new try, and so does each interview, review or drill.
    """

    part: str
    subfolder: str | None
    """The folder name of the try's mock interview, review or drill, or None in ordinary practice.
    """
    events: list[Event] = field(default_factory=list)
    seconds: float = 0
    """The time that the learner spent on the try, in seconds, with long pauses cut short."""

    @property
    def ended(self) -> float:
        """Return the Unix time of the try's last event."""
        return self.events[-1].at

    @property
    def is_drill(self) -> bool:
        return self.events[0].is_drill

    @property
    def verdict(self) -> str | None:
        """Return the verdict of the try's last attempt, or None if there was no attempt."""
        return next((event.verdict for event in self.events[::-1] if event.verdict), None)

    @property
    def accepted(self) -> bool:
        return self.verdict == Verdict.ACCEPTED

    @property
    def attempts(self) -> int:
        """Return the number of attempts, counting consecutive gradings of the same code as one.

        A strict interview grades its last attempt twice: on the examples, and then on all cases.
        """
        return len(list(groupby(e.code for e in self.events if e.kind == Kind.ATTEMPT)))

    @property
    def hints(self) -> int:
        return sum(event.kind == Kind.HINT for event in self.events)

    @property
    def mistakes(self) -> list[str]:
        """Return the ids of the mistakes made in the try, once each, in the order first made."""
        return list(dict.fromkeys(event.mistake for event in self.events if event.mistake))


def tries_in(events: Sequence[Event]) -> list[Try]:
    """Group `events` into tries, and return the tries in the order in which they ended.

    A try with no attempt and no hint is left out, unless the try is a drill.
    """
    tries: list[Try] = []
    current: dict[tuple[str | None, str], Try] = {}
    before: dict[str | None, float] = {}
    for event in events:
        key = (event.subfolder, event.part)
        if key not in current or event.kind == Kind.RESTART:
            tries.append(Try(event.part, event.subfolder))
            current[key] = tries[-1]
        if not (own := current[key]).accepted:
            own.events.append(event)
            if event.kind not in (Kind.BEGIN, Kind.RESTART):
                pause = event.at - before.get(event.subfolder, event.at)
                own.seconds += max(0, min(pause, MAX_PAUSE_SECONDS))
        before[event.subfolder] = event.at
    worked_on = (each for each in tries if each.attempts or each.hints or each.is_drill)
    return sorted(worked_on, key=lambda each: each.ended)
