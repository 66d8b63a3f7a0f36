"""Spaced repetition: works out when each part is due to be solved again."""

import time
from collections.abc import Sequence
from datetime import UTC, date, datetime

from problems.part import Part

from .history import Event
from .tries import Try, tries_in


def _rating(done: Try) -> str:
    """Return the name of the FSRS rating for a try, judged by its outcome, hints and attempts."""
    saw_the_fix = any((event.code or "").startswith("fix ") for event in done.events)
    if not done.accepted or done.hints >= 3 or saw_the_fix:
        return "Again"
    if done.hints or done.attempts > 4:
        return "Hard"
    return "Easy" if done.attempts == 1 and done.subfolder else "Good"


def _rated(events: Sequence[Event]) -> list[Try]:
    """Return the tries that move a part's date. A review that is left unfinished stays due."""
    tries = (each for each in tries_in(events) if each.attempts and not each.is_drill)
    return [each for each in tries if each.accepted or not each.events[0].exercise]


def due_times(events: Sequence[Event]) -> dict[str, float]:
    """Return when each part that was accepted or failed is next due, in Unix time, by part id."""
    if not (rated := _rated(events)):
        return {}
    from fsrs import Card, Rating, Scheduler

    # Turn off FSRS's learning steps: unlike a flash card, a part is not repeated within minutes.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    cards: dict[str, Card] = {}
    for done in rated:
        card, at = cards.get(done.part, Card(0)), datetime.fromtimestamp(done.ended, UTC)
        cards[done.part], _ = scheduler.review_card(card, Rating[_rating(done)], at)
    return {part: card.due.timestamp() for part, card in cards.items()}


def due_parts(events: Sequence[Event], parts: Sequence[Part]) -> tuple[Part, ...]:
    """Return those of the `parts` that are due to be solved from a blank stub now.

    A part that was last failed in ordinary practice is left out, as its own file is still waiting.
    """
    due, now = due_times(events), time.time()
    latest = {each.part: each for each in _rated(events)}
    finished = {id for id, each in latest.items() if each.accepted or each.subfolder}
    return tuple(part for part in parts if part.id in finished and due[part.id] < now)


def day_of(at: float) -> str:
    """Return the local date of the Unix time `at`, as YYYY-MM-DD."""
    return date.fromtimestamp(at).isoformat()


def due_text(at: float | None) -> str:
    """Return a phrase for a review that is due at the Unix time `at`, or "" if `at` is None."""
    if at is None:
        return ""
    return "due for another try now" if at < time.time() else f"due again on {day_of(at)}"
