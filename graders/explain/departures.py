"""Says where a watched search first departs from a right one, in a way that explains its failure.

Each rule states only what its run shows, and applies only to the kind of failure that it can cause.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from problems.answers import shown
from problems.ladders.oracle import unit_cost
from problems.ladders.puzzle import distance
from problems.part import Case

from ..languages.profiles import Place
from .watched import Event, Fate, Run, Search

MIN_AGREEMENT = 0.1
"""How much more often a helper must accept moves than other pairs, to count as a test for moves."""
_BREADTH_FIRST = "Look up breadth-first search."
_DIJKSTRA = "Look up Dijkstra's algorithm."


class Kind(StrEnum):
    """The kinds of wrong step. The values are those of `wrong_step.kind` in a report."""

    ILLEGAL_MOVE = "illegal-move"
    WRONG_HELPER = "wrong-helper"
    MISSED_MOVE = "missed-move"
    STOPS_EARLY = "stops-early"
    NO_SEARCH = "no-search"
    DEPTH_FIRST = "depth-first"
    IGNORES_COST = "ignores-cost"
    OUT_OF_ORDER = "out-of-order"
    PASSES_TARGET = "passes-target"
    REPEATS = "repeats"
    ENDLESS_LOOP = "endless-loop"
    SCAN = "scan"
    WRONG_COUNT = "wrong-count"
    WRONG_RESULT = "wrong-result"


@dataclass(frozen=True)
class Departure:
    """A wrong step in one run."""

    kind: Kind
    place: Place
    message: str
    """What was seen, as the words that follow "Line 9"."""
    words: Sequence[str] = ()
    """The words that variables hold at the step, by which a trace can find the step."""


def _listed(words: Sequence[str]) -> str:
    return ", ".join(words if len(words) <= 7 else [*words[:4], "...", *words[-2:]])


class Review:
    """Holds one failing run of a search against the true graph."""

    def __init__(self, run: Run, search: Search) -> None:
        self._run, self._search, self._best = run, search, run.best
        self._takings = search.takings(run)
        self._taken = [event.text for event in self._takings]
        step = -1 if search.sites and search.is_backwards else 1
        self._origin, self._goal = (run.puzzle.start, run.puzzle.target)[::step]
        self._ladders = [ladder[::step] for _, ladder in zip(range(30), run.best, strict=False)]
        self._got, self._returned = run.result.outcome.value, run.returned
        self._is_weighted = run.best.cost is not unit_cost
        self._method = _DIJKSTRA if self._is_weighted else _BREADTH_FIRST

    def first_departure(self) -> Departure | None:
        """Return the first wrong step that can explain the run's wrong answer, or None."""
        rules = [self._wrong_helper]
        if self._search.sites and self._returned:
            rules += [self._no_search, self._illegal_move, self._passes_target, self._out_of_order]
            rules += [self._missed_move, self._lost_ladder, self._wrong_count, self._wrong_result]
        else:
            rules.append(self._no_search_at_all)
        return next((found for rule in rules for found in rule()), None)

    # What is wrong with the answer.

    @cached_property
    def _found(self) -> bool:
        """Whether the answer says that there is a ladder."""
        nothing = self._run.result.case.part.problem.expected(
            replace(self._best, move=lambda *_: False)
        )
        is_plain = isinstance(self._got, int | list)
        return is_plain and self._got != nothing and (bool(self._got) or nothing == -1)

    @cached_property
    def _excess(self) -> int:
        """How much longer the answer's ladder is than the best. Negative if it is too good."""
        expected, got = self._run.result.case.expected, self._got
        if not (self._found and self._best):
            return -1 if self._found else 0
        if isinstance(got, list):
            ladders = got if isinstance(got[0], list) else [got]
            return max(len(each) if isinstance(each, list) else 0 for each in ladders) - len(
                self._best.ladder
            )
        return got - expected if isinstance(got, int) and isinstance(expected, int) else 0

    @property
    def _missed(self) -> bool:
        return bool(self._best) and not self._found

    @property
    def _returns(self) -> str:
        return f"returns {shown(self._got)}"

    @cached_property
    def _distances(self) -> dict[str, int]:
        return self._run.distances(
            self._origin, filter(self._run.is_open, (*self._taken, self._goal))
        )

    # The rules.

    def _wrong_helper(self) -> Iterator[Departure]:
        """A helper that judges pairs of words is wrong about a pair that decides the answer."""
        run, case = self._run, self._run.result.case
        judgements = list(_judgements(run))
        helpers = {each.helper for each in judgements}
        if len(helpers) != 1 or not _tests_moves(helpers.pop(), (run, *self._search.samples)):
            return
        said = {frozenset(each.words): each.answer for each in judgements}
        as_judged = replace(
            self._best, move=lambda _, *two: said.get(frozenset(two), run.is_move(*two))
        )
        if case.check(case.part.problem.expected(as_judged)) is None:
            return
        ladder = self._best.ladder if self._missed or self._excess > 0 else as_judged.ladder
        deciding = set(map(frozenset, pairwise(ladder)))
        for place, helper, (one, other), answer in judgements:
            if frozenset((one, other)) in deciding and answer != run.is_move(one, other):
                truth = self._why_no_move(one, other) if answer else "one legal move apart"
                message = (
                    f"makes {helper} return {answer} for {one} and {other}, but they are {truth}."
                )
                yield Departure(Kind.WRONG_HELPER, place, message, (one, other))

    def _no_search_at_all(self) -> Iterator[Departure]:
        """No loop or recursion could be a search, and no variable goes from word to word."""
        runs = (self._run, *self._search.samples)
        names = {event.name for run in runs for event in run.events}
        returns = (sum(event.name == "return" for event in run.events) for run in runs)
        failed = sum(not run.result.passed for run in self._search.samples)
        if self._returned and "while" not in names and max(returns) == 1 and failed > 1:
            message = (
                f"{self._returns}, where the answer is {shown(self._run.result.case.expected)}. No "
                "variable was seen to go from the start to its neighbours and on to theirs, and "
                f"only such a search can tell which ladders exist. {self._method}"
            )
            yield Departure(Kind.NO_SEARCH, self._returned, message)

    def _why_no_move(self, one: str, other: str) -> str:
        if self._best.variant.only_replaces:
            return f"{distance(one, other)} letters apart, which is no legal move"
        return "not one legal move apart"

    def _no_search(self) -> Iterator[Departure]:
        """The function returns before its search has taken up any word."""
        assert self._returned
        if not self._taken and not any(e.name == "while" for e in self._run.events):
            expected = shown(self._run.result.case.expected)
            message = (
                f"{self._returns} before the search has taken up any word. The answer is "
                f"{expected}."
            )
            yield Departure(Kind.NO_SEARCH, self._returned, message)

    def _illegal_move(self) -> Iterator[Departure]:
        """The answer is too good, and the search has used a forbidden word or move."""
        run, returned = self._run, self._returned
        assert returned
        if self._excess >= 0:
            return
        barred = "a dead end" if self._best.variant.dead_ends else "not in the list"
        roots = {self._origin, self._goal} if self._search.both_ends else {self._origin}
        for at, event in enumerate(self._takings):
            word, earlier = event.text, [*roots, *self._taken[:at]]
            near = [other for other in earlier if run.is_move(other, word)]
            if word == run.puzzle.target and not run.is_open(word) and self._fits_if_open(word):
                yield Departure(
                    Kind.ILLEGAL_MOVE, event.place, f"takes up {word}, which is {barred}.", [word]
                )
            elif word in roots or not run.is_open(word) or any(map(run.is_open, near)):
                continue
            elif near:
                message = (
                    f"takes up {word}, which it can only have reached through {near[0]}, and "
                    f"{near[0]} is {barred}."
                )
                yield Departure(Kind.ILLEGAL_MOVE, event.place, message, [word])
            else:
                before = _listed(list(dict.fromkeys(earlier)))
                message = (
                    f"takes up {word}, which is not one legal move from any word before it "
                    f"({before})."
                )
                yield Departure(Kind.ILLEGAL_MOVE, event.place, message, [word])
        last_move = any(run.is_move(word, self._goal) for word in (self._origin, *self._taken))
        if not run.is_open(run.puzzle.target) and self._fits_if_open(run.puzzle.target):
            message = (
                f"{self._returns} for a ladder that ends in {run.puzzle.target}, which is {barred}."
            )
            yield Departure(Kind.ILLEGAL_MOVE, returned, message)
        elif not run.is_open(run.puzzle.start) and self._fits_if_open(run.puzzle.start):
            yield Departure(
                Kind.ILLEGAL_MOVE, returned, f"{self._returns}, though the start is {barred}."
            )
        elif not (last_move or self._search.both_ends or self._best):
            message = (
                f"{self._returns}, though the search has only reached {_listed(self._taken)}, and "
                f"no legal move leads from there to {self._goal}."
            )
            yield Departure(Kind.WRONG_RESULT, returned, message)

    def _fits_if_open(self, word: str) -> bool:
        """Return whether the answer would be right if a ladder could use `word`."""
        puzzle, is_lock = self._run.puzzle, self._best.variant.dead_ends
        opened = puzzle.without(word) if is_lock else replace(puzzle, words=(*puzzle.words, word))
        return Case(self._run.result.case.part, opened).check(self._got) is None

    def _passes_target(self) -> Iterator[Departure]:
        """The search takes up the target and goes on, and its answer shows that it missed it."""
        if self._search.both_ends or self._goal not in self._taken:
            return
        at, event = (at := self._taken.index(self._goal)), self._takings[at]
        farther = [
            w
            for w in self._taken[at:]
            if self._distances.get(w, 0) > self._distances.get(self._goal, 0)
        ]
        if (
            self._missed
            and self._taken[0] == self._origin
            and self._is_in_order(self._taken[: at + 1])
        ):
            assert self._returned
            message = (
                f"reaches the target {self._goal}, but line {self._returned.line} later "
                f"{self._returns}."
            )
            yield Departure(Kind.PASSES_TARGET, event.place, message, [self._goal])
        elif (
            self._excess > 0
            and farther
            and self._is_in_order(self._taken)
            and self._counts_to(farther[-1])
        ):
            message = (
                f"takes up the target {self._goal}, and the search goes on to {_listed(farther)}. "
                f"The answer {shown(self._got)} counts the words beyond the target too."
            )
            yield Departure(Kind.PASSES_TARGET, event.place, message, [self._goal])

    def _counts_to(self, word: str) -> bool:
        """Return whether the answer is too high by just the distance from the target to `word`."""
        beyond = self._distances[word] - self._distances[self._goal]
        return not isinstance(self._got, list) and self._excess == beyond

    def _is_in_order(self, words: Sequence[str]) -> bool:
        costs = [self._distances[word] for word in words if word in self._distances]
        return costs == sorted(costs)

    def _out_of_order(self) -> Iterator[Departure]:
        """The ladder is too long, and a word was taken up while a nearer one still waited."""
        assert self._returned
        if self._excess <= 0 or self._search.both_ends or not self._is_a_route():
            return
        on_a_ladder = {word for ladder in self._ladders for word in ladder}
        for at, event in enumerate(self._takings):
            before, word = self._taken[:at], event.text
            for nearer in sorted(on_a_ladder - {self._origin, *before}):
                is_nearer = self._distances[nearer] < self._distances.get(word, 0)
                if is_nearer and any(self._waits(source, nearer) for source in before):
                    step = self._overtaking(event, before, nearer)
                    # Unless its candidates are seen, an orderly search may just have missed a word.
                    if step.kind is not Kind.OUT_OF_ORDER or self._search.candidate_site:
                        yield step
        if self._is_weighted and self._goal in self._taken:
            yield from self._ignored_cost()

    def _is_a_route(self) -> bool:
        """Return whether the answer is what some route through the words taken up would give."""
        words, wanted = {*self._taken, self._goal}, self._distances[self._goal] + self._excess
        routes = [([self._origin], 0)]
        for route, cost in routes:
            if (route[-1], cost) == (self._goal, wanted) or len(routes) > 2000:
                return len(routes) <= 2000
            onward = (w for w in words.difference(route) if self._run.is_move(route[-1], w))
            routes += [
                ([*route, w], cost + self._best.cost(route[-1], w)) for w in onward if cost < wanted
            ]
        return False

    def _waits(self, source: str, word: str) -> bool:
        """Return whether the best way to `word` leads from `source`, and has not been dropped."""
        is_before = self._distances.get(source, 0) < self._distances[word]
        is_way = is_before and self._run.is_move(source, word)
        fate = is_way and self._search.fate(self._run, source, word)
        return fate is None or bool(fate and (fate[0] is Fate.KEPT or self._search.is_recursive))

    def _overtaking(self, event: Event, before: Sequence[str], nearer: str) -> Departure:
        word, runs = event.text, (self._run, *self._search.samples)
        source = next((w for w in reversed(before) if self._run.is_move(w, word)), None)
        step = f"goes on from {source} to {word}" if source else f"takes up {word}"
        end = "start" if self._origin == self._run.puzzle.start else "target"
        why = "costs less to reach" if self._is_weighted else f"is nearer the {end}"
        seen, best = (
            f"{step} while {nearer}, which {why}, still waits.",
            "cheapest" if self._is_weighted else "shortest",
        )
        # A heap in the wrong order can look like a stack on a few small puzzles.
        is_by_priority = self._is_weighted and not self._search.is_recursive
        if self._is_weighted and all(_is_breadth_first(self._search, run) for run in runs):
            kind, verdict = (
                Kind.IGNORES_COST,
                "That order follows the number of moves, and not their costs.",
            )
        elif not is_by_priority and all(_is_depth_first(self._search, run) for run in runs):
            kind, verdict = (
                Kind.DEPTH_FIRST,
                f"That is depth-first search, and its first route need not be the {best}.",
            )
        else:
            kind, verdict = (
                Kind.OUT_OF_ORDER,
                f"In that order, the first route to a word need not be the {best}.",
            )
        return Departure(kind, event.place, f"{seen} {verdict} {self._method}", [word])

    def _ignored_cost(self) -> Iterator[Departure]:
        """A test turns down a move on the cheapest ladder, as its word was reached before."""
        for source, word in pairwise(self._ladders[0]):
            fate = self._search.fate(self._run, source, word) if source in self._taken else None
            if fate and fate[0] is Fate.REFUSED and word in self._taken:
                message = (
                    f"turns down the move from {source} to {word}, which is the cheapest way to "
                    f"{word}. The search keeps a dearer way that it found first. {_DIJKSTRA}"
                )
                yield Departure(Kind.IGNORES_COST, fate[1], message, [source, word])

    def _missed_move(self) -> Iterator[Departure]:
        """The ladder is missed or too long, and the search never got to a word of the best one."""
        assert self._returned
        reached = {self._origin, *self._taken}
        gaps = [
            next(((a, b) for a, b in pairwise(x) if b not in reached), None) for x in self._ladders
        ]
        if not (self._missed or self._excess > 0) or not gaps or None in gaps:
            return
        for source, word in filter(None, gaps[:1]):
            fate = self._search.fate(self._run, source, word) if source in self._taken else None
            if word == self._goal and (not self._missed or self._returns_on_meeting(source, fate)):
                continue  # A search may notice the target without ever taking it up.
            if fate and fate[0] is Fate.REFUSED:
                message = (
                    f"turns down {word}, which is one legal move from {source}, and the search "
                    "never takes it up."
                )
                yield Departure(Kind.MISSED_MOVE, fate[1], message, [word])
            elif self._search.both_ends:
                continue  # The other end may rightly have ended the search.
            elif fate and fate[0] is Fate.UNSEEN and not self._ends_at(source):
                visits = (event for event in self._run.events if event.is_visit)
                is_helper = any(event.is_parameter for event in visits if event.place == fate[1])
                verb = "is never given" if is_helper else "never offers"
                message = f"{verb} {word} as a neighbour of {source}, though that is a legal move."
                yield Departure(Kind.MISSED_MOVE, fate[1], message, [source])
            else:
                message = (
                    f"{self._returns}, and the search has never gone on from {source} to {word}, "
                    "which is a legal move."
                )
                yield Departure(Kind.STOPS_EARLY, self._returned, message)

    def _returns_on_meeting(self, source: str, fate: tuple[Fate, Place] | None) -> bool:
        """Return whether the test that a neighbour of `source` met may have ended the search."""
        is_telling = not self._search.is_recursive or self._got is None
        return bool(fate and fate[0] is Fate.REFUSED and is_telling and self._ends_at(source))

    def _ends_at(self, source: str) -> bool:
        """Return whether the search may have ended before it had tried all moves from `source`."""
        has_run_out = any(e.name == "while" and e.text == "False" for e in self._run.events[-3:])
        has_run_out |= self._returned == self._search.giving_up
        return self._search.is_recursive or (self._taken[-1] == source and not has_run_out)

    def _lost_ladder(self) -> Iterator[Departure]:
        """The answer lacks some ladders, and a test turned down a move on one of them."""
        fault = self._run.result.fault
        if not (fault and fault.kind == "incomplete" and isinstance(self._got, list)):
            return
        used = {frozenset(move) for ladder in self._got for move in pairwise(ladder)}
        for source, word in (move for ladder in self._ladders for move in pairwise(ladder)):
            fate = self._search.fate(self._run, source, word) if source in self._taken else None
            if frozenset((source, word)) not in used and fate and fate[0] is Fate.REFUSED:
                message = (
                    f"turns down the move from {source} to {word}, so the shortest ladders with "
                    "that move are lost."
                )
                yield Departure(Kind.MISSED_MOVE, fate[1], message, [source, word])

    def _wrong_count(self) -> Iterator[Departure]:
        """The answer is too high, and its counter rose for two words that are equally far."""
        if self._excess <= 0 or self._is_weighted or not isinstance(self._got, int):
            return
        counted: dict[str, list[tuple[str, Event]]] = {}
        current = ""
        for event in self._run.events:
            current = event.text if event.site in self._search.sites else current
            if event.name == "+=" and current in self._distances:
                counted.setdefault(event.site, []).append((current, event))
        for counts in (
            each for each in counted.values() if abs(int(each[-1][1].text) - self._got) <= 1
        ):
            if any(int(a.text) >= int(b.text) for (_, a), (_, b) in pairwise(counts)):
                continue  # A counter that starts afresh counts something else, such as letters.
            for (one, _), (other, event) in pairwise(counts):
                if (
                    one != other
                    and self._distances[one] == self._distances[other]
                    and not self._search.both_ends
                ):
                    message = (
                        f"counts a step for {one} and another for {other}, though both are equally "
                        f"far from {self._origin}."
                    )
                    yield Departure(Kind.WRONG_COUNT, event.place, message, [other])

    def _wrong_result(self) -> Iterator[Departure]:
        """The search does all that it should, so the fault is in how it makes its answer."""
        assert self._returned
        run, taken = self._run, [word for word in self._taken if self._run.is_open(word)]
        reached = any(set(ladder[:-1]) <= set(taken) for ladder in self._ladders)
        is_legal = all(word in self._distances for word in taken) and bool(taken)
        if self._search.both_ends or not is_legal or (self._best and (self._missed or not reached)):
            return
        expected = shown(run.result.case.expected)
        outcome = "which gets it to the target" if self._best else "and there is no ladder"
        message = (
            f"{self._returns}, where the answer is {expected}. The search visited "
            f"{_listed(taken)}, {outcome}, so look at how the answer is made."
        )
        if self._best and run.result.outcome.value in (taken, [*taken, run.puzzle.target]):
            message += " The list holds every visited word, not one route: note each word's parent."
        if self._excess <= 0 or self._is_in_order(taken):
            yield Departure(Kind.WRONG_RESULT, self._returned, message)


