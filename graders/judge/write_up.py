"""Puts a failure into words, as a part's report."""

from collections.abc import Sequence
from dataclasses import replace

from problems.catalog import find_mistake
from problems.mistakes import Mistake
from problems.part import Part

from ..languages.language import Program
from ..report import Counterexample, GroupReport, PartReport
from ..sandbox.failure import Failure, FailureKind
from .result import Explanation

REMARKS = {
    FailureKind.REFUSED: "A submission may only compute its answer.",
    FailureKind.NO_INPUT: "There is no input to read: use the arguments.",
}


def judge_error_message(cause: object) -> str:
    """What a report says where the kit or the machine has failed."""
    return f"No fault of the submission's: {cause}. Grade it again."


def failure_report(part: Part, program: Program, failure: Failure) -> PartReport:
    """The report on a load or a call that gave no result."""
    sentences = (
        f"{program.main} did not load." if failure.at_load else "",
        f"{failure.text[:1].upper()}{failure.text[1:]}{_place(program, failure)}.",
        failure.remark or REMARKS.get(failure.kind, ""),
    )
    message = " ".join(filter(None, sentences))
    report = PartReport(part.id, failure.verdict, message=message, traceback=failure.frames)
    return with_mistake(report, find_mistake(failure.mistake) if failure.mistake else None)


def explained_report(
    explanation: Explanation, program: Program, groups: Sequence[GroupReport]
) -> PartReport:
    """The report on a failed case. `groups` are those that ran."""
    result = explanation.result
    part, failure = result.case.part, result.outcome.failure
    if failure:
        report = failure_report(part, program, failure)
        if failure.at_load:
            return report
    else:
        assert result.fault
        report = PartReport(part.id, result.verdict, message=result.fault.message)
    if failure and failure.kind is FailureKind.TIME:
        limit = f"Over the limit of {groups[-1].limit:.2f} s in the {groups[-1].name} group"
        message = f"{limit}{_place(program, failure)}."
        if explanation.slowness:
            message += f" That was on {result.case.size:,} words. Here is a small input like it."
            message += f" {explanation.detail}".rstrip() * (not explanation.mistake)
        report = replace(report, message=message)
    if explanation.needs_our_order:
        report = replace(report, message=f"{report.message} {program.language.order_advice}")
    if not report.mistake:
        report = with_mistake(report, explanation.mistake, explanation.detail)
    return replace(
        report,
        counterexample=_example(explanation, program),
        prints=explanation.shown.outcome.prints,
    )


def _place(program: Program, failure: Failure) -> str:
    return "".join(f", at {program.language.place(program, f)}" for f in failure.frames[-1:])


def with_mistake(report: PartReport, mistake: Mistake | None, detail: str = "") -> PartReport:
    """The report with the mistake named, if there is one."""
    if mistake is None:
        return report
    diagnosis = f"{mistake.summary} {detail}".strip()
    return replace(report, mistake=mistake.id, diagnosis=diagnosis, advice=mistake.advice)


def _example(explanation: Explanation, program: Program) -> Counterexample:
    shown = explanation.shown
    calls = [list(case.arguments.values()) for case in (*shown.earlier, shown.case)]
    lines = program.language.lines_to_paste(program, calls, explanation.literal)
    got = f"{shown.got}, but by too much work" if explanation.slowness else shown.got
    return Counterexample.of(shown.case, got, lines)
