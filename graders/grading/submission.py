"""Grades a whole submission: finds and judges each part's function, and explains failures."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from problems import mistakes
from problems.answers import CaseError
from problems.catalog import cases_version, find_part, follow_up_functions
from problems.part import Part

from ..errors import InputError, JudgeError
from ..intake.submission import Submission, read_submission
from ..judge.choosing import best_of_rivals, find_by_behaviour
from ..judge.groups import GradeOptions, close_call, run_alone, run_part, stops_scans
from ..judge.messages import failure_report, judge_error_message
from ..languages.catalog import all_languages, finder_for, language_of
from ..languages.language import Finder, Found, Missing, Program
from ..languages.runner import Runner
from ..report import PartReport, Report, Verdict
from ..sandbox.context import RunContext
from ..sandbox.policy import why_unconfined
from .parts import PartNames, check_trusted, choose_options, listed

# Each function imports from explain/ only when it has to, so that a right answer starts quickly.
if TYPE_CHECKING:
    from ..explain.explanation import Explanation
    from ..explain.investigation import Investigation
    from ..explain.scans import StepGrowth

T = TypeVar("T")


@dataclass(frozen=True)
class _Graded:
    """One part's report, with what the later stages of a grading need to know about the part."""

    report: PartReport
    doubt: str | None = None
    """Why a person should review the verdict, which may reflect how the work was handed in."""
    missing: Missing | None = None
    explained: tuple[Explanation | None, Program] | None = None
    """The failure's explanation, which is None if the code did not load, and the failed program."""
    program: Program | None = None


@dataclass(frozen=True)
class Grading:
    """A submission's verdicts and counterexamples. `investigate` adds traces and repairs."""

    report: Report
    unasked: str | None
    """A message on which `--part` to add, if the submission answers an ungraded follow-up."""
    _graded: Sequence[_Graded]
    _options: GradeOptions
    _context: RunContext
    _side_by_side: bool
    _investigations: Sequence[Investigation | None] | None = None

    def with_lines(self, context: RunContext | None = None) -> Grading:
        """Return the grading with a line for each failure, before any mended code is timed."""
        context = context or self._context
        jobs = [
            partial(each.with_line, context) if each else lambda: None for each in self._begun()
        ]
        found: list[Investigation | None] = self._run(jobs, context)
        parts = (
            each.report if each else part
            for each, part in zip(found, self.report.parts, strict=True)
        )
        return replace(self, report=replace(self.report, parts=tuple(parts)), _investigations=found)

    def investigate(
        self, context: RunContext | None = None, *, trace: bool = False, repair: bool = True
    ) -> Report:
        """Return the report with a `trace` and a `repair`, as asked, for each part that failed."""
        context = context or self._context
        begun = self.with_lines(context) if repair and self._investigations is None else self

        def job(report: PartReport, investigation: Investigation | None) -> PartReport:
            return investigation.completed(context, trace=trace) if investigation else report

        pairs = zip(begun.report.parts, begun._investigations or begun._begun(), strict=True)
        parts = self._run([partial(job, *pair) for pair in pairs], context)
        return replace(self.report, parts=tuple(parts))

    def credited(self, report: Report) -> Report:
        """Return `report`, which `investigate` gave, with each part's credit and the `cases` key.

        The terminal shows neither, so only the files and the API wait for them.
        """
        from .credit import with_credit

        def job(part: Part, report: PartReport, graded: _Graded) -> PartReport:
            explanation = graded.explained[0] if graded.explained else None
            mistake = explanation.mistake if explanation else None
            return with_credit(report, part, graded.program, mistake, self._options, self._context)

        if self._options.only_input is None:
            each = zip(self._options.load(), report.parts, self._graded, strict=True)
            parts = self._run([partial(job, *triple) for triple in each], self._context)
            report = replace(report, parts=tuple(parts))
        return replace(report, cases=cases_version(part.part for part in report.parts))

    def step_growth(self, part: Part) -> StepGrowth | None:
        """Count how the steps of the answer to `part` grow, or return None if that is not known."""
        from ..explain.scans import step_growth

        programs = (each.program for each in self._graded if each.report.part == part.id)
        program = next(programs, None)
        return step_growth(part, program, RunContext(self._context.sandbox)) if program else None

    def _begun(self) -> Iterator[Investigation | None]:
        """Yield a new investigation for each part that has failed, or else None."""
        for report, graded in zip(self.report.parts, self._graded, strict=True):
            if graded.explained:
                from ..explain.investigation import Investigation

                yield Investigation(report, *graded.explained, self._options.seed)
            else:
                yield None

    def _run(self, jobs: Sequence[Callable[[], T]], context: RunContext) -> list[T]:
        return context.side_by_side(jobs) if self._side_by_side else [each() for each in jobs]


