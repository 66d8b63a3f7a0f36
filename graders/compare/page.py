"""Writes a comparison of strategies as an HTML page."""

from functools import partial
from pathlib import Path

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
from .verdict import verdict_of
from .views import cells, headings, shares_in_words


def comparison_page(comparison: Comparison) -> str:
    """Return the comparison as one self-contained HTML page."""
    variant = problem_of(comparison.part).variant
    puzzle = PUZZLES[variant.edits]
    diagram = Diagram(puzzle.start, puzzle.target, puzzle.every_word, ())
    orders = {e.name: s.order for e in comparison.own if (s := comparison.searches.get(e))}
    replays = {name: own_replay(order, variant.edits) for name, order in orders.items() if order}
    if any(entrant.is_strategy for entrant in comparison.entrants):
        replays |= reference_replays(variant.edits)
    pieces = render(
        Path(__file__).with_name("templates") / "compare.html.j2",
        "stepper.js" if replays else None,
        comparison=comparison,
        entrants=comparison.entrants,
        conclusion=verdict_of(comparison),
        chart=lambda course: chart(comparison.on(course), course, comparison.limit),
        summary=partial(summary, comparison),
        duels=partial(duels, comparison),
        headings=partial(headings, comparison),
        cells=partial(cells, comparison),
        shares_in_words=shares_in_words,
        highlighted=highlighted,
        puzzle=puzzle,
        drawing=draw(diagram, variant.is_move, 24) if replays else None,
        replays=replays,
    )
    return "".join(pieces)
