"""Runs a part's groups of test cases on a loaded function, and gives the verdict and the score."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, tee

from problems.answers import PartError
from problems.catalog import find_part, load_private
from problems.part import Case, Group, Part

from ..errors import InputError, JudgeError
from ..intake.text import decoded
from ..languages.runner import Runner, with_those_ahead
from ..report import GroupReport, PartReport, Verdict
from ..sandbox.failure import FailureKind
from ..sandbox.process import OUT_OF_TIME
from .result import CaseResult

PRINTS_SKIPPED = "Printing used up a group's time limit, so the group was run again without prints."
OWN_GROUP = "inputs"
"""The name of the unscored group that holds a learner's own inputs."""
MIN_WORDS_TO_STOP_SCANS = 2000
"""The number of words from which a Python answer that compares all pairs runs out of time."""
SCAN_LIMIT_FACTOR = 4
"""The factor by which the time limit of a case with 2,000 words or more grows in a fast language.

In a fast language some all-pairs scans pass anyway, so it is fairer to let every scan pass.
"""
NOISE = 4 / 3
"""The factor by which a CPU time may differ between two runs, or between two machines."""
SANITIZED_LIMIT_FACTOR = 20
"""How many times a small case's time limit the case gets under the sanitizer."""


@dataclass(frozen=True)
class GradeOptions:
    """The settings that are the same for all submissions that are graded together."""

    seed: str
    parts: tuple[str, ...]
    """The ids of the parts to grade."""
    stretch: bool = False
    sandbox: bool = True
    """Whether to confine the workers that run submissions, if the machine can confine them."""
    explain: bool = True
    """Whether to shrink a failing input and name the mistake. No verdict depends on this."""
    folders: tuple[str, ...] = ()
    """The folders of the private parts that are to be graded."""
    examples_only: bool = False
    own_inputs: tuple[str, ...] = ()
    """Inputs as a learner types them, which run before the part's groups and earn no score."""
    only_input: str | None = None
    """An input as a learner types it, to run in place of the part's groups."""
    on_group: Callable[[GroupReport], None] | None = None
    """A function to call with each group's result, as soon as that is known."""

    def load(self) -> tuple[Part, ...]:
        """Return the parts to grade, loading any private part into the current process.

        Raises InputError if a part is unknown or does not load.
        """
        try:
            for folder in self.folders:
                load_private(folder, decoded)
            return tuple(map(find_part, self.parts))
        except (PartError, LookupError) as error:
            raise InputError(str(error)) from None


def run_part(
    part: Part, runner: Runner, options: GradeOptions
) -> tuple[PartReport, CaseResult | None]:
    """Run the part's groups, and return the verdict and score with the first case that failed.

    The report has no message and no counterexample yet. The runner's worker is left running.
    """
    groups: list[GroupReport] = []
    own, own_failure = _run_own_inputs(part, runner, options)
    # A broken limit is reported by its group's limit, so the part's own groups get to show it.
    first = own_failure if own_failure and not own_failure.broke_a_limit else None
    notes: tuple[str, ...] = ()
    score = 0.0
    for group in part.groups[: 1 if options.examples_only else None]:
        if group.large and first:
            break
        # Running ahead may replace the worker, and state that a failure leaves behind has to reach
        # the later groups. So cases run ahead only until the first failure.
        likely = bool(groups) and not first
        result, failure, quiet = run_group_fairly(part, group, runner, options.seed, likely)
        if finding := _sanitizer_finding(part, group, runner, options.seed, result, failure):
            result, failure = finding
        groups.append(result)
        if options.on_group:
            options.on_group(result)
        notes = (PRINTS_SKIPPED,) if quiet else notes
        first = first or failure
        score += 0 if failure else group.weight
        if failure and (failure.broke_a_limit or failure.failed_at_load):
            break
    if own and own_failure and not first:
        groups, first = [*groups, own], own_failure
    verdict = first.verdict if first else Verdict.ACCEPTED
    report = PartReport(part.id, verdict, score=round(score, 4), groups=tuple(groups), notes=notes)
    if options.stretch and part.stretch and not first:
        with suppress(JudgeError):  # The stretch group never changes the verdict.
            report = replace(report, stretch=run_group(part, part.stretch, runner, options.seed)[0])
    return report, first


def _run_own_inputs(
    part: Part, runner: Runner, options: GradeOptions
) -> tuple[GroupReport | None, CaseResult | None]:
    """Run those of the learner's own inputs that are valid, and return the first failure too."""
    cases = []
    for text in options.own_inputs:
        with suppress(ValueError):  # The rules of a private part may have changed since.
            cases.append(part.typed_case(text))
    if not cases:
        return None, None
    report, failure = run_group(part, _own_group(cases), runner, options.seed)
    if options.on_group:
        options.on_group(report)
    return report, failure


def _own_group(cases: Sequence[Case]) -> Group:
    limit = sum(case.part.problem.case_limit(case.input) for case in cases)
    return Group(OWN_GROUP, 0, round(limit), (lambda seed: [case.input for case in cases],))


