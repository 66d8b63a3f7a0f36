import sys

import click

from solutions.fastest import fastest_finder
from solutions.strategies import FINDERS, SEARCHES

from ..report.console import Paint, show, wrap
from ..solve.ladder import checked_ends, why_no_ladder
from ..solve.words import load_words, spelling
from . import shared
from .shared import STDOUT, check_outputs, write_output


@click.command("solve", epilog="Example: wordladder solve cold warm -d words.txt -o ladder.txt")
@click.argument("start")
@click.argument("target")
@shared.dictionary
@click.option("-o", "--output", metavar="F", help="Write the ladder here, one word a line.")
@click.option("--edits", type=click.IntRange(1, 2), default=1, help="Most letters a move changes.")
@click.option("--search", type=click.Choice(list(SEARCHES)), default="bidirectional")
@click.option("--neighbors", type=click.Choice(list(FINDERS)), help="Default: the fastest.")
def command(
    start: str,
    target: str,
    dictionary: str | None,
    output: str | None,
    edits: int,
    search: str,
    neighbors: str | None,
) -> int:
    """Find a shortest ladder between two words.

    Neither end has to be in the dictionary. Exits 1 if there is no ladder. Another way to write
    it: wordladder -s:cold -e:warm -d:words.txt -o:ladder.txt
    """
    start, target = checked_ends(start, target)
    check_outputs([output], inputs=[dictionary])
    spelled = spelling(start, target, load_words(dictionary))
    start, target, words = spelled.start, spelled.target, spelled.words
    finder = FINDERS[neighbors] if neighbors else fastest_finder
    near = finder(sorted({*words, start, target}), edits)
    ladder = SEARCHES[search](start, target, near)
    if not ladder:
        reason = (
            why_no_ladder(start, target, near) if words else f"no word has {len(start)} letters"
        )
        _remark(f"No ladder from {start} to {target}: {reason}.")
        return 1
    if output is None and sys.stdout.isatty():
        show(Paint.for_stdout().ladder(ladder))
    else:
        write_output(output or STDOUT, "".join(f"{word}\n" for word in ladder))
    if sys.stdout.isatty() and output != STDOUT:
        size = f"{len(ladder)} word{'s' * (len(ladder) > 1)}"
        _remark(f"{size}, written to {output}" if output else size)
    if dropped := [spelled.written[word] for word in ladder if word in spelled.written]:
        _remark(f"Accents were dropped, as no two words differ only by them: {', '.join(dropped)}.")
    if search == "dfs":
        _remark("This is the first ladder that DFS found. It may not be shortest.")
    return 0


def _remark(text: str) -> None:
    click.echo("\n".join(wrap(text)), err=True)
