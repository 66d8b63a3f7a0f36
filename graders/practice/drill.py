"""A working answer with one slip in it, to be found and mended against the clock."""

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
from ..sandbox.context import RunContext
from . import jobs
from .clock import Clock, minutes_and_seconds
from .folder import Folder
from .history import DRILL, Event, History, Kind
from .session import Session
from .tries import tries_in

MINUTES = 5
LEAN = 0.7
"""How often the slip is one that the learner has made, where there is such a one."""
MAX_TRIED = 12
_NO_SLIP = (Verdict.ACCEPTED, Verdict.LOAD_ERROR, Verdict.NOT_ATTEMPTED, Verdict.JUDGE_ERROR)


def slips_in_order(
    parts: Sequence[Part], events: Sequence[Event], rng: random.Random, language: Language
) -> list[tuple[Part, Slip]]:
    """Every slip in every style of answer, the one to try first at the front."""
    made = Counter(m for each in tries_in(events) if not each.is_drill for m in each.mistakes)
    given = {event.code for event in events if event.kind == Kind.BEGIN and event.is_drill}
    slips = [
        (part, slip)
        for part in parts
        for path in model_answers(part, language)
        for slip in language.slips(source_of(path))
    ]
    leans = rng.random() < LEAN
    kinds = Counter(slip.mistakes for _, slip in slips)

    def order(entry: tuple[Part, Slip]) -> tuple[bool, bool, float]:
        slip = entry[1]
        times = sum(made[mistake] for mistake in slip.mistakes) * leans
        # Each kind has the same chance, however many lines it fits, unless it has been made.
        draw = rng.expovariate(max(times, 1) / kinds[slip.mistakes])
        return jobs.digest_of(slip.text) in given, not times, draw

    return sorted(slips, key=order)


def _fails(part: Part, slip: Slip, seed: str, language: Language) -> bool:
    name = part.stem + language.suffixes[0]
    options = choose_options(part.option, seed, explain=False)
    grading = grade_submission(Submission(name, ((name, slip.text),), main=name), options)
    return grading.report.parts[0].verdict not in _NO_SLIP


class Drill(Session):
    def __init__(
        self, home: Folder, parts: Sequence[Part], minutes: float, seed: str, paint: Paint
    ) -> None:
        """Raises InputError if no slip can be made in the answers to these parts."""
        events = History(home.path).events
        drawn = slips_in_order(parts, events, random.Random(seed), home.language)[:MAX_TRIED]
        failing = (each for each in drawn if _fails(*each, seed, home.language))
        if not (found := next(failing, None)):
            raise InputError("No drill could be made for that. Choose another --part.")
        part, self.slip = found
        folder = home.new_exercise(DRILL, events)
        super().__init__(
            folder, History(home.path, exercise=folder.path.name), seed, paint, (part,)
        )
        folder.reveal(part, self.slip.text)
        self.history.add(Event(Kind.BEGIN, part.id, code=jobs.digest_of(self.slip.text)))
        self._begun.add(part.id)
        self._clock = Clock(minutes)

    def banner(self) -> list[str]:
        return wrap("A drill: this answer has one slip in it. Find it, and mend it.")

    def is_attempt(self, part: Part) -> bool:
        return self.folder.text(part) != self.slip.text

    def withholds(self) -> bool:
        return not self.asked_where

    def clock(self) -> str:
        return self._clock.left()

    def is_over(self) -> bool:
        return self._clock.has_run_out() or self.is_solved(self.part)

    def restart(self) -> None:
        kept = self.folder.restart(self.part, self.slip.text)
        self.show(wrap(f"Your changes are kept as {kept}.") if kept else [])

    def finish(self) -> list[str]:
        """Grade what is saved now, and say where the slip was."""
        used, path, slip = (
            minutes_and_seconds(self._clock.used()),
            self.folder.answer(self.part),
            self.slip,
        )
        if not self.is_solved(self.part):
            self.record(self.part, jobs.attempt(path, self.options(self.part), RunContext()))
        self.history.add(Event(Kind.END, self.part.id))
        outcome = f"Mended in {used}." if self.is_solved(self.part) else f"Not mended after {used}."
        return [
            self.paint(outcome, bold=True),
            *wrap(f"The slip was in line {slip.line} of {path}:", break_words=False),
            self.paint(f"- {slip.wrong}", "red"),
            self.paint(f"+ {slip.right}", "green"),
        ]
