"""Gives the lesson in a terminal, one scene to a screen, or as plain text."""

import re
import shutil
import textwrap
from collections.abc import Sequence
from itertools import zip_longest

import click

from ...report.console import WIDTH, Paint, joined, wrap
from ...report.scenes import Scene
from ...report.topics import Topic
from ..keyboard import CLEAR, END_OF_INPUT, LEFT, RIGHT, keyboard
from .chapters import MAP, Chapter, chapters

MAP_WIDTH = 32
_MARKS = {
    "current": ("[{}]", "yellow"),
    "ladder": ("<{}>", "cyan"),
    "found": ("({})", "green"),
    "done": (".{}.", "blue"),
}
"""How the map shows a word in each state of a `Scene`. A word gets the first that applies."""


def give_lesson(topic: Topic | None, paint: Paint, leaving: str = "quit") -> None:
    """Step through the lesson by keys, from the chapter on `topic`. `leaving` labels the key q."""
    places = [(chapter, index) for chapter in chapters() for index in range(len(chapter.scenes))]
    starts = [at for at, (_, index) in enumerate(places) if not index]
    at, response, drawn = starts[list(Topic).index(topic or Topic.GRAPH)], "", [""]
    with keyboard() as read_keys:
        typed = list[str]()
        while at < len(places):
            chapter, index = places[at]
            height = shutil.get_terminal_size().lines
            if drawn != (lines := _screen(chapter, index, response, paint, height, leaving)):
                click.echo(CLEAR + "\n".join(drawn := lines), nl=False, color=True)
            if not (typed := typed or list(read_keys(0.25).lower())):
                continue
            key, quiz = typed.pop(0), chapter.scenes[index].quiz
            choices = {str(n): word for n, word in enumerate(quiz.choices if quiz else (), 1)}
            if key in ("q", END_OF_INPUT):
                break
            if quiz and key in choices:
                at, response = at + 1, quiz.response(choices[key])
            elif key in (" ", "\r", "\n", RIGHT, LEFT, "n"):
                following = next((each for each in starts if each > at), len(places))
                at, response = {LEFT: max(at - 1, 0), "n": following}.get(key, at + 1), ""
            else:
                drawn = []
    click.echo(CLEAR, nl=False, color=True)


def _screen(
    chapter: Chapter, index: int, response: str, paint: Paint, height: int, leaving: str
) -> list[str]:
    """Return the screen for a chapter's scene. The code gets the room that the rest leaves."""
    scene = chapter.scenes[index]
    step = paint.faint(f"(step {index + 1} of {len(chapter.scenes)})")
    top = [f"{paint(_title(chapter), bold=True)}  {step}", *_drawing(scene, paint)]
    said = wrap(f"{response} {scene.text}".strip())
    keys = {"Space": "next", "Left": "back", "n": "next chapter", "q": leaving}
    if quiz := scene.quiz:
        choices = "   ".join(f"{number} {word}" for number, word in enumerate(quiz.choices, 1))
        said += [paint(line, bold=True) for line in wrap(f"{quiz.text}   {choices}")]
        keys = {f"1-{len(quiz.choices)}": "answer", **keys, "Space": "skip"}
    footer = "  ".join(f"{paint(key, 'cyan', bold=True)} {what}" for key, what in keys.items())
    code = _code(chapter.code, scene.line, paint, max(height - len(top) - len(said) - 3, 3))
    return [*top, "", *code, "", *said, footer]


def _title(chapter: Chapter) -> str:
    return f"Chapter {chapters().index(chapter) + 1} of {len(chapters())}: {chapter.title}"


def _drawing(scene: Scene, paint: Paint) -> list[str]:
    """Return the map with each word's state marked, the variables, and a key to the marks."""
    states = {**vars(scene), "current": scene.current.split(), "found": scene.waiting}

    def marked(found: re.Match[str]) -> str:
        word = found[0].strip()
        marks = (mark for state, mark in _MARKS.items() if word in states[state])
        return next((paint(form.format(word), colour) for form, colour in marks), found[0])

    values = [
        line
        for name, value in scene.values.items()
        for line in textwrap.wrap(f"{name} = {value}", WIDTH - MAP_WIDTH, subsequent_indent="  ")
    ]
    rows = zip_longest(MAP.split("\n"), values, fillvalue="")
    drawn = [re.sub(r" \w+ ", marked, row.ljust(MAP_WIDTH)) + value for row, value in rows]
    used = (paint(form.format(s), colour) for s, (form, colour) in _MARKS.items() if states[s])
    return [*map(str.rstrip, drawn), " " + "  ".join(used)]


def _code(code: Sequence[str], line: int, paint: Paint, room: int) -> list[str]:
    """Return up to `room` rows of `code` around `line`, which is marked."""
    rows, middle = list[str](), 0
    for number, text in enumerate(code, 1):
        narrow = text.replace("    ", "  ")  # With half the indentation, few lines need wrapping.
        wrapped = textwrap.wrap(narrow, WIDTH - 2, subsequent_indent=" " * 8)
        if number == line:
            middle = len(rows)
        rows += [paint(f"> {x}", "yellow") if number == line else f"  {x}" for x in wrapped]
    first = max(0, min(middle - room // 2, len(rows) - room))
    return rows[first : first + room]


def lesson_text(topic: Topic | None, paint: Paint) -> list[str]:
    """Return the chapter on `topic`, or else the whole lesson, as text to read without keys."""
    blocks = []
    for chapter in (each for each in chapters() if topic in (None, each.topic)):
        blocks += [[paint(_title(chapter), bold=True)], MAP.split("\n")]
        blocks.append(_code(chapter.code, 0, paint, 2 * len(chapter.code)))
        for scene in chapter.scenes:
            values = ", ".join(f"{name} = {value}" for name, value in scene.values.items())
            question = wrap(scene.quiz.text) if scene.quiz else []
            blocks.append([*wrap(scene.text), *wrap(values, "    "), *question])
    return joined(blocks)
