"""The entry point of explaining: chooses what to run on a failed submission to show the cause."""

from contextlib import suppress
from dataclasses import replace

from problems import mistakes

from ..errors import JudgeError
from ..judge.result import CaseResult
from ..languages.catalog import inspector_for
from ..languages.runner import Runner
from ..sandbox.failure import FailureKind
from .diagnose import diagnose
from .explanation import Explanation
from .reproducible import in_any_hash_order, with_literals
from .rerun import BudgetSpent, Rerunner
from .shrink import HAND_TRACEABLE, smallest_failure
from .unrepeatable import MAX_REPEATED_SIZE, explain_passing_alone, smallest_varying, varying

STAGE_BUDGET = 4000
"""The budget for shrinking, and again for naming the mistake, in calls on a tiny input."""


def shrunk(failure: CaseResult, runner: Runner) -> Explanation:
    """Return what a search for a repair needs to know of `failure`, sooner than `explain` would."""
    rerunner = Rerunner(failure.case.part, runner)
    rerunner.allow(STAGE_BUDGET / 10)
    with suppress(BudgetSpent):
        if not failure.broke_a_limit and not (alone := rerunner.run(failure.case.input)).passed:
            return Explanation(smallest_failure(alone, rerunner))
    return explain(failure, runner)


def explain(failure: CaseResult, runner: Runner) -> Explanation:
    """Return a smaller failing input and the cause of the failure, as far as they can be found.

    `runner` is the one that ran the failing case, so its live worker is used again.
    """
    is_finding = failure.failure_kind is FailureKind.BAD_MEMORY_ACCESS
    if is_finding and (program := runner.program.sanitized):
        with Runner(program, runner.context) as sanitized:
            return explain(failure, sanitized)
    part = failure.case.part
    rerunner, alone = Rerunner(part, runner), replace(failure, earlier=())
    rerunner.allow(STAGE_BUDGET)
    # The verdict is already known. If these runs fail, the verdict stands without an explanation.
    with suppress(BudgetSpent, JudgeError):
        if failure.failure_kind is FailureKind.ASLEEP:
            return Explanation(alone)
        if failure.broke_a_limit:
            return _explain_broken_limit(alone, rerunner, runner)
        again = rerunner.run(failure.case.input, limit=max(group.limit for group in part.groups))
        if again.passed:
            return explain_passing_alone(failure, again, rerunner)
        if again.verdict is failure.verdict:
            return _explain_repeatable(again, rerunner, runner)
    return Explanation(alone)


def _explain_broken_limit(failure: CaseResult, rerunner: Rerunner, runner: Runner) -> Explanation:
    from .growth import explain_limit  # A wrong answer need not wait for this import.

    with inspector_for(runner.program, runner.context) as inspector:
        return explain_limit(failure, rerunner, inspector)


def _explain_repeatable(failure: CaseResult, rerunner: Rerunner, runner: Runner) -> Explanation:
    """Shrink a case that also fails on its own, and name the mistake behind the failure."""
    shown = smallest_failure(failure, rerunner)
    rerunner.allow(STAGE_BUDGET)
    with suppress(BudgetSpent):
        for result in (shown, failure) if failure.case.size < MAX_REPEATED_SIZE else (shown,):
            if found := varying(result, rerunner):
                return smallest_varying(found, rerunner)
    explanation = _name_mistake(shown, rerunner)
    loose = {reading.mistake for reading in rerunner.problem.misreadings() if reading.loose}
    if explanation.mistake in (None, *loose):  # Any other mistake has predicted this very answer.
        explanation = in_any_hash_order(explanation, failure, rerunner, runner)
    return with_literals(explanation, runner)


def _name_mistake(shown: CaseResult, rerunner: Rerunner) -> Explanation:
    if shown.failure_kind is FailureKind.STACK_OVERFLOW:
        tiny = shown.case.size <= HAND_TRACEABLE
        return Explanation(shown, mistakes.ENDLESS_RECURSION if tiny else None)
    problem = rerunner.problem
    rerunner.run_ahead(problem.probes(), meanwhile=problem.second_opinions)
    rerunner.run_ahead(problem.second_opinions())
    with suppress(BudgetSpent):
        if diagnosis := diagnose(shown, rerunner.run):
            return Explanation(shown, diagnosis.mistake, diagnosis.detail)
    return Explanation(shown)
