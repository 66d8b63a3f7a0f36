"""Adds the slower parts of an explanation after the verdict: the repair, wrong step and trace.

The work has two stages, so that the line can be shown before the mended code has been timed.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

from problems.answers import CaseError
from problems.catalog import find_mistake, find_part
from problems.part import Case, Part

from ..errors import JudgeError
from ..judge.messages import with_mistake
from ..judge.result import CaseResult
from ..languages.catalog import inspector_for
from ..languages.inspector import Inspector
from ..languages.language import Program
from ..languages.profiles import Place
from ..languages.protocol import own_frames
from ..report import PartReport, Repair, TraceStep, Verdict, WrongStep
from ..report.model import MAX_TRACED_SIZE, UntimedRepair
from ..sandbox.context import RunContext
from ..sandbox.failure import FailureKind
from . import repair
from .edit_search import EditSearch, StepBudget
from .explanation import Explanation, with_other_input
from .repair import Mend, Repairer, as_repair, excerpt

# A slip that one edit mends need not wait for the modules that watch a search.
if TYPE_CHECKING:
    from .wrong_step import Sighting

MAX_UNRUN = 40
_KILLS_THE_WORKER = (FailureKind.ASLEEP, FailureKind.INTERFERENCE, FailureKind.CRASH)


@dataclass(frozen=True)
class Investigation:
    """What has been found so far about one part's failure. A repair never changes the verdict."""

    report: PartReport
    explanation: Explanation | None
    """The failing case and its cause, or None if the code did not load."""
    program: Program
    seed: str
    mend: Mend | None = None
    """The edited code that passes the small groups, if any has been found."""
    partial: Mend | None = None
    """Edited code that passes the counterexample but not everything, if there is no `mend`."""
    sighting: "Sighting | None" = None

    @property
    def _part(self) -> Part:
        return find_part(self.report.part)

    def with_line(self, context: RunContext) -> "Investigation":
        """Return the investigation with a repair for the small groups, or else a wrong step."""
        # The verdict is already known. If the machine fails now, the report stands as it is.
        with suppress(JudgeError, CaseError):
            repairer = Repairer(self._part, self.seed, context)
            if self.report.verdict is Verdict.LOAD_ERROR:
                return self._with_loading_line(repairer)
            if self.explanation and self.explanation.result.failure_kind not in _KILLS_THE_WORKER:
                with inspector_for(self.program, context) as inspector:
                    return self._with_failing_line(self.explanation, repairer, inspector)
        return self

    def _with_loading_line(self, repairer: Repairer) -> "Investigation":
        places = self.report.traceback[-1:]
        loading = [mend for place in places for mend in repairer.loading(Mend(self.program), place)]
        if mend := next(filter(None, map(repairer.second_edit, loading[:2])), None):
            return self._with_mend(mend)
        return self._with_partial(loading[0]) if loading else self

    def _with_failing_line(
        self, explanation: Explanation, repairer: Repairer, inspector: Inspector
    ) -> "Investigation":
        base, is_slow = Mend(self.program), bool(explanation.slowness)
        search = repairer.first_search(explanation, inspector)
        if mend := next(repairer.single_edits(base, search), None):
            # Slow code passed the small groups already, so only timing can prove its repair.
            return replace(self, mend=mend) if self._passed_small_groups else self._with_mend(mend)
        from .wrong_step import WRONG_METHODS, find_wrong_step

        sighting = find_wrong_step(explanation, inspector, anywhere=True)
        starts = [] if is_slow else search.best_starts()
        is_method = sighting and sighting.departure.kind in WRONG_METHODS
        if mend := repairer.two_edits(base, starts[:1] if is_method else starts):
            return self._with_mend(mend)
        is_own = not sighting or sighting.result.case is explanation.shown.case
        helping = (
            e for e in starts[:2] if e.cost <= repair.MAX_PARTIAL_COST and search.only_helps(e)
        )
        found = self._with_sighting(sighting) if sighting else self
        edit = next(helping, None) if is_own and not is_method else None
        return found._with_partial(base.then(edit)) if edit else found

    @property
    def _passed_small_groups(self) -> bool:
        return self.report.score >= self._small_score

    @property
    def _small_score(self) -> float:
        return round(sum(group.weight for group in self._part.groups if not group.large), 4)

    def _with_mend(self, mend: Mend, score: float | None = None) -> "Investigation":
        """Return the investigation with `mend` as its repair, which has `score` if it was timed."""
        is_timed = score is not None or self._small_score >= 1
        score = self._small_score if score is None else score
        found = as_repair(
            mend, self.program, score, self.report.advice, Repair if is_timed else UntimedRepair
        )
        if not found.diff:  # Code that fails only by chance can pass after two edits that cancel.
            return replace(self, mend=None)
        # An edit that leaves the code too slow may only hide the bug, so it names no mistake.
        report = self._named(mend) if score >= 1 else self.report
        return replace(self, report=replace(report, repair=found), mend=mend)

    def _with_partial(self, mend: Mend) -> "Investigation":
        found = as_repair(mend, self.program, self.report.score, self.report.advice)
        # An edit away from a crash may only keep the crashing line from running.
        edit, crash = mend.edits[0], self.report.traceback[-1:]
        is_likely = edit.cost <= 2.5 and all(frame.line == edit.line for frame in crash)
        is_named = is_likely or self.report.verdict is Verdict.LOAD_ERROR
        report = self._named(mend) if is_named else self.report
        return replace(self, report=replace(report, partial_repair=found), partial=mend)

    def _named(self, mend: Mend) -> PartReport:
        """Return the report with the mistake that the first edit undoes, unless it has a name."""
        report = self.report
        return (
            report if report.mistake else with_mistake(report, find_mistake(mend.edits[0].mistake))
        )

    def _with_sighting(self, sighting: "Sighting") -> "Investigation":
        """Return the investigation with the wrong step, and with the input that shows the step."""
        assert self.explanation
        report, explanation = self.report, self.explanation
        if sighting.result.case is not explanation.shown.case:
            explanation = replace(explanation, result=sighting.result)
            report = with_other_input(report, explanation, self.program)
        seen = sighting.departure
        message = f"Line {seen.place.line} {seen.message}"
        step = WrongStep(seen.kind.value, *seen.place, message, excerpt(self.program, *seen.place))
        return replace(
            self,
            report=replace(report, wrong_step=step),
            explanation=explanation,
            sighting=sighting,
        )

    def completed(self, context: RunContext, *, trace: bool) -> PartReport:
        """Return the report with the repair's score, any wrong step, and the `trace` if asked."""
        found = self
        with suppress(JudgeError, CaseError):
            found = found._with_score(context)
            found = found._with_cured_step(context)
            if trace and found.explanation and found.report.example:
                return found._traced(found.explanation.shown, context)
        report = found.report
        return replace(report, repair=report.repair and Repair(**vars(report.repair)))

    def _with_score(self, context: RunContext) -> "Investigation":
        """Time the mended code. If it is too slow, look for another edit, or for a second one."""
        mend, timed = self.mend, [group for group in self._part.groups if group.large]
        if not (mend and timed):
            return self
        repairer = Repairer(self._part, self.seed, context)
        if not (failure := repairer.first_failure(mend, timed)):
            return self._with_mend(mend, 1.0)
        others = []
        if (
            len(mend.edits) == 1
            and self.explanation
            and self.report.verdict is not Verdict.LOAD_ERROR
        ):
            with inspector_for(self.program, context) as inspector:
                search = EditSearch(
                    self.explanation, inspector, StepBudget(repair.FIRST_BUDGET // 2)
                )
                others = list(islice(repairer.single_edits(Mend(self.program), search), 1, 2))
        for other in others:
            if not repairer.first_failure(other, timed):
                return self._with_mend(other, 1.0)
        second = (
            len(mend.edits) == 1
            and not self._passed_small_groups
            and repairer.second_edit(mend, failure)
        )
        if second and not repairer.first_failure(second, timed):
            return self._with_mend(second, 1.0)
        return (
            replace(self, mend=None)
            if self._passed_small_groups
            else self._with_mend(mend, self._small_score)
        )

    def _with_cured_step(self, context: RunContext) -> "Investigation":
        """Add the wrong step on the input shown, unless a repair shows it to be harmless."""
        explanation, mend = self.explanation, self.mend
        wanted = mend or (explanation and explanation.slowness and not self.sighting)
        if not (explanation and wanted and self.report.counterexample):
            return self
        from .wrong_step import WRONG_METHODS, find_wrong_step, is_cured

        # An edit that leaves the code too slow may only hide a wrong method.
        is_whole = bool(self.report.repair and self.report.repair.score >= 1)
        with inspector_for(self.program, context) as inspector:
            sighting = find_wrong_step(explanation, inspector, anywhere=not is_whole)
        if sighting and mend and (is_whole or sighting.departure.kind not in WRONG_METHODS):
            with inspector_for(mend.program, context) as mended:
                sighting = sighting if is_cured(sighting, mended) else None
        return self._with_sighting(sighting) if sighting else self

    def _traced(self, shown: CaseResult, context: RunContext) -> PartReport:
        report = self.report
        if shown.case.size > MAX_TRACED_SIZE:
            return report
        if shown.failure_kind not in _KILLS_THE_WORKER:
            with inspector_for(self.program, context) as inspector:
                traced = self._with_trace([*shown.earlier, shown.case], inspector)
            if traced.trace:
                return traced
        # The call kills the worker, so only the line at which the call ends is known.
        frames = shown.outcome.failure.frames if shown.outcome.failure else ()
        *outer, last = [(f.file, f.line, f.code) for f in frames] or [(self.program.main, 1, "")]
        steps = (*(TraceStep(*place) for place in outer), TraceStep(*last, event=shown.got))
        return replace(report, trace=steps)

    def _with_trace(self, calls: Sequence[Case], inspector: Inspector) -> PartReport:
        """Return the report with the trace of the last of the `calls`, and its steps marked."""
        from .trace import first_difference, step_with, trace_of

        record, files, marked = inspector.record(calls), self.program.files, {}
        if seen := self.sighting and self.sighting.departure:
            marked["wrong-step"] = step_with(record, seen.place, seen.words)
        if mend := self.mend or self.partial:
            mended = inspector.record(calls, edit := mend.edits[0])
            marked["repair"] = first_difference(record, mended, Place(edit.file, edit.line))
        unrun = (own_frames([[*place, ""]], files) for place in record.unrun[:MAX_UNRUN])
        return replace(self.report, trace=trace_of(record, marked, files), unrun=sum(unrun, ()))
