"""Checks that a private part is sound: its reference is in time, and wrong answers fail."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from problems.answers import shown
from problems.private.cases import FILE as CASES_FILE
from problems.private.mutants import Mutant
from problems.private.part import PrivatePart

from ..grading.submission import grade_submission
from ..grading.wrong_answers import MAX_SEEDS, failing_input, run_alone, runner_for
from ..intake.submission import Submission, read_submission
from ..judge.groups import GradeOptions, run_group
from ..judge.result import CaseResult
from ..languages.catalog import all_languages, finder_for
from ..languages.language import Missing
from ..report import Verdict
from ..sandbox.context import RunContext

SEED = "check"
MAX_SHARE = 0.5
"""The largest share of a time limit that the reference may use, so that slower answers pass too."""
MUTANT_SEEDS = 3
"""The further seeds on which a failing input is sought for a mutant that survives."""


@dataclass(frozen=True)
class Finding:
    """The outcome of one check, and whether the question may be asked as it is."""

    is_sound: bool
    text: str


def check_reference(part: PrivatePart) -> Finding:
    """Grade the reference as a candidate's answer, and say how near to a limit it comes."""
    options = GradeOptions(SEED, (part.id,), explain=False)
    reference = read_submission(part.reference, all_languages())
    [report] = grade_submission(reference, options).report.parts
    name = part.reference.name
    advice = "Make the reference faster or, if speed is not the point, lower `sizes` in part.toml."
    if report.verdict is not Verdict.ACCEPTED:
        fix = advice if report.verdict is Verdict.TIME_LIMIT else ""
        return Finding(False, f"{name} gets {report.verdict} as an answer. {report.message} {fix}")
    group = max(report.groups, key=lambda each: each.seconds / each.limit)
    share = group.seconds / group.limit
    amount = f"{share:.0%}" if share >= 0.01 else "under 1%"
    used = f"{name} is accepted, and uses {amount} of the limit of the {group.name} group."
    if share > MAX_SHARE:
        return Finding(False, f"{used} A slower right answer would fail. {advice}")
    return Finding(True, used)


def check_wrong_answer(part: PrivatePart, path: Path) -> Finding:
    """Run the wrong answer at `path` on the input that is kept for it."""
    name = f"{path.parent.name}/{path.name}"
    if not (case := part.kept_case(path.name)):
        return Finding(
            False,
            f"{name} passes the test cases of {MAX_SEEDS} seeds. If it is wrong, add an input on "
            f"which it fails to HIDDEN in {CASES_FILE}. If it is only slow, raise the sizes in "
            "part.toml, or add a generator of large inputs that give it the most work.",
        )
    with runner_for(read_submission(path, all_languages()), part, RunContext()) as runner:
        result = run_alone(case, runner)
    if result.passed:
        return Finding(
            False,
            f"{name} fails only sometimes: it is near a time limit, or its answers depend on "
            "chance or on earlier calls. Raise the sizes, or make its mistake the only one.",
        )
    return Finding(True, f"{name} fails on every seed, {_failure_text(result)}")


def _failure_text(result: CaseResult) -> str:
    case = result.case
    problem = case.part.problem
    typed = problem.typed(list(case.arguments.values()))
    size = f"an input of {problem.size_in_words(case.input)}."
    given = f"this input:\n{typed}" if len(typed) < 200 else size
    if result.outcome.failure:
        return f"with {result.verdict} on {given}"
    return f"as it gives {result.got} instead of {shown(case.expected)} on {given}"


def surviving(part: PrivatePart, mutants: Sequence[Mutant], step: Callable[[], None]) -> list[str]:
    """Return a sentence on each of the `mutants` that is accepted. `step` is called after each."""
    context = RunContext()

    def job(mutant: Mutant) -> str | None:
        fate = _fate(part, mutant, context)
        step()
        return fate

    return list(filter(None, context.side_by_side([partial(job, each) for each in mutants])))


def _fate(part: PrivatePart, mutant: Mutant, context: RunContext) -> str | None:
    """Return a sentence on `mutant` if it passes every test case of one seed, or else None."""
    name = part.reference.name
    reference = Submission(name, ((name, mutant.code),), main=name)
    found = finder_for(reference, context, [part]).find(part)
    if isinstance(found, Missing):
        return None
    with found.runner as runner:
        if found.failure or any(run_group(part, g, runner, SEED, True)[1] for g in part.groups):
            return None
        failure = failing_input(part, runner, MUTANT_SEEDS, timed=False)
    if failure:
        return f"{mutant.description} That mutant fails on another seed, {_failure_text(failure)}"
    return mutant.description
