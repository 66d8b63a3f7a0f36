"""Watches a submission's search on one puzzle, and sets what it did beside the true graph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from re import escape
from typing import NamedTuple

from problems.ladders.oracle import BestLadders
from problems.ladders.probes import translated
from problems.ladders.problem import LadderProblem
from problems.ladders.puzzle import Puzzle
from problems.part import Case, Part

from ..judge.result import CaseResult
from ..languages.inspector import Inspector
from ..languages.profiles import Place, Visit, place_of
from .visits import search_sites

MAX_STEPS = 150_000
"""The most steps of a watched call."""
_NO_LADDER = Puzzle.parse("aaaaa ddddd cbbaa acccc abaaa bbbaa abbaa caaaa cbbba ddddd")
"""A puzzle on which even a search that knows only moves of one letter takes up several words."""
_OTHER_EVENTS = ("if", "while", "return", "+=", "judges")


class Event(NamedTuple):
    """One thing that a watched call did. docs/worker-protocol.md lists the kinds."""

    site: str
    text: str
    name: str
    """The variable that took the word `text`, or else the kind of event."""
    function: str
    """The first line of the function in which the event happened."""

    @classmethod
    def of(cls, visit: Visit) -> "Event":
        name, _, function = visit.site.rpartition(":")[2].rpartition("@")
        return cls(visit.site, visit.word, name, function)

    @property
    def place(self) -> Place:
        return place_of(self.site)

    @property
    def is_parameter(self) -> bool:
        """Whether the event is on the first line of its function, where a call binds a word."""
        return self.function == str(self.place.line)

    @property
    def is_visit(self) -> bool:
        return self.name not in _OTHER_EVENTS


@dataclass(frozen=True)
class Run:
    """A watched call: its result, its events, and the true graph of its puzzle."""

    result: CaseResult
    events: Sequence[Event]

    @property
    def best(self) -> BestLadders:
        best: BestLadders = self.result.case.solution
        return best

    @property
    def puzzle(self) -> Puzzle:
        return self.best.puzzle

    @cached_property
    def helpers(self) -> set[str]:
        """The functions that only compare two words, each named by its first line."""
        sites = defaultdict(set)
        # A letter of a one-letter word looks like a word.
        for event in (e for e in self.events if e.is_visit and (e.is_parameter or e.text[1:])):
            sites[event.function].add(event._replace(text=""))
        graded = {event.function for event in self.events[:1]}
        pairs = {f for f, own in sites.items() if [e.is_parameter for e in own] == [True, True]}
        return pairs - graded

    def visits(self, with_helpers: bool) -> list[Visit]:
        """Return the words that variables took, in the `helpers` too only if `with_helpers`."""
        events = (e for e in self.events if with_helpers or e.function not in self.helpers)
        return [Visit(event.site, event.text) for event in events if event.is_visit]

    @property
    def returned(self) -> Place | None:
        """The place at which the graded function returned."""
        return next((e.place for e in reversed(self.events) if e.name == "return"), None)

    def is_open(self, word: str) -> bool:
        """Return whether a ladder may use `word`."""
        if self.best.variant.dead_ends:
            return word not in self.puzzle.words
        return word == self.puzzle.start or word in self.best.open_words

    def is_move(self, one: str, other: str) -> bool:
        return self.best.variant.is_move(one, other)

    def distances(self, origin: str, wanted: Iterable[str]) -> dict[str, int]:
        """Return the cost of the cheapest route from `origin` to each word, up to all `wanted`."""
        settled, waiting, left = dict[str, int](), [(0, origin)], set(wanted)
        while waiting and left:
            cost, word = heappop(waiting)
            if word not in settled:
                settled[word] = cost
                left.discard(word)
                # The oracle knows no move to a start that is not in the list.
                back = [self.puzzle.start] if self.is_move(word, self.puzzle.start) else []
                for other in (*self.best.neighbours(word), *back):
                    heappush(waiting, (cost + self.best.cost(word, other), other))
        return settled


def watch(case: Case, inspector: Inspector) -> Run:
    """Call the submission on `case`, and return what it did with the puzzle's words."""
    puzzle, variant = case.input, case.solution.variant
    word = "|".join(map(escape, dict.fromkeys(puzzle.every_word)))
    if variant.dead_ends:
        word = f"[{escape(variant.alphabet)}]{{{puzzle.length}}}"
    outcome, visits = inspector.watch(case, word, MAX_STEPS)
    return Run(CaseResult(case, outcome), list(map(Event.of, visits)))


