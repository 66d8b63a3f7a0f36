"""The `wordladder hint` command, which prints a part's hints."""

import click

from ..grading.parts import choose_parts
from ..practice.teaching import hint_lines
from ..report.console import Paint, show


@click.command("hint", epilog="Example: wordladder hint 3 2")
@click.argument("name", metavar="PART")
@click.argument("count", metavar="[N]", type=click.IntRange(min=1), default=1)
def command(name: str, count: int) -> None:
    """Print a part's first N hints (default 1).

    The first hint is a small nudge, and the last hint outlines a solution.
    """
    [part] = choose_parts(name)
    show(hint_lines(part, count, Paint.for_stdout()))
