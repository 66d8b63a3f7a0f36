"""A report as a page."""

from collections import defaultdict

from problems.catalog import find_part
from problems.problem import Diagram

from .drawing import Drawing, draw
from .model import PartReport, Report
from .templating import TEMPLATES, render

MOST_DRAWN = 14
MOST_LINES = 2000


def _drawing(part: PartReport) -> Drawing | None:
    example = part.counterexample
    if not example or example.words is None or len(example.words) > MOST_DRAWN:
        return None
    diagram = Diagram(
        example.start or "", example.target or "", example.words, example.ladder or ()
    )
    return draw(diagram, find_part(part.part).problem.is_move)


def candidate_page(report: Report, *, for_candidate: bool = False, in_round: bool = False) -> str:
    """The candidate's own copy leaves out the seed, which would give away the others' cases."""
    failing_lines = defaultdict(list)
    for part in report.parts:
        for frame in part.traceback[-1:]:
            failing_lines[frame.file, frame.line].append(part)
    pieces = render(
        TEMPLATES / "candidate.html.j2",
        report=report,
        seed=None if for_candidate else report.seed,
        in_round=in_round,
        drawings={part.part: _drawing(part) for part in report.parts},
        sources=[(name, text.rstrip().split("\n")) for name, text in report.sources],
        failing_lines=dict(failing_lines),
        most_lines=MOST_LINES,
    )
    return "".join(pieces)
