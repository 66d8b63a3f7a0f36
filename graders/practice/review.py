"""Which parts are due for another try from a blank stub, and that try."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime

from problems.part import Part

from ..report.console import Paint, wrap
from .folder import Folder
from .history import Event, History
from .session import Session
from .tries import Try, tries_in

PREFIX = "review"


def _rating(done: Try) -> str:
    if done.hints >= 3 or any((event.code or "").startswith("fix ") for event in done.events):
        return "Again"
    if done.hints or done.attempts > 4:
        return "Hard"
    return "Easy" if done.attempts == 1 and done.place else "Good"


def due_times(events: Sequence[Event]) -> dict[str, float]:
    """For each part that has ever been accepted, as Unix time."""
    if not (solved := [each for each in tries_in(events) if each.accepted and not each.is_drill]):
        return {}
    from fsrs import Card, Rating, Scheduler

    # A part is not worth repeating within minutes, as a flash card is.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    cards: dict[str, Card] = {}
    for done in solved:
        card, at = cards.get(done.part, Card(0)), datetime.fromtimestamp(done.ended, UTC)
        cards[done.part], _ = scheduler.review_card(card, Rating[_rating(done)], at)
    return {part: card.due.timestamp() for part, card in cards.items()}


def due_parts(history: History, parts: Sequence[Part]) -> tuple[Part, ...]:
    due, now = due_times(history.events), time.time()
    return tuple(part for part in parts if due.get(part.id, now) < now)


class Review(Session):
    """It has a folder of its own, so the earlier answers stay as they are, imports and all."""

    def __init__(self, home: Folder, parts: tuple[Part, ...], seed: str, paint: Paint) -> None:
        events = History(home.path).events
        folder = self._unfinished(home, events, parts) or home.new_exercise(PREFIX, events)
        super().__init__(folder, History(home.path, exercise=folder.path.name), seed, paint, parts)
        self.put_off = False
        for part in parts:
            folder.reveal(part)

    @staticmethod
    def _unfinished(home: Folder, events: Sequence[Event], parts: Sequence[Part]) -> Folder | None:
        """The last review's folder, if none of these parts has been accepted in it."""
        names = [e.exercise for e in events if e.exercise and e.exercise.startswith(PREFIX)]
        if not (
            names and (home.path / names[-1]).is_dir() and names[-1][len(PREFIX) + 1 :].isdigit()
        ):
            return None
        done = {each.part for each in tries_in(events) if each.place == names[-1] and each.accepted}
        unfinished = done.isdisjoint(part.id for part in parts)
        return Folder(home.path / names[-1], home.language) if unfinished else None

    def banner(self) -> list[str]:
        return wrap("Due for another try, from a blank stub. Your earlier answers are kept.")

    def onward(self, keys: bool) -> str:
        if all(map(self.is_solved, self.parts())):
            return "That is all that was due. Press l to go back to your own files."
        return "Press n for the next part that is due."

    def more_keys(self) -> dict[str, str]:
        return {"l": "leave"}

    def leave(self) -> None:
        self.put_off = True

    def is_over(self) -> bool:
        return self.put_off
