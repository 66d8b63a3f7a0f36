import json

import click

from ..compare.comparison import Comparison
from ..compare.courses import courses
from ..compare.entrants import from_path, references, rules_of
from ..compare.race import LIMIT, race
from ..compare.views import comparison_lines, comparison_page
from ..judge.grading import choose_parts
from ..report.console import Paint, show
from ..report.progress import progress
from ..sandbox.context import RunContext
from ..sandbox.policy import why_unconfined
from ..solve.words import load_words
from . import shared
from .shared import check_outputs, write_output


@click.command("compare", epilog="Example: wordladder compare ladder.py --html race.html")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--part", "part_name", metavar="PART", default="4", help="Whose rules. Default: 4.")
@shared.dictionary
@shared.json_file
@shared.html_file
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
    context = RunContext()
    entrants = references(part) + [from_path(file, part, context) for file in dict.fromkeys(files)]
    graphs = courses(load_words(dictionary), rules_of(part))
    with progress("Racing", len(entrants) * len(graphs)) as step:
        results = race(entrants, graphs, context, step)
    comparison = Comparison(
        part, graphs, results, context.calibration.seconds(LIMIT), not why_unconfined()
    )
    if not stdout_taken:
        show(comparison_lines(comparison, Paint.for_stdout()))
    if json_file:
        write_output(json_file, json.dumps(comparison.to_dict(), indent=2) + "\n")
    if html_file:
        write_output(html_file, comparison_page(comparison))
    return 0
