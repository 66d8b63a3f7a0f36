"""Mock interviews: timed sessions in which each part opens when the part before is finished."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from problems.part import Part

from ..explain.scans import StepGrowth
from ..judge.groups import GradeOptions
from ..model_answers import stub_beside
from ..report import PartReport, Verdict
from ..report.console import Paint
from ..sandbox.context import RunContext
from . import jobs
from .clock import Clock, minutes_and_seconds
from .folder import Folder
from .history import Event, Kind
from .playback import Saves
from .schedule import due_text, due_times
from .scorecard import Failure, Row, Scorecard
from .session import Session
from .tries import tries_in

MAX_INVESTIGATED = 6
"""The most failures of one part, the latest ones, for which the debrief searches for a line."""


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
        folder = home.new_exercise("interview", home.history().events)
        super().__init__(home, seed, paint, parts, folder, home.history(folder.path.name))
        self.strict = strict
        self.clock = Clock(minutes, self.background.waited)
        self._finished = 0
        """How many parts have been accepted or, in a strict interview, left for the next part."""
        self._attempts: dict[str, dict[str, jobs.Attempt]] = defaultdict(dict)
        """Each attempt, keyed by part id and then by the digest of the code."""
        self.saves = Saves(folder.path)
        self._reveal(self.part)
        self.show_statement()

    def _reveal(self, part: Part) -> None:
        """Write the statement and the stub of `part`. The stub is the first of the part's saves."""
        stub = stub_beside(part, self.folder.language, f"{part.stem}.md") if self.strict else None
        self.folder.reveal(part, stub)
        self.saves.keep(part, self.folder.answer(part), self.clock.used())

    def _keep_saves(self) -> None:
        for part in self.open_parts():
            self.saves.keep(part, self.folder.answer(part), self.clock.used())

    def on_save(self, names: set[str]) -> None:
        self._keep_saves()
        super().on_save(names)

    def open_parts(self) -> tuple[Part, ...]:
        return self.parts()[: self._finished + 1]

    def options(self, part: Part) -> GradeOptions:
        # Shrinking, and the learner's own inputs, would give verdicts beyond the examples.
        strict = GradeOptions(self.seed, (part.id,), examples_only=True, explain=False)
        return strict if self.strict else super().options(part)

    def is_over(self) -> bool:
        done = self._finished == len(self.parts())
        nothing_to_fix = self.strict or all(map(self.is_solved, self.parts()))
        return self.clock.has_run_out() or (done and nothing_to_fix)

    def next_lines(self, keys: bool) -> list[str]:
        if not self.strict:
            return self._as_next("Press n for the next part.")
        aim = "to finish the interview" if self.part is self.parts()[-1] else "for the next part"
        return self._as_next(f"Test your code with t. When you trust it, press n {aim}.")

    def next_part(self) -> None:
        if self.strict and self.part is self.open_parts()[-1]:
            self._move_on()
        else:
            super().next_part()

    def record(self, part: Part, attempt: jobs.Attempt) -> None:
        super().record(part, attempt)
        if attempt.code:
            self._attempts[part.id][attempt.code] = attempt

    def _after_grading(self) -> None:
        newest = self.open_parts()[-1]
        if not self.strict and self.is_solved(newest) and self._finished < len(self.parts()):
            self._move_on()
            self.panel[:0] = [self.paint(f"{newest.label} is accepted. Next part:", "green"), ""]
        elif not self.strict:
            self._investigate()

    def _move_on(self) -> None:
        """Record that the newest open part is finished, and open the next part if there is one."""
        self.log(Event(Kind.END, self.part.id))
        self._finished += 1
        if self._finished < len(self.parts()):
            self._reveal(self.open_parts()[-1])
            self.go_to(self.open_parts()[-1])
            self.show_statement()

    def finish(self) -> Scorecard:
        """Grade each opened part's saved file on all test cases, and return the scorecard."""
        ended, self.strict, self.interactive = self.clock.used(), False, False
        self.log(Event(Kind.END, self.part.id))
        self._keep_saves()
        for part in self.open_parts():
            self._grade_now(part)
        rows = list(map(self._row, self.parts()))
        return Scorecard(rows, minutes_and_seconds(ended), minutes_and_seconds(self.clock.allowed))

    def debriefed(self, card: Scorecard, step: Callable[[], None]) -> Scorecard:
        """Return `card` with the line of each failure. `step` is called after each search."""
        rows = []
        for row in card.rows:
            attempts = list(self._attempts[row.part.id].values())
            failures = []
            for failure in row.failures:
                if failure in row.failures[-MAX_INVESTIGATED:]:
                    failure = Failure(failure.number, _with_line(attempts[failure.number - 1]))
                failures.append(failure)
                step()
            rows.append(replace(row, failures=failures))
        return replace(card, rows=rows)

    def step_growth(self, part: Part) -> StepGrowth | None:
        """Count how the steps of the final answer to `part` grow, if that gives right answers."""
        is_right = self.reports[part.id].verdict in (Verdict.ACCEPTED, Verdict.TIME_LIMIT)
        return self._gradings[part.id].step_growth(part) if is_right else None

    def _row(self, part: Part) -> Row:
        """Return the scorecard's row for `part`. Its time is the one that `progress` shows."""
        if (report := self.reports.get(part.id)) is None:
            return Row(part, Verdict.NOT_ATTEMPTED, 0.0, "-", 0, 0, [])
        # Unlike the screen, the scorecard also counts what happened before a restart of the part.
        key, events = (self.history.subfolder, part.id), self.history.events
        tries = [each for each in tries_in(events, idle=True) if (each.subfolder, each.part) == key]
        reports = [attempt.report for attempt in self._attempts[part.id].values()]
        failures = [
            Failure(n, r) for n, r in enumerate(reports, 1) if r.verdict is not Verdict.ACCEPTED
        ]
        remarks = []
        if report.verdict is Verdict.LOAD_ERROR:
            remarks.append(report.message)
        if report.verdict is not Verdict.ACCEPTED:
            if any(each.accepted for each in tries):
                remarks.append("This part was accepted, but a later change broke your answer.")
            elif reports:
                remarks.append(f"This part is {due_text(due_times(events)[part.id])}.")
        time = minutes_and_seconds(sum(each.seconds for each in tries))
        hints = sum((e.subfolder, e.part) == key and e.kind == Kind.HINT for e in events)
        return Row(part, report.verdict, report.score, time, len(reports), hints, failures, remarks)


def _with_line(attempt: jobs.Attempt) -> PartReport:
    """Return the report on a failed `attempt`, with the line to look at if one can be found."""
    assert attempt.grading
    return attempt.grading.investigate(RunContext()).parts[0]
