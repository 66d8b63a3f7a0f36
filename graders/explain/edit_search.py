"""Tries a submission's candidate edits on tiny inputs, within a budget of counted steps."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from problems.part import Case

from ..judge.result import CaseResult
from ..languages.inspector import NO_EDIT, Clues, Counted, Edit, Inspector
from ..sandbox.failure import FailureKind
from .explanation import Explanation

STEPS_PER_CALL = 900
"""The steps that take as long as making a call, which are charged too."""
MIN_STEP_LIMIT = 1500
"""The fewest steps that edited code is allowed on the failing input."""
MAX_RESTARTS = 6
"""How many workers the edits may kill before the search is given up."""
MAX_TEST_SIZE = 250
"""The most words in an input on which edits are tried."""
TEST_STEPS, SLOW_TEST_STEPS = 40_000, 600_000
"""The step limit for one tiny test: for most code, and for code whose method is slow."""
SLOW_METHOD_STEPS = 15_000
"""The number of steps on the part's examples above which the code's method counts as slow."""
COSTLY_STEPS = 4000
"""The steps above which a cheaper failing input is sought, on which to try each edit first."""
MIN_MENDED = 0.3
"""The least share of the failing tests that an edit must mend to be offered by itself."""
MAX_RANKED, SAMPLE_SIZE = 60, 8
"""How many promising edits are ranked, on how many failing tests and as many passing ones."""


@dataclass
class StepBudget:
    """The steps left for a search. A busy machine does not change them, unlike seconds."""

    left: float


def _clues(explanation: Explanation) -> Clues:
    """Return the facts about the failure that the worker uses to rank its edits."""
    failure, mistake = explanation.result.outcome.failure, explanation.mistake
    frames = failure.frames if failure and failure.kind is FailureKind.EXCEPTION else ()
    crash = (frames[-1].file, frames[-1].line) if frames else None
    rules = explanation.result.case.part.problem.vocabulary()
    return Clues(bool(explanation.slowness), mistake.id if mistake else None, crash, rules)


def _merit(result: CaseResult) -> int:
    """Return how near to right a result is, from 0 for no answer to 4 for the right answer."""
    if result.outcome.failure:
        return 0
    if not (fault := result.fault):
        return 4
    is_blind = fault.kind in ("missed", "invented")
    has_nothing = (
        fault.kind.startswith("type") and result.case.solution and not result.outcome.value
    )
    return 1 if is_blind or has_nothing else 3 if fault.kind.startswith("type") else 2


class EditSearch:
    """Tries the candidate edits for one failure in a confined worker."""

    def __init__(self, explanation: Explanation, inspector: Inspector, budget: StepBudget) -> None:
        self._inspector, self._slowness, self.budget = inspector, explanation.slowness, budget
        self._shown = shown = explanation.shown
        part = shown.case.part
        examples = list(part.cases(part.groups[0], ""))
        self._calls = [*shown.earlier, shown.case]
        probes = sorted(part.problem.probes(), key=part.problem.complexity)
        self._tests = [*(Case(part, given) for given in probes), *examples]
        self.edits, steps, on_examples = inspector.edits(self._calls, examples, _clues(explanation))
        steps, on_examples = steps // inspector.speed, on_examples // inspector.speed
        ended = not shown.broke_a_limit and shown.failure_kind != FailureKind.STACK_OVERFLOW
        slow_method = ended and on_examples > SLOW_METHOD_STEPS
        self._test_steps = SLOW_TEST_STEPS if slow_method else TEST_STEPS
        self._peak_steps = 0
        self._loaded: Edit | None = None
        self._promising: list[Edit] = []
        """The edits that did better on the failing input than the code does, but failed a test."""
        if (steps > COSTLY_STEPS or shown.case.size > MAX_TEST_SIZE) and not (
            shown.earlier or self._slowness
        ):
            failing = [(n, r) for r, n in self._unedited if not (r.passed or r.broke_a_limit)]
            steps, cheapest = min([(steps, shown), *failing], key=lambda pair: pair[0])
            if cheapest is not shown:
                self._tests.insert(0, shown.case)
                self._shown, self._calls, ended = cheapest, [cheapest.case], True
        is_tiny = ended or self._slowness or part.problem.is_tiny(self._shown.case.input)
        self._step_limit = (MIN_STEP_LIMIT if is_tiny else TEST_STEPS) + (4 * steps if ended else 0)

    @cached_property
    def _unedited(self) -> list[tuple[CaseResult, int]]:
        """The result and the steps of the unedited code on each test."""
        counted = (self._count(case, TEST_STEPS // 2, NO_EDIT) for case in self._tests)
        return [
            (CaseResult(case, c.outcome), c.steps)
            for case, c in zip(self._tests, counted, strict=True)
        ]

    def plausible_edits(self, most: int) -> Iterator[Edit]:
        """Yield those of the first `most` edits that pass the failing input and every tiny test."""
        unfinished: list[Edit] = []
        for edit in self.edits[:most]:
            if self._is_spent():
                return
            if (result := self._first_failure(edit, self._step_limit)) is None:
                yield edit
            elif result.broke_a_limit and result.case is self._calls[-1]:
                unfinished += [edit] if len(unfinished) < 40 else []
        # The bug may have ended a slow method early, so these edits get a higher step limit.
        for edit in unfinished if not self._shown.broke_a_limit else ():
            if not self._is_spent() and not self._first_failure(
                edit, TEST_STEPS + self._step_limit
            ):
                yield edit

    def add_test(self, case: Case, edit: Edit) -> None:
        """Record that `edit` fails the case after all. Later edits are tried on it first."""
        self._promising.append(edit)
        if case.size <= MAX_TEST_SIZE:
            self._tests.insert(0, case)

    def best_starts(self) -> list[Edit]:
        """Return the edits that bring the code nearer to right without mending it, best first."""
        failing, passing = (
            [r for r, n in self._unedited if r.passed == wanted and n < TEST_STEPS // 2 + 2000]
            for wanted in (False, True)
        )
        sample = [*_spread(failing), *_spread(passing)]
        gains = {}
        for number, edit in enumerate(self._promising[:MAX_RANKED]):
            results = [self._run(r.case, TEST_STEPS // 4, edit) for r in sample]
            changes = [_merit(new) - _merit(old) for new, old in zip(results, sample, strict=True)]
            lost = sum(
                old.passed and not new.passed for new, old in zip(results, sample, strict=True)
            )
            gains[number] = sum(changes) - 2 * lost - 1.5 * edit.cost + 8 * (not lost)
        return [self._promising[number] for number in sorted(gains, key=lambda n: -gains[n])]

    def only_helps(self, edit: Edit) -> bool:
        """Return whether `edit` mends the failing input and many more, and breaks no test."""
        mended, solved = [], []
        for old, _ in self._unedited:
            passes = self._run(old.case, TEST_STEPS // 2, edit).passed
            if old.passed and not passes:
                return False
            mended += [] if old.passed else [passes]
            solved += [passes] if old.case.solution and old.case.size > 2 else []
        if not any(solved):  # An edit that switches the search off mends every "no ladder".
            return False
        shown = self._run(self._shown.case, self._test_steps, edit)
        return shown.passed and sum(mended) >= MIN_MENDED * len(mended)

    def _is_spent(self) -> bool:
        return self.budget.left <= 0 or self._inspector.restarts > MAX_RESTARTS

    def _first_failure(self, edit: Edit, max_steps: int) -> CaseResult | None:
        """Return the first test that the edited code fails, or None if it passes every test.

        `max_steps` is the step limit on the input that the unedited code fails.
        """
        self._peak_steps = 0
        for number, case in enumerate(self._calls):
            result = self._run(case, max_steps, None if number else edit)
            if not result.passed:
                self._promising += [edit] if self._is_progress(result, edit) else []
                return result
        if slow := self._slowness:  # An edit for speed must save at least 40% of the steps.
            result = self._run(slow.case, slow.steps * 3 // 5 // self._inspector.speed, edit)
            if not result.passed:
                return result
        for case in self._tests:
            limit = max(self._test_steps * (1 + case.size // 8) ** 2, 30 * self._peak_steps)
            result = self._run(case, limit, None)
            if not result.passed:
                self._tests.insert(0, self._tests.pop(self._tests.index(case)))
                self._promising.append(edit)
                return result
        return None

    def _is_progress(self, result: CaseResult, edit: Edit) -> bool:
        """Return whether the wrong `result` is better than the unedited code's on that case."""
        old, new = self._shown.outcome.failure, result.outcome.failure
        if old and new and old.frames and edit.cost < 1.5:  # One crash may have hidden another.
            return bool(new.frames) and new.frames[-1].line != old.frames[-1].line
        return _merit(result) > _merit(self._shown)

    def _count(self, case: Case, max_steps: int, edit: Edit | None) -> Counted:
        """Run the case, with its limit and its steps in Python's terms, whatever the language."""
        counted = self._inspector.run(case, max_steps * self._inspector.speed, edit)
        return replace(counted, steps=counted.steps // self._inspector.speed)

    def _run(self, case: Case, max_steps: int, edit: Edit | None) -> CaseResult:
        counted = self._count(case, max_steps, edit)
        is_new = edit is not None and edit is not self._loaded
        self._loaded = edit or self._loaded
        loading = self._inspector.steps_per_edit if is_new else 0
        self.budget.left -= counted.steps + STEPS_PER_CALL + loading
        self._peak_steps = max(self._peak_steps, counted.steps)
        return CaseResult(case, counted.outcome)


def _spread(results: list[CaseResult]) -> list[CaseResult]:
    """Return at most SAMPLE_SIZE of the `results`, from all along the list."""
    return results[:: len(results) // SAMPLE_SIZE + 1]
