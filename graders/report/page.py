"""A report as a page."""

from collections import defaultdict
from functools import partial

from problems.catalog import find_part
from problems.problem import Diagram

from .drawing import Drawing, draw
from .inside import line_numbers
from .model import PartReport, Report
from .templating import TEMPLATES, render

MOST_DRAWN = 14
MOST_LINES = 2000
MOST_TRACED_LINES = 150


def _drawing(part: PartReport) -> Drawing | None:
    example = part.counterexample
    if not example or example.words is None or len(example.words) > MOST_DRAWN:
        return None
    diagram = Diagram(
        example.start or "", example.target or "", example.words, example.ladder or ()
    )
    return draw(diagram, find_part(part.part).problem.is_move)


def _traced_lines(sources: dict[str, str], part: PartReport) -> list[tuple[str, int, str]]:
    """The stretch of each file that the trace and the lines that never ran lie in."""
    places = [(step.file, step.line) for step in part.trace or ()]
    places += [(frame.file, frame.line) for frame in part.unrun]
    shown = []
    for file in dict.fromkeys(file for file, _ in places if file in sources):
        own = [line for name, line in places if name == file]
        lines = enumerate(sources[file].split("\n"), 1)
        shown += [(file, n, text) for n, text in lines if min(own) - 1 <= n <= max(own)]
    return shown[:MOST_TRACED_LINES]


def candidate_page(
    report: Report, *, for_candidate: bool = False, in_round: bool = False, show_fix: bool = True
) -> str:
    """The candidate's own copy leaves out the seed, which would give away the others' cases."""
    marks = defaultdict(list)
    for part in report.parts:
        for frame in part.traceback[-1:]:
            marks[frame.file, frame.line].append(f"{part.verdict} in {part.part}")
        if repair := part.repair:
            marks[repair.file, repair.line].append(f"look here, for {part.part}")
    pieces = render(
        TEMPLATES / "candidate.html.j2",
        "stepper.js" if any(part.trace for part in report.parts) else None,
        report=report,
        seed=None if for_candidate else report.seed,
        in_round=in_round,
        drawings={part.part: _drawing(part) for part in report.parts},
        sources=[(name, text.rstrip().split("\n")) for name, text in report.sources],
        marks=dict(marks),
        show_fix=show_fix,
        traced_lines=partial(_traced_lines, dict(report.sources)),
        line_numbers=line_numbers,
        most_lines=MOST_LINES,
    )
    return "".join(pieces)
