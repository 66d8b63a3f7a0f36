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
    """Show your practice over the days, here and as a page.

    DIR is the practice folder (default ./practice). The page is its progress.html.
    """
    folder = Folder.chosen(directory)
    if not (folder.path / FILE_NAME).is_file() and not folder.is_set_up():
        raise InputError(f"{folder.path} is no practice folder. Begin with `wordladder practice`.")
    history = History(folder.path)
    progress = Progress.of(history.events)
    show(progress_lines(progress, Paint.for_stdout()) or ["No attempt has been graded yet."])
    save(page := folder.path / "progress.html", [progress_page(progress)])
    show(["", *wrap(history.damage), *wrap(str(page), "As a page: ", break_words=False)])
