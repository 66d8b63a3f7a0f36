"""Makes everything that people read of a round from its stored results."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial

from ..errors import JudgeError
from ..intake.submission import Submission
from ..judge.groups import GradeOptions
from ..report import Person, Report, Similar, Verdict
from ..report.model import SentFile
from ..report.saving import save
from .anonymous import Mask
from .copies import REFERENCE, Answer, Copies, answers_in, references
from .entries import Candidate
from .marks import Marks, write_blank
from .mixed import doubt_of_timing, untimed_score
from .pages import Pages, SideBySide, index_page, side_by_side, write_pages
from .pool import run_jobs
from .ranking import Row, brief, ranked
from .settings import Settings
from .store import Store, file_stem
from .views import key_csv, results_csv

KEY_FILE = "key.csv"
SHOWN_SIDE_BY_SIDE = 3
FEW = 100
"""For so many candidates, starting processes would take longer than making their pages."""


@dataclass(frozen=True)
class Round:
    """A round whose candidates all have a stored result."""

    store: Store
    options: GradeOptions
    settings: Settings
    candidates: Mapping[str, Candidate]
    keys: Mapping[str, str]
    marks: Mapping[str, Marks]

    def publish(self, remarks: Sequence[str], jobs: int) -> list[Row]:
        """Write the pages and the ranking's files, and return its rows."""
        rows = ranked(map(self._row, self.candidates))
        folder = self.store.folder
        self.store.withdraw_pages({row.page for row in rows})
        self._write_pages(rows, jobs)
        save(folder / "results.json", self._results(rows))
        save(folder / "results.csv", [results_csv(rows, self.options.parts)])
        save(folder / "index.html", index_page(rows, self.options, self.settings, remarks))
        if self.settings.anonymous or (folder / KEY_FILE).exists():
            save(folder / KEY_FILE, [key_csv(self.candidates.values(), self.keys)])
        by_name = sorted(rows, key=lambda row: row.report.name.casefold())
        write_blank(folder, {self.keys[row.source]: row.report.name for row in by_name})
        return rows

    def masked(self, text: str, owner: str | None = None) -> str:
        """The text as it may be shown. `owner` is the candidate who wrote it."""
        return self._mask.text(text, owner) if self._mask else text

    @cached_property
    def _mask(self) -> Mask | None:
        return Mask(list(self.candidates.values())) if self.settings.anonymous else None

    @cached_property
    def _graded(self) -> dict[str, list[tuple[str, str, str | None]]]:
        """By candidate, the id, the file and the language of each part that they attempted."""
        return {
            name: [
                (part.part, part.file, part.language)
                for part in self.store.report(name).parts
                if part.file and part.verdict is not Verdict.NOT_ATTEMPTED
            ]
            for name in self.candidates
        }

    @cached_property
    def _is_mixed(self) -> bool:
        return len({language for parts in self._graded.values() for *_, language in parts}) > 1

    @cached_property
    def flags(self) -> dict[str, tuple[Similar, ...]]:
        """The possible copies, by candidate."""
        copies = Copies()
        for name in self.candidates:
            for part, answer in self._answers(name).items():
                copies.add(name, part, answer)
        return copies.flags()

    def _answers(self, name: str) -> dict[str, Answer]:
        graded = [(part, file) for part, file, _ in self._graded[name]]
        submission = self.candidates[name].read() if graded else None
        return answers_in(submission, graded) if isinstance(submission, Submission) else {}

    def _report(self, name: str) -> Report:
        candidate, report = self.candidates[name], self.store.report(name)
        failing = any(part.verdict is not Verdict.ACCEPTED for part in report.parts)
        timing = self._is_mixed and doubt_of_timing(report, self.options)
        doubts = (candidate.doubt, failing and candidate.doubt_if_failing, timing)
        doubt = " ".join(each for each in (report.review, *doubts) if each) or None
        similar = (
            replace(s, submission=self._public(s.submission)) for s in self.flags.get(name, ())
        )
        report = replace(report, person=candidate.person, review=doubt, similar=tuple(similar))
        if self._mask:
            person = candidate.person and Person(self.keys[name], None, candidate.person.late)
            report = replace(self._mask.report(report), submission=self.keys[name], person=person)
        return self.settings.weighted(report)

    def _public(self, name: str) -> str:
        return self.keys[name] if self._mask and name != REFERENCE else name

    def _row(self, name: str) -> Row:
        marks = self.marks.get(name, Marks())
        rubric = {heading: self.masked(cell, name) for heading, cell in marks.rubric.items()}
        marks = Marks(marks.adjustment, self.masked(marks.note, name), rubric)
        report = brief(self._report(name))
        page = self.keys[name] if self._mask else file_stem(name, report.name)
        untimed = untimed_score(report) if self._is_mixed and report.has_score else None
        return Row(report, name, page, marks, self.settings.pass_mark, untimed=untimed)

    def _results(self, rows: Sequence[Row]) -> Iterator[str]:
        """One report at a time, so that memory does not grow with the round."""
        for index, row in enumerate(rows):
            decided = {"rank": row.rank, "adjustment": row.marks.adjustment, "total": row.total}
            decided |= {"untimed_score": row.untimed}
            marked = {"passed": row.passed, "note": row.marks.note, "marks": row.marks.rubric}
            yield ",\n" if index else "[\n"
            yield json.dumps(self._report(row.source).without_traces().to_dict() | decided | marked)
        yield "\n]\n"

    def _write_pages(self, rows: Sequence[Row], jobs: int) -> None:
        others = {row.report.submission: row for row in rows}
        pages = (self._pages(row, others) for row in rows)
        write = partial(write_pages, self.store.folder, self.options)
        if len(rows) <= FEW or jobs == 1:
            for each in pages:
                write(each)
            return
        with closing(run_jobs(write, pages, jobs)) as finished:
            for each, result in finished:
                if isinstance(result, Exception):
                    raise JudgeError(f"The pages {each.row.page}.html were not made: {result}.")

    def _pages(self, row: Row, others: Mapping[str, Row]) -> Pages:
        name, report = row.source, self._report(row.source)
        hide = partial(self.masked, owner=name)
        files = [
            SentFile(hide(file.path), file.text and hide(file.text), hide(file.instead))
            for file in self.candidates[name].sent()
        ]
        likes = [(like, _row_of(like, others)) for like in report.similar]
        own = self._answers(name) if likes else {}
        beside = [
            self._beside(name, own.get(like.part), like, other)
            for like, other in likes[:SHOWN_SIDE_BY_SIDE]
        ]
        return Pages(replace(row, report=report), self.keys[name], files, likes, beside)

    def _beside(
        self, name: str, own: Answer | None, like: Similar, other: Row | None
    ) -> SideBySide | None:
        """None if a file has changed since it was compared."""
        if not own:
            return None
        theirs = [self._answers(other.source).get(like.part)] if other else []
        if not (found := list(filter(None, theirs or references(like.part, own.language)))):
            return None
        nearest = max(found, key=own.similarity)
        hide_theirs = partial(self.masked, owner=other.source) if other else str
        return side_by_side(own, nearest, partial(self.masked, owner=name), hide_theirs)


def _row_of(like: Similar, rows: Mapping[str, Row]) -> Row | None:
    return None if like.submission == REFERENCE else rows[like.submission]
