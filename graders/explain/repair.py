"""Searches for the plainest edit that makes a submission right, and proves it by grading."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from problems.catalog import find_mistake
from problems.part import Case

from ..judge.groups import run_group_fairly
from ..judge.result import CaseResult, Explanation
from ..judge.write_up import with_mistake
from ..languages.inspector import Clues, Edit, Inspector
from ..languages.language import Program
from ..languages.runner import Runner
from ..report import Frame, PartReport, Repair
from ..sandbox.context import RunContext
from ..sandbox.failure import FailureKind

# The budget is in steps, so a busy machine finds the same repair.
MAX_STEPS = 12_000_000
STEPS_TO_LOAD = 1500
"""Charged for each edit, so that the budget also bounds their number."""
MIN_ALLOWED = 1500
MAX_RESTARTS = 6
MAX_PROOFS, MAX_SLOW_PROOFS = 12, 2
LARGEST_TESTED = 250
QUICK_PACE, SLOW_PACE = 40_000, 600_000
"""The steps for a tiny test, by whether the code as it is takes many to answer the examples."""
SLOW_METHOD = 15_000
EXCERPT = 2
OPEN_QUESTION = "What should this line do, and what does it do on the input above?"


def _clues(explanation: Explanation) -> Clues:
    failure, mistake = explanation.result.outcome.failure, explanation.mistake
    frames = failure.frames if failure and failure.kind is FailureKind.EXCEPTION else ()
    crash = (frames[-1].file, frames[-1].line) if frames else None
    return Clues(bool(explanation.slowness), mistake.id if mistake else None, crash)


class _Search:
    """Tries edits on tiny inputs, in a confined worker."""

    def __init__(self, explanation: Explanation, inspector: Inspector) -> None:
        self._inspector, self._slowness = inspector, explanation.slowness
        shown = self._slowness.small if self._slowness else explanation.result
        part = shown.case.part
        examples = list(part.cases(part.groups[0], ""))
        self._first = [*shown.earlier, shown.case]
        probes = sorted(part.problem.probes(), key=part.problem.complexity)
        self._tests = [*(Case(part, given) for given in probes), *examples]
        self.edits, steps, on_examples = inspector.edits(self._first, examples, _clues(explanation))
        ended = not shown.broke_a_limit and shown.failure_kind != FailureKind.STACK_OVERFLOW
        self._allowed = MIN_ALLOWED + (4 * steps if ended else 0)
        slow_method = ended and on_examples > SLOW_METHOD
        self._pace = SLOW_PACE if slow_method else QUICK_PACE
        self._steps_left = MAX_STEPS * (3 if slow_method else 1)
        self._most_used = 0

    def survivors(self) -> Iterator[Edit]:
        """The edits that pass every tiny test, plainest first."""
        unfinished = []
        for edit in self.edits:
            if self._is_spent():
                return
            if (result := self._try(edit, self._allowed)) is None:
                yield edit
            elif result.broke_a_limit and result.case is self._first[-1]:
                unfinished.append(edit)
        # The slip may have cut a slow method short, so that it looked quick.
        for edit in unfinished:
            if not self._is_spent() and self._try(edit, QUICK_PACE + self._allowed) is None:
                yield edit

    def also_test(self, case: Case) -> None:
        """A case that caught one edit may catch the next."""
        if case.size <= LARGEST_TESTED:
            self._tests.insert(0, case)

    def _is_spent(self) -> bool:
        return self._steps_left <= 0 or self._inspector.restarts > MAX_RESTARTS

    def _try(self, edit: Edit, allowed: int) -> CaseResult | None:
        """The first test that it fails."""
        self._steps_left -= STEPS_TO_LOAD
        self._most_used = 0
        for case in self._first:
            result = self._run(case, allowed, edit if case is self._first[0] else None)
            if not result.passed:
                return result
        if slow := self._slowness:
            result = self._run(slow.case, slow.steps * 3 // 5, edit, weigh=True)
            if not result.passed:
                return result
        for case in self._tests:
            pace = max(self._pace * (1 + case.size // 8) ** 2, 30 * self._most_used)
            result = self._run(case, pace, None)
            if not result.passed:
                self._tests.insert(0, self._tests.pop(self._tests.index(case)))
                return result
        return None

    def _run(self, case: Case, allowed: int, edit: Edit | None, weigh: bool = False) -> CaseResult:
        counted = self._inspector.run(case, allowed, edit, weigh=weigh)
        self._steps_left -= counted.steps + 200
        self._most_used = max(self._most_used, counted.steps)
        return CaseResult(case, counted.outcome)


def with_repair(
    report: PartReport,
    explanation: Explanation,
    program: Program,
    inspector: Inspector,
    seed: str,
    context: RunContext,
) -> PartReport:
    """The report with the best repair that was proved, if any. Its verdict and score stay."""
    if explanation.result.case.size > LARGEST_TESTED and not explanation.slowness:
        return report
    search, proved = _Search(explanation, inspector), []
    for _, edit in zip(range(MAX_PROOFS), search.survivors(), strict=False):
        score, failure = _graded(edit, program, explanation.result.case, seed, context)
        if failure and score is None:
            search.also_test(failure.case)
        elif score is not None:
            proved.append((score, edit))
            if not failure or len(proved) == MAX_SLOW_PROOFS:
                break
    score, best = max(proved, key=lambda pair: pair[0], default=(0.0, None))
    if best is None or score <= report.score:
        return report
    mistake = find_mistake(best.mistake)
    repair = Repair(
        file=best.file,
        line=best.line,
        diff=_diff(best, program),
        score=score,
        question=mistake.advice if mistake else report.advice or OPEN_QUESTION,
        excerpt=_excerpt(best, program),
    )
    # An edit that leaves it too slow may only hide the slip, and so proves no name.
    named = report if report.mistake or score < 1 else with_mistake(report, mistake)
    return replace(named, repair=repair)


def _graded(
    edit: Edit, program: Program, failed: Case, seed: str, context: RunContext
) -> tuple[float | None, CaseResult | None]:
    """The mended code's score and its first failure. No score unless every small group passes."""
    part, score = failed.part, 0.0
    same_statements = all(count == len(new) for _, count, new in edit.hunks)
    stopped = dict(program.stopped) if same_statements else {}
    mended = replace(program, files=edit.applied_to(program.files), stopped=stopped)
    with Runner(mended, context) as runner:
        for group in part.groups:
            _, failure, _ = run_group_fairly(part, group, runner, seed, likely=score > 0)
            if failure:
                return round(score, 4) if group.large else None, failure
            score += group.weight
    return round(score, 4), None


def _diff(edit: Edit, program: Program) -> str:
    """A unified diff against the file as it was sent."""
    ending = "\r\n" if edit.file in program.crlf else "\n"

    def lines(text: str) -> Sequence[str]:
        *whole, last = text.split("\n")
        return [line + ending for line in whole] + [last] * bool(last)

    before, after = (
        lines(files[edit.file]) for files in (program.files, edit.applied_to(program.files))
    )
    name = edit.file + "\t" * (" " in edit.file)  # A tab tells `patch` where such a name ends.
    diff = difflib.unified_diff(before, after, name, name, n=2)
    return "".join(x if x.endswith("\n") else f"{x}\n\\ No newline at end of file\n" for x in diff)


def _excerpt(edit: Edit, program: Program) -> tuple[Frame, ...]:
    lines = enumerate(program.files[edit.file].rstrip("\n").split("\n"), 1)
    near = ((number, text) for number, text in lines if abs(number - edit.line) <= EXCERPT)
    return tuple(Frame(edit.file, number, "", text.rstrip()[:200]) for number, text in near)