def run_alone(case: Case, runner: Runner) -> tuple[GroupReport, CaseResult]:
    """Run one `case` under its own time limit, and return the result whether or not it passes."""
    budget = runner.context.budget(case.part.problem.case_limit(case.input))
    result = CaseResult(case, runner.call(case, budget))
    return GroupReport(OWN_GROUP, result.verdict, budget.charged, budget.limit), result


def _sanitizer_finding(
    part: Part,
    group: Group,
    runner: Runner,
    seed: str,
    report: GroupReport,
    failure: CaseResult | None,
) -> tuple[GroupReport, CaseResult] | None:
    """Run a small group again under the sanitizer, and return the first bad use of memory, if any.

    `report` and `failure` come from the ordinary run, and only the cases that it finished are run.
    Any other failure is ignored, because sanitized code is slower and needs more memory and stack.
    """
    if group.large or not (program := runner.program.sanitized):
        return None
    finished = (report.passed or 0) + bool(failure and not failure.broke_a_limit)
    with Runner(replace(program, quiet=True), runner.context) as sanitized:
        budget = runner.context.budget(SANITIZED_LIMIT_FACTOR * group.limit)
        for passed, case in enumerate(islice(part.cases(group, seed), finished)):
            budget.begin_case(SANITIZED_LIMIT_FACTOR * part.case_limit(group, case))
            result = CaseResult(case, sanitized.call(case, budget), tuple(sanitized.history[:-1]))
            if result.failure_kind is FailureKind.BAD_MEMORY_ACCESS:
                return replace(report, verdict=result.verdict, passed=passed), result
            if result.outcome.failure:
                break
    return None


def close_call(part: Part, report: PartReport) -> str | None:
    """Return a warning if a little noise in the timings could change the part's verdict."""
    for group, ran in zip(part.groups, report.groups, strict=False):
        # A small case is stopped right at its limit, so its time does not say how close it was.
        was_measured = group.large or ran.verdict is Verdict.ACCEPTED
        if was_measured and ran.limit / NOISE < ran.seconds < ran.limit * NOISE:
            return (
                f"In {part.id}, the {group.name} group took {ran.seconds:.2f} s against a limit of "
                f"{ran.limit:.2f} s. Another run or another machine may give another verdict."
            )
    return None


def stops_scans(part: Part, options: GradeOptions) -> bool:
    """Return whether the part has timed cases so large that an all-pairs scan in Python fails."""
    timed = part.groups[-1]
    huge = (case.size >= MIN_WORDS_TO_STOP_SCANS for case in part.cases(timed, options.seed))
    return timed.large and not options.examples_only and any(huge)


def run_group_fairly(
    part: Part, group: Group, runner: Runner, seed: str, likely: bool = False
) -> tuple[GroupReport, CaseResult | None, bool]:
    """Run a group like `run_group`, and again without prints if printing may have used up the time.

    Returns the group's report, the first failing case, and whether the group passed only without
    prints.
    """
    result, failure = run_group(part, group, runner, seed, likely)
    if failure and failure.failure_kind is FailureKind.TIME and failure.outcome.printed_much:
        with Runner(replace(runner.program, quiet=True), runner.context) as quiet:
            without_prints, still_failing = run_group(part, group, quiet, seed)
        if not still_failing:
            return without_prints, None, True
    return result, failure, False


def run_group(
    part: Part, group: Group, runner: Runner, seed: str, likely: bool = False
) -> tuple[GroupReport, CaseResult | None]:
    """Run a group's cases until one fails, and return the group's report and the failing case.

    If the group is `likely` to pass, small cases are sent to the worker several at a time.
    """
    language = runner.program.language
    run_ahead = likely and language.runs_ahead and not group.large
    budget = runner.context.budget(group.limit)
    seconds, limit, passed, failure = 0.0, 0.0, 0, None
    cases, later = tee(part.cases(group, seed))

    def prepare(case: Case) -> None:
        """Solve the case and generate the next large cases, while the worker runs the case."""
        _ = case.solution, list(islice(later, 2 if likely and group.large else 0))

    for case, ahead in with_those_ahead(cases, run_ahead):
        if group.large:
            budget = replace(runner.context.budget(group.limit), grace=NOISE)
        budget.begin_case(part.case_limit(group, case))
        if language.passes_scans and group.large and case.size >= MIN_WORDS_TO_STOP_SCANS:
            budget.extend((SCAN_LIMIT_FACTOR - 1) * group.limit)
        outcome = runner.call(case, budget, meanwhile=partial(prepare, case), ahead=ahead)
        is_late = budget.charged > budget.limit and outcome.failure is None
        result = CaseResult(case, replace(outcome, failure=OUT_OF_TIME) if is_late else outcome)
        allowed = budget.limit if result.verdict is Verdict.TIME_LIMIT else budget.total
        if not (group.large and limit) or budget.charged / allowed >= seconds / limit:
            seconds, limit = budget.charged, allowed
        if not result.passed:
            failure = failure or replace(result, earlier=tuple(runner.history[:-1]))
            # After a case that was only a little late, the rest show whether the call is close.
            if not (is_late and group.large):
                break
        passed += not failure
    if failure and run_ahead:
        runner.close()  # How many further cases the worker has run is a matter of chance.
    verdict = failure.verdict if failure else Verdict.ACCEPTED
    return GroupReport(group.name, verdict, round(seconds, 4), round(limit, 4), passed), failure
