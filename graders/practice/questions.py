"""The interviewer's questions at the end of a mock interview: choosing them and asking them."""

import random
from contextlib import suppress
from dataclasses import replace

import click

from problems.part import Part

from ..explain.scans import StepGrowth
from ..report.console import show, wrap
from .claims import on_cost, on_time
from .keyboard import wait_for_a_key
from .scorecard import Question

SECONDS_TO_DECIDE = 15
"""How long the learner has to agree to the questions before they are skipped, in seconds."""
NO_MODEL_ANSWER = "A private part has no model answer to this question."


def questions_for(part: Part, seed: str) -> tuple[Question, ...]:
    """Return questions about the learner's answer to `part`.

    Two questions ask about time and memory. A third is drawn with `seed` from the part's guide, if
    that has any.
    """
    guide, label = part.guide, part.label
    # Leave out the guide's questions about cost, which the first two questions below cover.
    others = [each for each in guide.questions if "cost" not in each.question] or guide.questions
    drawn = random.Random(seed).sample(others, min(1, len(others)))
    return (
        Question(
            f"{label}. With N words, what is your code's time complexity?",
            guide.time or NO_MODEL_ANSWER,
        ),
        Question("How much memory does your code need?", guide.memory or NO_MODEL_ANSWER),
        *(Question(each.question, each.answer) for each in drawn),
    )


def with_comments(
    questions: tuple[Question, ...], measured: StepGrowth | None
) -> tuple[Question, ...]:
    """Return the `questions` with comments on the replies about time and memory."""
    time, memory, *others = questions
    return (
        replace(time, comments=on_time(time.reply, time.model_answer, measured)),
        replace(memory, comments=on_cost(memory.reply, memory.model_answer)),
        *others,
    )


def ask(questions: tuple[Question, ...], strict: bool) -> tuple[Question, ...]:
    """Ask `questions` in the terminal, and return them with any replies that the learner typed.

    Unless the interview was `strict`, the learner is first offered the choice to skip them all.
    """
    answered = list(questions)
    with suppress(EOFError, KeyboardInterrupt, OSError, UnicodeError):
        if questions and _wants_questions(strict):
            show(["Answer each question in one line. Press Enter to skip a question."])
            for at, question in enumerate(questions):
                show(["", *wrap(question.text)])
                answered[at] = replace(question, reply=input("> ").strip()[:1000])
            click.clear()
    return tuple(answered)


def _wants_questions(strict: bool) -> bool:
    """Return whether to ask the questions: always if `strict`, else if the learner presses Enter.

    The wait for Enter has a time limit, so only a strict interview waits indefinitely.
    """
    if strict:
        return True
    show([f"Press Enter within {SECONDS_TO_DECIDE} s for a few questions, or q to skip them."])
    return wait_for_a_key(SECONDS_TO_DECIDE)[:1] in ("\r", "\n")
