"""Chooses the function that answers a part by its behaviour, where names do not settle it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from problems.part import Case, Part

from ..languages.language import Finder, Found, Missing, Unnamed
from ..languages.protocol import Outcome
from ..languages.runner import Runner
from ..sandbox.context import RunContext
from .result import CaseResult


def best_of_rivals(found: Found, part: Part) -> Found:
    """Return whichever of `found` and its rivals gets furthest through the part's tiny inputs.

    Among equals the first counts. The worker of the result starts afresh.
    """
    if not found.rivals:
        return found
    best, most = found, -1
    for each in (found, *found.rivals):
        with each.runner as runner:
            passed, wrong = _until_failure(runner, part)
        if passed > most:
            best, most = each, passed
        if wrong is None:
            break
    reason = "The kit tried them on the examples and other tiny inputs, and chose the best."
    return replace(best, notes=(f"{best.notes[0]} {reason}", *best.notes[1:]))


def find_by_behaviour(
    finder: Finder, part: Part, missing: Missing, context: RunContext, *, alone: bool
) -> Found | Missing:
    """Return the only function that passes the part's tiny inputs, or else why there is none.

    `missing` is the result of the search by name, and `alone` says that no other part is attempted.
    If the submission still has the part's stub, a passing function is mentioned but not graded.
    """
    others = finder.other_functions(part)
    if others.found and (alone or not others.found.failure):
        return others.found
    passing, plausible = _try_each(others.candidates, part, context)
    # Of a function and the helper that does its work, the outer one is the answer.
    outer = [f for f in passing if not any(f.name in g.calls for g in passing if g is not f)]
    if len(outer) == 1 and not missing.stub_file:
        reason = f"it passes the smallest inputs of {part.title.lower()}"
        note = f"{missing.message} {outer[0].name} was graded instead, because {reason}."
        return Found(Runner(outer[0].program, context), notes=(note,), doubt=note)
    advice = f"rename it, or add to `wordladder grade`: --part {part.option} --entry NAME"
    if suspects := ", ".join(function.name for function in outer or plausible):
        doubt = f"{missing.message} If {suspects} is the answer, {advice}"
        message = missing.message if missing.stub_file else doubt
        return replace(missing, message=message, doubt=doubt)
    if others.names and alone and not missing.stub_file:
        names = ", ".join(others.names)[:300]
        seen = f"Saw {names}. If one of these functions is the answer, {advice}"
        return replace(missing, message=f"{missing.message} {seen}")
    return missing


def _try_each(
    functions: Sequence[Unnamed], part: Part, context: RunContext
) -> tuple[list[Unnamed], list[Unnamed]]:
    """Return the functions that pass every tiny input, and those that fail but may be the answer.

    A function may be the answer if it passes an input, crashes, or returns the right type.
    """
    passing, plausible = [], []
    for _, group in groupby(functions, key=lambda function: function.program.main):
        in_one_file = list(group)
        with Runner(in_one_file[0].program, context) as runner:
            for function in in_one_file:
                runner.program = function.program
                passed, wrong = _until_failure(runner, part)
                if wrong is None:
                    passing.append(function)
                elif passed or wrong.failure or part.signature.returns.matches(wrong.value):
                    plausible.append(function)
    return passing, plausible


def _until_failure(runner: Runner, part: Part) -> tuple[int, Outcome | None]:
    """Run the tiny inputs until one fails, and return how many passed and the failing outcome."""
    cases = [*part.cases(part.groups[0], ""), *(Case(part, p) for p in part.problem.probes())]
    for passed, case in enumerate(cases):
        budget = runner.context.budget(part.problem.case_limit(case.input))
        if not (result := CaseResult(case, runner.call(case, budget, fresh=not passed))).passed:
            return passed, result.outcome
    return len(cases), None
