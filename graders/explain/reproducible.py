"""Makes sure that a counterexample also fails when the code's author runs it outside the kit."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any

from ..judge.result import CaseResult
from ..languages.runner import Runner
from .explanation import Explanation
from .rerun import BudgetSpent, Rerunner
from .shrink import smallest_failure

OTHER_HASH_SEEDS = (1, 2, 3)
BUDGET = 2000
"""The budget for trying other hash orders, in calls on a tiny input."""
MAX_SIZE = 250
"""The most words in an input that is tried in other hash orders."""


def with_literals(explanation: Explanation, runner: Runner) -> Explanation:
    """Return the explanation with `literal` set to whether the case also fails on literal strings.

    Code that compares strings with `is` can be right on literals and wrong on all other strings.
    """
    case = explanation.result.case
    budget = runner.context.budget(case.part.problem.case_limit(case.input))
    hidden = CaseResult(case, runner.call(case, budget, fresh=True, literal=True)).passed
    return replace(explanation, literal=not hidden)


def in_any_hash_order(
    explanation: Explanation, failure: CaseResult, rerunner: Rerunner, runner: Runner
) -> Explanation:
    """Return the explanation with an input that fails under several hash seeds, if one is found.

    A worker fixes the order of sets and hash tables, and the author's own run does not. If only
    the worker's order is seen to fail, the explanation is marked `depends_on_hash_order`.
    """
    shown = explanation.result
    if not runner.program.language.order_advice:
        return explanation
    rerunner.allow(BUDGET)
    with suppress(BudgetSpent), ExitStack() as workers:
        variations = rerunner.problem.variations(shown.case.input)
        if shown.case.size > MAX_SIZE or not any(rerunner.run(v).passed for v in variations):
            return explanation
        programs = (replace(runner.program, hash_seed=seed) for seed in OTHER_HASH_SEEDS)
        others = [workers.enter_context(Runner(program, runner.context)) for program in programs]
        everywhere = Rerunner(rerunner.part, runner, *others)
        everywhere.allow(BUDGET)

        def fails(given: Any) -> bool:
            return everywhere.run(given).verdict is shown.verdict

        if fails(shown.case.input):
            return explanation
        explanation = replace(explanation, depends_on_hash_order=True)
        for given in filter(fails, (*rerunner.probes, failure.case.input)):
            better = smallest_failure(everywhere.run(given), everywhere)
            return replace(explanation, result=better, depends_on_hash_order=False)
    return explanation