class Fate(Enum):
    """What a search did about one move from a word that it had taken up."""

    KEPT = auto()
    REFUSED = auto()
    """The word came up as a candidate, and a test treated it unlike the words that are kept."""
    UNSEEN = auto()
    """The word never came up as a candidate."""


class Offer(NamedTuple):
    """A word coming up as a candidate while the search works on the word `source`."""

    source: str
    event: Event
    tests: tuple[Event, ...]
    """The tests that the same function made before the next candidate came up."""


@dataclass(frozen=True)
class Search:
    """Where a submission's search takes up its words, as learnt from the calls `samples`."""

    sites: tuple[str, ...]
    both_ends: bool
    samples: Sequence[Run]

    def takings(self, run: Run) -> list[Event]:
        """Return the events of `run` at which the search takes up a word for the first time."""
        first: dict[str, Event] = {}
        for event in run.events:
            if event.site in self.sites:
                first.setdefault(event.text, event)
        return list(first.values())

    @cached_property
    def is_backwards(self) -> bool:
        """Whether the search goes only from the target towards the start."""
        begun = [(t[0].text, run.puzzle) for run in self.samples if (t := self.takings(run))]
        return not self.both_ends and all(word == puzzle.target for word, puzzle in begun)

    @cached_property
    def is_recursive(self) -> bool:
        """Whether the search takes up a word by calling a function that is already running."""
        for run in self.samples:
            running = ""
            for event in run.events:
                if event.site in self.sites and event.is_parameter:
                    if running:
                        return True
                    running = event.function
                elif event.name == "return" and event.function == running:
                    running = ""
        return False

    @cached_property
    def giving_up(self) -> Place | None:
        """The place at which the code returns when it has searched in vain, if that is known."""
        unsolved = [run for run in self.samples if not run.best and len(self.takings(run)) > 2]
        return unsolved[-1].returned if unsolved else None

    def offers(self, run: Run, site: str) -> Iterator[Offer]:
        """Yield the words that `site` takes in `run`, each with the word that the search is on."""
        current: list[Event] = []
        for at, event in enumerate(run.events):
            if event.site in self.sites:
                current = [*current, event] if event.is_parameter else [event]
            elif event.name == "return" and current and current[-1].function == event.function:
                current.pop()
            elif event.site == site and current:
                yield Offer(current[-1].text, event, tuple(self._tests_after(run, at)))

    def _tests_after(self, run: Run, at: int) -> Iterator[Event]:
        offer = run.events[at]
        for event in run.events[at + 1 : at + 60]:
            if event.site in (offer.site, *self.sites):
                return
            if event.name == "if" and event.function == offer.function:
                yield event

    @cached_property
    def candidate_site(self) -> str | None:
        """The site at which nearly every word comes up before it is taken, if there is one."""
        sites = {e.site: e for run in self.samples for e in run.events if e.is_visit}
        taken = sum(len(self.takings(run)[1 + self.both_ends :]) for run in self.samples)
        support = {site: len(self._kept(site)) for site in sites if site not in self.sites}
        likely = [site for site in support if support[site] >= max(3, 0.9 * taken)]
        # A helper's parameter only receives the candidates that another line has chosen.
        return max(likely, key=lambda s: (not sites[s].is_parameter, support[s]), default=None)

    def _kept(self, site: str) -> list[Offer]:
        """Return, for each word that the samples take up, its first offer by a move at `site`."""
        kept = []
        for run in self.samples:
            waiting = {event.text for event in self.takings(run)[1:]}
            for offer in self.offers(run, site):
                if offer.event.text in waiting and run.is_move(offer.source, offer.event.text):
                    waiting.remove(offer.event.text)
                    kept.append(offer)
        return kept

    @cached_property
    def _kept_tests(self) -> set[tuple[Event, ...]]:
        """Every start of a series of tests through which the samples have kept a candidate."""
        kept = self._kept(self.candidate_site) if self.candidate_site else ()
        return {each.tests[:count] for each in kept for count in range(len(each.tests) + 1)}

    def fate(self, run: Run, source: str, word: str) -> tuple[Fate, Place] | None:
        """Return what became of the move from `source` to `word` and where, or None if unknown."""
        if not (site := self.candidate_site):
            return None
        offers = [each for each in self.offers(run, site) if each.source == source]
        refusals = [self._refusal(each) for each in offers if each.event.text == word]
        if None in refusals:
            return Fate.KEPT, place_of(site)
        if refusal := next(filter(None, refusals), None):
            return Fate.REFUSED, refusal.place
        return Fate.UNSEEN, place_of(site)

    def _refusal(self, offer: Offer) -> Event | None:
        """Return the first test that went differently for `offer` than for any kept word."""
        for count, test in enumerate(offer.tests):
            other = test._replace(text=str(test.text != "True"))
            before = offer.tests[:count]
            if (*before, test) not in self._kept_tests and (*before, other) in self._kept_tests:
                return test
        return None


