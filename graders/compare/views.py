"""A comparison as a table for the terminal, and as a page."""

from dataclasses import asdict
from pathlib import Path

from problems.problem import Diagram

from ..report import Verdict
from ..report.console import Paint, wrap
from ..report.drawing import draw
from ..report.plain import one_line
from . import replay
from .chart import chart
from .comparison import Comparison
from .race import Result

HEADINGS = ("CPU ms", "peak MB", "growth", "expanded", "ladder")
WIDTHS = (9, 9, 8, 10, 15)
NAME_WIDTH = 25


def cells(result: Result) -> list[str]:
    """One for each heading; or, for a strategy that was stopped, one that says so."""
    growth = "" if result.exponent is None else f"n^{result.exponent:.1f}"
    if result.verdict is not Verdict.ACCEPTED:
        what = "out of time" if result.verdict is Verdict.TIME_LIMIT else result.verdict
        return [f"{what} at {result.stopped_at:,} words" + (f", growth {growth}" if growth else "")]
    last = result.points[-1]
    ladder = "" if last.ladder is None else f"{last.ladder:,.0f}" if last.ladder else "none"
    if last.ladder and last.ladder > last.shortest:
        ladder += f" (best {last.shortest:,.0f})"
    expanded = "" if last.expanded is None else f"{last.expanded:,.0f}"
    return [f"{last.seconds * 1000:.1f}", f"{last.megabytes:.1f}", growth, expanded, ladder]


def _row(name: str, values: list[str] | tuple[str, ...]) -> str:
    shown = one_line(name)
    shown = shown if len(shown) < NAME_WIDTH else f"...{shown[4 - NAME_WIDTH :]}"
    if len(values) == 1:
        return f"  {shown:{NAME_WIDTH}}   {values[0]}"
    aligned = "".join(value.rjust(width) for value, width in zip(values, WIDTHS, strict=True))
    return f"  {shown:{NAME_WIDTH}}{aligned}".rstrip()


def comparison_lines(comparison: Comparison, paint: Paint) -> list[str]:
    confined = "confined" if comparison.sandboxed else "NOT confined"
    lines = [f"{comparison.part.label} ({confined}, limit {comparison.limit:.2f} s a size)"]
    for course in comparison.courses:
        title = wrap(f"{course.name}, {max(course.puzzles):,} words: {course.description}")
        lines += ["", *(paint(line, bold=True) for line in title), paint.faint(_row("", HEADINGS))]
        lines += [_row(result.strategy, cells(result)) for result in comparison.on(course)]
        lines += ["", *wrap(" ".join(comparison.findings(course)), "  ")]
    return lines


def comparison_page(comparison: Comparison) -> str:
    from ..report.templating import render

    charts = {
        course.name: chart(comparison.on(course), list(course.puzzles), comparison.limit)
        for course in comparison.courses
    }
    puzzle = replay.PUZZLE
    pieces = render(
        Path(__file__).with_name("templates") / "compare.html.j2",
        "replay.js",
        comparison=comparison,
        charts=charts,
        strategies=list(dict.fromkeys(result.strategy for result in comparison.results)),
        headings=HEADINGS,
        cells=cells,
        puzzle=puzzle,
        drawing=draw(
            Diagram(puzzle.start, puzzle.target, puzzle.words, ()), replay.RULES.is_move, 24
        ),
        replays=list(map(asdict, replay.replays())),
    )
    return "".join(pieces)
