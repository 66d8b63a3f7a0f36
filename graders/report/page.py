"""Renders one submission's report as an HTML page."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from problems.catalog import find_part
from problems.problem import Diagram

from .drawing import Drawing, draw
from .highlight import highlighted
from .model import PartReport, Report, SentFile
from .templating import TEMPLATES, render

MAX_DRAWN_WORDS = 14
"""The longest word list for which a failing input is drawn as a graph."""
MAX_TRACED_LINES = 150
"""The most source lines that are shown beside a trace."""
PHONE_WIDTH, DESKTOP_WIDTH = 380, 1050
"""The widest drawing, in pixels, whose words stay readable on a phone and on a desktop."""


@dataclass(frozen=True)
class Figure:
    """The drawing of a failing input's word graph."""

    drawing: Drawing
    narrow: Drawing | None
    """A top-to-bottom drawing for phones, or None if `drawing` serves on a phone too."""
    target_barred: bool
    """Whether no move may lead to the target, because the target is not in the word list."""


def _figure(part: PartReport) -> Figure | None:
    """Return the drawing of the part's failing input, or None if there is no small word graph."""
    example = part.example
    if not example or example.words is None or len(example.words) > MAX_DRAWN_WORDS:
        return None
    diagram = Diagram(
        example.start or "", example.target or "", example.words, example.ladder or ()
    )
    problem = find_part(part.part).problem
    barred = not problem.may_enter(diagram, diagram.target)

    def is_move(one: str, other: str) -> bool:
        return problem.is_move(one, other) and not (barred and diagram.target in (one, other))

    wide, tall = draw(diagram, is_move), draw(diagram, is_move, tall=True)
    if wide.width > DESKTOP_WIDTH:
        return Figure(tall, None, barred)
    return Figure(wide, tall if wide.width > max(PHONE_WIDTH, tall.width) else None, barred)


def _traced_lines(sources: dict[str, str], part: PartReport) -> list[tuple[str, int, str]]:
    """Return the source lines to show beside the part's trace, as (file, line number, text).

    For each file in `sources`, the lines span the traced steps and the lines that never ran.
    """
    places = [(row.file, row.line) for step in part.trace or () for row in (step, *step.folded)]
    places += [(frame.file, frame.line) for frame in part.unrun]
    shown = []
    for file in dict.fromkeys(file for file, _ in places if file in sources):
        own = [line for name, line in places if name == file]
        lines = enumerate(sources[file].split("\n"), 1)
        shown += [(file, n, text) for n, text in lines if min(own) - 1 <= n <= max(own)]
    return shown[:MAX_TRACED_LINES]


def candidate_page(
    report: Report,
    files: Sequence[SentFile] | None = None,
    template: Path = TEMPLATES / "candidate.html.j2",
    **values: object,
) -> str:
    """Return the HTML page for `report`.

    The page lists `files`, or the report's own sources by default. `template` may be a template
    that extends the default page, and `values` are passed to the template.
    """
    files = [SentFile(*source) for source in report.sources] if files is None else files
    # A report names a file by its path inside an archive. A page puts the archive's name in front.
    paths = {name: _page_path(name, files) for name in _files_mentioned(report)}
    marks = defaultdict(list)
    for part in report.parts:
        for frame in part.traceback[-1:]:
            marks[paths[frame.file], frame.line].append(f"{part.verdict} in {part.part}")
        if repair := part.repair or part.partial_repair:
            is_one_file = repair.diff.count("\n+++ ") == 1
            for line in repair.lines if is_one_file and repair.lines else [repair.line]:
                marks[paths[repair.file], line].append(f"look at this line to fix {part.part}")
        if step := part.wrong_step:
            marks[paths[step.file], step.line].append(f"the first wrong step in {part.part}")
    texts = {file.path: file.text or "" for file in files}
    graded = {paths[part.file] for part in report.parts if part.file}
    common = {
        "report": report,
        "figures": {part.part: _figure(part) for part in report.parts},
        "files": sorted(files, key=lambda file: file.path not in graded),
        "marks": dict(marks),
        "show_fix": True,
        "traced_lines": partial(_traced_lines, {n: texts.get(p, "") for n, p in paths.items()}),
        "highlighted": highlighted,
    }
    script = "stepper.js" if any(part.trace for part in report.parts) else None
    return "".join(render(template, script, **(common | values)))


def _files_mentioned(report: Report) -> set[str]:
    """Return the name of every file that the report's parts, repairs and traces refer to."""
    places = (
        p
        for part in report.parts
        for p in (
            part,
            part.repair,
            part.partial_repair,
            part.wrong_step,
            *part.traceback,
            *part.unrun,
        )
    )
    steps = (row for part in report.parts for s in part.trace or () for row in (s, *s.folded))
    return {place.file for place in (*places, *steps) if place and place.file}


def _page_path(name: str, files: Sequence[SentFile]) -> str:
    """Return the shortest path among `files` that ends in `name`, or `name` if there is none."""
    fitting = (file.path for file in files if f"/{file.path}".endswith(f"/{name}"))
    return min(fitting, key=len, default=name)
