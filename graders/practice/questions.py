"""What the interviewer asks at the end of a mock interview."""

import random
from contextlib import suppress
from dataclasses import replace

import click

from ..report.console import show, wrap
from .clock import Clock
from .keyboard import keyboard
from .scorecard import Question, Scorecard

SECONDS_TO_DECIDE = 15
NO_MODEL = "A private part comes with none."


def questions_for(card: Scorecard, seed: str) -> tuple[Question, ...]:
    """About the last part that was attempted. A private part has no follow-up to ask."""
    if not (parts := [line.part for line in card.lines if line.attempts]):
        return ()
    guide, label = parts[-1].guide, parts[-1].label
    others = [each for each in guide.questions if "cost" not in each.question] or guide.questions
    drawn = random.Random(seed).sample(others, min(1, len(others)))
    return (
        Question(f"{label}. What does your answer cost in time?", guide.time or NO_MODEL),
        Question("And in memory?", guide.memory or NO_MODEL),
        *(Question(each.question, each.answer) for each in drawn),
    )


def ask(questions: tuple[Question, ...], strict: bool) -> tuple[Question, ...]:
    """With the learner's answers, as far as they give any."""
    answered = list(questions)
    with suppress(EOFError, KeyboardInterrupt, OSError, UnicodeError):
        if questions and _is_wanted(strict):
            show(["Answer each in one line. Enter alone passes."])
            for at, question in enumerate(questions):
                show(["", *wrap(question.text)])
                answered[at] = replace(question, yours=input("> ").strip()[:1000])
            click.clear()
    return tuple(answered)


def _is_wanted(strict: bool) -> bool:
    """Only a strict interview waits for as long as it takes."""
    if strict:
        return True
    show([f"Press Enter within {SECONDS_TO_DECIDE} s for a few questions, or q to pass."])
    with keyboard() as read_keys:
        clock, typed = Clock(SECONDS_TO_DECIDE / 60), ""
        while not (typed or clock.has_run_out()):
            typed = read_keys(0.1)
    return typed[:1] in ("\r", "\n")
