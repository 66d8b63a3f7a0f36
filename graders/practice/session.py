"""The state of a practice session, and what each save and command does to it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from problems.catalog import all_parts, follow_ups, main_parts
from problems.part import Part

from ..grading.submission import Grading
from ..judge.groups import GradeOptions
from ..languages.ranking import plain_name
from ..report import PartReport, Verdict
from ..report.console import Paint, wrap
from ..report.inside import fix_lines, trace_lines
from . import jobs, teaching
from .background import Background
from .folder import Folder
from .history import EXAMPLES_PASSED, Event, History, Kind


class Session:
    def __init__(
        self, folder: Folder, history: History, seed: str, paint: Paint, chosen: tuple[Part, ...]
    ) -> None:
        """With no part `chosen`, it is on parts 1-4, and then the follow-ups."""
        self.folder = folder
        self.history = history
        self.seed = seed
        self.paint = paint
        self._chosen = chosen
        self.part = (chosen or main_parts())[0]
        self.live = False
        """Whether someone is at the terminal."""
        self.strict = False
        """Whether only the examples are graded."""
        self._begun: set[str] = set()
        self.reports: dict[str, PartReport] = {}
        self._to_investigate: dict[str, Grading] = {}
        self.asked_where = False
        """Whether the learner has asked for the line, since the last grading."""
        self.reference_times: dict[str, dict[str, float]] = {}
        self.panel = wrap(history.damage)
        """What the last key asked for."""
        self.panel_alone = False
        self.background = Background()

    @property
    def report(self) -> PartReport | None:
        return self.reports.get(self.part.id)

    def is_solved(self, part: Part) -> bool:
        if report := self.reports.get(part.id):
            return report.verdict is Verdict.ACCEPTED
        attempts = self.history.of(Kind.ATTEMPT, part.id)  # Until it is graded in this session.
        return bool(attempts) and attempts[-1].verdict == Verdict.ACCEPTED

    def parts(self) -> tuple[Part, ...]:
        if self._chosen:
            return self._chosen
        begun = self.part in follow_ups() or any(
            self.folder.answer(p).exists() for p in follow_ups()
        )
        return all_parts() if begun or self.is_solved(main_parts()[-1]) else main_parts()

    def open_parts(self) -> tuple[Part, ...]:
        return self.parts()

    def options(self, part: Part) -> GradeOptions:
        return GradeOptions(self.seed, (part.id,))

    def banner(self) -> list[str]:
        """What kind of session this is, unless it is the usual one."""
        return []

    def onward(self, keys: bool) -> str:
        """What to do once the part is accepted."""
        left = [part for part in self.parts() if not self.is_solved(part)]
        if not left:
            which = "part that you chose" if self._chosen else "part"
            return f"Every {which} is accepted. Try `practice --drill` or `--minutes 45`."
        if self._chosen or any(part in main_parts() for part in left):
            return "Press n for the next part."
        how = "Press n, or a number" if keys else f"Add --part {left[0].number}"
        return f"Parts 1-4 are accepted. {how}, for a follow-up: {', '.join(p.id for p in left)}."

    def more_keys(self) -> dict[str, str]:
        return {}

    def leave(self) -> None:
        """Only a review has anywhere to go back to."""
        self.show([])

    def is_attempt(self, part: Part) -> bool:
        """Whether what is in the file is the learner's doing."""
        return True

    def clock(self) -> str:
        return ""

    def is_over(self) -> bool:
        return False

    def show(self, lines: list[str], alone: bool = False) -> None:
        self.panel, self.panel_alone = lines, alone

    def begin(self) -> None:
        """Find the first unsolved part. The files decide that, not the history."""

        def go_on() -> None:
            later = self.open_parts()[self.open_parts().index(self.part) + 1 :]
            begun = [part for part in later if self.folder.answer(part).exists()]
            if self.is_solved(self.part) and begun:
                self.part = begun[0]
                self.grade(then=go_on)
            else:
                self._after_grading()

        self.grade(then=go_on)

    def grade(self, stretch: bool = False, then: Callable[[], None] | None = None) -> None:
        part = self.part

        def record(attempt: jobs.Attempt) -> None:
            self.record(part, attempt)
            (then or self._after_grading)()

        options = replace(self.options(part), stretch=stretch)
        self.background.start(partial(jobs.attempt, self.folder.answer(part), options), record)

    def record(self, part: Part, attempt: jobs.Attempt) -> None:
        report = self.reports[part.id] = attempt.report
        self.asked_where = False
        self._to_investigate.pop(part.id, None)
        if attempt.grading and report.counterexample:
            self._to_investigate[part.id] = attempt.grading
        accepted = report.verdict is Verdict.ACCEPTED
        if self.live and not accepted and part.id not in self._begun:
            self.history.add(Event(Kind.BEGIN, part.id))
        self._begun.add(part.id)
        verdict = EXAMPLES_PASSED if accepted and self.strict else report.verdict
        last = self.history.of(Kind.ATTEMPT, part.id)[-1:]
        repeated = last and (last[0].code, last[0].verdict) == (attempt.code, verdict)
        if attempt.code and not repeated and self.is_attempt(part):
            self.history.add(Event(Kind.ATTEMPT, part.id, verdict, report.mistake, attempt.code))

    def _after_grading(self) -> None:
        part = self.part
        if self.is_solved(part) and part.id not in self.reference_times:
            job = partial(jobs.reference_times, part, self.folder.language, self.seed)
            self.background.start(job, partial(self.reference_times.__setitem__, part.id))
        self._investigate()

    def _investigate(self) -> None:
        """Look for the line at fault. Like any job, this is called off by the next save."""
        part = self.part

        def then(report: PartReport) -> None:
            if report.mistake and not self.reports[part.id].mistake and self.is_attempt(part):
                self.history.add(Event(Kind.DIAGNOSIS, part.id, mistake=report.mistake))
            self.reports[part.id] = report
            del self._to_investigate[part.id]

        if grading := self._to_investigate.get(part.id):
            self.background.start(
                partial(jobs.investigate, grading), then, "Looking for the line..."
            )

    def withholds(self) -> bool:
        """Whether the line and the mistake's name are waiting to be asked for."""
        return False

    def _count_as_a_hint(self, what: str) -> None:
        """Once for each attempt, however often the key is pressed."""
        attempts = self.history.of(Kind.ATTEMPT, self.part.id)
        mark = f"{what} {attempts[-1].code if attempts else ''}"
        if all(event.code != mark for event in self.history.of(Kind.HINT, self.part.id)):
            self.history.add(Event(Kind.HINT, self.part.id, code=mark))

    def where(self) -> None:
        """Show the line and the mistake's name, where they are withheld."""
        if self.withholds() and self.report and (self.report.mistake or self.report.repair):
            self._count_as_a_hint("line")
            self.asked_where = True
            self.show([])

    def fix(self) -> None:
        if self.report and self.report.repair:
            self._count_as_a_hint("fix")
            self.asked_where = True
            self.show(fix_lines(self.report, self.paint))

    def trace(self) -> None:
        if self.report and self.report.trace:
            self.show(trace_lines(self.report, self.paint), alone=True)

    def on_save(self, names: set[str]) -> None:
        """Saving another part's file goes to that part, unless it may be a helper of this one."""
        changed = [part for part in self.open_parts() if self.folder.answer(part).name in names]
        saved = [part for part in changed if not self.folder.is_untouched(part)]  # Not a new stub.
        if saved and self.part not in saved and not self._imports(saved[0]):
            self.part = saved[0]
            self.show([])
        stale = self.report and (self.report.repair or self.report.trace)
        if stale or (self.panel_alone and not self.folder.is_untouched(self.part)):
            self.show([])
        self.grade()

    def _imports(self, other: Part) -> bool:
        return plain_name(other.stem) in plain_name(self.folder.text(self.part))

    def go_to(self, part: Part) -> None:
        if part not in self.open_parts():
            return self.show(wrap(f"{part.title} opens when the one before it is accepted."))
        self.part = part
        self.folder.reveal(part)
        self.show([])
        return self.grade()

    def next_part(self) -> None:
        parts = self.parts()
        after = parts.index(self.part) + 1
        unsolved = [p for p in parts[after:] + parts[: after - 1] if not self.is_solved(p)]
        if unsolved:
            self.go_to(unsolved[0])

    def hint(self) -> None:
        taken = sum(not event.code for event in self.history.of(Kind.HINT, self.part.id))
        if taken < len(self.part.guide.hints):
            self.history.add(Event(Kind.HINT, self.part.id))
            taken += 1
        self.show(teaching.hint_lines(self.part, taken, self.paint))

    def statement(self) -> None:
        self.show(teaching.statement_lines(self.part, self.paint), alone=True)

    def answers(self) -> None:
        if self.is_solved(self.part) and not self.strict:
            self.show(teaching.investigation_lines(self.part, self.paint, answers=True), alone=True)

    def stretch(self) -> None:
        if self.is_solved(self.part) and self.part.stretch and not self.strict:
            self.show([])
            self.grade(stretch=True)

    def restart(self) -> None:
        kept = self.folder.restart(self.part)
        self.history.add(Event(Kind.RESTART, self.part.id))
        self.show(wrap(f"Your old file is kept as {kept}.") if kept else [])

    def try_input(self, text: str) -> None:
        part, path = self.part, self.folder.answer(self.part)
        interrupted = self.background.busy

        def then(lines: list[str]) -> None:
            self.show(lines)
            if interrupted:
                self.grade()

        self.background.start(
            partial(jobs.try_input, path, part, text, self.paint, self.strict), then
        )
