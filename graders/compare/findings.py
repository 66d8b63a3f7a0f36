"""Puts what a course has shown into sentences."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..report import Verdict
from .comparison import Comparison
from .courses import Course
from .entrants import BASELINE, PLAIN_DFS, TWO_ENDS, Entrant
from .race import Point, Result
from .reasons import Reason, Side, reasons, words


@dataclass(frozen=True)
class Duel:
    """The comparison of two entrants on one course. At least one of them is the user's."""

    slower: Entrant
    faster: Entrant
    outcome: str
    reasons: list[Reason]

    @property
    def text(self) -> str:
        return " ".join([self.outcome, *(reason.text for reason in self.reasons)])


def summary(comparison: Comparison, course: Course) -> list[str]:
    """Return sentences about all the entrants on `course`: the winner, and those that stopped."""
    results = comparison.on(course)
    finishers = {r.entrant.name: r.points[-1] for r in results if r.verdict is Verdict.ACCEPTED}
    right = [result for result in _right(comparison, course) if not result.failure]
    return [*_winners(right, len(results)), *_searches(finishers), *_dropouts(results)]


def duels(comparison: Comparison, course: Course) -> list[Duel]:
    """Return duels of the user's best file on `course` with their others and the kit's best."""
    right = _right(comparison, course)
    own = [result for result in right if not result.entrant.reference]
    reference = [result for result in right if result.entrant.reference][:1]
    pairs = [(_rival(result, own), result) for result in own[1:]]
    pairs += [(mine, other) for mine in own[:1] for other in reference]
    found = (_duel(comparison, course, *sorted(pair, key=right.index)) for pair in pairs)
    return [duel for duel in found if duel]


def _rival(result: Result, own: list[Result]) -> Result:
    """Return the better result in `own` to set against `result`, in the same language if possible.

    Steps can be compared only within one language.
    """
    language = result.entrant.program.language
    best = next(each for each in own if each.entrant.program.language is language)
    return own[0] if best is result else best


def _right(comparison: Comparison, course: Course) -> list[Result]:
    """Return the results on `course` of the entrants that are right everywhere, best first."""
    return [
        result
        for result in comparison.on(course)
        if result.entrant not in comparison.faults
        and all(point.ladder in (None, point.shortest) for point in result.points)
    ]


def _duel(comparison: Comparison, course: Course, fast: Result, slow: Result) -> Duel | None:
    loser, winner = slow.entrant.name, fast.entrant.name
    if not fast.points:
        return None
    best = fast.points[-1]
    if len(slow.points) < len(fast.points):
        lack = "time" if slow.verdict is Verdict.TIME_LIMIT else "memory"
        outcome = f"{loser} runs out of {lack} at {slow.stopped_at:,} words, and {winner} does not."
    elif best.ties_with(slow.points[-1]):
        leader = _right(comparison, course)[0]
        said = not leader.failure and leader.points[-1].ties_with(slow.points[-1])
        tie = Duel(slow.entrant, fast.entrant, f"{winner} and {loser} are a tie.", [])
        return None if said else tie
    else:
        times = _times(slow.points[-1].seconds / best.seconds)
        outcome = f"{loser} takes {times} as long as {winner}."
    works = comparison.works(slow), comparison.works(fast)
    if not (sizes := [size for size in works[0] if size in works[1]]):
        return Duel(slow.entrant, fast.entrant, outcome, [])
    slow_side, fast_side = (
        Side(
            result.entrant,
            comparison.counted[result.entrant].search,
            counted[sizes[-1]],
            counted[sizes[-2]] if sizes[1:] else None,
        )
        for result, counted in zip((slow, fast), works, strict=True)
    )
    found = reasons(slow_side, fast_side)
    if not found:
        outcome += " The counted steps do not show why."
    elif sizes[-1] < course.largest:
        outcome += f" On {sizes[-1]:,} words:"
    return Duel(slow.entrant, fast.entrant, outcome, found)


def _times(ratio: float) -> str:
    return f"{ratio:.1f}x" if ratio < 10 else f"{ratio:,.0f}x"


def _listed(names: list[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def _winners(right: list[Result], entrants: int) -> Iterator[str]:
    if not right or entrants < 2:
        return
    best = right[0].points[-1]
    tied = [result.entrant.name for result in right if best.ties_with(result.points[-1])]
    if len(tied) > 1:
        yield f"The fastest on {best.words:,} words are {_listed(sorted(tied))}, in a tie."
        return
    baseline = [r.points[-1] for r in right[1:] if r.entrant.name == BASELINE]
    lead = "".join(f", {_times(p.seconds / best.seconds)} as fast as {BASELINE}" for p in baseline)
    yield f"The fastest right answer on {best.words:,} words is {tied[0]}{lead}."


def _searches(finishers: dict[str, Point]) -> Iterator[str]:
    one, two = (finishers.get(name) for name in (BASELINE, TWO_ENDS))
    if one and two and one.expanded and two.expanded:
        gain = "saves work" if two.expanded < 0.8 * one.expanded else "saves nothing"
        yield f"Searching from both ends {gain}: {TWO_ENDS} expands {words(two.expanded)}."
        yield f"From one end, {BASELINE} expands {words(one.expanded)}."
    if (dfs := finishers.get(PLAIN_DFS)) and dfs.ladder and dfs.ladder > dfs.shortest + 0.5:
        yield f"Plain DFS's ladder has {words(dfs.ladder)}; a shortest has {dfs.shortest:,.0f}."


def _dropouts(results: list[Result]) -> Iterator[str]:
    for size, verdict in sorted({(r.stopped_at, r.verdict) for r in results if r.stopped_at}):
        names = [r.entrant.name for r in results if (r.stopped_at, r.verdict) == (size, verdict)]
        what = "ran out of time" if verdict is Verdict.TIME_LIMIT else f"stopped with {verdict}"
        yield f"At {size:,} words, {_listed(names)} {what}."
