"""Writes a comparison of strategies as an HTML page."""

from dataclasses import asdict
from functools import partial
from pathlib import Path

from problems.catalog import main_parts
from problems.problem import Diagram

from ..explain.visits import PUZZLES
from ..report.drawing import draw
from ..report.highlight import highlighted
from ..report.templating import render
from .chart import chart
from .comparison import Comparison
from .entrants import problem_of
from .findings import duels, summary
from .replay import own_replay, reference_replays
from .views import cells, headings, shares_in_words


def comparison_page(comparison: Comparison) -> str:
    """Return the comparison as one self-contained HTML page."""
    variant = problem_of(comparison.part).variant
    puzzle = PUZZLES[variant.edits]
    diagram = Diagram(puzzle.start, puzzle.target, puzzle.every_word, ())
    searches = ((entrant.name, comparison.counted[entrant].search) for entrant in comparison.own)
    replays = [own_replay(name, search.order, variant.edits) for name, search in searches if search]
    replays += reference_replays(variant.edits) if comparison.part in main_parts() else []
    pieces = render(
        Path(__file__).with_name("templates") / "compare.html.j2",
        "replay.js" if replays else None,
        comparison=comparison,
        entrants=list(comparison.counted),
        chart=lambda course: chart(comparison.on(course), course, comparison.limit),
        summary=partial(summary, comparison),
        duels=partial(duels, comparison),
        headings=partial(headings, comparison),
        cells=partial(cells, comparison),
        shares_in_words=shares_in_words,
        highlighted=highlighted,
        puzzle=puzzle,
        drawing=draw(diagram, variant.is_move, 24) if replays else None,
        replays=list(map(asdict, replays)),
    )
    return "".join(pieces)
