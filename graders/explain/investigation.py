"""Adds the slower parts of an explanation after the verdict is shown: the trace and the repair."""

from contextlib import suppress
from dataclasses import replace

from problems.answers import CaseError

from ..errors import JudgeError
from ..judge.result import CaseResult
from ..languages.inspector import Inspector
from ..languages.language import Program
from ..report import PartReport, TraceStep
from ..sandbox.context import RunContext
from ..sandbox.failure import FailureKind
from .explanation import Explanation
from .repair import with_repair

MAX_TRACED_SIZE = 30
"""The most words in an input that is traced."""
_KILLS_THE_WORKER = (FailureKind.ASLEEP, FailureKind.INTERFERENCE, FailureKind.CRASH)


def investigate(
    report: PartReport,
    explanation: Explanation,
    program: Program,
    seed: str,
    context: RunContext,
    *,
    trace: bool,
    repair: bool,
) -> PartReport:
    """Return the report with a `trace` and a `repair` added, if asked for and if one is found."""
    # The verdict is already known. If the machine fails now, the report stands as it is.
    with suppress(JudgeError, CaseError), Inspector(program, context) as inspector:
        if trace and explanation.shown.case.size <= MAX_TRACED_SIZE:
            report = _with_trace(report, explanation.shown, program, inspector)
        if repair and explanation.result.failure_kind not in _KILLS_THE_WORKER:
            report = with_repair(report, explanation, program, inspector, seed, context)
    return report


def _with_trace(
    report: PartReport, shown: CaseResult, program: Program, inspector: Inspector
) -> PartReport:
    if shown.failure_kind not in _KILLS_THE_WORKER:
        steps, unrun = inspector.trace([*shown.earlier, shown.case])
        if steps:
            return replace(report, trace=steps, unrun=unrun)
    # The call kills the worker, so only the line at which the call ends is known.
    frames = shown.outcome.failure.frames if shown.outcome.failure else ()
    *outer, last = [(f.file, f.line, f.code) for f in frames] or [(program.main, 1, "")]
    steps = (*(TraceStep(*place) for place in outer), TraceStep(*last, event=shown.got))
    return replace(report, trace=steps)
