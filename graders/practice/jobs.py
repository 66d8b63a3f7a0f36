"""A practice session's slow jobs, such as grading. Each can run in a thread and be cancelled."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from problems.answers import CaseError, shown
from problems.catalog import main_parts
from problems.part import Case, Part

from ..errors import InputError, JudgeError
from ..grading.submission import Grading, grade_submission
from ..intake.submission import read_submission
from ..judge.choosing import best_of_rivals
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

REFERENCES = {"bfs.py": "the kit's BFS", "bidirectional_bfs.py": "the kit's bidirectional BFS"}
"""The solutions that a learner's running time is compared with: file name to name on screen."""
SOLUTIONS = Path(__file__).parents[2] / "solutions"


@dataclass(frozen=True)
class Attempt:
    """The result of grading a learner's file on one part."""

    report: PartReport
    code: str | None = None
    """A digest of the source files that were graded, or None if no code was graded."""
    grading: Grading | None = None
    """The full grading, from which a trace and a repair can be sought, or None if no code ran."""


def digest_of(value: object) -> str:
    """Return a hash of `value` as 16 hex digits, to recognise code that was seen before."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def attempt(path: Path, options: GradeOptions, context: RunContext) -> Attempt:
    """Grade the learner's file at `path` on the one part in `options`, and return the result.

    A file that is missing or cannot be read gets the verdict `not-attempted`.
    """
    [part] = options.parts
    if not path.exists():
        message = f"{path.name} is missing. Press r in practice to get a new stub."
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
    """Time any repair in `grading`, trace the failure, and return the updated part report."""
    return grading.investigate(context, trace=True).parts[0]


def _find(path: Path, part: Part, context: RunContext) -> Found | Missing:
    """Look in the file at `path` for the function that answers `part`."""
    submission = read_submission(path, all_languages())
    found = finder_for(submission, context).find(part)
    return best_of_rivals(found, part) if isinstance(found, Found) else found


def reference_times(
    part: Part, language: Language, seed: str, context: RunContext
) -> dict[str, float]:
    """Time the kit's own solutions in `language` on the last group of test cases of `part`.

    Returns the seconds taken, keyed by each solution's name on screen. Where the solutions in
    `REFERENCES` do not fit the part or the language, the part's model answer is timed instead.
    """
    times = {}
    searches = [SOLUTIONS / name for name in REFERENCES] if part in main_parts() else []
    searches = [path for path in searches if path.suffix in language.suffixes]
    for path in searches or model_answers(part, language)[:1]:
        if isinstance(found := _find(path, part, context), Found):
            with found.runner as runner:
                seconds = run_group(part, part.groups[-1], runner, seed)[0].seconds
            times[REFERENCES[path.name] if searches else "the model answer"] = seconds
    return times


def try_input(
    path: Path, part: Part, text: str, paint: Paint, strict: bool, context: RunContext
) -> list[str]:
    """Run the learner's file at `path` on the input typed as `text`, and return lines to show.

    The lines give the input, the learner's answer and, unless `strict` is set, the expected answer.
    For an invalid input, the lines say what is wrong.
    """
    try:
        case = Case(part, part.problem.parse(text))
        if objection := part.problem.objection(case.input):
            return wrap(f"Your input breaks the rules of this part: {objection}.")
        _ = case.expected  # Solve the case here, where an error becomes a message.
        found = _find(path, part, context)
    except (InputError, JudgeError, ValueError, CaseError) as error:
        return wrap(str(error))
    if isinstance(found, Missing):
        return wrap(found.message) if strict else _comparison_lines(case, None, paint)
    with found.runner as runner:
        budget = context.budget(part.problem.case_limit(case.input))
        outcome = Outcome(failure=found.failure) if found.failure else runner.call(case, budget)
    result = CaseResult(case, outcome)
    if strict:
        yours = wrap(result.got, "    yours     ")
        return [*_input_lines(case), *yours, *printed_lines(outcome.prints)]
    return _comparison_lines(case, result, paint)


def _input_lines(case: Case) -> list[str]:
    """Return lines that show each argument of `case` by name, such as `start = hit`."""
    arguments = (
        f"{name} = [{', '.join(value)}]" if isinstance(value, list) else f"{name} = {value}"
        for name, value in case.arguments.items()
    )
    return wrap(", ".join(arguments), "Your input: ")


def _comparison_lines(case: Case, result: CaseResult | None, paint: Paint) -> list[str]:
    """Return lines that show the input of `case`, its expected answer and the learner's result."""
    diagram = case.part.problem.diagram(case.input, case.solution)
    return [
        *_input_lines(case),
        *wrap(shown(case.expected), "    expected  "),
        *(wrap(f"{result.got} ({result.verdict})", "    yours     ") if result else ()),
        *(paint.ladder(diagram.ladder, "    ladder    ") if diagram and diagram.ladder else ()),
        *(printed_lines(result.outcome.prints) if result else ()),
    ]
