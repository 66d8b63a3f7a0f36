"""The interviewer's sheet for a part, and its annotated solution."""

import inspect
import textwrap
from collections.abc import Callable

from problems import mistakes
from problems.part import Part
from problems.rubric import RUBRIC
from solutions import bfs, dfs, neighbors, trail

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
    """The reference as one file that runs as it stands, taken from the code that is tested."""
    module = dfs if part.answer.of is bool else bfs
    if not hasattr(module, part.entry_names[0]):
        raise InputError(f"There is no reference solution to part {part.number}.")
    header = textwrap.fill(f"{part.label}. {part.guide.approach}", 76)
    imports = "defaultdict, deque" if module is bfs else "defaultdict"
    preamble = (
        f'"""{header}\n"""\n\n'
        f"from collections import {imports}\n"
        "from collections.abc import Callable, Collection, Iterable\n"
        "from itertools import combinations\n\n"
        "Neighbors = Callable[[str], Iterable[str]]\n"
        "Parents = dict[str, str | None]  # Each word seen, and where it was reached from.\n"
    )
    functions: tuple[Callable[..., object], ...] = (
        neighbors.wildcard_patterns,
        neighbors.wildcard_buckets,
        trail.trail,
        module.search,
        getattr(module, part.entry_names[0]),
    )
    return "\n\n".join([preamble, *map(inspect.getsource, functions)])
