"""The scorecard of a mock interview, as terminal text and as a web page."""

from dataclasses import dataclass
from pathlib import Path

from problems.part import Part

from ..report import Verdict
from ..report.console import Paint, wrap


@dataclass(frozen=True)
class Row:
    """One part's result on the scorecard of a mock interview."""

    part: Part
    verdict: Verdict
    score: float
    time: str
    """The time spent on the part, as minutes:seconds, or "-" if the part was never graded.

    The time runs from when the part was revealed until it was first accepted, the learner moved on,
    or the interview ended.
    """
    attempts: int
    hints: int
    failures: list[str]
    """A sentence about each failed attempt, and one more if an accepted answer was later broken."""


@dataclass(frozen=True)
class Question:
    """A question asked after a mock interview, with the model answer and the learner's reply."""

    text: str
    model_answer: str
    reply: str = ""


@dataclass(frozen=True)
class Scorecard:
    """The results of a mock interview: a row for each part, the time taken and the questions."""

    rows: list[Row]
    used: str
    """The time that the interview took, as minutes:seconds."""
    allowed: str
    """The interview's time limit, as minutes:seconds."""
    questions: tuple[Question, ...] = ()

    @property
    def accepted(self) -> int:
        """Return the number of parts that were accepted when the interview ended."""
        return sum(row.verdict is Verdict.ACCEPTED for row in self.rows)

    @property
    def score(self) -> float:
        """Return the mean of the parts' scores, from 0 to 1."""
        return sum(row.score for row in self.rows) / len(self.rows)


def scorecard_lines(card: Scorecard, paint: Paint) -> list[str]:
    """Return the scorecard as terminal lines: the questions and replies, then a table of parts."""
    lines = []
    for question in card.questions:
        lines += wrap(question.text) + wrap(question.reply or "(no answer)", "  Your answer:  ")
        lines += [*wrap(question.model_answer, "  Model answer: "), ""]
    lines += [paint(f"Scorecard: you used {card.used} of {card.allowed}", bold=True), ""]
    lines.append(paint.faint(f"{'':24}{'verdict':15}{'time':>6}{'attempts':>10}{'hints':>7}"))
    for row in card.rows:
        verdict = paint.verdict(row.verdict, 15)
        lines.append(f"{row.part.label:24}{verdict}{row.time:>6}{row.attempts:10}{row.hints:7}")
        lines += [text for sentence in row.failures for text in wrap(sentence, "  - ")]
    return [*lines, "", f"{card.accepted} of {len(card.rows)} accepted, score {card.score:.2f}"]


def scorecard_page(card: Scorecard) -> str:
    """Return the scorecard as an HTML page."""
    from ..report.templating import render

    return "".join(render(Path(__file__).with_name("templates") / "scorecard.html.j2", card=card))
