"""Spaced repetition: finds the parts that are due to be solved again, and runs their review."""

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
"""The prefix of a review's folder name, as in `review-1`."""


def _rating(done: Try) -> str:
    """Return the name of the FSRS rating for an accepted try, judged by its hints and attempts."""
    if done.hints >= 3 or any((event.code or "").startswith("fix ") for event in done.events):
        return "Again"
    if done.hints or done.attempts > 4:
        return "Hard"
    return "Easy" if done.attempts == 1 and done.subfolder else "Good"


def due_times(events: Sequence[Event]) -> dict[str, float]:
    """Return when each part accepted in `events` is next due for review, in Unix time, by part id.

    Fixing a drill does not count as having a part accepted.
    """
    if not (solved := [each for each in tries_in(events) if each.accepted and not each.is_drill]):
        return {}
    from fsrs import Card, Rating, Scheduler

    # Turn off FSRS's learning steps: unlike a flash card, a part is not repeated within minutes.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    cards: dict[str, Card] = {}
    for done in solved:
        card, at = cards.get(done.part, Card(0)), datetime.fromtimestamp(done.ended, UTC)
        cards[done.part], _ = scheduler.review_card(card, Rating[_rating(done)], at)
    return {part: card.due.timestamp() for part, card in cards.items()}


def due_parts(history: History, parts: Sequence[Part]) -> tuple[Part, ...]:
    """Return the parts among `parts` that are due for review now, according to `history`."""
    due, now = due_times(history.events), time.time()
    return tuple(part for part in parts if due.get(part.id, now) < now)


class Review(Session):
    """A practice session in which the learner solves the due parts again, from blank stubs.

    A review has its own subfolder, so the earlier answers, and any imports between them, stay as
    they are.
    """

    def __init__(self, home: Folder, parts: tuple[Part, ...], seed: str, paint: Paint) -> None:
        events = History(home.path).events
        folder = self._unfinished(home, events, parts) or home.new_exercise(PREFIX, events)
        super().__init__(folder, History(home.path, exercise=folder.path.name), seed, paint, parts)
        self.put_off = False
        """Whether the learner has left the review to go back to ordinary practice."""
        for part in parts:
            folder.reveal(part)

    @staticmethod
    def _unfinished(home: Folder, events: Sequence[Event], parts: Sequence[Part]) -> Folder | None:
        """Return the latest review's folder to resume, or None if a new folder is needed.

        A review is resumed if its folder still exists and none of `parts` was accepted there.
        """
        names = [e.exercise for e in events if e.exercise and e.exercise.startswith(PREFIX)]
        last = names[-1] if names else ""
        if not (last[len(PREFIX) + 1 :].isdigit() and (home.path / last).is_dir()):
            return None
        done = {each.part for each in tries_in(events) if each.subfolder == last and each.accepted}
        unfinished = done.isdisjoint(part.id for part in parts)
        return Folder(home.path / last, home.language) if unfinished else None

    def banner(self) -> list[str]:
        return wrap("Due for another try: solve this part again. Your earlier answer is kept.")

    def next_step(self, keys: bool) -> str:
        if all(map(self.is_solved, self.parts())):
            return "No more parts are due. Press l to go back to your own files."
        return "Press n for the next part that is due."

    def extra_keys(self) -> dict[str, str]:
        return {"l": "leave"}

    def leave(self) -> None:
        self.put_off = True

    def is_over(self) -> bool:
        return self.put_off
