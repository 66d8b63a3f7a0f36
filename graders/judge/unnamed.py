"""Finds a part's answer by what it does, where no function has the part's name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from problems.part import Case, Part

from ..languages.language import Finder, Found, Missing, Unnamed
from ..languages.runner import Runner
from ..sandbox.context import RunContext
from .result import CaseResult


def find_by_behaviour(
    finder: Finder, part: Part, missing: Missing, context: RunContext, *, alone: bool
) -> Found | Missing:
    """The one function that answers the part's tiny inputs rightly, if there is just one.

    `missing` is what the search by name gave. Beside a stub, such a function is only pointed out.
    `alone` says that no other part is attempted.
    """
    others = finder.other_functions(part)
    if others.found and (alone or not others.found.failure):
        return others.found
    right, alike = _try_each(others.candidates, part, context)
    # Of a function and the helper that does its work, the outer one is the answer.
    outer = [f for f in right if not any(f.name in g.calls for g in right if g is not f)]
    if len(outer) == 1 and not missing.stub_file:
        told = (
            f"{missing.message} {outer[0].name} was graded, as it "
            f"answers the smallest inputs of {part.title.lower()} rightly."
        )
        return Found(Runner(outer[0].program, context), notes=(told,), doubt=told)
    advice = f"rename it, or add to `wordladder grade`: --part {part.option} --entry NAME"
    if suspects := ", ".join(function.name for function in outer or alike):
        doubt = f"{missing.message} If {suspects} is the answer, {advice}"
        return replace(
            missing, message=missing.message if missing.stub_file else doubt, doubt=doubt
        )
    if others.names and alone and not missing.stub_file:
        seen = f"Saw {', '.join(others.names)[:300]}. If one of those is the answer, {advice}"
        return replace(missing, message=f"{missing.message} {seen}")
    return missing


def _try_each(
    functions: Sequence[Unnamed], part: Part, context: RunContext
) -> tuple[list[Unnamed], list[Unnamed]]:
    """Those that are right on every tiny input, and those that only look like an answer."""
    right, alike = [], []
    for function, passed, failure in _results(functions, part, context):
        if failure is None:
            right.append(function)
        elif (
            passed
            or failure.outcome.failure
            or part.signature.returns.matches(failure.outcome.value)
        ):
            alike.append(function)
    return right, alike


def _results(
    functions: Sequence[Unnamed], part: Part, context: RunContext
) -> Iterator[tuple[Unnamed, int, CaseResult | None]]:
    for _, group in groupby(functions, key=lambda function: function.program.main):
        in_one_file = list(group)
        with Runner(in_one_file[0].program, context) as runner:
            for function in in_one_file:
                runner.program = function.program
                yield function, *_until_failure(runner, part)


def _until_failure(runner: Runner, part: Part) -> tuple[int, CaseResult | None]:
    """How many tiny inputs it passed, and the first that it failed."""
    cases = [*part.cases(part.groups[0], ""), *(Case(part, p) for p in part.problem.probes())]
    for passed, case in enumerate(cases):
        budget = runner.context.budget(part.problem.case_limit(case.input))
        if not (result := CaseResult(case, runner.call(case, budget, fresh=not passed))).passed:
            return passed, result
    return len(cases), None
