"""Says why one entrant takes more steps than another, as far as the counts show it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from ..languages.profiles import Count, Kind, Place
from .entrants import Entrant
from .visits import Search
from .work import Work

MORE_STEPS = 1.2
"""Fewer steps than so many times the other's explain nothing."""
MUCH = 0.4
"""A cause is named if it accounts for this share of the extra steps."""
MOST_CAUSES = 2
LONGEST_ALPHABET, STEPS_A_COMPARISON = 30, 40


class Cause(StrEnum):
    LIST = "list-for-set"
    COPIES = "copies"
    SCAN = "scan"
    SET_UP = "set-up"
    ONE_END = "one-end"
    MORE_WORDS = "more-words"
    REPEATS = "repeats"
    COST_A_WORD = "cost-a-word"
    MORE_STEPS = "more-steps"


@dataclass(frozen=True)
class Reason:
    cause: Cause
    place: Place
    """In the slower one's code."""
    text: str


@dataclass(frozen=True)
class Side:
    entrant: Entrant
    search: Search | None
    work: Work
    smaller: Work | None
    """At the size before."""

    @property
    def name(self) -> str:
        return self.entrant.name

    @property
    def search_steps(self) -> float:
        return self.work.steps - (self.work.set_up or 0)

    def share(self, steps: float) -> str:
        return f"{percent(steps / self.work.steps)} of its steps"

    def hottest(self, weight: Callable[[Count], float]) -> Count:
        return max(self.work.counts, key=weight)


def reasons(slow: Side, fast: Side) -> list[Reason]:
    """The main causes, the one that says most first. Both were counted on the same puzzles."""
    if slow.work.steps < MORE_STEPS * fast.work.steps:
        return []
    much = MUCH * (slow.work.steps - fast.work.steps)
    waste = [*_inside_lines(slow, fast, much), *_scan(slow, fast, much)]
    found = waste or [*_set_up(slow, fast, much), *_cost_a_word(slow, fast, much)]
    found += _more_words(slow, fast, much)
    return found[:MOST_CAUSES] or [_more_steps(slow, fast)]


def _inside_lines(slow: Side, fast: Side, much: float) -> Iterator[Reason]:
    """What C code does within one line. Reading the list once to set up is no waste."""

    def wasted(kind: Kind) -> Callable[[Count], float]:
        once = slow.work.size if kind is Kind.READ else 0
        return lambda count: count.steps if count.kind is kind and count.steps > once else 0

    for kind, cause, does in (
        (Kind.SEARCH, Cause.LIST, "searches a list item by item, where a set would look once"),
        (Kind.READ, Cause.COPIES, "copies or reads a whole collection again and again"),
        (Kind.SHIFT, Cause.COPIES, "moves up every item of a list, where a deque would move none"),
    ):
        own, theirs = (sum(map(wasted(kind), side.work.counts)) for side in (slow, fast))
        if own - theirs >= much:
            worst = slow.hottest(wasted(kind))
            text = f"{slow.entrant.at(worst.place)} {does}: {slow.share(worst.steps)}."
            yield Reason(cause, worst.place, text)


def _each_word(count: Count, work: Work) -> float:
    """How often it runs for each word that is expanded, or else for each in the list."""
    in_search = work.visits and count.set_up < count.steps / 2
    return count.steps / (work.visits if in_search and work.visits else work.size)


def _scanning(side: Side) -> Count | None:
    """The outermost loop or line that runs, for each word, a share of the whole list."""
    work, smaller = side.work, side.smaller
    if not smaller:
        return None
    before = {(c.place, c.last_line, c.kind): _each_word(c, smaller) for c in smaller.counts}
    found = [
        count
        for count in work.counts
        if count.kind in (Kind.ROUND, Kind.RUN)
        and (often := _each_word(count, work)) > max(LONGEST_ALPHABET, work.size / 20)
        and often > 1.4 * before.get((count.place, count.last_line, count.kind), often)
    ]
    return min(found, key=lambda count: (count.kind is Kind.RUN, count.steps), default=None)


def _scan(slow: Side, fast: Side, much: float) -> Iterator[Reason]:
    loop, theirs = _scanning(slow), _scanning(fast)
    if not loop or theirs or loop.steps * STEPS_A_COMPARISON < much:
        return
    in_search = slow.work.visits and loop.set_up < loop.steps / 2
    text = (
        f"{slow.entrant.at(loop.place)} scans the words: it runs about "
        f"{_each_word(loop, slow.work):,.0f} times for each word "
        f"{'that is expanded' if in_search else 'in the list'}, and more as the list grows. "
        f"{fast.name} has no such scan."
    )
    yield Reason(Cause.SCAN, loop.place, text)


