"""Makes sure that a counterexample also fails when its author runs it, outside any worker."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any

from ..judge.result import CaseResult, Explanation
from ..languages.runner import Runner
from .rerun import BudgetSpent, Rerunner
from .shrink import smallest_failure

OTHER_ORDERS = (1, 2, 3)
BUDGET = 2000
LARGEST = 250


def with_literals(explanation: Explanation, runner: Runner) -> Explanation:
    """Code that compares with `is` can be right on literals, and wrong on any other strings."""
    case = explanation.result.case
    budget = runner.context.budget(case.part.problem.case_limit(case.input))
    hidden = CaseResult(case, runner.call(case, budget, fresh=True, literal=True)).passed
    return replace(explanation, literal=not hidden)


def in_any_order(
    explanation: Explanation, failure: CaseResult, rerunner: Rerunner, runner: Runner
) -> Explanation:
    """A worker fixes the order of its hash tables, and the author's own run will not.

    If that order is why the input fails, show one that fails in other orders too, or else say so.
    """
    problem, shown = rerunner.problem, explanation.result
    if not runner.program.language.order_advice:
        return explanation
    rerunner.allow(BUDGET)
    with suppress(BudgetSpent), ExitStack() as workers:
        variations = problem.variations(shown.case.input)
        if shown.case.size > LARGEST or not any(rerunner.run(v).passed for v in variations):
            return explanation
        programs = (replace(runner.program, hash_seed=seed) for seed in OTHER_ORDERS)
        others = [workers.enter_context(Runner(program, runner.context)) for program in programs]
        everywhere = Rerunner(rerunner.part, runner, *others)
        everywhere.allow(BUDGET)

        def fails(given: Any) -> bool:
            return everywhere.run(given).verdict is shown.verdict

        if fails(shown.case.input):
            return explanation
        explanation = replace(explanation, needs_our_order=True)
        inputs = (*sorted(problem.probes(), key=problem.complexity), failure.case.input)
        for given in filter(fails, inputs):
            better = smallest_failure(everywhere.run(given), everywhere)
            return replace(explanation, result=better, needs_our_order=False)
    return explanation
