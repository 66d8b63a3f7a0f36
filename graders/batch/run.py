"""Grades what is new or changed in a round."""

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


def fingerprint(submission: Submission | Unreadable, sandbox: bool) -> str:
    """A digest of what is graded, to tell whether it has changed."""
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
    """Returns how many were graded now. `step` is called once for each candidate."""

    def new_or_changed() -> Iterator[Job]:
        for candidate in candidates:
            submission = candidate.read()
            mark = fingerprint(submission, options.sandbox)
            if store.has(candidate.name, mark):
                step()
            else:
                yield candidate.name, mark, submission

    people = {candidate.name: candidate.person for candidate in candidates}
    count = 0
    with closing(run_jobs(partial(_grade, options), new_or_changed(), jobs)) as finished:
        for (name, mark, _), result in finished:
            report = (
                unjudged(name, options, str(result)) if isinstance(result, Exception) else result
            )
            store.add(mark, replace(report, submission=name, person=people[name]))
            count += 1
            step()
    return count
