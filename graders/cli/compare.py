"""`wordladder compare`: races the user's files and the kit's own answers."""

import json
from pathlib import Path

import click

from problems.ladders.problem import LadderProblem
from problems.ladders.variant import MAX_LENGTH

from ..compare.comparison import all_finished, compare, with_steps
from ..compare.courses import Course, WordList, courses, pair_course
from ..compare.data import comparison_data
from ..compare.entrants import from_path, problem_of, references
from ..compare.verdict import steps_for_verdict
from ..compare.views import comparison_lines
from ..errors import InputError
from ..grading.parts import choose_parts
from ..languages.catalog import choose_languages
from ..report.console import Paint, show
from ..report.progress import progress
from ..sandbox.context import RunContext
from ..solve.ladder import checked_word
from ..solve.words import load_words
from . import shared
from .shared import check_outputs, write_output


@click.command("compare", epilog="Example: wordladder compare ladder.py --html race.html")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option(
    "--part", "part_name", metavar="PART", default="4", help="The part to race. Default: 4."
)
@click.option("--no-references", is_flag=True, help="Race only your own files.")
@click.option("--tables", is_flag=True, help="Also show each course's numbers and reasons.")
@shared.dictionary
@click.option("--pair", nargs=2, metavar="START TARGET", help="Race on these two words alone.")
@click.option(
    "--length",
    type=click.IntRange(1, MAX_LENGTH),
    metavar="N",
    help="Take the list's words of N letters. Default: 5, if enough of them are connected.",
)
@shared.json_file
@shared.html_file
def command(
    files: tuple[str, ...],
    part_name: str,
    no_references: bool,
    tables: bool,
    dictionary: str | None,
    pair: tuple[str, str] | None,
    length: int | None,
    json_file: str | None,
    html_file: str | None,
) -> int:
    """Race your files against the kit's own: which to use, and why.

    The courses are English words, a chain, a dense graph, an unreachable target and a short search,
    each at growing sizes, as far as the part's rules allow them.
    """
    stdout_taken = check_outputs([json_file, html_file], inputs=[*files, dictionary])
    if no_references and not files:
        raise InputError("With --no-references there is nobody to race. Name a file of yours.")
    [part] = choose_parts(part_name)
    source = WordList(load_words(dictionary), dictionary and Path(dictionary).name)
    graphs = _courses(source, problem_of(part), pair, length)
    context = RunContext()
    own = [from_path(file, part, context) for file in dict.fromkeys(files)]
    languages = choose_languages([entrant.program.language.id for entrant in own])
    entrants = own if no_references else [*references(part, languages, context), *own]
    brief = not (tables or json_file or html_file)
    with progress("Racing", len(entrants) * len(graphs)) as step:
        comparison = compare(part, entrants, graphs, context, step, brief)
    wanted = steps_for_verdict(comparison) if brief else all_finished(comparison)
    with progress("Counting steps", len(wanted)) as step:
        comparison = with_steps(comparison, wanted, context, step)
    if not stdout_taken:
        show(comparison_lines(comparison, Paint.for_stdout(), tables))
    if json_file:
        write_output(json_file, json.dumps(comparison_data(comparison), indent=2) + "\n")
    if html_file:
        from ..compare.page import comparison_page

        write_output(html_file, comparison_page(comparison))
    return 0


def _courses(
    source: WordList, problem: LadderProblem, pair: tuple[str, str] | None, length: int | None
) -> list[Course]:
    if not problem.variant.classic and (source.file or pair or length):
        raise InputError("This part's words are not English. Leave out -d, --pair and --length.")
    if not pair:
        return courses(source, problem, length)
    start, target = map(checked_word, pair)
    if length not in (None, len(start)):
        raise InputError(f"{start} has {len(start)} letters, not {length}. Leave out --length.")
    return [pair_course(source, problem, start, target)]