def learn_search(part: Part, inspector: Inspector) -> Search:
    """Watch the submission on a few puzzles, and return its search. Its `sites` may be empty."""
    samples = [watch(case, inspector) for case in _sample_cases(part)]
    whole = [run for run in samples if not run.result.outcome.failure]
    if len(whole) < 3:
        return Search((), False, samples)
    # A search that never names its word may still be seen in the words that it gives to a helper.
    for with_helpers in (False, True):
        visits = {run.puzzle: run.visits(with_helpers) for run in whole}
        sites, both_ends = search_sites(visits, whole[0].best.variant, strays=len(whole) // 3)
        if sites:
            break
    return Search(sites, both_ends, whole)


@lru_cache(maxsize=16)
def _sample_cases(part: Part) -> list[Case]:
    """Return small cases on which a search has room to show its way. The last has no ladder.

    Each list begins with a word that is far from both ends, so a loop over it is plainly no search.
    """
    problem = part.problem
    assert isinstance(problem, LadderProblem)
    given = (*problem.probes(), *problem.second_opinions())
    cases = [
        Case(part, each) for each in given if not problem.is_edge_case(each) and each.length > 1
    ]
    solved = [case for case in cases if 4 <= len(case.solution.ladder) <= 6]
    forked = sorted(solved, key=lambda case: len(case.solution.ladder) - min(case.size, 9))
    unsolved = sorted((case for case in cases if not case.solution), key=lambda c: -min(c.size, 8))
    # Some code only goes wrong on repeated letters, which the examples' real words seldom have.
    example = [c for c in part.cases(part.groups[0], "") if c.size <= 12 and c.solution.ladder[3:]]
    by_single_letters = translated(problem.variant, [_NO_LADDER])
    chosen = [
        *forked[:8:2],
        *(() if problem.variant.dead_ends else example[:1]),
        *solved[-1:],
        *unsolved[:1],
        *(Case(part, p) for p in by_single_letters),
    ]
    return [Case(part, _ends_last(case.input, problem)) for case in chosen]


def _ends_last(puzzle: Puzzle, problem: LadderProblem) -> Puzzle:
    def is_near_an_end(word: str) -> bool:
        return any(word == end or problem.is_move(word, end) for end in puzzle.every_word[:2])

    return replace(puzzle, words=tuple(sorted(puzzle.words, key=is_near_an_end)))
