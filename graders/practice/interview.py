"""Mock interviews: timed sessions in which each part opens when the part before is finished."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from problems.catalog import summary_of
from problems.part import Part

from ..judge.groups import GradeOptions
from ..report import PartReport, Verdict
from ..report.console import Paint
from . import jobs
from .clock import Clock, minutes_and_seconds
from .folder import Folder
from .history import Event, History, Kind
from .scorecard import Row, Scorecard
from .session import Session


class Interview(Session):
    """A timed practice session that reveals its parts one by one, and ends with a scorecard."""

    clock: Clock

    def __init__(
        self,
        home: Folder,
        parts: tuple[Part, ...],
        minutes: float,
        seed: str,
        paint: Paint,
        strict: bool = False,
    ) -> None:
        """Start an interview of `minutes` on `parts`, in a new subfolder of `home`.

        A `strict` interview grades only the statement's examples until the end.
        """
        folder = home.new_exercise("interview", History(home.path).events)
        super().__init__(folder, History(home.path, folder.path.name), seed, paint, parts)
        self.strict = strict
        self.clock = Clock(minutes)
        self._passed_at: list[float] = []
        """For each finished part, the seconds into the interview at which it was finished.

        A part is finished when it is first accepted or, in a strict interview, when the learner
        moves on.
        """
        self._attempts: dict[str, dict[str, PartReport]] = defaultdict(dict)
        """The report on each attempt, keyed by part id and then by the digest of the code."""
        folder.reveal(self.part)
        self.show_statement()

    def open_parts(self) -> tuple[Part, ...]:
        return self.parts()[: len(self._passed_at) + 1]

    def options(self, part: Part) -> GradeOptions:
        # A strict interview explains no failure: shrinking would try inputs beyond the examples.
        return replace(super().options(part), examples_only=self.strict, explain=not self.strict)

    def is_over(self) -> bool:
        done = len(self._passed_at) == len(self.parts())
        nothing_to_fix = self.strict or all(map(self.is_solved, self.parts()))
        return self.clock.has_run_out() or (done and nothing_to_fix)

    def next_step(self, keys: bool) -> str:
        if not self.strict:
            return super().next_step(keys)
        aim = "to finish the interview" if self.part is self.parts()[-1] else "for the next part"
        return f"Test your code with t. When you trust it, press n {aim}."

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
            self.panel[:0] = [self.paint(f"{newest.label} is accepted. Next part:", "green"), ""]
        elif not self.strict:
            self._investigate()

    def _move_on(self) -> None:
        """Record that the newest open part is finished, and open the next part if there is one."""
        self._passed_at.append(self.clock.used())
        if len(self._passed_at) < len(self.parts()):
            self.go_to(self.open_parts()[-1])
            self.show_statement()

    def finish(self) -> Scorecard:
        """Grade each opened part's saved file on all test cases, and return the scorecard."""
        ended, self.strict = self.clock.used(), False
        for part in self.open_parts():
            self._grade_now(part)
        self.history.add(Event(Kind.END, self.part.id))
        times = [0.0, *self._passed_at, *[ended] * len(self.parts())]
        rows = [self._row(part, times[i + 1] - times[i]) for i, part in enumerate(self.parts())]
        return Scorecard(rows, minutes_and_seconds(ended), minutes_and_seconds(self.clock.allowed))

    def _row(self, part: Part, seconds: float) -> Row:
        """Return the scorecard's row for `part`, on which the learner spent `seconds`."""
        if (report := self.reports.get(part.id)) is None:
            return Row(part, Verdict.NOT_ATTEMPTED, 0.0, "-", 0, 0, [])
        # Unlike the screen, the scorecard also counts what failures before a restart of the part.
        subfolder = self.history.subfolder
        own = [e for e in self.history.events if e.subfolder == subfolder and e.part == part.id]
        attempts = self._attempts[part.id]
        named = {a.code: b.mistake for a, b in pairwise(own) if b.kind == Kind.DIAGNOSIS}
        failures = [
            f"Attempt {number}, {each.verdict}: {_cause(each, named.get(code))}"
            for number, (code, each) in enumerate(attempts.items(), 1)
            if each.verdict is not Verdict.ACCEPTED
        ]
        was_accepted = any(event.verdict == Verdict.ACCEPTED for event in own)
        if was_accepted and report.verdict is not Verdict.ACCEPTED:
            failures.append("This part was accepted, but a later change broke your answer.")
        hints = sum(event.kind == Kind.HINT for event in own)
        time = minutes_and_seconds(seconds)
        return Row(part, report.verdict, report.score, time, len(attempts), hints, failures)


def _cause(report: PartReport, named_later: str | None) -> str:
    """Return why an attempt failed: its mistake's summary, or else the report's message.

    `named_later` is the id of a mistake that a repair identified after `report` was made.
    """
    mistake = report.mistake or named_later
    return summary_of(mistake) if mistake else report.message[:200]
