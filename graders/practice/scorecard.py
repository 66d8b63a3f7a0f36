"""A mock interview's scorecard, for the terminal and as a page."""

from pathlib import Path

from ..report.console import Paint, wrap
from ..report.templating import render
from .interview import Scorecard


def scorecard_lines(card: Scorecard, paint: Paint) -> list[str]:
    lines = [paint(f"Scorecard: {card.used} used of {card.allowed}", bold=True), ""]
    lines.append(paint.faint(f"{'':24}{'verdict':15}{'time':>6}{'attempts':>10}{'hints':>7}"))
    for line in card.lines:
        verdict = paint.verdict(line.verdict, 15)
        lines.append(f"{line.part.label:24}{verdict}{line.time:>6}{line.attempts:10}{line.hints:7}")
        lines += [text for mistake in line.mistakes for text in wrap(mistake, "  - ")]
    return [*lines, "", f"{card.accepted} of {len(card.lines)} accepted, score {card.score:.2f}"]


def scorecard_page(card: Scorecard) -> str:
    return "".join(render(Path(__file__).with_name("templates") / "scorecard.html.j2", card=card))
