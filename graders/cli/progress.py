"""The `wordladder progress` command, which summarises a learner's practice history."""

from pathlib import Path

import click

from ..errors import InputError
from ..practice.folder import Folder
from ..practice.history import FILE_NAME, History
from ..practice.progress import Progress, progress_lines, progress_page
from ..report.console import Paint, show, wrap
from ..report.saving import save


@click.command("progress", epilog="Example: wordladder progress")
@click.argument("directory", metavar="[DIR]", required=False, type=Path)
def command(directory: Path | None) -> None:
    """Show how your practice has gone from day to day.

    DIR is the practice folder (default ./practice). The summary is printed, and also saved as the
    page progress.html in DIR.
    """
    folder = Folder.chosen(directory)
    if not (folder.path / FILE_NAME).is_file() and not folder.is_set_up():
        raise InputError(f"{folder.path} is not a practice folder. Run `wordladder practice`.")
    history = History(folder.path)
    progress = Progress.of(history.events)
    show(progress_lines(progress, Paint.for_stdout()) or ["No attempt has been graded yet."])
    save(page := folder.path / "progress.html", [progress_page(progress)])
    show(["", *wrap(history.damage), *wrap(str(page), "Progress page: ", break_words=False)])
