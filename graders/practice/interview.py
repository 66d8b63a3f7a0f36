"""A mock interview: a session against the clock, in which each part has to be earned."""

import time
from dataclasses import dataclass

from problems.catalog import all_parts, summary_of
from problems.part import Part

from ..report import Verdict
from ..report.console import Paint
from ..sandbox.context import RunContext
from . import jobs
from .folder import Folder
from .history import History, Kind
from .session import Session


def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


@dataclass(frozen=True)
class Line:
    part: Part
    verdict: Verdict
    score: float
    time: str
    """From when the part was revealed until it was first accepted, or until the end."""
    attempts: int
    hints: int
    mistakes: list[str]


@dataclass(frozen=True)
class Scorecard:
    lines: list[Line]
    used: str
    allowed: str

    @property
    def accepted(self) -> int:
        return sum(line.verdict is Verdict.ACCEPTED for line in self.lines)

    @property
    def score(self) -> float:
        return sum(line.score for line in self.lines) / len(self.lines)


class Interview(Session):
    def __init__(self, home: Folder, minutes: float, seed: str, paint: Paint) -> None:
        folder = home.new_interview({event.interview for event in History(home.path).events})
        super().__init__(folder, History(home.path, folder.path.name), seed, paint)
        self._allowed = minutes * 60
        self._began = time.monotonic()
        self._accepted_at: list[float] = []
        folder.reveal(self.part)
        self.statement()

    def _elapsed(self) -> float:
        return min(time.monotonic() - self._began, self._allowed)

    def open_parts(self) -> tuple[Part, ...]:
        return all_parts()[: len(self._accepted_at) + 1]

    def withholds(self) -> bool:
        return not self.asked_where

    def clock(self) -> str:
        return f"{minutes_and_seconds(self._allowed - self._elapsed())} left"

    def is_over(self) -> bool:
        return self._elapsed() >= self._allowed or all(map(self.is_solved, all_parts()))

    def _after_grading(self) -> None:
        newest = self.open_parts()[-1]
        if self.is_solved(newest) and len(self._accepted_at) < len(all_parts()):
            self._accepted_at.append(self._elapsed())
            if newest is not all_parts()[-1]:
                self.go_to(self.open_parts()[-1])
                self.statement()
                self.panel[:0] = [self.paint(f"{newest.label} is accepted. Next:", "green"), ""]
                return
        self._follow_up()

    def finish(self) -> Scorecard:
        """Grade what is saved now."""
        ended = self._elapsed()
        for part in self.open_parts():
            path = self.folder.answer(part)
            self.record(part, jobs.attempt(path, part, self.seed, False, RunContext()))
        marks = [0.0, *self._accepted_at, *[ended] * len(all_parts())]
        lines = [self._line(part, marks[i + 1] - marks[i]) for i, part in enumerate(all_parts())]
        return Scorecard(lines, minutes_and_seconds(ended), minutes_and_seconds(self._allowed))

    def _line(self, part: Part, seconds: float) -> Line:
        report = self.reports.get(part.id)
        if report is None:
            return Line(part, Verdict.NOT_ATTEMPTED, 0.0, "-", 0, 0, [])
        # Starting a part again does not wipe the slate here.
        own = [e for e in self.history.events if e.interview == self.history.interview]
        events = [event for event in own if event.part == part.id]
        return Line(
            part,
            report.verdict,
            report.score,
            minutes_and_seconds(seconds),
            attempts=sum(event.kind == Kind.ATTEMPT for event in events),
            hints=sum(event.kind == Kind.HINT for event in events),
            mistakes=list(dict.fromkeys(summary_of(e.mistake) for e in events if e.mistake)),
        )
