import os
from collections.abc import Sequence
from pathlib import Path

import click

from problems.catalog import find_part

from ..batch.candidates import find_candidates
from ..batch.ranking import Row
from ..batch.run import grade_round, publish
from ..batch.store import Store
from ..errors import InputError
from ..many import Round, require_sandbox
from ..running.bench import usable_cores
from ..views.console import show, wrap
from ..views.plain import one_line
from ..views.progress import progress
from . import options

SHOWN = 10


@click.command("batch", epilog="Example: wordladder batch submissions.zip --out results")
@click.argument("source", metavar="FOLDER_OR_ZIP", type=Path)
@click.option("--out", required=True, metavar="DIR", type=Path, help="Where the results go.")
@options.parts
@options.seed
@options.stretch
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
    candidates = find_candidates(source, out)
    store = Store(out)
    store.check_same_round([candidate.name for candidate in candidates])
    terms = store.begin(seed, parts, stretch, sandbox=not no_sandbox)
    with progress("Grading", len(candidates)) as step:
        graded = grade_round(candidates, terms, store, jobs or usable_cores(), step)
    rows = publish(candidates, terms, store)
    confined = "confined" if terms.sandbox else "NOT confined"
    show(wrap(f"Candidates: {len(rows)} ({graded} graded now, seed {terms.seed}, {confined})"))
    show(["", *_table([row for row in rows if row.rank], terms), *_for_review(rows)])
    show(["", *wrap(str(out / "index.html"), "Ranking:   ")])
    show(wrap(str(out / "feedback"), "To send:   "))
    return 2 if any(cell.verdict == "judge-error" for row in rows for cell in row.cells) else 0


def _table(rows: Sequence[Row], terms: Round) -> list[str]:
    lines = [
        "Rank  Score  " + "".join(f"Part {find_part(p).number}  " for p in terms.parts) + "Name"
    ]
    for row in rows[:SHOWN]:
        scores = ("-" if c.verdict == "not-attempted" else f"{c.score:.2f}" for c in row.cells)
        cells = "".join(f"{score:>6}  " for score in scores)
        lines.append(f"{row.rank:4}  {row.score:5.2f}  {cells}{one_line(row.name)[:34]}")
    return lines + _and_more(len(rows))


def _for_review(rows: Sequence[Row]) -> list[str]:
    marked = [row for row in rows if row.review]
    lines = [line for row in marked[:SHOWN] for line in wrap(f"{row.name}: {row.review}", "  - ")]
    return ["", "For review:", *lines, *_and_more(len(marked))] if marked else []


def _and_more(count: int) -> list[str]:
    return [f"  ... and {count - SHOWN} more"] if count > SHOWN else []
