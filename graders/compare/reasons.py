"""Says why one entrant takes more steps than another, as far as the counted steps show it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from ..explain.visits import SearchLoop
from ..languages.profiles import Count, Kind, Place
from .entrants import Entrant
from .work import Work

MORE_STEPS = 1.2
"""The least ratio of the slower entrant's steps to the faster's at which a cause is sought."""
MUCH = 0.4
"""The share of the slower entrant's extra steps that a cause must account for to be named."""
MAX_CAUSES = 2
SHORT_LADDER = 3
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
    """One cause of an entrant's extra steps, with a sentence that explains it."""

    cause: Cause
    place: Place
    """The line of the slower entrant's code that is to blame."""
    text: str


@dataclass(frozen=True)
class Side:
    """One of the two entrants that are compared, with its steps at the largest size of both."""

    entrant: Entrant
    search: SearchLoop | None
    work: Work
    smaller: Work | None
    """The entrant's work at the next smaller size, if one was counted."""

    @property
    def name(self) -> str:
        return self.entrant.name

    @property
    def search_steps(self) -> float:
        return self.work.steps - (self.work.set_up or 0)

    @property
    def at_search(self) -> str:
        """The line where the entrant searches, or just its name if it is one of the kit's own."""
        is_own = not self.entrant.reference
        return self.entrant.at(self.search.place) if self.search and is_own else self.name

    def share(self, steps: float) -> str:
        return f"{percent(steps / self.work.steps)} of its steps"

    def hottest(self, weight: Callable[[Count], float]) -> Count:
        return max(self.work.counts, key=weight)


def reasons(slow: Side, fast: Side) -> list[Reason]:
    """Return the main reasons why `slow` takes more steps than `fast` on the same queries."""
    if slow.work.steps < MORE_STEPS * fast.work.steps:
        return []
    much = MUCH * (slow.work.steps - fast.work.steps)
    waste = [*_inside_lines(slow, fast, much), *_scan(slow, fast, much)]
    each_word = [*_repeats(slow, fast, much)] or [*_cost_a_word(slow, fast, much)]
    found = waste or [*_set_up(slow, fast, much), *each_word]
    found += _more_words(slow, fast, much)
    return found[:MAX_CAUSES] or [_more_steps(slow, fast)]


def _inside_lines(slow: Side, fast: Side, much: float) -> Iterator[Reason]:
    """Yield a reason for each kind of built-in operation on which `slow` wastes `much` steps.

    Reading the word list once, to set up, does not count as waste.
    """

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
    """Return how often a counted line runs per expanded word, or per listed word if in set-up."""
    in_search = count.set_up < count.steps / 2
    return count.steps / (work.expanded if in_search and work.expanded else work.size)


def _scanning(side: Side) -> Count | None:
    """Return the outermost loop or line that scans much of the list for each word, if any."""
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
    work = slow.work
    if work.expanded and loop.set_up < loop.steps / 2:
        often = f"about {loop.steps / work.expanded:,.0f} times for each word that is expanded"
    else:
        often = f"{loop.steps:,.0f} times on a list of {work.size:,}"
    text = f"{slow.entrant.at(loop.place)} scans the words: it runs {often}. "
    text += f"{fast.name} does not scan the words."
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
    is_short = 0 < work.shortest <= SHORT_LADDER
    theirs = fast.work.steps if fast.work.set_up is None else fast.work.set_up
    if work.set_up and work.set_up - theirs >= much:
        place = (loop or slow.hottest(lambda count: count.set_up)).place
        what = "in all" if fast.work.set_up is None else "to set up"
        text = (
            f"{slow.entrant.at(place)} sets up for every word first, which takes "
            f"{slow.share(work.set_up)}, and then expands {words(work.expanded or 0)}. "
            f"The set-up alone takes {work.set_up:,.0f} steps, where {fast.name} takes "
            f"{theirs:,.0f} {what}."
        )
        yield Reason(Cause.SET_UP, place, text)
    # If the search was not seen, only a short ladder proves that a loop over all words is set-up.
    elif is_short and not work.set_up and loop and inside(loop) - fast.work.steps >= much:
        text = (
            f"{slow.entrant.at(loop.place)} goes through every word, which takes "
            f"{slow.share(inside(loop))}. {fast.name} takes {fast.work.steps:,.0f} steps in all."
        )
        yield Reason(Cause.SET_UP, loop.place, text)


def _repeats(slow: Side, fast: Side, much: float) -> Iterator[Reason]:
    """Yield a reason if `slow` takes up words repeatedly, and pays in full for each repeat.

    Many searches skip a repeated word at once, which costs little.
    """
    own, theirs = slow.work, fast.work
    if not (slow.search and own.visits and own.expanded and theirs.visits and theirs.expanded):
        return
    again = own.visits - own.expanded * theirs.visits / theirs.expanded
    cost = slow.search_steps / own.visits
    if cost > 0.8 * fast.search_steps / theirs.visits and again * cost >= max(much, own.steps / 3):
        text = (
            f"{slow.at_search} takes up the same words again: {words(own.expanded)}, "
            f"{own.visits:,.0f} times in all."
        )
        yield Reason(Cause.REPEATS, slow.search.place, text)


def _cost_a_word(slow: Side, fast: Side, much: float) -> Iterator[Reason]:
    if not (slow.work.expanded and fast.work.expanded):
        return
    own, theirs = slow.search_steps / slow.work.expanded, fast.search_steps / fast.work.expanded
    if own > 1.5 * theirs and (own - theirs) * slow.work.expanded >= much:
        place = slow.hottest(lambda count: count.steps - count.set_up).place
        repaid = (fast.work.set_up or 0) > 2 * (slow.work.set_up or 0) + slow.work.size
        index = f", thanks to a set-up of {fast.work.set_up or 0:,.0f} steps" if repaid else ""
        text = (
            f"{slow.name} spends {own:,.0f} steps on each word that it expands, with "
            f"{slow.entrant.at(place)} the hottest line. {fast.name} spends {theirs:,.0f} "
            f"steps on each word{index}"
        )
        yield Reason(Cause.COST_A_WORD, place, f"{text}.")


def _more_words(slow: Side, fast: Side, much: float) -> Iterator[Reason]:
    own, theirs = slow.work.expanded, fast.work.expanded
    if not (own and theirs and slow.search and fast.search and own >= 1.5 * theirs):
        return
    if slow.search_steps * (1 - theirs / own) < much:
        return
    if fast.search.both_ends and not slow.search.both_ends:
        text = (
            f"{slow.at_search} searches from one end, and expands {words(own)}. "
            f"{fast.name} searches from both ends, and expands {words(theirs)}."
        )
        yield Reason(Cause.ONE_END, slow.search.place, text)
    else:
        text = f"{slow.at_search} expands {words(own)}. {fast.name} expands {words(theirs)}."
        yield Reason(Cause.MORE_WORDS, slow.search.place, text)


def _more_steps(slow: Side, fast: Side) -> Reason:
    place, share = next(iter(slow.work.shares().items()))
    text = (
        f"{slow.name} takes {slow.work.steps:,.0f} steps, {percent(share)} of them at "
        f"{slow.entrant.at(place)}. {fast.name} takes {fast.work.steps:,.0f} steps."
    )
    return Reason(Cause.MORE_STEPS, place, text)


def percent(share: float) -> str:
    """Return `share` as a percentage of at most 99%, since some other line has always run too."""
    return f"{min(share, 0.99):.0%}"


def words(count: float) -> str:
    return f"{count:,.0f} {'word' if round(count) == 1 else 'words'}"
