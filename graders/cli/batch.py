import os
from pathlib import Path

import click

from ..batch import marks
from ..batch.anonymous import keys_of
from ..batch.candidates import find_candidates
from ..batch.publish import KEY_FILE, Round
from ..batch.run import grade_round
from ..batch.store import Store
from ..batch.views import listed, ranking_lines, settings_lines
from ..errors import InputError
from ..grading.many import require_sandbox
from ..grading.parts import check_trusted
from ..report.console import show, wrap
from ..report.progress import progress
from ..sandbox.context import usable_cores
from . import shared

ANONYMOUS = (
    "The names, ids and addresses that the kit knows are masked. Others may remain. "
    f"Keep {KEY_FILE}, graded/ and earlier/ from the reviewers, and any {marks.FILE} that was "
    "begun with names."
)


@click.command("batch", epilog="Example: wordladder batch submissions.zip --out results")
@click.argument("source", metavar="FOLDER_OR_ZIP", type=Path)
@click.option("--out", required=True, metavar="DIR", type=Path, help="Where the results go.")
@shared.parts
@shared.seed
@shared.stretch
@click.option(
    "--weight", "weights", metavar="PART=N", multiple=True, help="Default: 1. May be repeated."
)
@click.option("--pass-mark", metavar="X", help="The lowest total that passes, 0 to 1; or none.")
@click.option("--anonymous/--no-anonymous", default=None, help="Mask names, ids and addresses.")
@click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Default: one for each core."
)
@click.option("--no-sandbox", is_flag=True, help="Run the code unconfined, with limits only.")
def command(
    source: Path,
    out: Path,
    parts: tuple[str, ...],
    seed: str | None,
    stretch: bool,
    weights: tuple[str, ...],
    pass_mark: str | None,
    anonymous: bool | None,
    jobs: int | None,
    no_sandbox: bool,
) -> int:
    """Grade a round of candidates into a ranking.

    Give a site's bulk download, or a file, folder or zip for each candidate. Run it again to grade
    what is new or changed, or to apply your marks, other weights or another pass mark. A round
    keeps its options until you give others.
    """
    if not no_sandbox:
        require_sandbox()
    if os.path.realpath(out) == os.path.realpath(source):
        raise InputError("The results cannot go among the submissions. Give another --out.")
    entries, store, jobs = find_candidates(source, out), Store(out), jobs or usable_cores()
    candidates = entries.candidates
    names = [name for each in candidates for name in (each.name, *each.entries)]
    store.check_same_round(names, [each.person for each in candidates if each.person])
    check_trusted(parts, source)
    options = store.options(seed, parts, stretch, sandbox=not no_sandbox)
    check_trusted(options.folders, source)
    options.load()
    settings = store.settings().updated(options.parts, weights, pass_mark, anonymous)
    keys = keys_of(candidates, settings.salt)
    marked, notices = marks.read_marks(out, candidates, keys)

    # Nothing is written until all that was given is known to be sound.
    store = Store(out, settings.anonymous)
    site = [f"This is a download from {entries.site}, with a row a person."] * bool(entries.site)
    for notice in (*site, *store.set_aside_unusable(options)):
        show(wrap(notice, break_words=False))
    store.record(options, settings)
    with progress("Grading", len(candidates)) as step:
        graded = grade_round(candidates, options, store, jobs, step)
    this_round = Round(store, options, settings, {c.name: c for c in candidates}, keys, marked)
    remarks = list(map(this_round.masked, entries.remarks))
    rows = this_round.publish(remarks, jobs)

    confined = "confined" if options.sandbox else "NOT confined"
    show(wrap(f"Candidates: {len(rows)} ({graded} graded now, seed {options.seed}, {confined})"))
    show([*settings_lines(rows, options, settings), "", *ranking_lines(rows, options)])
    show([*listed("Also in the round:", remarks), *listed("Your marks:", notices), ""])
    _show_places(out, settings.anonymous)
    return 0 if all(row.report.is_judged for row in rows) else 2


def _show_places(out: Path, anonymous: bool) -> None:
    places = {"Ranking": "index.html", "To send": "feedback", "To mark": marks.FILE}
    for label, name in (places | ({"Who is who": KEY_FILE} if anonymous else {})).items():
        show(wrap(str(out / name), f"{label + ':':12}", break_words=False))
    if anonymous:
        show(["", *wrap(ANONYMOUS)])