def grade(
    path: str | os.PathLike[str],
    parts: PartNames = None,
    seed: str | int | None = None,
    *,
    stretch: bool = False,
    entry: str | None = None,
    trace: bool = False,
) -> Report:
    """Grade a file, folder, archive or email, confined where the system allows it.

    `parts` are ids, numbers or the folders of private parts, and default to parts 1-4. Without a
    `seed`, a random seed is drawn. `entry` names the function to grade, for a single part. `trace`
    adds a line-by-line run on each small counterexample. Raises InputError if the submission cannot
    be read.
    """
    grading = start_grading(path, parts, seed, stretch=stretch, entry=entry)
    return grading.credited(grading.investigate(trace=trace))


def start_grading(
    path: str | os.PathLike[str],
    parts: PartNames,
    seed: str | int | None,
    *,
    stretch: bool,
    entry: str | None,
    only_input: str | None = None,
    examples_only: bool = False,
) -> Grading:
    """Grade a submission like `grade`, but return before searching for traces and repairs.

    If `only_input` is given, that typed input runs in place of the test cases.
    """
    language_of(str(path)).get_ready()
    check_trusted(parts := listed(parts), path)
    options = choose_options(
        parts, seed, stretch=stretch, only_input=only_input, examples_only=examples_only
    )
    if entry and len(options.parts) != 1:
        raise InputError("--entry needs exactly one part. Choose the part, as in --part 4.")
    submission = read_submission(Path(path), all_languages())
    return grade_submission(submission, options, entry=entry)


def grade_submission(
    submission: Submission,
    options: GradeOptions,
    context: RunContext | None = None,
    *,
    entry: str | None = None,
    side_by_side: bool = True,
) -> Grading:
    """Return the verdicts and counterexamples for a submission that has already been read.

    The caller can cancel the grading through `context`. `side_by_side` grades parts in parallel.
    """
    context = context or RunContext(options.sandbox)
    parts = options.load()
    finder = finder_for(submission, context, parts)
    _ = context.calibration  # Measured now, while the first worker boots.

    def job(part: Part) -> _Graded:
        return _grade_part(part, partial(finder.find, part, entry), options)

    named = [part for part in parts if finder.may_hold(part, entry)]
    named.reverse()  # The last part takes longest, so it starts first.
    jobs = [partial(job, part) for part in named] if side_by_side else []
    done = dict(zip(named, context.side_by_side(jobs), strict=False))
    graded = {part: done.get(part) or job(part) for part in parts}
    alone = all(each.missing for each in graded.values())
    for part in () if entry else parts:
        if missing := graded[part].missing:
            find = partial(find_by_behaviour, finder, part, missing, context, alone=alone)
            graded[part] = _grade_part(part, find, options)

    unasked = _unasked(finder, parts)
    reports = tuple(_with_notes(each.report, submission.notes) for each in graded.values())
    first = [report.file for report in reports]
    report = Report(
        submission=submission.name,
        seed=options.seed,
        sandboxed=context.sandbox and not why_unconfined(),
        parts=reports,
        review=_reason_for_review(list(graded.values()), unasked) or submission.doubt,
        cases=None,
        sources=tuple(sorted(submission.files, key=lambda file: file[0] not in first)),
    )
    return Grading(report, unasked, list(graded.values()), options, context, side_by_side)


def _grade_part(part: Part, find: Callable[[], Found | Missing], options: GradeOptions) -> _Graded:
    """Grade one part with the function that `find` returns. A fault of the kit is a judge-error."""
    try:
        if isinstance(found := find(), Missing):
            report = PartReport(part.id, Verdict.NOT_ATTEMPTED, message=found.message)
            return _Graded(replace(report, file=found.stub_file), found.doubt, found)
        found = best_of_rivals(found, part)
        with found.runner as runner:
            report, explanation = _judge_and_explain(part, found, options)
            notes = (*found.notes, *runner.notes, *report.notes)
            language = runner.program.language
            report = replace(
                report,
                file=runner.program.main,
                notes=notes,
                language=language.id,
                toolchain=f"{language.name} {language.version()}",
            )
            has_failed = explanation or report.verdict is Verdict.LOAD_ERROR
            explained = (explanation, runner.program) if has_failed else None
            doubt = found.doubt or _doubt(report, found) or close_call(part, report)
            return _Graded(report, doubt, explained=explained, program=runner.program)
    except (JudgeError, CaseError) as error:
        return _Graded(PartReport(part.id, Verdict.JUDGE_ERROR, message=judge_error_message(error)))


