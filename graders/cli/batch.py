"""The `wordladder batch` command, which grades a round of candidates."""

import os
from pathlib import Path

import click

from ..batch import marks
from ..batch.anonymous import keys_of
from ..batch.candidates import find_candidates
from ..batch.marked_code import outdated_marks
from ..batch.publish import KEY_FILE, Round
from ..batch.roster import with_roster
from ..batch.run import grade_round
from ..batch.store import Store
from ..batch.views import listed, ranking_lines, settings_lines
from ..errors import InputError
from ..grading.many import require_sandbox
from ..grading.parts import check_trusted, choose_parts
from ..report.console import show, wrap
from ..report.progress import progress
from ..sandbox.context import usable_cores
from . import shared

ANONYMITY_NOTICE = (
    "The kit masked the names, ids and email addresses that it knows. Other identifying text may "
    f"remain. Do not give reviewers {KEY_FILE}, graded/, earlier/, or a {marks.FILE} that was "
    "first written with real names."
)


@click.command("batch", epilog="Example: wordladder batch submissions.zip --out results")
@click.argument("source", metavar="FOLDER_OR_ZIP", type=Path)
@click.option("--out", required=True, metavar="DIR", type=Path, help="The folder for the results.")
@shared.parts
@shared.seed
@shared.stretch
@click.option(
    "--weight",
    "weights",
    metavar="NAME=N",
    multiple=True,
    help="Give a part (default 1), or a column of marks.csv (default 0), the weight N.",
)
@click.option("--pass-mark", metavar="X", help="The lowest passing total, from 0 to 1, or `none`.")
@click.option(
    "--partial-credit/--no-partial-credit", default=None, help="Rank by credit, and not by score."
)
@click.option("--roster", metavar="FILE", help="A list of everyone expected, or `none`.")
@click.option("--anonymous/--no-anonymous", default=None, help="Hide who each candidate is.")
@click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Grade N at once. Default: all cores."
)
@click.option("--no-sandbox", is_flag=True, help="Run candidates' code without the sandbox.")
def command(
    source: Path,
    out: Path,
    parts: tuple[str, ...],
    seed: str | None,
    stretch: bool,
    weights: tuple[str, ...],
    pass_mark: str | None,
    partial_credit: bool | None,
    roster: str | None,
    anonymous: bool | None,
    jobs: int | None,
    no_sandbox: bool,
) -> int:
    """Grade a round of candidates and rank them.

    FOLDER_OR_ZIP is a course site's bulk download, or holds one file, folder or zip for each
    candidate. Run the command again to grade new or changed submissions, or to apply your marks or
    new options. A round remembers its options until you give new values. Give all the weights
    together, each with a --weight.
    """
    if not no_sandbox:
        require_sandbox()
    if os.path.realpath(out) == os.path.realpath(source):
        raise InputError("--out is the folder of submissions. Give --out a different folder.")
    entries, store, jobs = find_candidates(source, out), Store(out), jobs or usable_cores()
    names = [name for each in entries.candidates for name in (each.name, *each.entries)]
    store.check_same_round(names, [each.person for each in entries.candidates if each.person])
    check_trusted(parts, source)
    options = store.options(seed, parts, stretch, sandbox=not no_sandbox)
    check_trusted(options.folders, source)
    options.load()
    choose_parts(options.folders)  # A private part may have gained a wrong answer.
    settings = store.settings().updated(pass_mark, anonymous, partial_credit, roster)
    settings = settings.with_weights(weights, options.parts, marks.own_columns(out))
    entries = with_roster(entries, Path(settings.roster)) if settings.roster else entries
    candidates = entries.candidates
    keys = keys_of(candidates, settings.salt)
    marked, notices = marks.read_marks(out, candidates, keys)
    marks.check_weighted(marked, settings.column_weights, keys)

    # Nothing is written before this point, so that bad input leaves the results folder untouched.
    store = Store(out, settings.anonymous)
    if entries.site:
        show(wrap(f"The submissions are a download from {entries.site}. Each person gets one row."))
    for notice in store.set_aside_unusable(options):
        show(wrap(notice, break_words=False))
    store.record(options, settings)
    with progress("Grading", len(candidates)) as step:
        graded = grade_round(candidates, options, store, jobs, step)
    by_name = {each.name: each for each in candidates}
    outdated = outdated_marks(out, by_name, keys, marked)
    this_round = Round(store, options, settings, by_name, keys, marked, outdated)
    remarks = list(map(this_round.masked, entries.remarks))
    remarks += this_round.roster_remarks()
    rows = this_round.publish(remarks, jobs)

    confined = "confined" if options.sandbox else "NOT confined"
    show(wrap(f"Candidates: {len(rows)} ({graded} graded now, seed {options.seed}, {confined})"))
    show([*settings_lines(rows, options, settings), "", *ranking_lines(rows, options, settings)])
    show([*listed("Notes on the files:", remarks), *listed("Notes on your marks:", notices), ""])
    _show_output_paths(out, settings.anonymous)
    return 0 if all(row.report.is_judged for row in rows) else 2


def _show_output_paths(out: Path, anonymous: bool) -> None:
    """Print the paths of the main results in `out`, and a warning if the round is `anonymous`."""
    places = {"Ranking": "index.html", "Feedback": "feedback", "Your marks": marks.FILE}
    for label, name in (places | ({"Who is who": KEY_FILE} if anonymous else {})).items():
        show(wrap(str(out / name), f"{label + ':':12}", break_words=False))
    if anonymous:
        show(["", *wrap(ANONYMITY_NOTICE)])
