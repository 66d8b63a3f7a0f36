"""A mock interview's scorecard, for the terminal and as a page."""

from dataclasses import dataclass
from pathlib import Path

from problems.part import Part

from ..report import Verdict
from ..report.console import Paint, wrap


@dataclass(frozen=True)
class Line:
    part: Part
    verdict: Verdict
    score: float
    time: str
    """From when the part was revealed until it was first accepted or left, or until the end."""
    attempts: int
    hints: int
    happened: list[str]
    """A sentence on each attempt that failed."""


@dataclass(frozen=True)
class Question:
    text: str
    model: str
    yours: str = ""


@dataclass(frozen=True)
class Scorecard:
    lines: list[Line]
    used: str
    allowed: str
    questions: tuple[Question, ...] = ()

    @property
    def accepted(self) -> int:
        return sum(line.verdict is Verdict.ACCEPTED for line in self.lines)

    @property
    def score(self) -> float:
        return sum(line.score for line in self.lines) / len(self.lines)


def scorecard_lines(card: Scorecard, paint: Paint) -> list[str]:
    lines = []
    for question in card.questions:
        lines += wrap(question.text) + wrap(question.yours or "(no answer)", "  You:   ")
        lines += [*wrap(question.model, "  Model: "), ""]
    lines += [paint(f"Scorecard: {card.used} used of {card.allowed}", bold=True), ""]
    lines.append(paint.faint(f"{'':24}{'verdict':15}{'time':>6}{'attempts':>10}{'hints':>7}"))
    for line in card.lines:
        verdict = paint.verdict(line.verdict, 15)
        lines.append(f"{line.part.label:24}{verdict}{line.time:>6}{line.attempts:10}{line.hints:7}")
        lines += [text for sentence in line.happened for text in wrap(sentence, "  - ")]
    return [*lines, "", f"{card.accepted} of {len(card.lines)} accepted, score {card.score:.2f}"]


def scorecard_page(card: Scorecard) -> str:
    from ..report.templating import render

    return "".join(render(Path(__file__).with_name("templates") / "scorecard.html.j2", card=card))
