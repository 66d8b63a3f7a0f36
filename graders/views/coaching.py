"""Statements, hints and the other teaching texts, for a terminal."""

import re

from problems.answers import shown
from problems.case import Case
from problems.part import Part

from ..trial import Trial
from .console import Paint, wrap
from .terminal import printed_lines


def statement_lines(part: Part, paint: Paint) -> list[str]:
    """Statements are Markdown that is written to read well as it is."""
    text = re.sub(
        r"(?m)^#+ (.*)\n\n", lambda title: f"{paint(title[1], bold=True)}\n", part.statement()
    )
    return text.splitlines()


def hint_lines(part: Part, count: int, paint: Paint) -> list[str]:
    hints = part.guide.hints
    labelled = (
        wrap(hint, f"Hint {n} of {len(hints)}: ") for n, hint in enumerate(hints[:count], 1)
    )
    return [paint(line, "yellow") for lines in labelled for line in lines]


def follow_up_lines(part: Part, paint: Paint, answers: bool) -> list[str]:
    lines = [paint("Follow-up questions", bold=True)]
    for number, follow_up in enumerate(part.guide.follow_ups, 1):
        lines += wrap(follow_up.question, f"  {number}. ")
        lines += [*wrap(follow_up.answer, "     > "), ""] if answers else []
    return lines[:-1] if answers else lines


def trial_lines(part: Part, tried: Trial | Case, paint: Paint) -> list[str]:
    """The learner's own input, beside the right answer."""
    case = tried.case if isinstance(tried, Trial) else tried
    puzzle = case.puzzle
    lines = [
        *wrap(
            f"{puzzle.start} to {puzzle.target} by {' '.join(puzzle.words) or 'no words'}",
            "Trying ",
        ),
        *wrap(shown(part.answer.of(case.ladder)), "    right     "),
    ]
    ladder = paint.ladder(case.ladder, "    ladder    ") if case.ladder else []
    if not isinstance(tried, Trial):
        return lines + ladder
    outcome = tried.outcome
    got = outcome.detail if outcome.failure else shown(outcome.value)
    return [
        *lines,
        *wrap(f"{got} ({tried.verdict})", "    yours     "),
        *ladder,
        *printed_lines(outcome.prints),
    ]
