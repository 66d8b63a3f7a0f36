"""The state of a practice session, and how each save and each key press changes that state."""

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
from ..sandbox.context import RunContext
from . import jobs, teaching
from .background import Background
from .clock import Clock
from .folder import Folder
from .history import EXAMPLES_PASSED, Event, History, Kind

_MORE_PRACTICE = "Run practice with --drill to hunt a bug, or --minutes 45 for a mock interview."


class Session:
    """A session of ordinary practice, and the base class of reviews, drills and mock interviews."""

    def __init__(
        self, folder: Folder, history: History, seed: str, paint: Paint, chosen: tuple[Part, ...]
    ) -> None:
        """Prepare a session on the `chosen` parts, which grades the files in `folder` with `seed`.

        If `chosen` is empty, the session covers parts 1-4 and then the follow-up parts.
        """
        self.folder = folder
        self.history = history
        self.seed = seed
        self.paint = paint
        self._chosen = chosen
        self.part = (chosen or main_parts())[0]
        """The current part, which the screen shows and a save grades."""
        self.interactive = False
        """Whether a learner is at the terminal, rather than the session grading once and exiting.
        """
        self.strict = False
        """Whether only the statement's examples are graded, as in a strict mock interview."""
        self.clock: Clock | None = None
        """The countdown of a drill or a mock interview, or None if the session is not timed."""
        self._begun: set[str] = set()
        """The ids of the parts already opened in this session, which need no new `begin` event."""
        self.reports: dict[str, PartReport] = {}
        """The latest report on each part graded in this session, by part id."""
        self._to_investigate: dict[str, Grading] = {}
        """The failed gradings that still need a trace and a search for a repair, by part id."""
        self.diagnosis_requested = False
        """Whether the learner has asked to see the faulty line since the last grading."""
        self.reference_times: dict[str, dict[str, float]] = {}
        """The seconds that the kit's own solutions took, by part id and then by solution name."""
        self.panel = wrap(history.damage)
        """The lines of text that the learner's last key opened, such as a hint or the statement."""
        self.panel_alone = False
        """Whether the text in `panel` replaces the grading result on screen, or is added to it."""
        self.background = Background()

    @property
    def report(self) -> PartReport | None:
        """Return the latest report on the current part, or None if the part is not graded yet."""
        return self.reports.get(self.part.id)

    def is_solved(self, part: Part) -> bool:
        """Return whether the learner's latest answer to `part` was accepted.

        Until the part has been graded in this session, the last attempt in the history decides.
        """
        if report := self.reports.get(part.id):
            return report.verdict is Verdict.ACCEPTED
        attempts = self.history.events_of(Kind.ATTEMPT, part.id)
        return bool(attempts) and attempts[-1].verdict == Verdict.ACCEPTED

    def parts(self) -> tuple[Part, ...]:
        """Return the parts that the session covers, whether or not they are open yet.

        These are the chosen parts, or else parts 1-4, joined by the follow-up parts once part 4 is
        accepted or a follow-up part has been started.
        """
        if self._chosen:
            return self._chosen
        begun = self.part in follow_ups() or any(
            self.folder.answer(p).exists() for p in follow_ups()
        )
        return all_parts() if begun or self.is_solved(main_parts()[-1]) else main_parts()

    def open_parts(self) -> tuple[Part, ...]:
        """Return the parts that the learner may go to now. An interview opens parts one by one."""
        return self.parts()

    def options(self, part: Part) -> GradeOptions:
        """Return the options with which this session grades `part`."""
        return GradeOptions(self.seed, (part.id,))

    def banner(self) -> list[str]:
        """Return the lines that announce a drill or a review, or [] in any other session."""
        return []

    def next_step(self, keys: bool) -> str:
        """Return a sentence that tells the learner what to do now that the part is accepted.

        `keys` says whether the learner is at the terminal and can press keys.
        """
        left = [part for part in self.parts() if not self.is_solved(part)]
        if not left:
            which = "part that you chose" if self._chosen else "part"
            return f"Your answer to every {which} is accepted. {_MORE_PRACTICE}"
        if self._chosen or any(part in main_parts() for part in left):
            return "Press n for the next part."
        how = "Press n or a part's number" if keys else f"Add --part {left[0].number}"
        names = ", ".join(part.id for part in left)
        return f"Parts 1-4 are accepted. {how} for a follow-up part: {names}."

    def extra_keys(self) -> dict[str, str]:
        """Return the keys that only this kind of session offers, each with its label."""
        return {}

    def leave(self) -> None:
        """Handle the key `l`, which leaves a review. In other sessions it closes the open text."""
        self.show([])

    def is_attempt(self, part: Part) -> bool:
        """Return whether the file for `part` is the learner's work, not a drill's starting code."""
        return True

    def is_over(self) -> bool:
        """Return whether the session has ended without the learner quitting, as when time is up."""
        return False

    def show(self, lines: list[str], alone: bool = False) -> None:
        """Open `lines` as text on the screen, in place of the grading result if `alone` is set.

        Passing no lines closes the open text.
        """
        self.panel, self.panel_alone = lines, alone

    def begin(self) -> None:
        """Start the session by grading the parts in order, and stop at the first unsolved part.

        The files decide which part is unsolved, because they may have changed since the history was
        written.
        """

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
        """Start grading the current part in the background, with its stretch cases if `stretch`.

        Once the result is recorded, `then` is called if given, instead of the usual next jobs.
        """
        part = self.part

        def record(attempt: jobs.Attempt) -> None:
            self.record(part, attempt)
            (then or self._after_grading)()

        options = replace(self.options(part), stretch=stretch)
        self.background.start(partial(jobs.attempt, self.folder.answer(part), options), record)

    def _grade_now(self, part: Part) -> None:
        """Grade the saved file for `part` in the calling thread, and record the result."""
        self.record(part, jobs.attempt(self.folder.answer(part), self.options(part), RunContext()))

    def record(self, part: Part, attempt: jobs.Attempt) -> None:
        """Store `attempt` as the latest result for `part`, and log it in the history.

        An attempt with the same code and verdict as the attempt before is not logged again.
        """
        report = self.reports[part.id] = attempt.report
        self.diagnosis_requested = False
        self._to_investigate.pop(part.id, None)
        if attempt.grading and report.verdict is not Verdict.ACCEPTED:
            self._to_investigate[part.id] = attempt.grading
        accepted = report.verdict is Verdict.ACCEPTED
        if self.interactive and not accepted and part.id not in self._begun:
            self.history.add(Event(Kind.BEGIN, part.id))
        self._begun.add(part.id)
        verdict = EXAMPLES_PASSED if accepted and self.strict else report.verdict
        last = self.history.events_of(Kind.ATTEMPT, part.id)[-1:]
        repeated = last and (last[0].code, last[0].verdict) == (attempt.code, verdict)
        if attempt.code and not repeated and self.is_attempt(part):
            self.history.add(Event(Kind.ATTEMPT, part.id, verdict, report.mistake, attempt.code))

    def _after_grading(self) -> None:
        """Start the job that follows a grading: timing the references, or seeking a repair."""
        part = self.part
        if self.is_solved(part) and part.id not in self.reference_times:
            job = partial(jobs.reference_times, part, self.folder.language, self.seed)
            self.background.start(job, partial(self.reference_times.__setitem__, part.id))
        self._investigate()

    def _investigate(self) -> None:
        """Start a background search for the faulty line, if the current part has a new failure.

        The next save cancels the search, as it cancels any job.
        """
        part = self.part

        def record(report: PartReport) -> None:
            if report.mistake and not self.reports[part.id].mistake and self.is_attempt(part):
                self.history.add(Event(Kind.DIAGNOSIS, part.id, mistake=report.mistake))
            self.reports[part.id] = report

        def finish(report: PartReport) -> None:
            record(report)
            del self._to_investigate[part.id]

        def go_on(located: Grading) -> None:
            record(located.report.parts[0])
            self.background.start(partial(jobs.investigate, located), finish, "Tracing the run...")

        if grading := self._to_investigate.get(part.id):
            self.background.start(grading.with_lines, go_on, "Looking for the line...")

    def found_no_line(self) -> bool:
        """Return whether the search for the current failure's line is over, and found nothing."""
        report, is_over = self.report, self.part.id not in self._to_investigate
        return bool(report and report.counterexample and is_over and not report.has_a_line)

    def hides_diagnosis(self) -> bool:
        """Return whether the faulty line and the mistake's name are hidden from the learner.

        A timed session hides both until the learner asks for them.
        """
        return self.clock is not None and not self.diagnosis_requested

    def _count_as_a_hint(self, shown: str) -> None:
        """Log a hint for revealing the "line" or the "fix", as `shown` says, once per attempt."""
        attempts = self.history.events_of(Kind.ATTEMPT, self.part.id)
        mark = f"{shown} {attempts[-1].code if attempts else ''}"
        if all(event.code != mark for event in self.history.events_of(Kind.HINT, self.part.id)):
            self.history.add(Event(Kind.HINT, self.part.id, code=mark))

    def show_diagnosis(self) -> None:
        """Reveal the faulty line and the mistake's name if they are hidden, and count a hint."""
        if (
            self.hides_diagnosis()
            and self.report
            and (self.report.mistake or self.report.has_a_line)
        ):
            self._count_as_a_hint("line")
            self.diagnosis_requested = True
            self.show([])

    def show_fix(self) -> None:
        """Show the edit that fixes the current failure, if one was found, and count a hint."""
        if self.report and (self.report.repair or self.report.partial_repair):
            self._count_as_a_hint("fix")
            self.diagnosis_requested = True
            self.show(fix_lines(self.report, self.paint))

    def show_trace(self) -> None:
        """Show the line-by-line trace of the learner's code on the failing input, if any."""
        if self.report and self.report.trace:
            self.show(trace_lines(self.report, self.paint), alone=True)

    def on_save(self, names: set[str]) -> None:
        """Grade again, because the files called `names` have been saved.

        Saving another part's answer switches to that part, unless the current answer may import the
        saved file as a helper.
        """
        changed = [part for part in self.open_parts() if self.folder.answer(part).name in names]
        # A stub that the kit has just written is not a save by the learner.
        saved = [part for part in changed if not self.folder.is_untouched(part)]
        if saved and self.part not in saved and not self._imports(saved[0]):
            self.part = saved[0]
            self.show([])
        stale = self.report and (self.report.has_a_line or self.report.trace)
        if stale or (self.panel_alone and not self.folder.is_untouched(self.part)):
            self.show([])
        self.grade()

    def _imports(self, other: Part) -> bool:
        """Return whether the current answer mentions the file of part `other`, so may import it."""
        return plain_name(other.stem) in plain_name(self.folder.text(self.part))

    def go_to(self, part: Part) -> None:
        """Switch to `part` and start grading it, or tell the learner that the part is not open."""
        if part not in self.open_parts():
            return self.show(wrap(f"{part.title} opens when you have finished the part before."))
        self.part = part
        self.folder.reveal(part)
        self.show([])
        return self.grade()

    def next_part(self) -> None:
        """Switch to the next unsolved part, wrapping round from the last part to the first."""
        parts = self.parts()
        after = parts.index(self.part) + 1
        unsolved = [p for p in parts[after:] + parts[: after - 1] if not self.is_solved(p)]
        if unsolved:
            self.go_to(unsolved[0])

    def show_hint(self) -> None:
        """Show the current part's earlier hints and one more, and log the new hint."""
        taken = sum(not event.code for event in self.history.events_of(Kind.HINT, self.part.id))
        if taken < len(self.part.guide.hints):
            self.history.add(Event(Kind.HINT, self.part.id))
            taken += 1
        self.show(teaching.hint_lines(self.part, taken, self.paint))

    def show_statement(self) -> None:
        self.show(teaching.statement_lines(self.part, self.paint), alone=True)

    def show_answers(self) -> None:
        """Show the interviewer's questions with their answers, if the current part is accepted."""
        if self.is_solved(self.part) and not self.strict:
            self.show(teaching.question_lines(self.part, self.paint, answers=True), alone=True)

    def grade_stretch(self) -> None:
        """Grade an accepted part again with its stretch cases, which are large and not scored."""
        if self.is_solved(self.part) and self.part.stretch and not self.strict:
            self.show([])
            self.grade(stretch=True)

    def restart(self) -> None:
        """Replace the current part's answer with a blank stub, and back up the old file."""
        kept = self.folder.restart(self.part)
        self.history.add(Event(Kind.RESTART, self.part.id))
        self.show(wrap(f"Your old answer is kept as {kept}.") if kept else [])

    def try_input(self, text: str) -> None:
        """Run the learner's answer on the input typed as `text`, and show the result.

        If that interrupts a background job, the part is graded again afterwards.
        """
        part, path = self.part, self.folder.answer(self.part)
        interrupted = self.background.busy

        def then(lines: list[str]) -> None:
            self.show(lines)
            if interrupted:
                self.grade()

        self.background.start(
            partial(jobs.try_input, path, part, text, self.paint, self.strict), then
        )
