"""Runs one part's groups against a program, and reaches the verdict."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial

from problems.answers import OracleError
from problems.case import Group
from problems.dice import DeadEnd
from problems.part import Part

from .errors import JudgeError
from .explain.account import account_of, account_of_load, account_of_syntax
from .explain.finding import Finding
from .explain.inquiry import investigate
from .intake.program import Program
from .report import GroupReport, PartReport, Verdict
from .running.bench import Bench
from .running.runner import Runner
from .trial import Trial


@dataclass(frozen=True)
class Terms:
    """What is the same for everyone who is graded together."""

    seed: str
    stretch: bool = False
    explain: bool = True
    """Whether to shrink and diagnose a failure. The verdict does not depend on it."""


def judge(part: Part, program: Program, terms: Terms, bench: Bench) -> PartReport:
    try:
        if program.syntax_error:
            report = account_of_syntax(part, program, program.syntax_error)
        else:
            report = _run(part, program, terms, bench)
    except (JudgeError, OracleError, DeadEnd) as error:
        message = f"No fault of the submission's: {error}. Grade it again."
        report = PartReport(part.id, Verdict.JUDGE_ERROR, message=message)
    return replace(report, file=program.main, notes=(*program.notes, *report.notes))


def _run(part: Part, program: Program, terms: Terms, bench: Bench) -> PartReport:
    with ExitStack() as workers:
        runner = workers.enter_context(Runner(program, bench))
        if (loaded := runner.load()).failure:
            return replace(account_of_load(part, program, loaded), notes=runner.notes)
        groups: list[GroupReport] = []
        first_failure, witness, score = None, None, 0.0
        for group in part.groups:
            if group.large and first_failure:
                break
            result, failure = run_group(part, group, runner, terms.seed)
            groups.append(result)
            score += 0 if failure else group.weight
            if failure and not first_failure:
                first_failure = failure
                # A new worker for the inquiry, which boots while the other groups run.
                witness = workers.enter_context(Runner(program, bench)) if terms.explain else None
            if failure and failure.broke_a_limit:
                break

        if first_failure:
            finding = investigate(first_failure, witness) if witness else Finding(first_failure)
            report = account_of(finding, program, groups)
        else:
            report = PartReport(part.id, Verdict.ACCEPTED, stretch=_stretch(part, runner, terms))
        notes = (*runner.notes, *report.notes)
        return replace(report, score=round(score, 4), groups=tuple(groups), notes=notes)


def _stretch(part: Part, runner: Runner, terms: Terms) -> GroupReport | None:
    if terms.stretch and part.stretch:
        with suppress(JudgeError):  # Not even that may change the verdict.
            return run_group(part, part.stretch, runner, terms.seed)[0]
    return None


def run_group(
    part: Part, group: Group, runner: Runner, seed: str
) -> tuple[GroupReport, Trial | None]:
    """Stops at the first failing case, which it returns."""
    budget = runner.bench.budget(group.limit)
    seconds, failure = 0.0, None
    for case in group.cases(part.rules, seed):
        if group.large:
            budget = runner.bench.budget(group.limit)
        budget.begin_case(group.limit_for(case.puzzle))
        # The oracle works on the case while the worker does.
        outcome = runner.call(case.puzzle, budget, meanwhile=partial(getattr, case, "ladder"))
        seconds = max(seconds, budget.cpu)
        if not (trial := Trial(part, case, outcome)).passed:
            failure = replace(trial, earlier=tuple(runner.history[:-1]))
            break
    verdict = failure.verdict if failure else Verdict.ACCEPTED
    limit = budget.limit if verdict is Verdict.TIME_LIMIT else budget.total
    return GroupReport(group.name, verdict, round(seconds, 4), round(limit, 4)), failure
