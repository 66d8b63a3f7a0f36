"""A report as a page."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from problems.catalog import find_part
from problems.problem import Diagram

from .drawing import Drawing, draw
from .highlight import highlighted
from .inside import line_numbers
from .model import PartReport, Report, SentFile
from .templating import TEMPLATES, render

MAX_DRAWN = 14
MAX_TRACED_LINES = 150
PHONE, DESKTOP = 380, 1050
"""A drawing that is wider would have to shrink until its words could not be read."""


@dataclass(frozen=True)
class Figure:
    drawing: Drawing
    narrow: Drawing | None
    """For a phone, if the other is too wide for one."""
    barred: bool
    """Whether the target cannot be moved to, because it is not in the list."""


def _figure(part: PartReport) -> Figure | None:
    example = part.counterexample
    if not example or example.words is None or len(example.words) > MAX_DRAWN:
        return None
    diagram = Diagram(
        example.start or "", example.target or "", example.words, example.ladder or ()
    )
    problem = find_part(part.part).problem
    barred = not problem.may_enter(diagram, diagram.target)

    def is_move(one: str, other: str) -> bool:
        return problem.is_move(one, other) and not (barred and diagram.target in (one, other))

    wide, tall = draw(diagram, is_move), draw(diagram, is_move, tall=True)
    if wide.width > DESKTOP:
        return Figure(tall, None, barred)
    return Figure(wide, tall if wide.width > max(PHONE, tall.width) else None, barred)


def _traced_lines(sources: dict[str, str], part: PartReport) -> list[tuple[str, int, str]]:
    """The stretch of each file that the trace and the lines that never ran lie in."""
    places = [(step.file, step.line) for step in part.trace or ()]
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
    """`files` are shown in place of the report's sources. `template` may extend the usual one."""
    files = [SentFile(*source) for source in report.sources] if files is None else files
    # A report knows a file by its path inside an archive, and a page with the archive's name too.
    paths = {name: _path_of(name, files) for name in _files_named(report)}
    marks = defaultdict(list)
    for part in report.parts:
        for frame in part.traceback[-1:]:
            marks[paths[frame.file], frame.line].append(f"{part.verdict} in {part.part}")
        if repair := part.repair:
            marks[paths[repair.file], repair.line].append(f"look here, for {part.part}")
    texts = {file.path: file.text or "" for file in files}
    graded = {paths[part.file] for part in report.parts if part.file}
    common = {
        "report": report,
        "figures": {part.part: _figure(part) for part in report.parts},
        "files": sorted(files, key=lambda file: file.path not in graded),
        "marks": dict(marks),
        "show_fix": True,
        "traced_lines": partial(_traced_lines, {n: texts.get(p, "") for n, p in paths.items()}),
        "line_numbers": line_numbers,
        "highlighted": highlighted,
    }
    script = "stepper.js" if any(part.trace for part in report.parts) else None
    return "".join(render(template, script, **(common | values)))


def _files_named(report: Report) -> set[str]:
    places = (p for part in report.parts for p in (part, part.repair, *part.traceback, *part.unrun))
    steps = (step for part in report.parts for step in part.trace or ())
    return {place.file for place in (*places, *steps) if place and place.file}


def _path_of(name: str, files: Sequence[SentFile]) -> str:
    fitting = (file.path for file in files if f"/{file.path}".endswith(f"/{name}"))
    return min(fitting, key=len, default=name)
