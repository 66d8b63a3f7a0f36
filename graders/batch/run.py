"""Grades what is new or changed in a round, and writes the ranking."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import astuple, replace
from functools import partial

from ..intake.submission import Submission
from ..judge.groups import GradeOptions
from ..judge.many import Unreadable, grade_one, unjudged
from ..report import Report
from ..report.page import candidate_page
from ..report.saving import save
from .candidates import Candidate
from .pool import run_jobs
from .ranking import Row, ranked
from .store import Graded, Store
from .views import index_page, results_csv

Job = tuple[str, str, Submission | Unreadable]


def fingerprint(submission: Submission | Unreadable, sandbox: bool) -> str:
    """A digest of what is graded, to tell whether it has changed."""
    return hashlib.sha256(json.dumps([astuple(submission), sandbox]).encode()).hexdigest()


def _grade(options: GradeOptions, job: Job) -> Graded:
    name, mark, submission = job
    return _with_pages(mark, replace(grade_one(options, submission, trace=True), submission=name))


def _with_pages(mark: str, report: Report) -> Graded:
    pages = candidate_page(report, in_round=True), candidate_page(report, for_candidate=True)
    return Graded(mark, replace(report.without_traces(), sources=()), *pages)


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

    count = 0
    with closing(run_jobs(partial(_grade, options), new_or_changed(), jobs)) as finished:
        for (name, mark, _), result in finished:
            if isinstance(result, Exception):
                result = _with_pages(mark, unjudged(name, options, str(result)))
            store.add(result)
            count += 1
            step()
    return count


def publish(
    candidates: Sequence[Candidate], options: GradeOptions, store: Store, remarks: Sequence[str]
) -> list[Row]:
    """Write the ranking's three files from the stored results, and return its rows."""
    rows = ranked(store.report(candidate.name) for candidate in candidates)
    store.withdraw_pages(row.report.submission for row in rows)
    store.write_results(row.report.submission for row in rows)
    save(store.folder / "index.html", index_page(rows, options, remarks))
    save(store.folder / "results.csv", [results_csv(rows, options.parts)])
    return rows
