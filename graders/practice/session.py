"""The state of a practice session, and how each save and each key press changes that state."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from problems.answers import CaseError
from problems.catalog import all_parts, follow_ups, main_parts
from problems.part import Part

from ..errors import InputError
from ..grading.submission import Grading
from ..judge.groups import OWN_GROUP, GradeOptions
from ..languages.ranking import plain_name
from ..report import PartReport, Report, Verdict
from ..report.console import Paint, wrap
from ..report.inside import TOO_LARGE_TO_TRACE, fix_lines, trace_lines
from ..report.topics import Topic, topic_for
from ..sandbox.context import RunContext
from . import jobs, teaching
from .background import Background
from .clock import Clock
from .debugging import write_program
from .folder import Folder
from .history import EXAMPLES_PASSED, Event, History, Kind
from .inputs import failing_input, tried_lines
from .next_step import next_step

T = TypeVar("T")
GRADING = "Grading..."


class Session:
    """A session of ordinary practice, and the base class of reviews, drills and mock interviews."""

    def __init__(
        self,
        home: Folder,
        seed: str,
        paint: Paint,
        chosen: tuple[Part, ...],
        folder: Folder | None = None,
        history: History | None = None,
    ) -> None:
        """Prepare a session on the `chosen` parts in the practice folder `home`, with `seed`.

        If `chosen` is empty, the session covers parts 1-4 and then the follow-up parts. A session
        that has a subfolder passes that `folder`, and the `history` that labels its events.
        """
        self.home = home
        self.folder = folder or home
        """The folder whose files are graded."""
        self.history = history or home.history()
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
        self._gradings: dict[str, Grading] = {}
        """The grading behind each of the `reports` whose code was found, by part id."""
        self._to_investigate: dict[str, Grading] = {}
        """The failed gradings that still need a trace and a search for a repair, by part id."""
        self.groups: dict[str, Verdict | None] = {}
        """The verdict on each group of the latest grading, or None until it is known, by name."""
        self.tried: Grading | None = None
        """The run on the input that the learner has typed, while its result is on the screen."""
        self._waits_logged = 0.0
        self._is_ungraded = False
        """Whether a grading has been started, and has not given its result."""
        self.diagnosis_requested = False
        """Whether the learner has asked to see the faulty line since the last grading."""
        self.reference_times: dict[str, dict[str, float]] = {}
        """The seconds that the kit's own solutions took, by part id and then by solution name."""
        self.panel = wrap(self.history.damage)
        """The lines of text that the learner's last key opened, such as a hint or the statement."""
        self.panel_alone = False
        """Whether the text in `panel` replaces the grading result on screen, or is added to it."""
        self.background = Background()

    @property
    def report(self) -> PartReport | None:
        """Return the latest report on the current part, or None if the part is not graded yet."""
        return self.reports.get(self.part.id)

    @property
    def is_outdated(self) -> bool:
        """Return whether the report is on an earlier save, because the latest is being graded."""
        return self._is_ungraded and self.report is not None

    def is_solved(self, part: Part) -> bool:
        """Return whether the learner's latest answer to `part` was accepted.

        Until the part has been graded in this session, the last attempt in the history decides.
        """
        if report := self.reports.get(part.id):
            return report.verdict is Verdict.ACCEPTED
        return self.history.is_solved(part.id)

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
        """Return the options for grading `part`, with the learner's own inputs to run first."""
        return GradeOptions(self.seed, (part.id,), own_inputs=self.history.own_inputs(part.id))

    def banner(self) -> list[str]:
        """Return the lines that announce a drill or a review, or [] in any other session."""
        return []

    def next_lines(self, keys: bool) -> list[str]:
        """Return the lines that tell the learner what to do now that the part is accepted.

        `keys` says whether the learner is at the terminal and can press keys.
        """
        left = [part for part in self.parts() if not self.is_solved(part)]
        if self._chosen and left:
            return self._as_next("Press n for the next part." if keys else f"Solve {left[0].id}.")
        unsolved = [part for part in all_parts() if not self.is_solved(part)]
        step = next_step(self.home, self.history, unsolved)
        lines = step.lines(
            self.paint, "n" if keys and step.part and step.part is self._following() else ""
        )
        if keys and left and not step.part:
            kind = "follow-up part" if left[0] in follow_ups() else "part"
            lines += wrap(f"Or press n for a {kind} that is still unsolved.")
        return lines

    def _as_next(self, sentence: str) -> list[str]:
        return [self.paint(line, "green") for line in wrap(sentence)]

    def log(self, event: Event) -> None:
        """Add `event` to the history, with the time that the learner has waited for the kit."""
        waited = self.background.waited()
        self.history.add(replace(event, waited=round(waited - self._waits_logged, 2)))
        self._waits_logged = waited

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
        self.panel, self.panel_alone, self.tried = lines, alone, None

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
            self._is_ungraded = False
            self.record(part, attempt)
            (then or self._after_grading)()

        options, self._is_ungraded = self.options(part), True
        names = [group.name for group in part.groups[: 1 if options.examples_only else None]]
        # A cancelled job may still report a group, so each grading gets a dictionary of its own.
        groups = self.groups = dict.fromkeys([OWN_GROUP, *names] if options.own_inputs else names)
        options = replace(
            options, stretch=stretch, on_group=lambda ran: groups.update({ran.name: ran.verdict})
        )
        job = partial(jobs.attempt, self.folder.answer(part), options)
        self.background.start(job, record, GRADING, awaited=True)

    def _grade_now(self, part: Part) -> None:
        """Grade the saved file for `part` on the part's own cases, and wait for the result."""
        options = replace(self.options(part), own_inputs=())
        job = partial(jobs.attempt, self.folder.answer(part), options)
        self.background.start(job, partial(self.record, part), GRADING, awaited=True)
        self.background.wait()

    def record(self, part: Part, attempt: jobs.Attempt) -> None:
        """Store `attempt` as the latest result for `part`, and log it in the history.

        An attempt with the same code and verdict as the attempt before is not logged again,
        and a file that does not load is no attempt.
        """
        report = self.reports[part.id] = attempt.report
        self.diagnosis_requested = False
        self._to_investigate.pop(part.id, None)
        self._gradings |= {part.id: attempt.grading} if attempt.grading else {}
        if attempt.grading and report.verdict is not Verdict.ACCEPTED:
            self._to_investigate[part.id] = attempt.grading
        accepted = report.verdict is Verdict.ACCEPTED
        if self.interactive and not accepted and part.id not in self._begun:
            self.log(Event(Kind.BEGIN, part.id))
        self._begun.add(part.id)
        verdict = EXAMPLES_PASSED if accepted and self.strict else report.verdict
        last = self.history.events_of(Kind.ATTEMPT, part.id)[-1:]
        repeated = last and (last[0].code, last[0].verdict) == (attempt.code, verdict)
        if attempt.code and not repeated and self.is_attempt(part):
            event = Event(Kind.ATTEMPT, part.id, verdict, report.mistake, attempt.code)
            self.log(replace(event, input=failing_input(part, report)))

    def _after_grading(self) -> None:
        """Start the job that follows a grading: timing the references, or seeking a repair."""
        part = self.part
        if self.is_solved(part) and part.id not in self.reference_times:
            job = partial(jobs.reference_times, part, self.folder.language, self.seed)
            self.background.start(
                job,
                partial(self.reference_times.__setitem__, part.id),
                "Timing the kit's own answers...",
            )
        self._investigate()

    def _investigate(self) -> None:
        """Start a background search for the faulty line, if the current part has a new failure.

        The next save cancels the search, as it cancels any job.
        """
        part = self.part

        def record(report: PartReport) -> None:
            if report.mistake and not self.reports[part.id].mistake and self.is_attempt(part):
                self.log(Event(Kind.DIAGNOSIS, part.id, mistake=report.mistake))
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
            self.log(Event(Kind.HINT, self.part.id, code=mark))

    def show_diagnosis(self) -> None:
        """Reveal the faulty line and the mistake's name if they are hidden, and count a hint."""
        if (
            self.hides_diagnosis()
            and not self.strict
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
        """Show the line-by-line run of the learner's code on the typed or the failing input."""

        def show(report: PartReport) -> None:
            lines = trace_lines(report, self.paint) or wrap(TOO_LARGE_TO_TRACE)
            self.panel, self.panel_alone = [*self.panel, "", *lines], True

        if self.tried and not self.panel_alone:
            self._interrupt(partial(jobs.trace, self.tried), show, "Tracing the run...")
        elif self.report and self.report.trace and not self.tried:
            self.show(trace_lines(self.report, self.paint), alone=True)

    def to_debug(self) -> tuple[Report, PartReport] | None:
        """Return the reports on the typed input that is on screen, or else on the failure."""
        if self.tried:
            return self.tried.report, self.tried.report.parts[0]
        report = self.report
        return (self._gradings[report.part].report, report) if report and report.example else None

    def write_program(self) -> None:
        """Write the typed or the failing input as a program, and show the command that runs it."""
        if (reports := self.to_debug()) and (self.tried or not self.is_outdated):
            answer, tells = self.folder.answer(self.part), not (self.strict and self.tried)
            try:
                lines = write_program(self.home.path, answer, *reports, self.paint, tells=tells)
            except (InputError, OSError) as error:
                lines = wrap(f"The program could not be written: {error}")
            self.show(lines, alone=True)

    def marked_place(self) -> tuple[Path, int]:
        """Return the file and the line that the screen marks, or else the answer's first line."""
        answer, report = self.folder.answer(self.part), self.report
        place = report and (report.place if not self.hides_diagnosis() else report.crash)
        return (answer.parent / place.file, place.line) if place else (answer, 1)

    def topic(self) -> Topic | None:
        """Return the lesson's topic that the current failure calls for, if the screen names it."""
        return topic_for(self.report) if self.report and not self.hides_diagnosis() else None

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
        if stale or self.tried or (self.panel_alone and not self.folder.is_untouched(self.part)):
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

    def _following(self) -> Part | None:
        """Return the next unsolved part, wrapping round from the last part to the first."""
        parts = self.parts()
        after = parts.index(self.part) + 1
        return next((p for p in parts[after:] + parts[: after - 1] if not self.is_solved(p)), None)

    def next_part(self) -> None:
        if part := self._following():
            self.go_to(part)

    def show_hint(self) -> None:
        """Show the current part's earlier hints and one more, and log the new hint."""
        if self.strict:
            return self.show(["A strict interview has no hints. Ask your interviewer."])
        taken = sum(not event.code for event in self.history.events_of(Kind.HINT, self.part.id))
        if taken < len(self.part.guide.hints):
            self.log(Event(Kind.HINT, self.part.id))
            taken += 1
        return self.show(teaching.hint_lines(self.part, taken, self.paint))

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
        self.log(Event(Kind.RESTART, self.part.id))
        self.show(wrap(f"Your old answer is kept as {kept}.") if kept else [])

    def try_input(self, text: str) -> None:
        """Keep the input typed as `text`, run the learner's answer on it, and show the result."""
        part = self.part
        try:
            case = part.typed_case(text)
            _ = case.expected
        except (ValueError, CaseError) as error:
            return self.show(wrap(str(error)))
        typed = part.problem.typed(list(case.arguments.values()))
        self.log(Event(Kind.INPUT, part.id, input=typed))
        self.groups.pop(OWN_GROUP, None)  # The latest grading has not run this input.

        def show(attempt: jobs.Attempt) -> None:
            self.show(tried_lines(case, attempt.report, self.paint, self.strict))
            self.tried = attempt.grading if attempt.report.tried else None

        options = GradeOptions(self.seed, (part.id,), only_input=typed)
        job = partial(jobs.attempt, self.folder.answer(part), options)
        return self._interrupt(job, show, "Running your input...")

    def _interrupt(
        self, job: Callable[[RunContext], T], then: Callable[[T], None], status: str
    ) -> None:
        """Run `job` in place of any background job, and then take up that job's work again."""
        was_busy = self.background.busy

        def resume(result: T) -> None:
            then(result)
            if self._is_ungraded:
                self.grade()
            elif was_busy:
                self._after_grading()

        self.background.start(job, resume, status, awaited=True)
