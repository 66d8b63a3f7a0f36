"""The `wordladder progress` command, which summarises a learner's practice history."""

import shutil
import sys
from pathlib import Path

import click

from ..errors import InputError
from ..practice.folder import Folder
from ..practice.history import FILE_NAME
from ..practice.next_step import next_step
from ..practice.progress import Progress, progress_lines, progress_page
from ..report.console import Paint, show, wrap
from ..report.saving import save


@click.command("progress", epilog="Example: wordladder progress")
@click.argument("directory", metavar="[DIR]", required=False, type=Path)
def command(directory: Path | None) -> None:
    """Show what to do next, and how your practice has gone.

    DIR is the practice folder (default ./practice). The summary is printed, and also saved as the
    page progress.html in DIR.
    """
    folder = Folder.chosen(directory)
    if not (folder.path / FILE_NAME).is_file() and not folder.is_set_up():
        raise InputError(f"{folder.path} is not a practice folder. Run `wordladder practice`.")
    history, paint = folder.history(), Paint.for_stdout()
    progress = Progress.of(history)
    step = next_step(folder, history, progress.unsolved)
    lines = [*step.lines(paint), "", *progress_lines(progress, paint)]
    show(lines)
    save(page := folder.path / "progress.html", [progress_page(progress, step)])
    show(["", *wrap(history.damage), *wrap(str(page), "Progress page: ", break_words=False)])
    if len(lines) + 4 > shutil.get_terminal_size().lines and sys.stdout.isatty():
        show(["", *step.lines(paint)])  # The first lines have scrolled away.
