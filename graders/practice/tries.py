"""A history as tries: the work on one part, from its stub until it is first accepted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ..report import Verdict
from .history import Event, Kind

LONGEST_PAUSE = 30 * 60
"""A longer silence counts as this much: the learner had probably left."""


@dataclass
class Try:
    part: str
    place: str | None
    """The folder of its mock interview, review or drill."""
    events: list[Event] = field(default_factory=list)
    seconds: float = 0

    @property
    def ended(self) -> float:
        return self.events[-1].at

    @property
    def is_drill(self) -> bool:
        return self.events[0].is_drill

    @property
    def verdict(self) -> str | None:
        return next((event.verdict for event in self.events[::-1] if event.verdict), None)

    @property
    def accepted(self) -> bool:
        return self.verdict == Verdict.ACCEPTED

    @property
    def attempts(self) -> int:
        """A strict interview grades the last one twice."""
        return len(list(groupby(e.code for e in self.events if e.kind == Kind.ATTEMPT)))

    @property
    def hints(self) -> int:
        return sum(event.kind == Kind.HINT for event in self.events)

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(event.mistake for event in self.events if event.mistake))


def tries_in(events: Sequence[Event]) -> list[Try]:
    """Those with an attempt or a hint, in the order in which they ended."""
    tries: list[Try] = []
    current: dict[tuple[str | None, str], Try] = {}
    before: dict[str | None, float] = {}
    for event in events:
        key = (event.place, event.part)
        if key not in current or event.kind == Kind.RESTART:
            tries.append(Try(event.part, event.place))
            current[key] = tries[-1]
        if not (own := current[key]).accepted:
            own.events.append(event)
            if event.kind not in (Kind.BEGIN, Kind.RESTART):
                pause = event.at - before.get(event.place, event.at)
                own.seconds += max(0, min(pause, LONGEST_PAUSE))
        before[event.place] = event.at
    worked_on = (each for each in tries if each.attempts or each.hints or each.is_drill)
    return sorted(worked_on, key=lambda each: each.ended)
