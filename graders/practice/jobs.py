"""The slow things that practice asks for. Each can run in a thread, and be called off."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from problems.answers import CaseError, shown
from problems.catalog import main_parts
from problems.part import Case, Part

from ..errors import InputError, JudgeError
from ..grading.submission import Grading, grade_submission
from ..intake.submission import read_submission
from ..judge.groups import GradeOptions, run_group
from ..judge.result import CaseResult
from ..languages.catalog import all_languages, finder_for
from ..languages.language import Found, Language, Missing
from ..languages.protocol import Outcome
from ..model_answers import model_answers
from ..report import PartReport, Verdict
from ..report.console import Paint, wrap
from ..report.terminal import printed_lines
from ..sandbox.context import RunContext

REFERENCES = ("bfs.py", "bidirectional_bfs.py")
SOLUTIONS = Path(__file__).parents[2] / "solutions"


@dataclass(frozen=True)
class Attempt:
    report: PartReport
    code: str | None = None
    """A digest of the files that ran. None if nothing did."""
    grading: Grading | None = None


def digest_of(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def attempt(path: Path, options: GradeOptions, context: RunContext) -> Attempt:
    """Grade a learner's file on one part."""
    [part] = options.parts
    if not path.exists():
        message = f"{path.name} is gone. Restart the part to get its stub back."
        return Attempt(PartReport(part, Verdict.NOT_ATTEMPTED, message=message))
    try:
        submission = read_submission(path, all_languages())
        grading = grade_submission(submission, options, context)
    except InputError as error:
        return Attempt(PartReport(part, Verdict.NOT_ATTEMPTED, message=str(error)))
    [result] = grading.report.parts
    if result.verdict in (Verdict.NOT_ATTEMPTED, Verdict.JUDGE_ERROR):
        return Attempt(result)
    return Attempt(result, digest_of(grading.report.sources), grading)


def investigate(grading: Grading, context: RunContext) -> PartReport:
    """The part's report, with its trace and any repair."""
    return grading.investigate(context, trace=True).parts[0]


def _find(path: Path, part: Part, context: RunContext) -> Found | Missing:
    submission = read_submission(path, all_languages())
    return finder_for(submission, context).find(part)


def reference_times(
    part: Part, language: Language, seed: str, context: RunContext
) -> dict[str, float]:
    """The seconds that each reference takes on the part's last group, if it answers the part."""
    times = {}
    searches = [SOLUTIONS / name for name in REFERENCES] if part in main_parts() else []
    searches = [path for path in searches if path.suffix in language.suffixes]
    for path in searches or model_answers(part, language)[:1]:
        if isinstance(found := _find(path, part, context), Found):
            with found.runner as runner:
                seconds = run_group(part, part.groups[-1], runner, seed)[0].seconds
            times[path.name if searches else "the model answer"] = seconds
    return times


def try_input(
    path: Path, part: Part, text: str, paint: Paint, strict: bool, context: RunContext
) -> list[str]:
    """Lines that show an input that the learner typed, their answer and, unless `strict`, ours."""
    try:
        case = Case(part, part.problem.parse(text))
        if objection := part.problem.objection(case.input):
            return wrap(f"That is not an input of this part: {objection}.")
        _ = case.expected
        found = _find(path, part, context)
    except (InputError, JudgeError, ValueError, CaseError) as error:
        return wrap(str(error))
    if isinstance(found, Missing):
        return wrap(found.message) if strict else _tried_lines(case, None, paint)
    with found.runner as runner:
        budget = context.budget(part.problem.case_limit(case.input))
        outcome = Outcome(failure=found.failure) if found.failure else runner.call(case, budget)
    result = CaseResult(case, outcome)
    if strict:
        given = wrap(shown(case.arguments), "Trying ")
        return [*given, *wrap(result.got, "    yours     "), *printed_lines(outcome.prints)]
    return _tried_lines(case, result, paint)


def _tried_lines(case: Case, result: CaseResult | None, paint: Paint) -> list[str]:
    given, ladder = shown(case.arguments), []
    if diagram := case.part.problem.diagram(case.input, case.solution):
        given = f"{diagram.start} to {diagram.target} by {' '.join(diagram.words) or 'no words'}"
        ladder = paint.ladder(diagram.ladder, "    ladder    ") if diagram.ladder else []
    return [
        *wrap(given, "Trying "),
        *wrap(shown(case.expected), "    right     "),
        *(wrap(f"{result.got} ({result.verdict})", "    yours     ") if result else ()),
        *ladder,
        *(printed_lines(result.outcome.prints) if result else ()),
    ]
