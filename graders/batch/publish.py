"""Writes a round's pages, ranking, CSV and JSON files from its stored grading results."""

import json
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import PurePosixPath

from problems.part import Part

from ..errors import JudgeError
from ..grading.credit import SLOW
from ..intake.submission import Submission
from ..judge.groups import GradeOptions, close_call
from ..report import Person, Report, Similar, Verdict
from ..report.model import SentFile
from ..report.saving import save
from .anonymous import Mask
from .copies import REFERENCE, Answer, Copies, answers_in, references
from .entries import Candidate
from .marks import Marks, write_blank
from .mixed import timing_review_reason, untimed_score
from .own_tests import has_own_tests
from .pages import PageData, SideBySide, index_page, side_by_side, write_pages
from .pool import run_jobs
from .ranking import Row, ranked, summarized
from .settings import Settings
from .store import Store, file_stem
from .views import key_csv, results_csv

KEY_FILE = "key.csv"
"""The name of the file that says which person each anonymous key stands for."""
MAX_SIDE_BY_SIDE = 3
"""The most possible copies that a candidate's page shows side by side with their answer."""
MAX_SERIAL_PAGES = 100
"""The most candidates whose pages are written in the main process.

For a round this small, starting more processes would take longer than writing the pages.
"""


@dataclass(frozen=True)
class Round:
    """A round in which every candidate has a stored result, ready to be written out.

    `candidates`, `keys` and `marks` are keyed by candidate name.
    """

    store: Store
    options: GradeOptions
    settings: Settings
    candidates: Mapping[str, Candidate]
    keys: Mapping[str, str]
    marks: Mapping[str, Marks]
    outdated: Container[str]
    """The candidates whose code has changed since their marks were made."""

    def publish(self, remarks: Sequence[str], jobs: int) -> list[Row]:
        """Write the round's pages and result files, and return the ranking's rows, best first.

        `remarks` are listed on the ranking page. Up to `jobs` processes write the pages.
        """
        rows = ranked(map(self._row, self.candidates))
        folder = self.store.folder
        self.store.withdraw_pages({row.page for row in rows})
        self._write_pages(rows, jobs)
        save(folder / "results.json", self._results_json(rows))
        save(folder / "results.csv", [results_csv(rows, self.options.parts)])
        save(folder / "index.html", index_page(rows, self.options, self.settings, remarks))
        if self.settings.anonymous or (folder / KEY_FILE).exists():
            save(folder / KEY_FILE, [key_csv(self.candidates.values(), self.keys)])
        by_name = sorted(rows, key=lambda row: row.report.name.casefold())
        labels = {self.keys[row.source]: row.report.name for row in by_name}
        write_blank(folder, labels, self._parts)
        return rows

    def masked(self, text: str, owner: str | None = None) -> str:
        """Return `text`, with names and ids masked if the round is anonymous.

        `owner` names the candidate who wrote the text.
        """
        return self._mask.text(text, owner) if self._mask else text

    def roster_remarks(self) -> Iterator[str]:
        """Yield a remark on each candidate who is not on the round's roster."""
        for name, each in self.candidates.items():
            shown = each.person.name if each.person and not self._mask else self._public_name(name)
            yield from [f"{shown} is not on the roster."] if each.is_unlisted else []

    @cached_property
    def _parts(self) -> tuple[Part, ...]:
        return self.options.load()

    @cached_property
    def _mask(self) -> Mask | None:
        """Return the mask that hides candidates' names, or None unless the round is anonymous."""
        return Mask(list(self.candidates.values())) if self.settings.anonymous else None

    @cached_property
    def _attempted_parts(self) -> dict[str, list[tuple[str, str, str | None]]]:
        """Return, by candidate name, the (part id, file, language) of each part attempted."""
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
        """Return whether the round's answers are in more than one programming language."""
        attempts = self._attempted_parts.values()
        return len({language for parts in attempts for *_, language in parts}) > 1

    @cached_property
    def flags(self) -> dict[str, tuple[Similar, ...]]:
        """Return the possible copies of each candidate's answers, by candidate name."""
        copies = Copies()
        for name in self.candidates:
            for part, answer in self._answers(name).items():
                copies.add(name, part, answer)
        return copies.flags()

    def _answers(self, name: str) -> dict[str, Answer]:
        """Return the code of candidate `name` for each attempted part, by part id."""
        graded = [(part, file) for part, file, _ in self._attempted_parts[name]]
        submission = self.candidates[name].read() if graded else None
        return answers_in(submission, graded) if isinstance(submission, Submission) else {}

    def _report(self, name: str) -> Report:
        """Return the stored report of candidate `name`, prepared for publishing.

        The result has the sender, reasons for review, copy flags and the round's weights, and is
        masked in an anonymous round.
        """
        candidate, report = self.candidates[name], self.store.report(name)
        failing = any(part.verdict is not Verdict.ACCEPTED for part in report.parts)
        is_unfair = self._is_mixed and not self.settings.partial_credit
        timing = is_unfair and timing_review_reason(report, self.options)
        reasons = (candidate.review, failing and candidate.review_if_failing, timing)
        own = None if self._is_settled_by_credit(report) else report.review
        review = " ".join(each for each in (own, *reasons) if each) or None
        flags = self.flags.get(name, ())
        similar = tuple(replace(f, submission=self._public_name(f.submission)) for f in flags)
        report = replace(report, person=candidate.person, review=review, similar=similar)
        if self._mask:
            person = candidate.person and Person(self.keys[name], None, candidate.person.late)
            report = replace(self._mask.report(report), submission=self.keys[name], person=person)
        return self.settings.weighted(report)

    def _is_settled_by_credit(self, report: Report) -> bool:
        """Return whether the review is of a scan's close call, which earns the same either way."""
        pairs = zip(self._parts, report.parts, strict=True)
        scans = (pair for pair in pairs if pair[1].is_quadratic and pair[1].credit == SLOW)
        return self.settings.partial_credit and any(close_call(*s) == report.review for s in scans)

    def _public_name(self, name: str) -> str:
        """Return the candidate's key in an anonymous round, and otherwise `name` itself."""
        return self.keys[name] if self._mask and name != REFERENCE else name

    def _row(self, name: str) -> Row:
        """Return the ranking's row for candidate `name`, with no rank yet."""
        marks = self.marks.get(name, Marks())
        rubric = {
            heading: cell if heading in self.settings.column_weights else self.masked(cell, name)
            for heading, cell in marks.rubric.items()
        }
        marks = Marks(marks.adjustment, self.masked(marks.note, name), rubric)
        report = summarized(self._report(name))
        page = self.keys[name] if self._mask else file_stem(name, report.name)
        untimed = untimed_score(report) if self._is_mixed and report.has_score else None
        graded = [PurePosixPath(file).name for _, file, _ in self._attempted_parts[name]]
        return Row(
            *(report, name, page, marks, self.settings),
            untimed=untimed,
            has_tests=has_own_tests(self.candidates[name].sent_files(), self._parts, graded),
            has_outdated_marks=name in self.outdated,
        )

    def _results_json(self, rows: Sequence[Row]) -> Iterator[str]:
        """Yield the text of results.json one report at a time, to keep memory use low."""
        for index, row in enumerate(rows):
            decided = {"rank": row.rank, "adjustment": row.marks.adjustment, "total": row.total}
            decided |= {"untimed_score": row.untimed, "sent_tests": row.has_tests}
            marked = {"passed": row.passed, "note": row.marks.note, "marks": row.marks.rubric}
            yield ",\n" if index else "[\n"
            report = self._report(row.source).without_traces().to_dict()
            yield json.dumps(report | decided | marked | {"cautions": row.cautions})
        yield "\n]\n"

    def _write_pages(self, rows: Sequence[Row], jobs: int) -> None:
        """Write the two pages of each candidate in `rows`, in up to `jobs` processes."""
        others = {row.report.submission: row for row in rows}
        pages = (self._page_data(row, others) for row in rows)
        write = partial(write_pages, self.store.folder, self.options)
        if len(rows) <= MAX_SERIAL_PAGES or jobs == 1:
            for each in pages:
                write(each)
            return
        with closing(run_jobs(write, pages, jobs)) as finished:
            for each, result in finished:
                if isinstance(result, Exception):
                    raise JudgeError(f"{each.row.page}.html could not be written: {result}.")

    def _page_data(self, row: Row, others: Mapping[str, Row]) -> PageData:
        """Return the data for the pages of the candidate in `row`.

        `others` maps each published submission name to its row.
        """
        name, report = row.source, self._report(row.source)
        hide = partial(self.masked, owner=name)
        files = [
            SentFile(hide(file.path), file.text and hide(file.text), hide(file.instead))
            for file in self.candidates[name].sent_files()
        ]
        flags = [(like, others.get(like.submission)) for like in report.similar]
        own = self._answers(name) if flags else {}
        comparisons = [
            self._side_by_side(name, own.get(like.part), like, other)
            for like, other in flags[:MAX_SIDE_BY_SIDE]
        ]
        row, is_absent = replace(row, report=report), self.candidates[name].is_absent
        return PageData(row, self.keys[name], files, flags, comparisons, is_absent)

    def _side_by_side(
        self, name: str, own: Answer | None, like: Similar, other: Row | None
    ) -> SideBySide | None:
        """Return `own`, candidate `name`'s answer, beside the answer that the flag `like` names.

        `other` is the row of that answer's author, or None for one of the kit's answers. Returns
        None if a file has changed since the answers were compared.
        """
        if not own:
            return None
        theirs = [self._answers(other.source).get(like.part)] if other else []
        if not (found := list(filter(None, theirs or references(like.part, own.language)))):
            return None
        nearest = max(found, key=own.similarity)
        hide_theirs = partial(self.masked, owner=other.source) if other else str
        return side_by_side(own, nearest, partial(self.masked, owner=name), hide_theirs)
