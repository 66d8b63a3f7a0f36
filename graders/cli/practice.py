import signal
import sys
from dataclasses import replace
from pathlib import Path

import click

from problems.catalog import all_parts, main_parts
from problems.part import Part

from ..errors import InputError
from ..grading.parts import choose_parts, choose_seed
from ..languages.catalog import choose_languages, require_toolchain
from ..practice import drill
from ..practice.folder import Folder
from ..practice.history import History
from ..practice.interview import Interview
from ..practice.loop import Loop
from ..practice.questions import ask, questions_for
from ..practice.review import Review, due_parts
from ..practice.scorecard import scorecard_lines, scorecard_page
from ..practice.screen import screen_lines
from ..practice.session import Session
from ..report.console import Paint, show, wrap
from ..report.saving import save
from . import shared

LONGEST_INTERVIEW, USUAL_INTERVIEW = 24 * 60, 45


@click.command("practice", epilog="Example: wordladder practice --minutes 45")
@click.argument("directory", metavar="[DIR]", required=False, type=Path)
@shared.parts
@shared.language("Default: the folder's own, or python.")
@click.option("--minutes", type=float, metavar="N", help="Hold a mock interview of this length.")
@click.option("--strict", is_flag=True, help="In it, grade only the examples until the end.")
@click.option("--drill", "is_drill", is_flag=True, help="Find one slip in a working answer.")
@click.option("--once", is_flag=True, help="Grade once, show the current part and exit.")
def command(
    directory: Path | None,
    parts: tuple[str, ...],
    language: str | None,
    minutes: float | None,
    strict: bool,
    is_drill: bool,
    once: bool,
) -> int:
    """Solve the parts, graded on every save.

    Makes DIR (default ./practice) with a stub and a statement for each part, or carries on with
    it. It opens on any part that is due for another try. Your files are never overwritten.
    """
    interactive = not once and sys.stdin.isatty() and sys.stdout.isatty()
    if minutes is not None and not 0 < minutes <= LONGEST_INTERVIEW:
        raise InputError(f"--minutes must be above 0 and at most {LONGEST_INTERVIEW}.")
    if is_drill and strict:
        raise InputError("--strict is for a mock interview. Choose one of it and --drill.")
    if (minutes or strict or is_drill) and not interactive:
        what = "A drill" if is_drill else "A mock interview"
        raise InputError(f"{what} needs a terminal. Run it in one, without --once.")
    chosen = choose_parts(parts) if parts else ()
    folder = Folder.chosen(directory, choose_languages([language])[0] if language else None)
    paint, seed = Paint.for_stdout(), choose_seed(None)
    require_toolchain(folder.language)
    folder.set_up(chosen or main_parts())
    if is_drill:
        show(["Drawing a drill..."])
        parts_met = chosen or _parts_met(folder)
        _drill(drill.Drill(folder, parts_met, minutes or drill.MINUTES, seed, paint))
    elif minutes or strict:
        length = minutes or USUAL_INTERVIEW
        _hold(Interview(folder, chosen or main_parts(), length, seed, paint, strict))
    elif interactive:
        _practise(folder, chosen, seed, paint)
    else:
        _grade_once(Session(folder, History(folder.path), seed, paint, chosen), chosen)
    return 0


def _parts_met(folder: Folder) -> tuple[Part, ...]:
    """A drill is a working answer, so it would give away a part that is still to be solved."""
    solved = {event.part for event in History(folder.path).events if event.verdict == "accepted"}
    return tuple(part for part in all_parts() if part.id in solved) or main_parts()[:1]


def _practise(folder: Folder, chosen: tuple[Part, ...], seed: str, paint: Paint) -> None:
    goes_on = True
    if due := due_parts(History(folder.path), chosen or all_parts()):
        Loop(review := Review(folder, due, seed, paint)).run()
        goes_on = review.put_off
    if goes_on:
        Loop(Session(folder, History(folder.path), seed, paint, chosen)).run()
    show(["Your work is saved. Run the same command to carry on."])


def _grade_once(session: Session, chosen: tuple[Part, ...]) -> None:
    try:
        session.begin()
        session.background.wait()
    finally:
        session.background.cancel()
    show(screen_lines(session, keys=False))
    if due := ", ".join(part.id for part in due_parts(session.history, chosen or all_parts())):
        show(["", *wrap(f"Due for another try: {due}. In a terminal, `practice` opens on that.")])


def _drill(session: drill.Drill) -> None:
    Loop(session).run()
    click.clear()
    show([*session.finish(), "", "For another: wordladder practice --drill"])


def _hold(interview: Interview) -> None:
    page, strict = interview.folder.path / "scorecard.html", interview.strict
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # A closed terminal then just ends the input.
    try:
        Loop(interview).run()
        click.clear()
        show(["The interview is over. Grading what is saved.", ""])
    finally:
        card = interview.finish()
        card = replace(card, questions=questions_for(card, interview.seed))
        save(page, [scorecard_page(card)])
    card = replace(card, questions=ask(card.questions, strict))
    save(page, [scorecard_page(card)])
    show(["", *scorecard_lines(card, interview.paint)])
    show(wrap(str(page), "As a page: ", break_words=False))
