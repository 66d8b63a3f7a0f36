"""Renders a round's HTML: the ranking, and an interviewer's and a feedback page per candidate."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from ..judge.groups import GradeOptions
from ..report import Similar
from ..report.model import SentFile
from ..report.page import candidate_page
from ..report.saving import save
from ..report.templating import render
from .copies import Answer
from .ranking import Row, approach_of, common_mistakes, reordered_by_credit, timed_seconds
from .settings import Settings

TEMPLATES = Path(__file__).with_name("templates")
MAX_COMPARED_LINES = 400
"""The most lines of each answer that are shown when two answers stand side by side."""


@dataclass(frozen=True)
class Excerpt:
    """The lines of one file that belong to an answer, for showing beside a possible copy."""

    path: str
    text: str
    """The text of the whole file."""
    lines: dict[int, bool]
    """Maps the number of each line of the answer to whether the other answer shares the line."""


SideBySide = tuple[list[Excerpt], list[Excerpt]]
"""The excerpts of two similar answers: the candidate's own, and then the other answer's."""


@dataclass(frozen=True)
class PageData:
    """Everything that is needed to render one candidate's two pages."""

    row: Row
    key: str
    """The candidate's anonymous key, such as "candidate-3f9a2c"."""
    files: Sequence[SentFile]
    flags: Sequence[tuple[Similar, Row | None]]
    """Each possible copy, with the other candidate's row, or None for one of the kit's answers."""
    comparisons: Sequence[SideBySide | None]
    """The two answers side by side for each of the first few `flags`, or None if unavailable."""
    is_absent: bool
    """Whether the person is on the roster, and sent nothing."""


def side_by_side(
    one: Answer, other: Answer, hide_one: Callable[[str], str], hide_other: Callable[[str], str]
) -> SideBySide:
    """Return excerpts of the answers `one` and `other`, with their shared lines marked.

    `hide_one` and `hide_other` mask the names in each answer's text.
    """
    return list(_excerpts(one, other, hide_one)), list(_excerpts(other, one, hide_other))


def _excerpts(answer: Answer, other: Answer, hide: Callable[[str], str]) -> Iterator[Excerpt]:
    """Yield an excerpt per file of `answer`, masked by `hide`, with lines `other` shares marked."""
    shared, files = answer.shared_lines(other), dict(answer.submission.files)
    places = sorted(
        {(path, line) for path, function in answer.functions for line in function.lines}
    )
    for path, own in groupby(places[:MAX_COMPARED_LINES], key=lambda place: place[0]):
        yield Excerpt(hide(path), hide(files[path]), {place[1]: place in shared for place in own})


def is_identical(pair: SideBySide) -> bool:
    """Return whether the two answers' files have the same text, apart from their line endings."""
    own, theirs = ([excerpt.text.rstrip().splitlines() for excerpt in side] for side in pair)
    return own == theirs


def write_pages(folder: Path, options: GradeOptions, pages: PageData) -> bool:
    """Write one candidate's interviewer page and feedback page into the results `folder`.

    Always returns True, because `run_jobs` takes a result of None for a process that died. Raises
    InputError if a page cannot be written.
    """
    options.load()
    report, name = pages.row.report, f"{pages.row.page}.html"
    template = TEMPLATES / "interviewer.html.j2"
    own = candidate_page(report, pages.files, template, pages=pages, is_identical=is_identical)
    save(folder / "candidates" / name, [own])
    report, template = replace(report, similar=()), TEMPLATES / "feedback.html.j2"
    sent = candidate_page(report, pages.files, template, is_absent=pages.is_absent)
    save(folder / "feedback" / name, [sent])
    return True


def index_page(
    rows: Sequence[Row], options: GradeOptions, settings: Settings, remarks: Sequence[str]
) -> Iterator[str]:
    """Return the HTML page with the sortable ranking of `rows`, as successive pieces of text."""
    return render(
        TEMPLATES / "index.html.j2",
        "sort.js",
        rows=rows,
        names={row.report.submission: row.report.name for row in rows},
        options=options,
        settings=settings,
        remarks=remarks,
        mistakes=common_mistakes(rows),
        timed_seconds=timed_seconds,
        approach_of=approach_of,
        reordered=0 if settings.partial_credit else reordered_by_credit(rows),
    )
