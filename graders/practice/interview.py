"""A mock interview: a session against the clock, in which each part has to be earned."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from problems.catalog import summary_of
from problems.part import Part

from ..judge.groups import GradeOptions
from ..report import PartReport, Verdict
from ..report.console import Paint
from ..sandbox.context import RunContext
from . import jobs
from .clock import Clock, minutes_and_seconds
from .folder import Folder
from .history import Event, History, Kind
from .scorecard import Line, Scorecard
from .session import Session


class Interview(Session):
    def __init__(
        self,
        home: Folder,
        parts: tuple[Part, ...],
        minutes: float,
        seed: str,
        paint: Paint,
        strict: bool = False,
    ) -> None:
        folder = home.new_exercise("interview", History(home.path).events)
        super().__init__(folder, History(home.path, folder.path.name), seed, paint, parts)
        self.strict = strict
        self._clock = Clock(minutes)
        self._passed_at: list[float] = []
        """When each part was first accepted or, in a strict interview, left for the next."""
        self._attempts: dict[str, dict[str, PartReport]] = defaultdict(dict)
        """By part, and by the digest of the code."""
        folder.reveal(self.part)
        self.statement()

    def open_parts(self) -> tuple[Part, ...]:
        return self.parts()[: len(self._passed_at) + 1]

    def options(self, part: Part) -> GradeOptions:
        # Shrinking would try other inputs, and so tell more than the examples do.
        return replace(super().options(part), examples_only=self.strict, explain=not self.strict)

    def withholds(self) -> bool:
        return not self.asked_where

    def clock(self) -> str:
        return self._clock.left()

    def is_over(self) -> bool:
        done = len(self._passed_at) == len(self.parts())
        return self._clock.has_run_out() or (
            done and (self.strict or all(map(self.is_solved, self.parts())))
        )

    def onward(self, keys: bool) -> str:
        if not self.strict:
            return super().onward(keys)
        aim = "to finish" if self.part is self.parts()[-1] else "for the next part"
        return f"Test it yourself. When you trust it, press n {aim}."

    def next_part(self) -> None:
        if self.strict and self.part is self.open_parts()[-1]:
            self._move_on()
        else:
            super().next_part()

    def record(self, part: Part, attempt: jobs.Attempt) -> None:
        super().record(part, attempt)
        if attempt.code:
            self._attempts[part.id][attempt.code] = attempt.report

    def _after_grading(self) -> None:
        newest = self.open_parts()[-1]
        if not self.strict and self.is_solved(newest) and len(self._passed_at) < len(self.parts()):
            self._move_on()
            self.panel[:0] = [self.paint(f"{newest.label} is accepted. Next:", "green"), ""]
        elif not self.strict:
            self._investigate()

    def _move_on(self) -> None:
        self._passed_at.append(self._clock.used())
        if len(self._passed_at) < len(self.parts()):
            self.go_to(self.open_parts()[-1])
            self.statement()

    def finish(self) -> Scorecard:
        """Grade what is saved now, on every case."""
        ended, self.strict = self._clock.used(), False
        for part in self.open_parts():
            self.record(
                part, jobs.attempt(self.folder.answer(part), self.options(part), RunContext())
            )
        self.history.add(Event(Kind.END, self.part.id))
        marks = [0.0, *self._passed_at, *[ended] * len(self.parts())]
        lines = [self._line(part, marks[i + 1] - marks[i]) for i, part in enumerate(self.parts())]
        return Scorecard(
            lines, minutes_and_seconds(ended), minutes_and_seconds(self._clock.allowed)
        )

    def _line(self, part: Part, seconds: float) -> Line:
        if (report := self.reports.get(part.id)) is None:
            return Line(part, Verdict.NOT_ATTEMPTED, 0.0, "-", 0, 0, [])
        # Starting a part again does not wipe the slate here.
        own = [e for e in self.history.events if (e.place, e.part) == (self.history.place, part.id)]
        attempts = self._attempts[part.id]
        named = {a.code: b.mistake for a, b in pairwise(own) if b.kind == Kind.DIAGNOSIS}
        happened = [
            f"Attempt {number}, {each.verdict}: {_cause(each, named.get(code))}"
            for number, (code, each) in enumerate(attempts.items(), 1)
            if each.verdict is not Verdict.ACCEPTED
        ]
        was_accepted = any(event.verdict == Verdict.ACCEPTED for event in own)
        if was_accepted and report.verdict is not Verdict.ACCEPTED:
            happened.append("It had been accepted, and a later change broke it.")
        hints = sum(event.kind == Kind.HINT for event in own)
        time = minutes_and_seconds(seconds)
        return Line(part, report.verdict, report.score, time, len(attempts), hints, happened)


def _cause(report: PartReport, named_later: str | None) -> str:
    mistake = report.mistake or named_later
    return summary_of(mistake) if mistake else report.message[:200]
