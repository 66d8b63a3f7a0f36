"""The `wordladder solve` command, which finds a ladder between two words."""

import sys

import click

from solutions.fastest import fastest_finder
from solutions.strategies import FINDERS, SEARCHES

from ..report.console import Paint, show, warn
from ..solve.ladder import checked_ends, why_no_ladder
from ..solve.words import load_words, spelling
from . import shared


@click.command("solve", epilog="Example: wordladder solve cold warm -d words.txt -o ladder.txt")
@click.argument("start")
@click.argument("target")
@shared.dictionary
@click.option("-o", "--output", metavar="F", help="Write the ladder to F, one word per line.")
@click.option(
    "--edits", type=click.IntRange(1, 2), default=1, help="Most letters changed per move."
)
@click.option(
    "--search", type=click.Choice(SEARCHES), default="bidirectional", help="Default: bidirectional."
)
@click.option(
    "--neighbors", type=click.Choice(FINDERS), help="How to find neighbours. Default: the fastest."
)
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

    START and TARGET do not have to be in the dictionary. The exit status is 1 if there is no
    ladder. The command can also be written as: wordladder -s:cold -e:warm -d:words.txt
    -o:ladder.txt
    """
    start, target = checked_ends(start, target)
    shared.check_outputs([output], inputs=[dictionary])
    spelled = spelling(start, target, load_words(dictionary))
    start, target, words = spelled.start, spelled.target, spelled.words
    finder = FINDERS[neighbors] if neighbors else fastest_finder
    near = finder(sorted({*words, start, target}), edits)
    ladder = SEARCHES[search](start, target, near)
    if not ladder:
        why = why_no_ladder(start, target, near) if words else f"no word has {len(start)} letters"
        warn(f"There is no ladder from {start} to {target}: {why}.")
        return 1
    if output is None and sys.stdout.isatty():
        show(Paint.for_stdout().ladder(ladder))
    else:
        shared.write_output(output or shared.STDOUT, "".join(f"{word}\n" for word in ladder))
    if sys.stdout.isatty() and output != shared.STDOUT:
        size = f"{len(ladder)} {'words' if len(ladder) > 1 else 'word'}"
        warn(f"{size}, written to {output}" if output else size)
    if dropped := [spelled.written[word] for word in ladder if word in spelled.written]:
        warn(f"Accents were dropped, as no two words differ only in accents: {', '.join(dropped)}.")
    if search == "dfs":
        warn("Depth-first search gives the first ladder it finds, which may not be shortest.")
    return 0
