"""Writes up a failure as a part's report."""

import re
from collections.abc import Sequence
from dataclasses import replace

from problems import mistakes
from problems.answers import shown
from problems.mistakes import Mistake
from problems.part import Part

from ..intake.program import Program
from ..report import Counterexample, GroupReport, PartReport, Verdict
from ..running.outcome import ASLEEP, Outcome, frame_at
from ..trial import Trial
from .finding import Finding
from .python2 import is_python_2

MOST_EARLIER_CALLS = 5
_NO_MODULE = re.compile(r"ModuleNotFoundError: No module named '([\w.]+)'")


def account_of_syntax(part: Part, program: Program, error: SyntaxError) -> PartReport:
    frame = frame_at(program.files, program.main, error.lineno or 1, "<module>")
    detail = f"{type(error).__name__}: {error.msg}"
    return account_of_load(part, program, Outcome(None, Verdict.LOAD_ERROR, detail, (frame,)))


def account_of_load(part: Part, program: Program, outcome: Outcome) -> PartReport:
    report = _without_a_return(part, outcome)
    return replace(report, message=f"{program.main} did not load. {report.message}")


def account_of(finding: Finding, program: Program, groups: Sequence[GroupReport]) -> PartReport:
    trial = finding.trial
    if trial.fault:
        report = PartReport(trial.part.id, trial.verdict, message=trial.fault.message)
    else:
        report = _without_a_return(trial.part, trial.outcome)
    if trial.verdict is Verdict.TIME_LIMIT and trial.outcome.detail != ASLEEP.detail:
        limit = f"Over the limit of {groups[-1].limit:.2f} s in the {groups[-1].name} group"
        report = replace(report, message=f"{limit}{_place(trial.outcome)}.")
    if finding.mistake and not report.mistake and report.verdict is trial.verdict:
        report = _naming(report, finding.mistake, finding.evidence)
    return replace(report, counterexample=_example(trial, program), prints=trial.outcome.prints)


def _without_a_return(part: Part, outcome: Outcome) -> PartReport:
    assert outcome.failure
    detail, place = outcome.detail, _place(outcome)
    message = f"{detail[:1].upper()}{detail[1:]}{place}."
    report = PartReport(
        part.id, outcome.failure, message=message, traceback=outcome.frames, prints=outcome.prints
    )
    if is_python_2(detail, outcome.frames[-1].code if outcome.frames else ""):
        return _naming(replace(report, message=f"Python 2: {message}"), mistakes.PYTHON_2)
    if module := _NO_MODULE.match(detail):
        message = (
            f"It imports {module[1]}{place}. Only the standard library and the submission's own "
            "files can be imported."
        )
        return replace(report, verdict=Verdict.LOAD_ERROR, message=message)
    if detail.startswith("PermissionError"):
        return replace(report, message=f"{message} A submission may only compute its answer.")
    if detail.startswith("EOFError"):
        return replace(report, message=f"{message} There is no input to read: use the arguments.")
    return report


def _place(outcome: Outcome) -> str:
    return "".join(f", at line {frame.line} of {frame.file}" for frame in outcome.frames[-1:])


def _naming(report: PartReport, mistake: Mistake, evidence: str = "") -> PartReport:
    diagnosis = f"{mistake.summary} {evidence}".strip()
    return replace(report, mistake=mistake.id, diagnosis=diagnosis, advice=mistake.advice)


def _example(trial: Trial, program: Program) -> Counterexample:
    puzzle, outcome = trial.puzzle, trial.outcome
    earlier = [program.call_text(call) for call in trial.earlier[-MOST_EARLIER_CALLS:]]
    return Counterexample(
        start=puzzle.start,
        target=puzzle.target,
        words=puzzle.words,
        expected=trial.part.answer.of(trial.case.ladder),
        got=outcome.detail if outcome.failure else shown(outcome.value),
        ladder=trial.case.ladder,
        reproduce=(*earlier, f"print({program.call_text(puzzle)})"),
    )
