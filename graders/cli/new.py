"""The `wordladder new` command, which creates a private part."""

import os
import shlex
from pathlib import Path

import click

from problems.catalog import all_parts
from problems.private.part import id_of

from ..batch.new_part import write_part
from ..errors import InputError
from ..grading.parts import choose_parts
from ..report.console import show, wrap


@click.command("new", epilog="Example: wordladder new count-ladders --like 4")
@click.argument("directory", metavar="DIR", type=Path)
@click.option("--like", metavar="PART", default="4", help="The kit's part to copy. Default: 4.")
def command(directory: Path, like: str) -> None:
    """Create a question of your own (a private part) in DIR.

    The new question starts as a working copy of one of the kit's parts. Edit the statement,
    settings and reference solution in DIR. To use the question, give DIR to any command that takes
    a PART.
    """
    [part] = choose_parts(like)
    if not part.number:
        raise InputError("--like takes one of the kit's parts. To reuse your own, copy its folder.")
    name = id_of(Path(os.path.abspath(directory)))
    if any(name in (each.id, each.option) for each in all_parts()):
        raise InputError(f"{name} is one of the kit's parts. Choose another folder name.")
    names = ", ".join(write_part(directory, part))
    show(wrap(f"{directory} holds {names}. Check each edit with:", break_words=False))
    show([f"  wordladder {shlex.join([each, str(directory)])}" for each in ("show", "check")])
