"""Grades a whole submission: finds each part's function, runs it, and says what to doubt."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from problems import mistakes
from problems.answers import CaseError
from problems.catalog import (
    find_part,
    follow_up_functions,
)
from problems.part import Part

from ..errors import InputError, JudgeError
from ..intake.submission import Submission, read_submission
from ..judge.groups import GradeOptions, run_part
from ..judge.result import Explanation
from ..judge.unnamed import find_by_behaviour
from ..judge.write_up import failure_report, judge_error_message
from ..languages.catalog import all_languages, finder_for, language_of
from ..languages.language import Finder, Found, Missing, Program
from ..languages.runner import Runner
from ..report import PartReport, Report, Verdict
from ..sandbox.context import RunContext
from ..sandbox.policy import why_unconfined
from .parts import PartNames, check_trusted, choose_options, listed, with_cases_version


@dataclass(frozen=True)
class _Graded:
    report: PartReport
    doubt: str | None = None
    """Why the verdict may say less about the candidate than about how the work was handed in."""
    missing: Missing | None = None
    explained: tuple[Explanation, Program] | None = None


@dataclass(frozen=True)
class Grading:
    """The verdicts are in. The traces and repairs, which take longer, are still to come."""

    report: Report
    unasked: str | None
    """Which `--part` to add, if the submission answers a follow-up that was not asked for."""
    _graded: Sequence[_Graded]
    _options: GradeOptions
    _context: RunContext
    _side_by_side: bool

    def investigate(
        self, context: RunContext | None = None, *, trace: bool = False, repair: bool = True
    ) -> Report:
        """The report, with what was asked for on each part that has a counterexample."""
        context = context or self._context

        def job(report: PartReport, graded: _Graded) -> PartReport:
            if not (graded.explained and graded.explained[1].language.inspects):
                return report
            from ..explain.investigation import investigate  # A right answer does not need it.

            details = (*graded.explained, self._options, context)
            return investigate(report, *details, trace=trace, repair=repair)

        jobs = [partial(job, *pair) for pair in zip(self.report.parts, self._graded, strict=True)]
        parts = context.side_by_side(jobs) if self._side_by_side else [each() for each in jobs]
        return replace(self.report, parts=tuple(parts))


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

    `parts` are ids, numbers or the folders of private parts: parts 1-4 by default. Without a seed a
    new one is drawn. `entry` names the function, for a single part. `trace` adds the run on each
    small counterexample. Raises InputError if the submission cannot be read.
    """
    grading = start_grading(path, parts, seed, stretch=stretch, entry=entry)
    return with_cases_version(grading.investigate(trace=trace))


def start_grading(
    path: str | os.PathLike[str],
    parts: PartNames,
    seed: str | int | None,
    *,
    stretch: bool,
    entry: str | None,
) -> Grading:
    """As `grade`, but it returns as soon as the verdicts are in."""
    language_of(str(path)).get_ready()
    check_trusted(parts := listed(parts), path)
    options = choose_options(parts, seed, stretch=stretch)
    if entry and len(options.parts) != 1:
        raise InputError("An entry name needs exactly one part. Add, say, --part 4.")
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
    """The verdicts on a submission that has been read. A `context` lets the caller cancel it."""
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
    try:
        if isinstance(found := find(), Missing):
            report = PartReport(part.id, Verdict.NOT_ATTEMPTED, message=found.message)
            return _Graded(replace(report, file=found.stub_file), found.doubt, found)
        with found.runner as runner:
            report, explanation = _run(part, found, options)
            notes = (*found.notes, *runner.notes, *report.notes)
            language = runner.program.language
            report = replace(
                report,
                file=runner.program.main,
                notes=notes,
                language=language.id,
                toolchain=f"{language.name} {language.version()}",
            )
            explained = (explanation, runner.program) if explanation else None
            return _Graded(report, found.doubt or _doubt(report, runner), explained=explained)
    except (JudgeError, CaseError) as error:
        return _Graded(PartReport(part.id, Verdict.JUDGE_ERROR, message=judge_error_message(error)))


def _run(part: Part, found: Found, options: GradeOptions) -> tuple[PartReport, Explanation | None]:
    program = found.runner.program
    if found.failure:
        return failure_report(part, program, found.failure), None
    report, explanation = run_part(part, found.runner, options)
    if found.needs and report.verdict is not Verdict.ACCEPTED:
        return replace(failure_report(part, program, found.needs), score=report.score), None
    return report, explanation


def _doubt(report: PartReport, runner: Runner) -> str | None:
    if report.verdict is Verdict.ACCEPTED:
        return None
    if report.verdict is Verdict.LOAD_ERROR:
        return report.message
    if runner.refusals:
        return (
            f"The sandbox refused its attempt to {runner.refusals[0]}, which may be why it fails."
        )
    if any(failure.verdict is Verdict.TIME_LIMIT for failure in runner.program.stopped.values()):
        return "A statement ran out of time while it loaded, which may be why it fails."
    if report.mistake == mistakes.ANSWERS_VARY.id:
        return "Its answers vary from run to run, and so may its score."
    return None


def _with_notes(report: PartReport, notes: Sequence[str]) -> PartReport:
    attempted = report.verdict is not Verdict.NOT_ATTEMPTED
    return replace(report, notes=(*report.notes, *notes)) if attempted else report


def _unasked(finder: Finder, asked: Sequence[Part]) -> str | None:
    """A sentence on the follow-ups that the submission seems to answer as well."""
    taken = {name for part in asked for name in part.signature.names}
    functions = follow_up_functions().items()
    others = [find_part(id) for name, id in functions if name not in taken and finder.defines(name)]
    options = " ".join(f"--part {part.option}" for part in others)
    names = " and ".join(part.id for part in others)
    return f"It answers {names}, which was not asked for. Add {options}." if others else None


def _reason_for_review(graded: Sequence[_Graded], unasked: str | None) -> str | None:
    reports = [each.report for each in graded]
    reasons = [report.message for report in reports if report.verdict is Verdict.JUDGE_ERROR]
    reasons += [each.doubt for each in graded if each.doubt]
    if all(report.verdict is Verdict.NOT_ATTEMPTED for report in reports):
        stubs = any(report.file for report in reports)
        reasons += filter(None, [unasked])
        reasons.append("No part is attempted: only stubs." if stubs else reports[-1].message)
    return reasons[0] if reasons else None
