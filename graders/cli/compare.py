import json

import click

from ..compare.comparison import Comparison
from ..compare.courses import courses
from ..compare.entrants import from_path, references
from ..compare.race import LIMIT, race
from ..grading import choose_parts
from ..running.bench import Bench
from ..views.console import Paint, show
from ..views.progress import progress
from ..views.race_views import comparison_lines, comparison_page
from . import options
from .dictionary import load_words
from .outputs import check_outputs, write_output


@click.command("compare", epilog="Example: wordladder compare ladder.py --html race.html")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--part", "part_name", metavar="PART", default="4", help="Whose rules. Default: 4.")
@options.dictionary
@options.json_file
@options.html_file
def command(
    files: tuple[str, ...],
    part_name: str,
    dictionary: str | None,
    json_file: str | None,
    html_file: str | None,
) -> int:
    """Race the reference strategies, and any files of yours.

    They run on English words, a chain, a dense graph and an unreachable target, at growing sizes.
    """
    stdout_taken = check_outputs([json_file, html_file], inputs=[*files, dictionary])
    [part] = choose_parts(part_name)
    entrants = references(part) + [from_path(file, part) for file in dict.fromkeys(files)]
    graphs, bench = courses(load_words(dictionary), part.rules), Bench()
    with progress("Racing", len(entrants) * len(graphs)) as step:
        results = race(entrants, graphs, bench, step)
    comparison = Comparison(
        part, graphs, results, bench.pace.seconds(LIMIT), bench.policy is not None
    )
    if not stdout_taken:
        show(comparison_lines(comparison, Paint.for_stdout()))
    if json_file:
        write_output(json_file, json.dumps(comparison.to_dict(), indent=2) + "\n")
    if html_file:
        write_output(html_file, comparison_page(comparison))
    return 0
