"""Words the verdicts that need no analysis: a load error, a crash, or a fault of the kit."""

from dataclasses import replace

from problems.catalog import find_mistake
from problems.mistakes import Mistake
from problems.part import Part

from ..languages.language import Program
from ..report import PartReport
from ..sandbox.failure import Failure, FailureKind

REMARKS = {
    FailureKind.REFUSED: "A submission may only compute its answer.",
    FailureKind.NO_INPUT: "There is no input to read: use the arguments.",
    FailureKind.BAD_MEMORY_ACCESS: "To see this outside the kit, compile with -fsanitize=address.",
}


def judge_error_message(cause: object) -> str:
    """Return the message of a `judge-error`, given what went wrong in the kit or the machine."""
    return f"The submission is not at fault: {cause}. Grade the submission again."


def failure_report(part: Part, program: Program, failure: Failure) -> PartReport:
    """Return the report on a program that failed to load, or whose call returned no value."""
    sentences = (
        f"{program.main} did not load." if failure.at_load else "",
        f"{failure.text[:1].upper()}{failure.text[1:]}{at_line(program, failure)}.",
        failure.remark or REMARKS.get(failure.kind, ""),
    )
    message = " ".join(filter(None, sentences))
    report = PartReport(part.id, failure.verdict, message=message, traceback=failure.frames)
    return with_mistake(report, find_mistake(failure.mistake) if failure.mistake else None)


def at_line(program: Program, failure: Failure) -> str:
    """Return text like ", at line 3 of a.py" for the failure, or "" if its line is unknown."""
    return f", at {program.language.place(program, failure.frames[-1])}" if failure.frames else ""


def with_mistake(report: PartReport, mistake: Mistake | None, detail: str = "") -> PartReport:
    """Return the report with the mistake's id, summary and advice, or unchanged for None.

    `detail` is a sentence of evidence, which follows the summary.
    """
    if mistake is None:
        return report
    diagnosis = f"{mistake.summary} {detail}".strip()
    return replace(report, mistake=mistake.id, diagnosis=diagnosis, advice=mistake.advice)
