"""The `wordladder learn` command, which teaches the searches that the parts need."""

import sys

import click

from ..errors import InputError
from ..report.console import Paint, show, wrap
from ..report.topics import Topic
from . import shared

TOPICS = {name: each for n, each in enumerate(Topic, 1) for name in (each.value, str(n))}
"""Each chapter's topic, by its name and by its number."""


@click.command("learn", epilog="Example: wordladder learn bfs")
@click.argument("chapter", required=False)
@shared.html_file
def command(chapter: str | None, html_file: str | None) -> None:
    """Take a lesson of ten minutes on graphs, DFS and BFS.

    CHAPTER is the chapter to start from, by its number or its name: graph, dfs, route, bfs,
    two-ends or neighbours. With --html, the whole lesson is written as one page instead.
    """
    from ..practice.lesson.page import lesson_page
    from ..practice.lesson.terminal import give_lesson, lesson_text

    topic, paint = TOPICS.get((chapter or "").lower()), Paint.for_stdout()
    if chapter and not topic:
        raise InputError(f"There is no chapter {chapter!r}. Choose one of {', '.join(Topic)}.")
    if html_file:
        stdout_taken = shared.check_outputs([html_file])
        shared.write_output(html_file, lesson_page())
        if not stdout_taken:
            show(wrap(f"The lesson is in {html_file}. Open it in a browser.", break_words=False))
        return
    if sys.stdin.isatty() and sys.stdout.isatty():
        give_lesson(topic, paint)
    else:
        show([*lesson_text(topic, paint), ""])
    show(["Next: write a search yourself. Run:", paint("  wordladder practice", "cyan")])
