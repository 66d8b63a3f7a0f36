"""The pages of a grading: one for a candidate, one for a round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from problems.catalog import find_part
from problems.puzzle import Puzzle

from ..batch.ranking import Row, common_mistakes
from ..many import Round
from ..report import PartReport, Report
from .drawing import Drawing, draw
from .templating import render

MOST_DRAWN = 14
MOST_LINES = 2000


def _drawing(part: PartReport) -> Drawing | None:
    example = part.counterexample
    if not example or len(example.words) > MOST_DRAWN:
        return None
    puzzle = Puzzle(example.start, example.target, example.words)
    return draw(puzzle, find_part(part.part).rules, example.ladder)


def candidate_page(report: Report, *, for_candidate: bool = False, in_round: bool = False) -> str:
    """The candidate's own copy leaves out the seed, which would give away the others' cases."""
    failing_lines = defaultdict(list)
    for part in report.parts:
        for frame in part.traceback[-1:]:
            failing_lines[frame.file, frame.line].append(part)
    pieces = render(
        "candidate.html.j2",
        report=report,
        seed=None if for_candidate else report.seed,
        in_round=in_round,
        drawings={part.part: _drawing(part) for part in report.parts},
        sources=[(name, text.rstrip().split("\n")) for name, text in report.sources],
        failing_lines=dict(failing_lines),
        most_lines=MOST_LINES,
    )
    return "".join(pieces)


def index_page(rows: Sequence[Row], terms: Round) -> Iterator[str]:
    return render(
        "index.html.j2", "sort.js", rows=rows, terms=terms, mistakes=common_mistakes(rows)
    )
