"""The `wordladder pack` command, which writes a take-home zip for candidates."""

import shlex
from pathlib import Path

import click

from problems.catalog import main_parts

from ..batch.pack import write_pack
from ..grading.parts import choose_parts
from ..languages.catalog import choose_languages
from ..report.console import show, wrap
from . import shared


@click.command("pack", epilog="Example: wordladder pack take-home.zip --part 1 --part 4")
@click.argument("out", metavar="OUT.zip", type=Path)
@shared.parts
@shared.language("A language to offer. May be repeated. Default: python.", multiple=True)
def command(out: Path, parts: tuple[str, ...], language: tuple[str, ...]) -> None:
    """Write a take-home zip to send to candidates.

    The zip holds statements, starter files, sample tests and instructions for handing in. The zip
    holds no hint, hidden test case or answer.
    """
    chosen = choose_parts(parts)
    names = write_pack(out, chosen, choose_languages(language))
    flags = [f"--part={part.option}" for part in chosen] if chosen != main_parts() else []
    show(wrap(f"{out} holds {', '.join(names)}."))
    show(["", "To grade the candidates' replies, put them in a folder `replies` and run:"])
    show([f"  {shlex.join(['wordladder', 'batch', 'replies', '--out', 'results', *flags])}"])
