"""Grades the submissions of a round that are new or have changed, and stores their reports."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import astuple, replace
from functools import partial

from ..grading.many import Unreadable, grade_one, unjudged
from ..intake.submission import Submission
from ..judge.groups import GradeOptions
from ..report import Report
from .entries import Candidate
from .pool import run_jobs
from .store import Store

Job = tuple[str, str, Submission | Unreadable]
"""A candidate's name, the fingerprint of their submission, and the submission."""


def fingerprint(submission: Submission | Unreadable, sandbox: bool) -> str:
    """Return a hash of the submission and the sandbox setting, to tell whether either changed."""
    return hashlib.sha256(json.dumps([astuple(submission), sandbox]).encode()).hexdigest()


def _grade(options: GradeOptions, job: Job) -> Report:
    return replace(grade_one(options, job[2], trace=True), sources=())


def grade_round(
    candidates: Sequence[Candidate],
    options: GradeOptions,
    store: Store,
    jobs: int,
    step: Callable[[], None],
) -> int:
    """Grade each new or changed submission, store its report, and return how many were graded.

    `jobs` is the number of processes. `step` is called once for each candidate, to show progress.
    """

    def new_or_changed() -> Iterator[Job]:
        for candidate in candidates:
            submission = candidate.read()
            digest = fingerprint(submission, options.sandbox)
            if store.has(candidate.name, digest):
                step()
            else:
                yield candidate.name, digest, submission

    people = {candidate.name: candidate.person for candidate in candidates}
    count = 0
    with closing(run_jobs(partial(_grade, options), new_or_changed(), jobs)) as finished:
        for (name, digest, _), result in finished:
            report = result if isinstance(result, Report) else unjudged(name, options, str(result))
            store.add(digest, replace(report, submission=name, person=people[name]))
            count += 1
            step()
    return count
