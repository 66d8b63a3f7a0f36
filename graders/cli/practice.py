"""The `wordladder practice` command: practice, reviews, drills and mock interviews."""

import signal
import sys
from collections.abc import Sequence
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
from ..practice.interview import Interview
from ..practice.keyboard import wait_for_a_key
from ..practice.loop import Loop
from ..practice.next_step import NextStep, next_step, solved_parts
from ..practice.playback import PAGE as PLAYBACK
from ..practice.playback import playback_page
from ..practice.questions import ask, questions_for, with_comments
from ..practice.review import Review
from ..practice.schedule import due_parts
from ..practice.scorecard import scorecard_lines, scorecard_page
from ..practice.screen import screen_lines
from ..practice.session import Session
from ..report import Verdict
from ..report.console import Paint, show, wrap
from ..report.saving import save
from . import shared

MAX_MINUTES, DEFAULT_MINUTES = 24 * 60, 45
"""The longest and the default length of a mock interview, in minutes."""
SECONDS_TO_READ = 8
EARLIER_WORK = (
    "{} holds statements or answers from earlier work, which a candidate could open. To interview "
    "someone, press Ctrl-C and name a new folder. Otherwise press any key to begin."
)


@click.command("practice", epilog="Example: wordladder practice --minutes 45")
@click.argument("directory", metavar="[DIR]", required=False, type=Path)
@shared.parts
@shared.language("The language to practise in. Default: the folder's language, or python.")
@click.option("--minutes", type=float, metavar="N", help="Hold a mock interview of N minutes.")
@click.option("--strict", is_flag=True, help="Grade only the examples until the interview ends.")
@click.option("--drill", "is_drill", is_flag=True, help="Find the one bug in a given solution.")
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
    """Solve the parts, with your code graded on every save.

    The command creates the practice folder DIR (default ./practice), with a starter file and a
    statement for each part, or continues in DIR if it exists. If a part that you solved earlier is
    due for another try, practice starts with that part. Your files are never overwritten.
    """
    interactive = not once and sys.stdin.isatty() and sys.stdout.isatty()
    if minutes is not None and not 0 < minutes <= MAX_MINUTES:
        raise InputError(f"--minutes must be above 0 and at most {MAX_MINUTES}.")
    if is_drill and strict:
        raise InputError("--strict is only for a mock interview. Leave out --strict or --drill.")
    if (minutes or strict or is_drill) and not interactive:
        what = "A drill" if is_drill else "A mock interview"
        raise InputError(f"{what} needs a terminal. Run the command in a terminal, without --once.")
    chosen = choose_parts(parts) if parts else ()
    folder = Folder.chosen(directory, choose_languages([language])[0] if language else None)
    paint, seed = Paint.for_stdout(), choose_seed(None)
    require_toolchain(folder.language)
    # A drill and a mock interview have their own files, so they leave the folder's language alone.
    folder.set_up(() if is_drill or minutes or strict else chosen or main_parts())
    if is_drill:
        show(["Preparing a drill..."])
        # A drill shows a nearly right answer, which would give away a part that is still unsolved.
        drilled = chosen or solved_parts(folder.history()) or main_parts()[:1]
        _run_drill(drill.Drill(folder, drilled, minutes or drill.MINUTES, seed, paint))
    elif minutes or strict:
        if strict and folder.has_earlier_work():
            show(wrap(EARLIER_WORK.format(folder.path)))
            wait_for_a_key(SECONDS_TO_READ)
        length = minutes or DEFAULT_MINUTES
        _run_interview(Interview(folder, chosen or main_parts(), length, seed, paint, strict))
    elif interactive:
        _practise(folder, chosen, seed, paint)
    else:
        _grade_once(Session(folder, seed, paint, chosen), chosen)
    return 0


def _practise(folder: Folder, chosen: tuple[Part, ...], seed: str, paint: Paint) -> None:
    """Run the interactive practice screen, after a review of any parts that are due again."""
    continues = True
    if due := due_parts(folder.history().events, chosen or all_parts()):
        Loop(review := Review(folder, due, seed, paint)).run()
        continues = review.put_off
    if continues:
        Loop(Session(folder, seed, paint, chosen)).run()
    show(["Your work is saved.", *_next_step(folder).lines(paint)])


def _next_step(folder: Folder, passed: Sequence[Part] = ()) -> NextStep:
    """Return the next step in `folder`, in the language of the answers that are kept there."""
    home = Folder.at(folder.path)
    history = home.history()
    unsolved = [part for part in all_parts() if not history.is_solved(part.id)]
    return next_step(home, history, unsolved, passed)


def _grade_once(session: Session, chosen: tuple[Part, ...]) -> None:
    """Grade the session's current part, and print the result and any parts due for review."""
    try:
        session.begin()
        session.background.wait()
    finally:
        session.background.cancel()
    show(screen_lines(session, keys=False))
    if due := ", ".join(
        part.id for part in due_parts(session.history.events, chosen or all_parts())
    ):
        show(["", *wrap(f"Due for another try: {due}. To begin, run `practice` in a terminal.")])


def _run_drill(session: drill.Drill) -> None:
    """Run a drill until it ends, and print its result."""
    Loop(session).run()
    click.clear()
    show([*session.finish(), "", *_next_step(session.home).lines(session.paint)])


def _run_interview(interview: Interview) -> None:
    """Run a mock interview and its closing questions, then save and print the debrief."""
    from ..report.progress import progress

    page, strict = interview.folder.path / "scorecard.html", interview.strict
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # So a closed terminal still gets a scorecard.
    try:
        Loop(interview).run()
        click.clear()
        show(["The interview is over. Grading your saved files.", ""])
    finally:
        card = interview.finish()
        save(page, [scorecard_page(card)])
    for part in [row.part for row in card.rows if row.attempts][-1:]:
        questions = ask(questions_for(part, interview.seed), strict)
        card = replace(card, questions=with_comments(questions, interview.step_growth(part)))
        save(page, [scorecard_page(card)])
    with progress("Finding each failure's line", sum(len(r.failures) for r in card.rows)) as step:
        card = interview.debriefed(card, step)
    with progress("Grading each save", len(interview.saves.to_grade)) as step:
        saves = interview.saves.graded(interview.seed, step)
    save(playback := page.with_name(PLAYBACK), [playback_page(saves)])
    passed = [row.part for row in card.rows if row.verdict is Verdict.ACCEPTED]
    following = _next_step(interview.home, passed)
    save(page, [scorecard_page(card, following)])
    show(["", *scorecard_lines(card, interview.paint)])
    show(wrap(str(page), "Scorecard page: ", break_words=False))
    show(wrap(str(playback), "Every save:     ", break_words=False))
    show(["", *following.lines(interview.paint)])
