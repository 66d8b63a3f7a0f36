"""Formats a part's teaching texts: its statement, hints, interviewer's guide and model answer."""

import re

from problems.catalog import find_mistake
from problems.part import Part

from ..errors import InputError
from ..languages.language import Language
from ..model_answers import model_answers, source_of
from ..report.console import Paint, joined, wrap

QUESTIONS_TITLE = "Questions that an interviewer may ask next"


def statement_lines(part: Part, paint: Paint) -> list[str]:
    """Return the statement of `part` as terminal lines, with its headings in bold.

    The rest of the statement's Markdown is written to read well as plain text.
    """
    text = re.sub(
        r"(?m)^#+ (.*)\n\n", lambda title: f"{paint(title[1], bold=True)}\n", part.statement()
    )
    return text.splitlines()


def hint_lines(part: Part, count: int, paint: Paint) -> list[str]:
    """Return the first `count` hints of `part` as numbered terminal lines."""
    if not (hints := part.guide.hints):
        return ["This part has no hints."]
    labelled = (
        wrap(hint, f"Hint {n} of {len(hints)}: ") for n, hint in enumerate(hints[:count], 1)
    )
    return [paint(line, "yellow") for lines in labelled for line in lines]


def question_lines(part: Part, paint: Paint, answers: bool) -> list[str]:
    """Return lines that list an interviewer's questions on `part`, with answers if `answers`."""
    lines = [paint(QUESTIONS_TITLE, bold=True)] if part.guide.questions else []
    for number, question in enumerate(part.guide.questions, 1):
        lines += wrap(question.question, f"  {number}. ")
        lines += [*wrap(question.answer, "     > "), ""] if answers else []
    return lines[:-1] if answers else lines


def interviewer_lines(part: Part, paint: Paint) -> list[str]:
    """Return the interviewer's guide to `part` as lines: how to pose it, and what to listen for."""
    guide = part.guide
    costs = [*wrap(guide.time, "  Time:   "), *wrap(guide.memory, "  Memory: ")]
    sections = {
        "How to pose the problem": wrap(guide.posing, "  "),
        "A good answer": wrap(guide.approach, "  ") + costs,
        QUESTIONS_TITLE: question_lines(part, paint, answers=True)[1:],
        "Common mistakes": _mistake_lines(guide.common_mistakes),
        "Rubric": _rubric_lines(part),
    }
    blocks = ([paint(title, bold=True), *lines] for title, lines in sections.items() if lines)
    return joined([[paint(f"{part.label}, for the interviewer", bold=True)], *blocks])


def _mistake_lines(ids: tuple[str, ...]) -> list[str]:
    """Return a bulleted list of the mistakes with these `ids`, each with a hint to give."""
    found = filter(None, map(find_mistake, ids))
    return [line for m in found for line in wrap(f"{m.summary} Hint to give: {m.advice}", "  - ")]


def _rubric_lines(part: Part) -> list[str]:
    """Return the rubric's numbered questions, each with its strong, fair and weak signs."""
    lines = []
    for number, point in enumerate(part.rubric, 1):
        lines += wrap(point.question, f"  {number}. ")
        for level, sign in (("Strong", point.strong), ("Fair", point.fair), ("Weak", point.weak)):
            lines += wrap(sign, f"     {level + ':':8}")
    return lines


def solution_code(part: Part, language: Language) -> str:
    """Return the source of a model answer to `part` in `language`, or raise InputError if none."""
    if not (paths := model_answers(part, language)):
        raise InputError(f"There is no model answer to {part.id} in {language.name}.")
    return source_of(paths[0])