def _set_up(slow: Side, fast: Side, much: float) -> Iterator[Reason]:
    work = slow.work

    def inside(loop: Count) -> float:
        (file, first), counts = loop.place, work.counts
        own = (
            c for c in counts if c.place.file == file and first <= c.place.line <= loop.last_line
        )
        return sum(count.set_up if work.set_up else count.steps for count in own)

    def over_all_words(loop: Count) -> bool:
        rounds = loop.set_up if work.set_up else loop.steps
        return loop.kind is Kind.ROUND and 0.9 * work.size <= rounds <= work.size + 2

    loop = max(filter(over_all_words, work.counts), key=inside, default=None)
    theirs = fast.work.steps if fast.work.set_up is None else fast.work.set_up
    if work.set_up and work.set_up - theirs >= much:
        place = (loop or slow.hottest(lambda count: count.set_up)).place
        text = (
            f"{slow.entrant.at(place)} sets up for every word first, which takes "
            f"{slow.share(work.set_up)}, and then expands only {words(work.expanded or 0)}. "
            f"Against {fast.name}, with {fast.work.steps:,.0f} steps in all, that is never repaid."
        )
        yield Reason(Cause.SET_UP, place, text)
    elif not work.set_up and loop and inside(loop) - fast.work.steps >= much:
        text = (
            f"{slow.entrant.at(loop.place)} goes through every word, which takes "
            f"{slow.share(inside(loop))}. {fast.name} takes {fast.work.steps:,.0f} steps in all."
        )
        yield Reason(Cause.SET_UP, loop.place, text)


def _cost_a_word(slow: Side, fast: Side, much: float) -> Iterator[Reason]:
    if not (slow.work.visits and fast.work.visits):
        return
    own, theirs = slow.search_steps / slow.work.visits, fast.search_steps / fast.work.visits
    if own > 1.5 * theirs and (own - theirs) * slow.work.visits >= much:
        place = slow.hottest(lambda count: count.steps - count.set_up).place
        repaid = (fast.work.set_up or 0) > 2 * (slow.work.set_up or 0) + slow.work.size
        text = (
            f"{slow.name} spends {own:,.0f} steps on each word that it expands, with "
            f"{slow.entrant.at(place)} the hottest line. {fast.name} spends {theirs:,.0f}"
            + f", which repays the {fast.work.set_up or 0:,.0f} steps of its set-up"
            * repaid
        )
        yield Reason(Cause.COST_A_WORD, place, f"{text}.")


def _more_words(slow: Side, fast: Side, much: float) -> Iterator[Reason]:
    own, theirs = slow.work.visits, fast.work.visits
    if not (own and theirs and slow.search and fast.search and own >= 1.5 * theirs):
        return
    if slow.search_steps * (1 - theirs / own) < much:
        return
    place, different = slow.search.place, slow.work.expanded or 0
    at = slow.name if slow.entrant.reference else slow.entrant.at(place)
    other = words(fast.work.expanded or 0)
    if different < 1.5 * (fast.work.expanded or 0):
        text = f"{at} takes up {words(different)} {own:,.0f} times in all. {fast.name} does so "
        yield Reason(Cause.REPEATS, place, f"{text}{theirs:,.0f} times.")
    elif fast.search.both_ends and not slow.search.both_ends:
        text = f"{at} searches from one end, and expands {words(different)}. {fast.name} searches "
        yield Reason(Cause.ONE_END, place, f"{text}from both ends, and expands {other}.")
    else:
        text = f"{at} expands {words(different)}. {fast.name} expands {other}."
        yield Reason(Cause.MORE_WORDS, place, text)


def _more_steps(slow: Side, fast: Side) -> Reason:
    place, share = next(iter(slow.work.shares().items()))
    text = (
        f"{slow.name} takes {slow.work.steps:,.0f} steps, {percent(share)} of them at "
        f"{slow.entrant.at(place)}. {fast.name} takes {fast.work.steps:,.0f}."
    )
    return Reason(Cause.MORE_STEPS, place, text)


def percent(share: float) -> str:
    """Never all: something else has run too."""
    return f"{min(share, 0.99):.0%}"


def words(count: float) -> str:
    return f"{count:,.0f} word{'s' * (round(count) != 1)}"
