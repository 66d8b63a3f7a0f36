import sys

import click

from solutions.fastest import fastest_finder
from solutions.neighbors import Neighbors
from solutions.strategies import FINDERS, SEARCHES
from solutions.wordlist import normal

from ..errors import InputError
from ..views.console import Paint, show, wrap
from . import options
from .dictionary import load_words
from .outputs import STDOUT, check_outputs, write_output

MOST_LETTERS = 64


@click.command("solve", epilog="Example: wordladder solve cold warm -d words.txt -o ladder.txt")
@click.argument("start")
@click.argument("target")
@options.dictionary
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
    start, target = _ends(start, target)
    check_outputs([output], inputs=[dictionary])
    words = [word for word in load_words(dictionary) if len(word) == len(start)]
    finder = FINDERS[neighbors] if neighbors else fastest_finder
    near = finder(sorted({*words, start, target}), edits)
    ladder = SEARCHES[search](start, target, near)
    if not ladder:
        reason = _why_not(start, target, near) if words else f"no word has {len(start)} letters"
        _remark(f"No ladder from {start} to {target}: {reason}.")
        return 1
    if output is None and sys.stdout.isatty():
        show(Paint.for_stdout().ladder(ladder))
    else:
        write_output(output or STDOUT, "".join(f"{word}\n" for word in ladder))
    if sys.stdout.isatty() and output != STDOUT:
        size = f"{len(ladder)} word{'s' * (len(ladder) > 1)}"
        _remark(f"{size}, written to {output}" if output else size)
    if search == "dfs":
        _remark("This is the first ladder that DFS found. It may not be shortest.")
    return 0


def _remark(text: str) -> None:
    click.echo("\n".join(wrap(text)), err=True)


def _ends(start: str, target: str) -> tuple[str, str]:
    start, target = normal(start.strip()), normal(target.strip())
    for word in (start, target):
        if not word.isalpha() or len(word) > MOST_LETTERS:
            raise InputError(f"{word[:70]!r} is not a word. Use 1 to {MOST_LETTERS} letters only.")
    if len(start) != len(target):
        raise InputError(
            f"{start} has {len(start)} letters and {target} has {len(target)}. "
            "Choose two words of one length."
        )
    return start, target


def _why_not(start: str, target: str, near: Neighbors) -> str:
    for end in (target, start):
        if not list(near(end)):
            return f"{end} has no neighbours in the dictionary"
    # Flood from both ends in step, so the cost is that of the smaller island.
    islands = [({end}, [end]) for end in (start, target)]
    while all(todo for _, todo in islands):
        for seen, todo in islands:
            new = set(near(todo.pop())) - seen
            seen |= new
            todo += new
    end, (seen, _) = next(
        pair for pair in zip((start, target), islands, strict=True) if not pair[1][1]
    )
    some = ", ".join(sorted(seen - {end})[:5]) + (", ..." if len(seen) > 6 else "")
    return f"{end} is on an island of {len(seen):,} words, with {some}"
