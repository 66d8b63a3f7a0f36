"""Writes the lesson as one self-contained HTML page."""

from pathlib import Path

from problems.problem import Diagram

from ...report.drawing import draw
from ...report.highlight import highlighted
from ...report.templating import render
from .chapters import NEIGHBORS, START, TARGET, WORDS, chapters


def lesson_page() -> str:
    """Return the page, on which every chapter has a stepper of its own."""
    drawing = draw(Diagram(START, TARGET, WORDS, ()), lambda one, other: other in NEIGHBORS(one))
    template = Path(__file__).with_name("lesson.html.j2")
    values = {"chapters": chapters(), "drawing": drawing, "highlighted": highlighted}
    return "".join(render(template, "stepper.js", **values))
