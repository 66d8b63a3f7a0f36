"""A practice session's slow jobs, such as grading. Each can run in a thread and be cancelled."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from problems.catalog import main_parts
from problems.part import Part

from ..errors import InputError
from ..grading.submission import Grading, grade_submission
from ..intake.submission import read_submission
from ..judge.choosing import best_of_rivals
from ..judge.groups import GradeOptions, run_group
from ..languages.catalog import all_languages, finder_for
from ..languages.language import Found, Language, Missing
from ..model_answers import model_answers
from ..report import PartReport, Verdict
from ..sandbox.context import RunContext

REFERENCES = {"bfs.py": "the kit's BFS", "bidirectional_bfs.py": "the kit's search from both ends"}
"""The solutions that a learner's running time is compared with: file name to name on screen."""
SOLUTIONS = Path(__file__).parents[2] / "solutions"


@dataclass(frozen=True)
class Attempt:
    """The result of grading a learner's file on one part."""

    report: PartReport
    code: str | None = None
    """A digest of the source files that were graded, or None if no code was graded or loaded."""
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
    has_loaded = result.verdict is not Verdict.LOAD_ERROR
    return Attempt(result, digest_of(grading.report.sources) if has_loaded else None, grading)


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


def trace(grading: Grading, context: RunContext) -> PartReport:
    """Trace the one input that `grading` tried, and return the part report with that trace."""
    return grading.investigate(context, trace=True, repair=False).parts[0]
