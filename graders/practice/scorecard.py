"""The scorecard of a mock interview, as terminal text and as a web page."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from problems.answers import shown
from problems.catalog import summary_of
from problems.part import Part

from ..report import Frame, PartReport, Verdict
from ..report.console import Paint, wrap
from .next_step import NextStep


@dataclass(frozen=True)
class Failure:
    """One failed attempt at a part of a mock interview."""

    number: int
    report: PartReport

    @property
    def sentences(self) -> list[str]:
        """Return the failure's cause and then, where they are known, its input and its line."""
        report, example = self.report, self.report.counterexample
        cause = summary_of(report.mistake) if report.mistake else report.spelled(report.message)
        said = [f"Attempt {self.number}, {report.verdict}: {cause[:200]}"]
        if example:
            given = ", ".join(f"{n} = {shown(v, 90)}" for n, v in example.arguments.items())
            answers = f"expected {shown(example.expected, 90)}, got {example.got}"
            said.append(report.spelled(f"Input: {given}; {answers}"))
        if place := report.place:
            around = [place] if isinstance(place, Frame) else place.excerpt
            code = "".join(frame.code.strip() for frame in around if frame.line == place.line)
            said.append(f"Line {place.line}: {code}")
        return said


@dataclass(frozen=True)
class Row:
    """One part's result on the scorecard of a mock interview."""

    part: Part
    verdict: Verdict
    score: float
    time: str
    """The time spent on the part, as minutes:seconds, or "-" if the part was never graded.

    It is the time for which the part was on the screen, until the part was first accepted.
    """
    attempts: int
    hints: int
    failures: list[Failure]
    remarks: Sequence[str] = ()
    """Sentences on a part that is not accepted, such as when it is due again."""


@dataclass(frozen=True)
class Question:
    """A question asked after a mock interview, with the model answer and the learner's reply."""

    text: str
    model_answer: str
    reply: str = ""
    comments: tuple[str, ...] = ()
    """What was measured of the learner's code, and how the reply compares."""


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
        lines += wrap(question.text)
        lines += wrap(question.reply or "(no answer)", "  Your answer:  ")
        lines += wrap(question.model_answer, "  Model answer: ")
        lines += [paint(x, "yellow") for text in question.comments for x in wrap(text, "  ")]
        lines.append("")
    lines += [paint(f"Scorecard: you used {card.used} of {card.allowed}", bold=True), ""]
    lines.append(paint.faint(f"{'':24}{'verdict':15}{'time':>6}{'attempts':>10}{'hints':>7}"))
    for row in card.rows:
        verdict = paint.verdict(row.verdict, 15)
        lines.append(f"{row.part.label:24}{verdict}{row.time:>6}{row.attempts:10}{row.hints:7}")
        for first, *others in (failure.sentences for failure in row.failures):
            lines += [*wrap(first, "  - "), *(x for text in others for x in wrap(text, "    "))]
        lines += [line for remark in row.remarks for line in wrap(remark, "  - ")]
    return [*lines, "", f"{card.accepted} of {len(card.rows)} accepted, score {card.score:.2f}"]


def scorecard_page(card: Scorecard, step: NextStep | None = None) -> str:
    """Return the scorecard as an HTML page, with the learner's next `step` if it is given."""
    from ..report.templating import render

    return "".join(
        render(Path(__file__).with_name("templates") / "scorecard.html.j2", card=card, step=step)
    )
