"""The interviewer's sheet for a part, and its model answer."""

from pathlib import Path

from problems import mistakes
from problems.part import Part
from problems.rubric import RUBRIC
from solutions import whiteboard

from ..errors import InputError
from .coaching import follow_up_lines
from .console import Paint, joined, wrap


def interviewer_lines(part: Part, paint: Paint) -> list[str]:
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
    found = filter(None, map(mistakes.find_mistake, ids))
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
