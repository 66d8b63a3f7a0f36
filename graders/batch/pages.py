"""A round's pages: the ranking, and two for each candidate."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from ..judge.groups import GradeOptions
from ..report import Similar
from ..report.inside import distance
from ..report.model import SentFile
from ..report.page import candidate_page
from ..report.saving import save
from ..report.templating import render
from .copies import Answer
from .ranking import Row, common_mistakes, timed_seconds
from .settings import Settings

TEMPLATES = Path(__file__).with_name("templates")
MAX_COMPARED_LINES = 400


@dataclass(frozen=True)
class Excerpt:
    """The lines of one file that belong to an answer."""

    path: str
    text: str
    """The whole file."""
    lines: dict[int, bool]
    """By number, whether the other answer shares it."""


SideBySide = tuple[list[Excerpt], list[Excerpt]]


@dataclass(frozen=True)
class Pages:
    """All that goes on one candidate's pages."""

    row: Row
    key: str
    files: Sequence[SentFile]
    likes: Sequence[tuple[Similar, Row | None]]
    """Each flag, with the other's row unless that is the kit's own answer."""
    beside: Sequence[SideBySide | None]
    """For the first few flags."""


def side_by_side(
    one: Answer, other: Answer, hide_one: Callable[[str], str], hide_other: Callable[[str], str]
) -> SideBySide:
    return list(_excerpts(one, other, hide_one)), list(_excerpts(other, one, hide_other))


def _excerpts(answer: Answer, other: Answer, hide: Callable[[str], str]) -> Iterator[Excerpt]:
    shared, files = answer.shared_lines(other), dict(answer.submission.files)
    places = sorted(
        {(path, line) for path, function in answer.functions for line in function.lines}
    )
    for path, own in groupby(places[:MAX_COMPARED_LINES], key=lambda place: place[0]):
        yield Excerpt(hide(path), hide(files[path]), {place[1]: place in shared for place in own})


def write_pages(folder: Path, options: GradeOptions, pages: Pages) -> bool:
    """The interviewer's page, and the one to send. Raises InputError."""
    options.load()
    report, name = pages.row.report, f"{pages.row.page}.html"
    template = TEMPLATES / "interviewer.html.j2"
    own = candidate_page(report, pages.files, template, pages=pages)
    save(folder / "candidates" / name, [own])
    sent = candidate_page(replace(report, similar=()), pages.files, TEMPLATES / "feedback.html.j2")
    save(folder / "feedback" / name, [sent])
    return True


def index_page(
    rows: Sequence[Row], options: GradeOptions, settings: Settings, remarks: Sequence[str]
) -> Iterator[str]:
    """The sortable ranking, in pieces."""
    return render(
        TEMPLATES / "index.html.j2",
        "sort.js",
        rows=rows,
        names={row.report.submission: row.report.name for row in rows},
        options=options,
        settings=settings,
        remarks=remarks,
        mistakes=common_mistakes(rows),
        distance=distance,
        timed_seconds=timed_seconds,
    )
