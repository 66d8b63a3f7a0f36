"""Grades what is new or changed in a round, and writes the ranking."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, replace
from functools import partial

from ..intake.submission import Submission
from ..judge.groups import GradeOptions
from ..judge.many import Unreadable, as_finished, grade_one
from ..report.page import candidate_page
from ..report.saving import save
from .candidates import Candidate
from .pool import judges
from .ranking import Row, ranked
from .store import Graded, Store
from .views import index_page, results_csv

Job = tuple[str, str, Submission | Unreadable]


def fingerprint(submission: Submission | Unreadable, sandbox: bool) -> str:
    return hashlib.sha256(json.dumps([astuple(submission), sandbox]).encode()).hexdigest()


def _grade(options: GradeOptions, job: Job) -> Graded:
    name, mark, submission = job
    report = replace(grade_one(options, submission), submission=name)
    page = candidate_page(report, in_round=True)
    return Graded(
        mark, replace(report, sources=()), page, candidate_page(report, for_candidate=True)
    )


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
    with judges(jobs) as pool:
        for _, graded in as_finished(pool, partial(_grade, options), new_or_changed(), 2 * jobs):
            store.add(graded)
            count += 1
            step()
    return count


def publish(candidates: Sequence[Candidate], options: GradeOptions, store: Store) -> list[Row]:
    rows = ranked(store.report(candidate.name) for candidate in candidates)
    store.withdraw_pages(row.report.submission for row in rows)
    store.write_results(row.report.submission for row in rows)
    save(store.folder / "index.html", index_page(rows, options))
    save(store.folder / "results.csv", [results_csv(rows, options.parts)])
    return rows
