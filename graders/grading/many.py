"""Grades many submissions on any executor, sending their text so that no shared disk is needed."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from problems.catalog import cases_version

from ..errors import InputError
from ..intake.submission import Submission, read_entry
from ..judge.groups import GradeOptions
from ..judge.messages import judge_error_message
from ..languages.catalog import all_languages
from ..report import PartReport, Report, Verdict
from ..sandbox.policy import why_unconfined
from .dispatch import dispatch
from .parts import PartNames, check_trusted, choose_options, listed
from .submission import grade_submission

READ_AHEAD = 2000
"""The most submissions that wait in an executor at a time, which bounds memory."""


@dataclass(frozen=True)
class Unreadable:
    """Stands in for a submission that could not be read, and says why."""

    name: str
    reason: str
    verdict: Verdict = Verdict.LOAD_ERROR


def grade_one(
    options: GradeOptions, submission: Submission | Unreadable, trace: bool = False
) -> Report:
    """Grade one submission and return its report, even if the kit itself fails on the submission.

    Raises InputError if the options ask for a sandbox and this machine has none.
    """
    if options.sandbox:
        require_sandbox()
    if isinstance(submission, Unreadable):
        return _ungraded(submission.name, options, submission.verdict, submission.reason)
    try:
        grading = grade_submission(submission, options, side_by_side=False)
        return grading.credited(grading.investigate(trace=trace))
    except Exception as error:  # One strange submission must not stop the others' grading.
        return unjudged(submission.name, options, f"the kit failed with {error!r}")


def unjudged(name: str, options: GradeOptions, cause: str) -> Report:
    """Return a `judge-error` report, for when a fault of the kit or machine prevented a verdict."""
    return _ungraded(name, options, Verdict.JUDGE_ERROR, judge_error_message(cause))


def _ungraded(name: str, options: GradeOptions, verdict: Verdict, reason: str) -> Report:
    parts = tuple(PartReport(part, verdict, message=reason, credit=0.0) for part in options.parts)
    cases = cases_version(part.id for part in options.load())
    return Report(name, options.seed, options.sandbox, parts, review=reason, cases=cases)


def require_sandbox() -> None:
    """Raise InputError if this machine cannot confine the process that runs a submission."""
    if lack := why_unconfined():
        raise InputError(
            f"Submitted code cannot be confined here: {lack.reason}. {lack.remedy}. If you trust "
            "the code, or can throw this machine away, pass --no-sandbox (in Python, "
            "sandbox=False)."
        )


def attempt_reading(name: str, read: Callable[[], Submission]) -> Submission | Unreadable:
    """Return the submission that `read()` gives, or else an `Unreadable` with the reason."""
    try:
        return read()
    except InputError as error:
        return Unreadable(name, str(error))
    except Exception as error:  # One strange submission must not stop the others' grading.
        reason = judge_error_message(f"the kit failed to read the submission, with {error!r}")
        return Unreadable(name, reason, Verdict.JUDGE_ERROR)


def grade_many(
    paths: Iterable[str | os.PathLike[str]],
    parts: PartNames = None,
    seed: str | int | None = None,
    *,
    executor: Executor | None = None,
    stretch: bool = False,
    sandbox: bool = True,
) -> list[Report]:
    """Grade each path as one submission, all on one seed, and return the reports in order.

    Without an `executor`, submissions are graded one at a time. A path that cannot be read gets a
    report with `review` set. A path that is a single file cannot import the files beside it.
    Raises InputError if this machine cannot confine a submission, unless `sandbox` is False.
    """
    if isinstance(paths, str | os.PathLike):
        raise InputError("grade_many takes a list of paths, one for each submission.")
    paths, parts = list(paths), listed(parts)
    for path in paths:
        check_trusted(parts, path)
    options = choose_options(parts, seed, stretch=stretch, sandbox=sandbox)
    work, read = partial(grade_one, options), partial(read_entry, formats=all_languages())
    submissions = (attempt_reading(path.name, partial(read, path)) for path in map(Path, paths))
    if executor is None:
        return list(map(work, submissions))
    jobs, reports = enumerate(submissions), dict[int, Report]()
    finished = dispatch(lambda job: executor.submit(work, job[1]), jobs, READ_AHEAD)
    for (index, submission), result in finished:
        if isinstance(result, Report):
            reports[index] = result
        elif isinstance(executor, ProcessPoolExecutor):
            # One dead process breaks this executor for good. Its jobs ran on this machine anyway.
            reports[index] = work(submission)
        else:
            reports[index] = unjudged(submission.name, options, f"the executor raised {result!r}")
    return [reports[index] for index in range(len(reports))]
