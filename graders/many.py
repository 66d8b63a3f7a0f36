"""Grades many submissions on any executor. They travel by content, so it needs no shared disk."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from .errors import InputError
from .grading import PartNames, choose_parts, choose_seed, grade_submission
from .intake.submission import Submission, read_entry
from .judge import Terms
from .report import PartReport, Report, Verdict
from .running.bench import Bench
from .running.sandbox import Unavailable, confinement

if TYPE_CHECKING:  # Importing it would slow down every `wordladder grade`.
    from concurrent.futures import Executor

Job = TypeVar("Job")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Unreadable:
    name: str
    reason: str


@dataclass(frozen=True)
class Round:
    """How every submission of a round is graded."""

    seed: str
    parts: tuple[str, ...]
    stretch: bool
    sandbox: bool

    def grade(self, submission: Submission | Unreadable) -> Report:
        if self.sandbox:
            require_sandbox()
        if isinstance(submission, Unreadable):
            return self._for_review(submission.name, Verdict.LOAD_ERROR, submission.reason)
        parts, terms = choose_parts(self.parts), Terms(self.seed, self.stretch)
        try:
            return grade_submission(
                submission, parts, terms, Bench(self.sandbox), side_by_side=False
            )
        except Exception as error:  # One strange submission must not cost the others their rows.
            reason = f"No fault of the submission's: the kit failed with {error!r}."
            return self._for_review(submission.name, Verdict.JUDGE_ERROR, reason)

    def _for_review(self, name: str, verdict: Verdict, reason: str) -> Report:
        parts = tuple(PartReport(part, verdict, message=reason) for part in self.parts)
        return Report(name, self.seed, self.sandbox, parts, review=reason)


def require_sandbox() -> None:
    if isinstance(state := confinement(), Unavailable):
        raise InputError(
            f"Strangers' code cannot be confined here: {state.reason}. If you trust it, or this "
            "machine can be thrown away, pass --no-sandbox (in Python, sandbox=False)."
        )


def attempt_reading(name: str, read: Callable[[], Submission]) -> Submission | Unreadable:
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
    ids = tuple(part.id for part in choose_parts(parts))
    terms = Round(choose_seed(seed), ids, stretch, sandbox)
    submissions = (attempt_reading(p.name, partial(read_entry, p)) for p in map(Path, paths))
    if executor is None:
        return list(map(terms.grade, submissions))
    reports = dict(as_finished(executor, terms.grade, submissions, at_once=2000))
    return [reports[index] for index in range(len(reports))]
