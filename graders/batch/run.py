"""Grades what is new or changed in a round, and writes the ranking."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, replace
from functools import partial

from ..intake.submission import Submission
from ..many import Round, Unreadable, as_finished
from ..saving import save
from ..views.pages import candidate_page, index_page
from ..views.spreadsheet import results_csv
from .candidates import Candidate
from .pool import judges
from .ranking import Row, ranked, row_of
from .store import Graded, Store

Job = tuple[str, str, Submission | Unreadable]


def fingerprint(submission: Submission | Unreadable, sandbox: bool) -> str:
    return hashlib.sha256(json.dumps([astuple(submission), sandbox]).encode()).hexdigest()


def _grade(terms: Round, job: Job) -> Graded:
    name, mark, submission = job
    report = replace(terms.grade(submission), submission=name)
    page = candidate_page(report, in_round=True)
    return Graded(name, mark, report.to_dict(), page, candidate_page(report, for_candidate=True))


def grade_round(
    candidates: Sequence[Candidate], terms: Round, store: Store, jobs: int, step: Callable[[], None]
) -> int:
    """Returns how many were graded now. `step` is called once for each candidate."""

    def new_or_changed() -> Iterator[Job]:
        for candidate in candidates:
            submission = candidate.read()
            mark = fingerprint(submission, terms.sandbox)
            if store.has(candidate.name, mark):
                step()
            else:
                yield candidate.name, mark, submission

    count = 0
    with judges(jobs) as pool:
        for _, graded in as_finished(pool, partial(_grade, terms), new_or_changed(), 2 * jobs):
            store.add(graded)
            count += 1
            step()
    return count


def publish(candidates: Sequence[Candidate], terms: Round, store: Store) -> list[Row]:
    rows = ranked(row_of(store.report(candidate.name)) for candidate in candidates)
    store.withdraw_pages(row.name for row in rows)
    store.write_results(row.name for row in rows)
    save(store.folder / "index.html", index_page(rows, terms))
    save(store.folder / "results.csv", [results_csv(rows, terms.parts)])
    return rows
