"""Finds the wrong step in a run that never ends, or that is right but too slow."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from problems.ladders.puzzle import distance

from .departures import Departure, Kind
from .watched import Event, Run, Search

MIN_REPEATS = 6
"""How often a stopped run must have taken one word for the run to count as going round."""
MIN_ROUNDS = 100
"""How many rounds a stopped loop must have made for the loop to count as endless."""


def going_round(run: Run) -> Departure | None:
    """Return the step that a run repeats until it is stopped, or None if none can be seen."""
    late = _by_site(run.events[len(run.events) // 2 :]).values()
    if cycling := [events for events in late if events[0].is_visit and _repeated(events)]:
        # The site with the fewest visits is that of the outermost loop.
        fewest = min(map(len, cycling))
        sites = {events[0].site for events in cycling if len(events) <= fewest + 1}
        events = next(each for site, each in _by_site(run.events).items() if site in sites)
        words, again = [event.text for event in events], _repeated(events)
        message = (
            f"comes back to {again} again and again: {', '.join(words[:6])}, ... Nothing stops the "
            "code from returning to a word that it has had."
        )
        return Departure(Kind.REPEATS, events[0].place, message, [again, again])
    for events in (each for each in late if each[0].name == "while"):
        if len(events) >= MIN_ROUNDS and all(event.text == "True" for event in events):
            message = (
                f"is a loop whose condition stayed true for over {len(events):,} rounds, until "
                "the kit stopped the run."
            )
            return Departure(Kind.ENDLESS_LOOP, events[0].place, message)
    return None


def following_every_route(run: Run, search: Search) -> Departure | None:
    """Return the step at which an exponential search takes up a word again, if `run` shows it."""
    events = (event for event in run.events if event.site in search.sites)
    taken = [next(same) for _, same in groupby(events, lambda event: event.text)]
    counts = Counter(e for e in taken if e.text not in (run.puzzle.start, run.puzzle.target))
    match counts.most_common(1):
        case [(event, count)] if count > 1:
            message = (
                f"takes up {event.text} {count} times, as the search follows each route "
                "separately. The routes multiply at every fork, so take up each word only once."
            )
            return Departure(Kind.REPEATS, event.place, message, [event.text] * 2)
    return None


def scanning(run: Run, search: Search) -> Departure | None:
    """Return the loop with which a quadratic search goes through the list, if `run` shows it."""
    visits = [event for event in run.events if event.is_visit and event.site not in search.sites]
    for events in _by_site(visits).values():
        if _goes_through_the_list(run, search, events):
            message = (
                f"goes through the list again for each word: {len(events)} visits for these "
                f"{len(run.puzzle.words)} words. Look up how to find neighbours by trying letters, "
                "or by wildcard patterns."
            )
            return Departure(Kind.SCAN, events[0].place, message)
    return None


def _by_site(events: Sequence[Event]) -> dict[str, list[Event]]:
    by_site = defaultdict(list)
    for event in events:
        by_site[event.site].append(event)
    return by_site


def _repeated(events: Sequence[Event]) -> str:
    """Return the first word that comes back among `events` and keeps coming back, or ""."""
    counts, seen = Counter(event.text for event in events), set()
    for word in (event.text for event in events):
        if word in seen and counts[word] >= MIN_REPEATS:
            return word
        seen.add(word)
    return ""


def _goes_through_the_list(run: Run, search: Search, events: Sequence[Event]) -> bool:
    """Return whether the `events` of one site are those of a scan of the list for each word."""
    words, size = [word for word, _ in groupby(e.text for e in events)], len(run.puzzle.words)
    if len(words) < size * (size - 1) / 2 or len(set(words)) < size - 1:
        return False
    if offers := list(search.offers(run, events[0].site)):
        pairs = ((each.source, each.event.text) for each in offers)
        far = {one for one, other in pairs if one != other and not run.is_move(one, other)}
        return len(far) > 1
    # Before the search, words that are made by swapping letters are each near the one before.
    return any(distance(*pair) > 2 * run.best.variant.edits for pair in pairwise(words))
