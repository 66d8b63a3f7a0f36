"""Chooses the one thing that a learner should do next, and gives the command that starts it."""

import shlex
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from problems.catalog import all_parts, main_parts, summary_of
from problems.part import Part

from ..model_answers import model_answers, source_of
from ..report.console import Paint, wrap
from ..report.plain import one_line
from .folder import DEFAULT_NAME, Folder
from .history import History
from .schedule import due_parts

DAY = 24 * 3600
"""The least time between two mock interviews that the kit suggests first, in seconds."""


@dataclass(frozen=True)
class NextStep:
    """One thing to do next."""

    text: str
    command: str
    part: Part | None = None
    """The part to solve, if the step is to solve one."""

    def lines(self, paint: Paint, key: str = "") -> list[str]:
        """Return the step and its command as lines. `key` is a key that takes the step at once."""
        how = f"Press {key}, or later run:" if key else "Run:"
        said = [paint(line, "green") for line in wrap(f"Next: {self.text} {how}")]
        return [*said, paint(f"  {one_line(self.command)}", "cyan")]


def next_step(
    home: Folder, history: History, unsolved: Sequence[Part], passed: Sequence[Part] = ()
) -> NextStep:
    """Return the first that applies: a review, a main part, a drill, an interview, a follow-up.

    `unsolved` are the parts that have no accepted answer in the practice folder `home`. Those
    that the learner has just `passed` in a mock interview are not suggested.
    """
    where = [] if home.path in (Path(), Path(DEFAULT_NAME)) else [str(home.path)]

    def command(*options: str) -> str:
        return shlex.join(["wordladder", "practice", *where, *options])

    for part in due_parts(history.events, all_parts()):
        return NextStep(f"{part.title.lower()}, {part.id}, is due for another try.", command())
    main = [part for part in main_parts() if part in unsolved]
    unsolved = [part for part in unsolved if part not in passed]
    for part in (each for each in main if each not in passed):
        options = command() if part is main[0] else command("--part", part.option)
        return NextStep(f"solve {part.title.lower()}, {part.id}.", options, part)
    if mistake := mistake_to_drill(history, home, solved_parts(history)):
        text = f"hunt a mistake that you keep making. {summary_of(mistake)}"
        return NextStep(text, command("--drill"))
    is_rested = all(e.at < time.time() - DAY for e in history.events if e.interview)
    for part in () if is_rested else unsolved:
        options = command("--part", part.option)
        return NextStep(f"solve the follow-up {part.number}, {part.id}.", options, part)
    when = "" if is_rested else " tomorrow"
    return NextStep(f"hold a mock interview{when}.", command("--minutes", "45"))


def solved_parts(history: History) -> tuple[Part, ...]:
    """Return the kit's parts that the learner has had accepted, anywhere and in any language."""
    solved = {event.part for event in history.events if event.verdict == "accepted"}
    return tuple(part for part in all_parts() if part.id in solved)


def mistake_to_drill(history: History, home: Folder, parts: Sequence[Part]) -> str | None:
    """Return a recurring mistake, made since the last drill, that a drill on `parts` can hold."""
    drilled = max((at for at, event in enumerate(history.events) if event.is_drill), default=-1)
    recent = {event.mistake for event in history.events[drilled + 1 :]}
    if not (wanted := [each for each, _ in history.recurring_mistakes() if each in recent]):
        return None
    answers = (source_of(path) for part in parts for path in model_answers(part, home.language))
    possible = {m for text in answers for slip in home.language.slips(text) for m in slip.mistakes}
    return next((each for each in wanted if each in possible), None)
