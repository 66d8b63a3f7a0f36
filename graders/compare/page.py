"""A comparison as a page."""

from dataclasses import asdict
from functools import partial
from pathlib import Path

from problems.problem import Diagram

from ..report.drawing import draw
from ..report.highlight import highlighted
from ..report.templating import render
from .chart import chart
from .comparison import Comparison
from .entrants import rules_of
from .findings import duels, summary
from .replay import own_replay, reference_replays
from .views import HEADINGS, cells, shares_in_words
from .visits import PUZZLES


def comparison_page(comparison: Comparison) -> str:
    rules = rules_of(comparison.part)
    puzzle = PUZZLES[rules.edits]
    diagram = Diagram(puzzle.start, puzzle.target, puzzle.every_word, ())
    searches = ((entrant.name, comparison.counted[entrant].search) for entrant in comparison.own)
    replays = [own_replay(name, search.order, rules) for name, search in searches if search]
    pieces = render(
        Path(__file__).with_name("templates") / "compare.html.j2",
        "replay.js",
        comparison=comparison,
        entrants=list(comparison.counted),
        chart=lambda course: chart(comparison.on(course), course, comparison.limit),
        summary=partial(summary, comparison),
        duels=partial(duels, comparison),
        headings=HEADINGS,
        cells=partial(cells, comparison),
        shares_in_words=shares_in_words,
        highlighted=highlighted,
        puzzle=puzzle,
        drawing=draw(diagram, rules.is_move, 24),
        replays=list(map(asdict, replays + reference_replays(rules))),
    )
    return "".join(pieces)
