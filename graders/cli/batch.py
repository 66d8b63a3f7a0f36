import os
from pathlib import Path

import click

from ..batch.candidates import find_candidates
from ..batch.run import grade_round, publish
from ..batch.store import Store
from ..batch.views import listed, ranking_lines
from ..errors import InputError
from ..judge.many import require_sandbox
from ..report.console import show, wrap
from ..report.progress import progress
from ..sandbox.context import usable_cores
from . import shared


@click.command("batch", epilog="Example: wordladder batch submissions.zip --out results")
@click.argument("source", metavar="FOLDER_OR_ZIP", type=Path)
@click.option("--out", required=True, metavar="DIR", type=Path, help="Where the results go.")
@shared.parts
@shared.seed
@shared.stretch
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
    jobs: int | None,
    no_sandbox: bool,
) -> int:
    """Grade a round of candidates into a ranking.

    Each top-level file, folder or zip is one candidate. Run it again to carry on after an
    interruption, or to grade only what is new or changed.
    """
    if not no_sandbox:
        require_sandbox()
    if os.path.realpath(out) == os.path.realpath(source):
        raise InputError("The results cannot go among the submissions. Give another --out.")
    entries, store = find_candidates(source, out), Store(out)
    candidates = entries.candidates
    store.check_same_round([candidate.name for candidate in candidates])
    options = store.begin(seed, parts, stretch, sandbox=not no_sandbox)
    for notice in store.set_aside_unusable(options):
        show(wrap(notice, break_words=False))
    with progress("Grading", len(candidates)) as step:
        graded = grade_round(candidates, options, store, jobs or usable_cores(), step)
    rows = publish(candidates, options, store, entries.remarks)
    confined = "confined" if options.sandbox else "NOT confined"
    show(wrap(f"Candidates: {len(rows)} ({graded} graded now, seed {options.seed}, {confined})"))
    show(["", *ranking_lines(rows, options), *listed("Also in the round:", entries.remarks)])
    show(["", *wrap(str(out / "index.html"), "Ranking:   ")])
    show(wrap(str(out / "feedback"), "To send:   "))
    return 0 if all(row.report.is_judged for row in rows) else 2
