"""Searches for the simplest edit that fixes a submission, and proves the fix by grading it."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from problems.catalog import find_mistake
from problems.part import Case

from ..judge.groups import run_group_fairly
from ..judge.messages import with_mistake
from ..judge.result import CaseResult
from ..languages.inspector import Clues, Edit, Inspector
from ..languages.language import Program
from ..languages.runner import Runner
from ..report import Frame, PartReport, Repair
from ..sandbox.context import RunContext
from ..sandbox.failure import FailureKind
from .explanation import Explanation

MAX_STEPS = 12_000_000
"""The budget of the search for a repair, in counted steps, which a busy machine does not change."""
STEPS_PER_EDIT, STEPS_PER_CALL = 1500, 200
"""The steps charged for loading an edit and for making a call, which bounds the number of each."""
MIN_STEP_LIMIT = 1500
"""The fewest steps that edited code is max_steps on the failing input."""
MAX_RESTARTS = 6
"""How many workers the edits may kill before the search is given up."""
MAX_PROOFS = 12
"""The most edits that are graded in full."""
MAX_SLOW_PROOFS = 2
"""How many edits may pass the small groups and fail the timed group before the search ends."""
MAX_TEST_SIZE = 250
"""The most words in an input on which edits are tried."""
TEST_STEPS, SLOW_TEST_STEPS = 40_000, 600_000
"""The step limit for one tiny test: for most code, and for code whose method is slow."""
SLOW_METHOD_STEPS = 15_000
"""The number of steps on the part's examples above which the code's method counts as slow."""
EXCERPT_CONTEXT = 2
"""The number of lines that are shown on each side of the line to fix."""
OPEN_QUESTION = "What should this line do, and what does it do on the input above?"


def _clues(explanation: Explanation) -> Clues:
    """Return the facts about the failure that the worker uses to rank its edits."""
    failure, mistake = explanation.result.outcome.failure, explanation.mistake
    frames = failure.frames if failure and failure.kind is FailureKind.EXCEPTION else ()
    crash = (frames[-1].file, frames[-1].line) if frames else None
    return Clues(bool(explanation.slowness), mistake.id if mistake else None, crash)


class _EditTester:
    """Tries candidate edits on tiny inputs in a confined worker, within a budget of steps."""

    def __init__(self, explanation: Explanation, inspector: Inspector) -> None:
        self._inspector, self._slowness = inspector, explanation.slowness
        shown = self._slowness.small if self._slowness else explanation.result
        part = shown.case.part
        examples = list(part.cases(part.groups[0], ""))
        self._calls = [*shown.earlier, shown.case]
        probes = sorted(part.problem.probes(), key=part.problem.complexity)
        self._tests = [*(Case(part, given) for given in probes), *examples]
        self.edits, steps, on_examples = inspector.edits(self._calls, examples, _clues(explanation))
        ended = not shown.broke_a_limit and shown.failure_kind != FailureKind.STACK_OVERFLOW
        self._step_limit = MIN_STEP_LIMIT + (4 * steps if ended else 0)
        slow_method = ended and on_examples > SLOW_METHOD_STEPS
        self._test_steps = SLOW_TEST_STEPS if slow_method else TEST_STEPS
        self._steps_left = MAX_STEPS * (3 if slow_method else 1)
        self._peak_steps = 0

    def plausible_edits(self) -> Iterator[Edit]:
        """Yield the edits that pass the failing input and every tiny test, simplest first."""
        unfinished = []
        for edit in self.edits:
            if self._is_spent():
                return
            if (result := self._first_failure(edit, self._step_limit)) is None:
                yield edit
            elif result.broke_a_limit and result.case is self._calls[-1]:
                unfinished.append(edit)
        # The bug may have ended a slow method early, so these edits get a higher step limit.
        for edit in unfinished:
            if (
                not self._is_spent()
                and self._first_failure(edit, TEST_STEPS + self._step_limit) is None
            ):
                yield edit

    def add_test(self, case: Case) -> None:
        """Try later edits on this case first, if it is small: it may rule them out as well."""
        if case.size <= MAX_TEST_SIZE:
            self._tests.insert(0, case)

    def _is_spent(self) -> bool:
        return self._steps_left <= 0 or self._inspector.restarts > MAX_RESTARTS

    def _first_failure(self, edit: Edit, max_steps: int) -> CaseResult | None:
        """Return the first test that the edited code fails, or None if it passes every test.

        `max_steps` is the step limit on the input that the unedited code fails.
        """
        self._steps_left -= STEPS_PER_EDIT
        self._peak_steps = 0
        for case in self._calls:
            result = self._run(case, max_steps, edit if case is self._calls[0] else None)
            if not result.passed:
                return result
        if slow := self._slowness:  # An edit for speed must save at least 40% of the steps.
            result = self._run(slow.case, slow.steps * 3 // 5, edit)
            if not result.passed:
                return result
        for case in self._tests:
            limit = max(self._test_steps * (1 + case.size // 8) ** 2, 30 * self._peak_steps)
            result = self._run(case, limit, None)
            if not result.passed:
                self._tests.insert(0, self._tests.pop(self._tests.index(case)))
                return result
        return None

    def _run(self, case: Case, max_steps: int, edit: Edit | None) -> CaseResult:
        counted = self._inspector.run(case, max_steps, edit)
        self._steps_left -= counted.steps + STEPS_PER_CALL
        self._peak_steps = max(self._peak_steps, counted.steps)
        return CaseResult(case, counted.outcome)


def with_repair(
    report: PartReport,
    explanation: Explanation,
    program: Program,
    inspector: Inspector,
    seed: str,
    context: RunContext,
) -> PartReport:
    """Return the report with the best repair that grading proved, or else unchanged.

    A repair never changes the verdict or the score.
    """
    if explanation.result.case.size > MAX_TEST_SIZE and not explanation.slowness:
        return report
    tester, proved = _EditTester(explanation, inspector), []
    for _, edit in zip(range(MAX_PROOFS), tester.plausible_edits(), strict=False):
        score, failure = _grade_edit(edit, program, explanation.result.case, seed, context)
        if failure and score is None:
            tester.add_test(failure.case)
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
    # An edit that leaves the code too slow may only hide the bug, so it names no mistake.
    named = report if report.mistake or score < 1 else with_mistake(report, mistake)
    return replace(named, repair=repair)


def _grade_edit(
    edit: Edit, program: Program, failed: Case, seed: str, context: RunContext
) -> tuple[float | None, CaseResult | None]:
    """Grade the edited code, and return its score and its first failing case.

    The score is None if the edited code fails any group of small cases.
    """
    part, score = failed.part, 0.0
    same_statements = all(count == len(new) for _, count, new in edit.hunks)
    stopped = dict(program.stopped) if same_statements else {}
    edited = replace(program, files=edit.applied_to(program.files), stopped=stopped)
    with Runner(edited, context) as runner:
        for group in part.groups:
            _, failure, _ = run_group_fairly(part, group, runner, seed, likely=score > 0)
            if failure:
                return round(score, 4) if group.large else None, failure
            score += group.weight
    return round(score, 4), None


def _diff(edit: Edit, program: Program) -> str:
    """Return the edit as a unified diff against the submitted file, keeping its line endings."""
    ending = "\r\n" if edit.file in program.crlf else "\n"

    def lines(text: str) -> Sequence[str]:
        *whole, last = text.split("\n")
        return [line + ending for line in whole] + ([last] if last else [])

    before = lines(program.files[edit.file])
    after = lines(edit.applied_to(program.files)[edit.file])
    # A tab tells `patch` where a file name with a space in it ends.
    name = f"{edit.file}\t" if " " in edit.file else edit.file
    diff = difflib.unified_diff(before, after, name, name, n=2)
    return "".join(x if x.endswith("\n") else f"{x}\n\\ No newline at end of file\n" for x in diff)


def _excerpt(edit: Edit, program: Program) -> tuple[Frame, ...]:
    """Return the submitted source lines around the line that the edit points to."""
    lines = enumerate(program.files[edit.file].rstrip("\n").split("\n"), 1)
    near = ((number, text) for number, text in lines if abs(number - edit.line) <= EXCERPT_CONTEXT)
    return tuple(Frame(edit.file, number, "", text.rstrip()[:200]) for number, text in near)
