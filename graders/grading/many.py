"""Grades many submissions on any executor. They travel by content, so it needs no shared disk."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from problems.catalog import cases_version

from ..errors import InputError
from ..intake.submission import Submission, read_entry
from ..judge.groups import GradeOptions
from ..judge.messages import judge_error_message
from ..languages.catalog import all_languages
from ..report import PartReport, Report, Verdict
from ..sandbox.policy import why_unconfined
from .parts import PartNames, check_trusted, choose_options, listed, with_cases_version
from .submission import grade_submission

if TYPE_CHECKING:  # Importing it would slow down every `wordladder grade`.
    from concurrent.futures import Executor

MAX_SUBMITTED = 2000
"""Only so many submissions are read ahead, which bounds memory."""


@dataclass(frozen=True)
class Unreadable:
    name: str
    reason: str
    verdict: Verdict = Verdict.LOAD_ERROR


Job = Submission | Unreadable


def grade_one(
    options: GradeOptions, submission: Submission | Unreadable, trace: bool = False
) -> Report:
    """A report, whatever the submission is. Raises InputError if confinement is wanting."""
    if options.sandbox:
        require_sandbox()
    if isinstance(submission, Unreadable):
        return _ungraded(submission.name, options, submission.verdict, submission.reason)
    try:
        grading = grade_submission(submission, options, side_by_side=False)
        return with_cases_version(grading.investigate(trace=trace))
    except Exception as error:  # One strange submission must not cost the others their rows.
        return unjudged(submission.name, options, f"the kit failed with {error!r}")


def unjudged(name: str, options: GradeOptions, cause: str) -> Report:
    """The report where a fault of the kit or the machine has prevented a verdict."""
    return _ungraded(name, options, Verdict.JUDGE_ERROR, judge_error_message(cause))


def _ungraded(name: str, options: GradeOptions, verdict: Verdict, reason: str) -> Report:
    parts = tuple(PartReport(part, verdict, message=reason) for part in options.parts)
    cases = cases_version(part.id for part in options.load())
    return Report(name, options.seed, options.sandbox, parts, review=reason, cases=cases)


def require_sandbox() -> None:
    """Raises InputError if this machine cannot confine a worker."""
    if lack := why_unconfined():
        raise InputError(
            f"Strangers' code cannot be confined here: {lack.reason}. {lack.remedy}. If you trust "
            "the code, or can throw this machine away, pass --no-sandbox (in Python, "
            "sandbox=False)."
        )


def attempt_reading(name: str, read: Callable[[], Submission]) -> Submission | Unreadable:
    """What `read` gives, or why it could not."""
    try:
        return read()
    except InputError as error:
        return Unreadable(name, str(error))
    except Exception as error:  # One strange submission must not cost the others their rows.
        reason = judge_error_message(f"the kit failed to read it, with {error!r}")
        return Unreadable(name, reason, Verdict.JUDGE_ERROR)


def _on_executor(
    executor: Executor, work: Callable[[Job], Report], jobs: Iterable[Job]
) -> Iterator[tuple[int, Job, Report | Exception]]:
    """Each job with its index, and its report or why the executor gave none."""
    from concurrent.futures import FIRST_COMPLETED, Future, wait

    def submit(job: Job) -> Future[Report]:
        try:
            return executor.submit(work, job)
        except Exception as error:
            refused: Future[Report] = Future()
            refused.set_exception(error)
            return refused

    waiting = enumerate(jobs)
    running = {submit(job): (index, job) for index, job in islice(waiting, MAX_SUBMITTED)}
    try:
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                try:
                    result: Report | Exception = future.result()
                except InputError:
                    raise
                except Exception as error:
                    result = error
                yield *running.pop(future), result
                running |= {submit(job): (index, job) for index, job in islice(waiting, 1)}
    finally:
        for future in running:
            future.cancel()


def _second_try(executor: Executor, options: GradeOptions, job: Job) -> Report:
    from concurrent.futures import ProcessPoolExecutor

    if isinstance(executor, ProcessPoolExecutor):  # One death breaks it for good. It ran here too.
        return grade_one(options, job)
    [(_, _, result)] = _on_executor(executor, partial(grade_one, options), [job])
    if isinstance(result, Report):
        return result
    return unjudged(job.name, options, f"the executor failed with {result!r}")


def grade_many(
    paths: Iterable[str | os.PathLike[str]],
    parts: PartNames = None,
    seed: str | int | None = None,
    *,
    executor: Executor | None = None,
    stretch: bool = False,
    sandbox: bool = True,
) -> list[Report]:
    """One report for each path, in order, all on one seed. Without an executor, one at a time.

    A path that cannot be read gets a report with `review` set. A lone file sees no file beside it.
    Raises InputError where a submission cannot be confined, unless `sandbox` is False.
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
    reports = {
        index: result if isinstance(result, Report) else _second_try(executor, options, job)
        for index, job, result in _on_executor(executor, work, submissions)
    }
    return [reports[index] for index in range(len(reports))]
