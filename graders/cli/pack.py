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
@shared.language("Repeat it for several. Default: python.", multiple=True)
def command(out: Path, parts: tuple[str, ...], language: tuple[str, ...]) -> None:
    """Write the zip to send to candidates.

    It holds statements, stubs, sample tests and how to hand in, and nothing that gives an answer
    away.
    """
    chosen = choose_parts(parts)
    names = write_pack(out, chosen, choose_languages(language))
    flags = [f"--part={part.option}" for part in chosen] * (chosen != main_parts())
    show(wrap(f"{out} holds {', '.join(names)}."))
    show(["", "Put the replies in one folder, and then:"])
    show([f"  {shlex.join(['wordladder', 'batch', 'replies', '--out', 'results', *flags])}"])
