"""Runs one part's groups against a function, and reaches the verdict."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, tee

from problems.answers import PartError
from problems.catalog import find_part, load_private
from problems.part import Case, Group, Part

from ..errors import InputError, JudgeError
from ..languages.runner import Runner, with_those_ahead
from ..report import GroupReport, PartReport, Verdict
from ..sandbox.failure import FailureKind
from .result import CaseResult, Explanation
from .write_up import explained_report

PRINTS_SKIPPED = "Its prints used up a time limit, so that group was run again without them."
LARGE = 2000
"""From so many words, the timed group stops a scan of all pairs in Python."""
FOR_SCANS = 4
"""Where some scans pass, all should, so such a case gets this many times the limit."""


@dataclass(frozen=True)
class GradeOptions:
    """What is the same for everyone who is graded together."""

    seed: str
    parts: tuple[str, ...]
    """Their ids."""
    stretch: bool = False
    sandbox: bool = True
    """Whether to confine workers, where the machine can."""
    explain: bool = True
    """Whether to shrink and diagnose a failure. The verdict does not depend on it."""
    folders: tuple[str, ...] = ()
    """Those of the private parts among them."""
    examples_only: bool = False

    def load(self) -> tuple[Part, ...]:
        """The parts, in whichever process this is. Raises InputError."""
        try:
            for folder in self.folders:
                load_private(folder)
            return tuple(map(find_part, self.parts))
        except (PartError, LookupError) as error:
            raise InputError(str(error)) from None


def run_part(
    part: Part, runner: Runner, options: GradeOptions
) -> tuple[PartReport, Explanation | None]:
    """The report on a function that has loaded, and the explanation of any failure."""
    groups: list[GroupReport] = []
    failures: list[CaseResult] = []
    notes: tuple[str, ...] = ()
    score = 0.0
    for group in part.groups[: 1 if options.examples_only else None]:
        if group.large and failures:
            break
        # While all is well. After a failure, what it leaves behind has to reach the later groups.
        likely = bool(groups) and not failures
        result, failure, without_prints = run_group_fairly(
            part, group, runner, options.seed, likely
        )
        groups.append(result)
        notes = (PRINTS_SKIPPED,) if without_prints else notes
        failures += [failure] if failure else []
        score += 0 if failure else group.weight
        if failure and (failure.broke_a_limit or failure.needs_a_failed_line):
            break

    explanation = None
    if not failures:
        report = PartReport(part.id, Verdict.ACCEPTED, stretch=_stretch(part, runner, options))
    elif options.explain and not failures[0].needs_a_failed_line:
        from ..explain.failure import explain  # A right answer need not wait for this import.

        explanation = explain(failures[0], runner)
        report = explained_report(explanation, runner.program, groups)
    else:
        report = explained_report(Explanation(failures[0]), runner.program, groups)
    report = replace(report, score=round(score, 4), groups=tuple(groups), notes=notes)
    if not failures and runner.program.language.passes_scans and stops_scans(part, options):
        from ..explain.timed_growth import with_growth

        report = with_growth(report, part, runner)
    return report, explanation


def stops_scans(part: Part, options: GradeOptions) -> bool:
    """Whether its timed group is there to stop a scan of all pairs."""
    timed = part.groups[-1]
    is_run = timed.large and not options.examples_only
    return is_run and any(case.size >= LARGE for case in part.cases(timed, options.seed))


def run_group_fairly(
    part: Part, group: Group, runner: Runner, seed: str, likely: bool = False
) -> tuple[GroupReport, CaseResult | None, bool]:
    """As `run_group`, but again without prints if they may have used up the time.

    The last item is True if it passed only then.
    """
    result, failure = run_group(part, group, runner, seed, likely)
    if failure and failure.failure_kind is FailureKind.TIME and failure.outcome.printed_much:
        with Runner(replace(runner.program, quiet=True), runner.context) as quiet:
            without_prints, still_failing = run_group(part, group, quiet, seed)
        if not still_failing:
            return without_prints, None, True
    return result, failure, False


def _stretch(part: Part, runner: Runner, options: GradeOptions) -> GroupReport | None:
    if options.stretch and part.stretch:
        with suppress(JudgeError):  # Not even that may change the verdict.
            return run_group(part, part.stretch, runner, options.seed)[0]
    return None


def run_group(
    part: Part, group: Group, runner: Runner, seed: str, likely: bool = False
) -> tuple[GroupReport, CaseResult | None]:
    """The group's report, and the first case that failed. No later case counts.

    If it is `likely` to pass, small cases are handed over several at a time.
    """
    language = runner.program.language
    run_ahead = likely and language.runs_ahead and not group.large
    budget = runner.context.budget(group.limit)
    seconds, limit, passed, failure = 0.0, 0.0, 0, None
    cases, later = tee(part.cases(group, seed))

    def work_too(case: Case) -> None:
        """While the worker has a case, the oracle solves it, and the next large ones are made."""
        _ = case.solution, list(islice(later, 2 * (likely and group.large)))

    for case, ahead in with_those_ahead(cases, run_ahead):
        if group.large:
            budget = runner.context.budget(group.limit)
        budget.begin_case(part.case_limit(group, case))
        if language.passes_scans and group.large and case.size >= LARGE:
            budget.extend((FOR_SCANS - 1) * group.limit)
        outcome = runner.call(case, budget, meanwhile=partial(work_too, case), ahead=ahead)
        if budget.cpu >= seconds:
            seconds, limit = budget.cpu, budget.total
        if not (result := CaseResult(case, outcome)).passed:
            failure = replace(result, earlier=tuple(runner.history[:-1]))
            break
        passed += 1
    if failure and run_ahead:
        runner.close()  # How far the worker has gone on is a matter of chance.
    verdict = failure.verdict if failure else Verdict.ACCEPTED
    if verdict is Verdict.TIME_LIMIT:
        seconds, limit = budget.cpu, budget.limit
    return GroupReport(group.name, verdict, round(seconds, 4), round(limit, 4), passed), failure
