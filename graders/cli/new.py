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
@click.option("--like", metavar="PART", default="4", help="The part to start from. Default: 4.")
def command(directory: Path, like: str) -> None:
    """Write a question of your own, which works as it stands.

    Edit its statement, settings and reference. Then give DIR wherever a part is asked for.
    """
    [part] = choose_parts(like)
    if not part.number:
        raise InputError("--like takes one of the kit's parts. To start from your own, copy it.")
    name = id_of(Path(os.path.abspath(directory)))
    if any(name in (each.id, each.option) for each in all_parts()):
        raise InputError(f"{name} is the name of one of the kit's parts. Choose another.")
    names = write_part(directory, part)
    show(wrap(f"{directory} holds {', '.join(names)}. After each change:", break_words=False))
    reference = str(directory / "reference.py")
    for words in (["show", str(directory)], ["grade", reference, "--part", str(directory)]):
        show([f"  wordladder {shlex.join(words)}"])
