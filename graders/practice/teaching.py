"""A part's teaching texts: its statement, hints, follow-ups, interviewer's sheet and answer."""

import re
from pathlib import Path

from problems.catalog import find_mistake
from problems.part import Part
from problems.rubric import RUBRIC
from solutions import whiteboard

from ..errors import InputError
from ..report.console import Paint, joined, wrap


def statement_lines(part: Part, paint: Paint) -> list[str]:
    """Statements are Markdown that is written to read well as it is."""
    text = re.sub(
        r"(?m)^#+ (.*)\n\n", lambda title: f"{paint(title[1], bold=True)}\n", part.statement()
    )
    return text.splitlines()


def hint_lines(part: Part, count: int, paint: Paint) -> list[str]:
    """The first `count` hints."""
    hints = part.guide.hints
    labelled = (
        wrap(hint, f"Hint {n} of {len(hints)}: ") for n, hint in enumerate(hints[:count], 1)
    )
    return [paint(line, "yellow") for lines in labelled for line in lines]


def follow_up_lines(part: Part, paint: Paint, answers: bool) -> list[str]:
    """The follow-up questions, with or without their answers."""
    lines = [paint("Follow-up questions", bold=True)]
    for number, follow_up in enumerate(part.guide.follow_ups, 1):
        lines += wrap(follow_up.question, f"  {number}. ")
        lines += [*wrap(follow_up.answer, "     > "), ""] if answers else []
    return lines[:-1] if answers else lines


def interviewer_lines(part: Part, paint: Paint) -> list[str]:
    """How to pose the part, and what to listen for."""
    guide = part.guide
    return joined(
        [
            [paint(f"{part.label}, for the interviewer", bold=True)],
            [paint("How to pose it", bold=True), *wrap(guide.posing, "  ")],
            [paint("A good answer", bold=True), *wrap(guide.approach, "  ")],
            follow_up_lines(part, paint, answers=True),
            [paint("Common mistakes", bold=True), *_mistakes(guide.common_mistakes)],
            [paint("Rubric", bold=True), *_rubric()],
        ]
    )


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


def solution_code(part: Part) -> str:
    """The text of the part's whiteboard answer. Raises InputError if it has none."""
    path = Path(whiteboard.__file__).with_name(f"{part.folder.name}.py")
    if not path.exists():
        raise InputError(f"There is no model answer to part {part.number}.")
    return path.read_text(encoding="utf-8")
