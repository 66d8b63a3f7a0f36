"""What comes after a verdict, and takes longer: the trace and the repair."""

from contextlib import suppress
from dataclasses import replace

from problems.answers import CaseError

from ..errors import JudgeError
from ..judge.groups import GradeOptions
from ..judge.result import CaseResult, Explanation
from ..languages.inspector import Inspector
from ..languages.language import Program
from ..report import PartReport, TraceStep
from ..sandbox.context import RunContext
from ..sandbox.failure import FailureKind
from .repair import with_repair

LARGEST_TRACED = 30
_WOULD_END_THE_WORKER = (FailureKind.ASLEEP, FailureKind.INTERFERENCE, FailureKind.CRASH)


def investigate(
    report: PartReport,
    explanation: Explanation,
    program: Program,
    options: GradeOptions,
    context: RunContext,
    *,
    trace: bool,
    repair: bool,
) -> PartReport:
    """The report with what was asked for, as far as it can be had."""
    # The verdict is already in. If the machine fails now, it stands as it is.
    with suppress(JudgeError, CaseError), Inspector(program, context) as inspector:
        if trace and explanation.shown.case.size <= LARGEST_TRACED:
            report = _with_trace(report, explanation.shown, program, inspector)
        if repair and explanation.result.failure_kind not in _WOULD_END_THE_WORKER:
            report = with_repair(report, explanation, program, inspector, options.seed, context)
    return report


def _with_trace(
    report: PartReport, shown: CaseResult, program: Program, inspector: Inspector
) -> PartReport:
    if shown.failure_kind not in _WOULD_END_THE_WORKER:
        steps, unrun = inspector.trace([*shown.earlier, shown.case])
        if steps:
            return replace(report, trace=steps, unrun=unrun)
    # The worker does not live to tell, so only the place where it ends is known.
    frames = shown.outcome.failure.frames if shown.outcome.failure else ()
    *outer, last = [(f.file, f.line, f.code) for f in frames] or [(program.main, 1, "")]
    return replace(
        report, trace=(*(TraceStep(*x) for x in outer), TraceStep(*last, event=shown.got))
    )