def _judge_and_explain(
    part: Part, found: Found, options: GradeOptions
) -> tuple[PartReport, Explanation | None]:
    """Return the part's report, and the explanation of its first failure if a case failed."""
    runner, program = found.runner, found.runner.program
    if found.failure:
        return failure_report(part, program, found.failure), None
    if options.only_input is not None:
        return _try_input(part, options.only_input, runner)
    judged, failure = run_part(part, runner, options)
    if not failure:
        if program.language.passes_scans and stops_scans(part, options):
            from ..explain.scans import with_growth

            judged = with_growth(judged, part, program, runner.context, options)
        return judged, None
    if found.needs:
        return replace(failure_report(part, program, found.needs), score=judged.score), None
    from ..explain.explanation import Explanation, explained_report
    from ..explain.failure import explain

    wanted = options.explain and not failure.failed_at_load
    explanation = explain(failure, runner) if wanted else Explanation(failure)
    report = explained_report(explanation, program, judged.groups)
    report = replace(report, score=judged.score, groups=judged.groups, notes=judged.notes)
    return report, explanation


def _try_input(part: Part, text: str, runner: Runner) -> tuple[PartReport, Explanation]:
    """Return the report on the one input typed as `text`. Raises InputError if that is invalid."""
    from ..explain.explanation import Explanation, example_of, explained_report

    try:
        group, result = run_alone(part.typed_case(text), runner)
    except ValueError as error:
        raise InputError(str(error)) from None
    explanation = Explanation(result)
    report = PartReport(part.id, Verdict.ACCEPTED, prints=result.outcome.prints)
    if not result.passed:
        report = explained_report(explanation, runner.program, [group])
    return replace(report, tried=example_of(explanation, runner.program)), explanation


def _doubt(report: PartReport, found: Found) -> str | None:
    """Return why a person should review a part's failing verdict, or None if nobody needs to."""
    runner = found.runner
    if report.verdict is Verdict.ACCEPTED:
        return None
    if report.verdict is Verdict.LOAD_ERROR:
        return report.message
    if runner.refusals:
        return f"The code may fail because the sandbox refused its attempt to {runner.refusals[0]}."
    if any(failure.verdict is Verdict.TIME_LIMIT for failure in runner.program.stopped.values()):
        return "The code may fail because a top-level statement ran out of time while loading."
    if report.mistake == mistakes.ANSWERS_VARY.id:
        return "The code's answers vary from run to run, so its score may vary too."
    return found.excuse


def _with_notes(report: PartReport, notes: Sequence[str]) -> PartReport:
    attempted = report.verdict is not Verdict.NOT_ATTEMPTED
    return replace(report, notes=(*report.notes, *notes)) if attempted else report


def _unasked(finder: Finder, asked: Sequence[Part]) -> str | None:
    """Return a message on the follow-ups that the submission answers but that were not graded."""
    taken = {name for part in asked for name in part.signature.names}
    functions = follow_up_functions().items()
    others = [find_part(id) for name, id in functions if name not in taken and finder.defines(name)]
    options = " ".join(f"--part {part.option}" for part in others)
    names = " and ".join(part.id for part in others)
    message = f"The submission answers {names}, which was not asked for. Add {options}."
    return message if others else None


def _reason_for_review(graded: Sequence[_Graded], unasked: str | None) -> str | None:
    """Return the most important reason for a person to review the whole report, or None."""
    reports = [each.report for each in graded]
    reasons = [report.message for report in reports if report.verdict is Verdict.JUDGE_ERROR]
    reasons += [each.doubt for each in graded if each.doubt]
    if all(report.verdict is Verdict.NOT_ATTEMPTED for report in reports):
        stubs = any(report.file for report in reports)
        reasons += filter(None, [unasked])
        reasons.append(
            "No part is attempted: the submission has only stubs." if stubs else reports[-1].message
        )
    return reasons[0] if reasons else None
