"""Decides what to run next on a submission that has failed, to show why."""

from contextlib import suppress
from dataclasses import replace

from problems import mistakes

from ..errors import JudgeError
from ..judge.result import CaseResult, Explanation
from ..languages.runner import Runner
from ..sandbox.failure import FailureKind
from .diagnose import diagnose
from .reproducible import in_any_order, with_literals
from .rerun import BudgetSpent, Rerunner
from .shrink import HAND_TRACEABLE, smallest_failure
from .unrepeatable import LARGEST_REPEATED, right_alone, smallest_varying, varying

SHRINKING = DIAGNOSING = 4000
"""Budgets, in calls on a tiny input."""


def explain(failure: CaseResult, runner: Runner) -> Explanation:
    """A smaller failure and its cause, as far as they can be found."""
    part = failure.case.part
    rerunner, alone = Rerunner(part, runner), replace(failure, earlier=())
    # The verdict is already in. If these runs fail, it stands without an explanation.
    with suppress(BudgetSpent, JudgeError):
        if failure.failure_kind is FailureKind.ASLEEP:
            return Explanation(alone)
        if failure.broke_a_limit:
            return _over_a_limit(alone, rerunner, runner)
        rerunner.allow(SHRINKING)
        limit = max(group.limit for group in part.groups)
        again = rerunner.run(failure.case.input, limit=limit)
        if again.passed:
            return right_alone(failure, again, rerunner)
        if again.verdict is failure.verdict:
            return _repeatable(again, rerunner, runner)
    return Explanation(alone)


def _over_a_limit(failure: CaseResult, rerunner: Rerunner, runner: Runner) -> Explanation:
    # A wrong answer need not wait for these imports.
    from ..languages.inspector import Inspector
    from .growth import explain_limit
    from .timed_growth import explain_limit_by_time

    rerunner.allow(DIAGNOSING)
    if not runner.program.language.inspects:
        return explain_limit_by_time(failure, rerunner)
    with Inspector(runner.program, runner.context) as inspector:
        return explain_limit(failure, rerunner, inspector)


def _repeatable(failure: CaseResult, rerunner: Rerunner, runner: Runner) -> Explanation:
    shown = smallest_failure(failure, rerunner)
    rerunner.allow(DIAGNOSING)
    with suppress(BudgetSpent):
        for result in (shown, failure) if failure.case.size < LARGEST_REPEATED else (shown,):
            if found := varying(result, rerunner):
                return smallest_varying(found, rerunner)
    explanation = _diagnosed(shown, rerunner)
    loose = {reading.mistake for reading in rerunner.problem.misreadings() if reading.loose}
    if explanation.mistake in (None, *loose):  # Any other mistake has predicted this very answer.
        explanation = in_any_order(explanation, failure, rerunner, runner)
    return with_literals(explanation, runner)


def _diagnosed(shown: CaseResult, rerunner: Rerunner) -> Explanation:
    if shown.failure_kind is FailureKind.STACK_OVERFLOW:
        tiny = shown.case.size <= HAND_TRACEABLE
        return Explanation(shown, mistakes.ENDLESS_RECURSION if tiny else None)
    rerunner.run_ahead((*rerunner.problem.probes(), *rerunner.problem.second_opinions()))
    with suppress(BudgetSpent):
        if diagnosis := diagnose(shown, rerunner.run):
            return Explanation(shown, diagnosis.mistake, diagnosis.detail)
    return Explanation(shown)
