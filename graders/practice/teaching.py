"""A part's teaching texts: its statement, hints, follow-ups, interviewer's sheet and answer."""

import re

from problems.catalog import find_mistake
from problems.part import Part
from problems.rubric import RUBRIC

from ..errors import InputError
from ..languages.language import Language
from ..model_answers import model_answers, source_of
from ..report.console import Paint, joined, wrap


def statement_lines(part: Part, paint: Paint) -> list[str]:
    """Statements are Markdown that is written to read well as it is."""
    text = re.sub(
        r"(?m)^#+ (.*)\n\n", lambda title: f"{paint(title[1], bold=True)}\n", part.statement()
    )
    return text.splitlines()


def hint_lines(part: Part, count: int, paint: Paint) -> list[str]:
    """The first `count` hints."""
    if not (hints := part.guide.hints):
        return ["A private part has no hints."]
    labelled = (
        wrap(hint, f"Hint {n} of {len(hints)}: ") for n, hint in enumerate(hints[:count], 1)
    )
    return [paint(line, "yellow") for lines in labelled for line in lines]


def investigation_lines(part: Part, paint: Paint, answers: bool) -> list[str]:
    """The follow-up questions, with or without their answers."""
    lines = [paint("Follow-up questions", bold=True)] * bool(part.guide.questions)
    for number, question in enumerate(part.guide.questions, 1):
        lines += wrap(question.question, f"  {number}. ")
        lines += [*wrap(question.answer, "     > "), ""] if answers else []
    return lines[:-1] if answers else lines


def interviewer_lines(part: Part, paint: Paint) -> list[str]:
    """How to pose the part, and what to listen for."""
    guide = part.guide
    costs = [*wrap(guide.time, "  Time:   "), *wrap(guide.memory, "  Memory: ")]
    sections = {
        "How to pose it": wrap(guide.posing, "  "),
        "A good answer": wrap(guide.approach, "  ") + costs,
        "Follow-up questions": investigation_lines(part, paint, answers=True)[1:],
        "Common mistakes": _mistakes(guide.common_mistakes),
        "Rubric": _rubric(),
    }
    blocks = ([paint(title, bold=True), *lines] for title, lines in sections.items() if lines)
    return joined([[paint(f"{part.label}, for the interviewer", bold=True)], *blocks])


def _mistakes(ids: tuple[str, ...]) -> list[str]:
    found = filter(None, map(find_mistake, ids))
    return [line for m in found for line in wrap(f"{m.summary} Prompt: {m.advice}", "  - ")]


def _rubric() -> list[str]:
    lines = []
    for number, point in enumerate(RUBRIC, 1):
        lines += wrap(point.question, f"  {number}. ")
        for level, sign in (("Strong", point.strong), ("Fair", point.fair), ("Weak", point.weak)):
            lines += wrap(sign, f"     {level + ':':8}")
    return lines


def solution_code(part: Part, language: Language) -> str:
    """The text of the part's model answer. Raises InputError if it has none."""
    if not (paths := model_answers(part, language)):
        raise InputError(f"There is no model answer to {part.id} in {language.name}.")
    return source_of(paths[0])