class _Judgement(NamedTuple):
    """A helper's true or false answer about two words."""

    place: Place
    helper: str
    words: tuple[str, str]
    answer: bool


def _judgements(run: Run) -> Iterator[_Judgement]:
    for event in dict.fromkeys(
        e for e in run.events if e.name == "judges" and e.function in run.helpers
    ):
        match event.text.split(" "):
            case [helper, one, other, answer] if one != other:
                yield _Judgement(event.place, helper[:60], (one, other), answer == "True")


def _tests_moves(helper: str, runs: Sequence[Run]) -> bool:
    """Return whether `helper` says True more often for moves than for other pairs of words."""

    def agreement(some: Sequence[Run]) -> float:
        answers: dict[bool, list[bool]] = {True: [], False: []}
        for run in some:
            for each in (each for each in _judgements(run) if each.helper == helper):
                answers[run.is_move(*each.words)].append(each.answer)
        return fmean(answers[True]) - fmean(answers[False]) if all(answers.values()) else 0

    return agreement(runs) > MIN_AGREEMENT or any(agreement([run]) > 0.6 for run in runs)


def _is_depth_first(search: Search, run: Run) -> bool:
    """Return whether each word taken up is next to the latest word that had any untried move."""
    taken = [event.text for event in search.takings(run) if run.is_open(event.text)]

    def fits(marks_on_sight: bool) -> bool:
        for at, word in enumerate(taken[1:], 1):
            sources = {x: [i for i in range(at) if run.is_move(taken[i], x)] for x in taken[at:]}
            found = {
                x: (min if marks_on_sight else max)(near) for x, near in sources.items() if near
            }
            if found.get(word, -1) < max(found.values(), default=0):
                return False
        return True

    return fits(True) or fits(False)


def _is_breadth_first(search: Search, run: Run) -> bool:
    """Return whether the words are taken up in the order of their fewest moves from the first."""
    taken = [event.text for event in search.takings(run)]
    by_moves = replace(run.result.case.solution, cost=unit_cost)
    moves = [
        len(replace(by_moves, puzzle=replace(run.puzzle, target=word)).ladder) for word in taken[1:]
    ]
    return moves == sorted(moves)
