"""Splits a practice history into tries. A try is the work on a part until it is first accepted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ..report import Verdict
from .history import Event, Kind

MAX_PAUSE_SECONDS = 30 * 60
"""The most seconds that a gap between events adds to a try, as the learner has probably left.

In a mock interview the clock runs on, so there every gap counts in full.
"""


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
    """The time that the learner spent on the try, in seconds, without waits for the kit."""

    @property
    def ended(self) -> float:
        """Return the Unix time of the try's last event."""
        return self.events[-1].at

    @property
    def is_drill(self) -> bool:
        return self.events[0].is_drill

    @property
    def language(self) -> str | None:
        return self.events[0].language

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


def tries_in(events: Sequence[Event], idle: bool = False) -> list[Try]:
    """Group `events` into tries, and return the tries in the order in which they ended.

    A try with no attempt and no hint is left out, unless it is a drill or `idle` is set.
    """
    tries: list[Try] = []
    current: dict[tuple[str | None, ...], Try] = {}
    before: dict[str | None, float] = {}
    for event in events:
        key = (event.subfolder, event.part, event.language)
        gap = max(0, event.at - before.get(event.subfolder, event.at) - event.waited)
        if key not in current:
            tries.append(current.setdefault(key, Try(event.part, event.subfolder)))
        if not (own := current[key]).accepted and event.kind != Kind.BEGIN:
            own.seconds += gap if event.interview else min(gap, MAX_PAUSE_SECONDS)
        if event.kind == Kind.RESTART:
            own = current[key] = Try(event.part, event.subfolder)
            tries.append(own)
        if not own.accepted:
            own.events.append(event)
        before[event.subfolder] = event.at
    worked_on = (t for t in tries if t.events and (idle or t.attempts or t.hints or t.is_drill))
    return sorted(worked_on, key=lambda each: each.ended)
