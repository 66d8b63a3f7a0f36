"""Grades many submissions on any executor. They travel by content, so it needs no shared disk."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ..errors import InputError
from ..intake.submission import Submission, read_entry
from ..languages.catalog import all_languages, why_unconfined
from ..report import PartReport, Report, Verdict
from .grading import PartNames, choose_options, grade_submission
from .groups import GradeOptions

if TYPE_CHECKING:  # Importing it would slow down every `wordladder grade`.
    from concurrent.futures import Executor

Job = TypeVar("Job")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Unreadable:
    name: str
    reason: str


def grade_one(options: GradeOptions, submission: Submission | Unreadable) -> Report:
    """A report, whatever the submission is. Raises InputError if confinement is wanting."""
    if options.sandbox:
        require_sandbox()
    if isinstance(submission, Unreadable):
        return ungraded(submission.name, options, Verdict.LOAD_ERROR, submission.reason)
    try:
        return grade_submission(submission, options, side_by_side=False)
    except Exception as error:  # One strange submission must not cost the others their rows.
        reason = f"No fault of the submission's: the kit failed with {error!r}."
        return ungraded(submission.name, options, Verdict.JUDGE_ERROR, reason)


def ungraded(name: str, options: GradeOptions, verdict: Verdict, reason: str) -> Report:
    """The report on a submission that did not run, marked for review."""
    parts = tuple(PartReport(part, verdict, message=reason) for part in options.parts)
    return Report(name, options.seed, options.sandbox, parts, review=reason)


def require_sandbox() -> None:
    """Raises InputError if this machine cannot confine a worker."""
    if reason := why_unconfined():
        raise InputError(
            f"Strangers' code cannot be confined here: {reason}. If you trust it, or this "
            "machine can be thrown away, pass --no-sandbox (in Python, sandbox=False)."
        )


def attempt_reading(name: str, read: Callable[[], Submission]) -> Submission | Unreadable:
    """What `read` gives, or why it could not."""
    try:
        return read()
    except InputError as error:
        return Unreadable(name, str(error))


def as_finished(
    executor: Executor, work: Callable[[Job], Result], jobs: Iterable[Job], at_once: int
) -> Iterator[tuple[int, Result]]:
    """Each job's index and result. Only so many jobs are drawn ahead, which bounds memory."""
    from concurrent.futures import FIRST_COMPLETED, wait

    waiting = enumerate(jobs)
    running = {executor.submit(work, job): index for index, job in islice(waiting, at_once)}
    try:
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
                running |= {executor.submit(work, job): i for i, job in islice(waiting, 1)}
    finally:
        for future in running:
            future.cancel()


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
    work = partial(grade_one, choose_options(parts, seed, stretch=stretch, sandbox=sandbox))
    read = partial(read_entry, formats=all_languages())
    submissions = (attempt_reading(path.name, partial(read, path)) for path in map(Path, paths))
    if executor is None:
        return list(map(work, submissions))
    reports = dict(as_finished(executor, work, submissions, at_once=2000))
    return [reports[index] for index in range(len(reports))]
