"""Drills: the learner gets a model answer with one bug put in, and must fix it against the clock.

The code calls such a bug a slip. Each language knows which slips can be put into its source.
"""

import random
from collections import Counter
from collections.abc import Sequence

from problems.part import Part

from ..errors import InputError
from ..grading.parts import choose_options
from ..grading.submission import grade_submission
from ..intake.submission import Submission
from ..languages.language import Language, Slip
from ..model_answers import model_answers, source_of
from ..report import Verdict
from ..report.console import Paint, wrap
from . import jobs
from .clock import Clock, minutes_and_seconds
from .folder import Folder
from .history import DRILL, Event, Kind
from .next_step import mistake_to_drill
from .session import Session
from .tries import tries_in

MINUTES = 5
"""The default length of a drill, in minutes."""
OWN_MISTAKE_CHANCE = 0.7
"""The probability that a drill uses a mistake that the learner has made, if any such mistake fits.
"""
MAX_SLIPS_TRIED = 12
"""The most slips that are graded in the search for a slip that makes the answer fail."""
_UNUSABLE = (Verdict.ACCEPTED, Verdict.LOAD_ERROR, Verdict.NOT_ATTEMPTED, Verdict.JUDGE_ERROR)
"""The verdicts that make a buggy answer unusable for a drill, as they show no failing input."""


def slips_in_order(
    parts: Sequence[Part],
    events: Sequence[Event],
    rng: random.Random,
    language: Language,
    wanted: str | None = None,
) -> list[tuple[Part, Slip]]:
    """Return every slip that fits a model answer to `parts`, in the order to try for a drill.

    Slips with the `wanted` mistake come first, and those that earlier drills in `events` used come
    last. Other mistakes that the learner has made are usually early. The rest is drawn with `rng`.
    """
    made = Counter(m for each in tries_in(events) if not each.is_drill for m in each.mistakes)
    given = {event.code for event in events if event.kind == Kind.BEGIN and event.is_drill}
    slips = [
        (part, slip)
        for part in parts
        for path in model_answers(part, language)
        for slip in language.slips(source_of(path))
    ]
    prefers_own = rng.random() < OWN_MISTAKE_CHANCE
    kinds = Counter(slip.mistakes for _, slip in slips)

    def order(entry: tuple[Part, Slip]) -> tuple[bool, bool, bool, float]:
        slip = entry[1]
        times = sum(made[mistake] for mistake in slip.mistakes) if prefers_own else 0
        # Each kind of bug has the same chance, however many lines it can be put in. A kind that
        # the learner has made several times is weighted by that number.
        draw = rng.expovariate(max(times, 1) / kinds[slip.mistakes])
        return wanted not in slip.mistakes, jobs.digest_of(slip.text) in given, not times, draw

    return sorted(slips, key=order)


def _fails(part: Part, slip: Slip, seed: str, language: Language) -> bool:
    """Return whether the answer with `slip` in it loads and then fails a test case of `part`."""
    name = part.stem + language.suffixes[0]
    options = choose_options(part.option, seed, explain=False)
    grading = grade_submission(Submission(name, ((name, slip.text),), main=name), options)
    return grading.report.parts[0].verdict not in _UNUSABLE


class Drill(Session):
    """A timed practice session in which the learner fixes one bug in a model answer."""

    clock: Clock

    def __init__(
        self, home: Folder, parts: Sequence[Part], minutes: float, seed: str, paint: Paint
    ) -> None:
        """Put a bug into a model answer to one of `parts`, in a new subfolder of `home`.

        Starts a countdown of `minutes`. Raises InputError if no slip that was tried makes an answer
        fail.
        """
        events, wanted = (past := home.history()).events, mistake_to_drill(past, home, parts)
        drawn = slips_in_order(parts, events, random.Random(seed), home.language, wanted)
        drawn = drawn[:MAX_SLIPS_TRIED]
        failing = (each for each in drawn if _fails(*each, seed, home.language))
        if not (found := next(failing, None)):
            raise InputError("No drill could be made for this part. Choose another with --part.")
        part, self.slip = found
        folder = home.new_exercise(DRILL, events)
        super().__init__(
            home, seed, paint, (part,), folder, home.history(exercise=folder.path.name)
        )
        folder.reveal(part, self.slip.text)
        self.log(Event(Kind.BEGIN, part.id, code=jobs.digest_of(self.slip.text)))
        self._begun.add(part.id)
        self.clock = Clock(minutes, self.background.waited)

    def banner(self) -> list[str]:
        return wrap("A drill: the file named below has one bug. Find the bug and fix it.")

    def is_attempt(self, part: Part) -> bool:
        return self.folder.text(part) != self.slip.text

    def is_over(self) -> bool:
        return self.clock.has_run_out() or self.is_solved(self.part)

    def restart(self) -> None:
        """Put back the buggy answer that the drill began with, and back up the learner's file."""
        kept = self.folder.restart(self.part, self.slip.text)
        self.show(wrap(f"Your changed file is kept as {kept}.") if kept else [])

    def finish(self) -> list[str]:
        """Grade the saved file, end the drill, and return lines that show the outcome and bug."""
        part, slip = self.part, self.slip
        self.log(Event(Kind.END, part.id))
        if not self.is_solved(part):
            self._grade_now(part)
        own = (
            each
            for each in tries_in(self.history.events)
            if each.subfolder == self.history.subfolder
        )
        used = minutes_and_seconds(sum(each.seconds for each in own))
        path = self.folder.answer(part)
        outcome = "You fixed the bug in" if self.is_solved(part) else "The bug was not fixed after"
        return [
            self.paint(f"{outcome} {used}.", bold=True),
            *wrap(f"The bug was in line {slip.line} of {path}:", break_words=False),
            self.paint(f"- {slip.wrong}", "red"),
            self.paint(f"+ {slip.right}", "green"),
        ]
