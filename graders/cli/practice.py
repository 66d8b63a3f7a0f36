import signal
import sys
from pathlib import Path

import click

from ..errors import InputError
from ..judge.grading import choose_seed
from ..practice.folder import Folder
from ..practice.history import History
from ..practice.interview import Interview
from ..practice.loop import Loop
from ..practice.screen import screen_lines
from ..practice.session import Session
from ..report.console import Paint, show, wrap
from ..report.saving import save

LONGEST_INTERVIEW = 24 * 60


@click.command("practice", epilog="Example: wordladder practice --minutes 45")
@click.argument("directory", metavar="[DIR]", required=False, type=Path)
@click.option("--minutes", type=float, metavar="N", help="Hold a mock interview of this length.")
@click.option("--once", is_flag=True, help="Grade once, show the current part and exit.")
def command(directory: Path | None, minutes: float | None, once: bool) -> int:
    """Solve the parts, graded on every save.

    Makes DIR (default ./practice) with a stub and a statement for each part, or carries on with
    it. Your files are never overwritten.
    """
    interactive = not once and sys.stdin.isatty() and sys.stdout.isatty()
    if minutes is not None and not 0 < minutes <= LONGEST_INTERVIEW:
        raise InputError(f"--minutes must be above 0 and at most {LONGEST_INTERVIEW}.")
    if minutes and not interactive:
        raise InputError("A mock interview needs a terminal. Run it in one, without --once.")
    directory = directory or Path("." if Folder(Path()).is_set_up() else "practice")
    folder, paint = Folder(directory), Paint.for_stdout()
    folder.set_up()
    if minutes:
        _hold(Interview(folder, minutes, choose_seed(None), paint))
        return 0
    session = Session(folder, History(directory), choose_seed(None), paint)
    if interactive:
        Loop(session).run()
        show(["Your work is saved. Run the same command to carry on."])
        return 0
    try:
        session.begin()
        session.background.wait()
    finally:
        session.background.cancel()
    show(screen_lines(session, keys=False))
    return 0


def _hold(interview: Interview) -> None:
    from ..practice.scorecard import scorecard_lines, scorecard_page

    page = interview.folder.path / "scorecard.html"
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # A closed terminal then just ends the input.
    try:
        Loop(interview).run()
        click.clear()
        show(["The interview is over. Grading what is saved.", ""])
    finally:
        card = interview.finish()
        save(page, [scorecard_page(card)])
    show(scorecard_lines(card, interview.paint))
    show(wrap(str(page), "As a page: ", break_words=False))
