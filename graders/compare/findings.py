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
    """The comparison of two entrants on one course."""

    course: Course
    slower: Entrant
    faster: Entrant
    ratio: float | None
    """How many times as long the slower takes: 1 for a tie, and None if it broke a limit."""
    outcome: str
    reasons: list[Reason]

    @property
    def is_tie(self) -> bool:
        return self.ratio == 1

    @property
    def text(self) -> str:
        return " ".join([self.outcome, *(reason.text for reason in self.reasons)])


def summary(comparison: Comparison, course: Course) -> list[str]:
    """Return sentences about all the entrants on `course`: the winner, and those that stopped."""
    results = comparison.on(course)
    finishers = {r.entrant.name: r.points[-1] for r in results if r.verdict is Verdict.ACCEPTED}
    right = [result for result in comparison.right_on(course) if not result.failure]
    return [*_winners(right, len(results)), *_searches(finishers), *_dropouts(results)]


def duels(comparison: Comparison, course: Course) -> list[Duel]:
    """Return duels of the user's best file on `course` with their others and the kit's best."""
    right = comparison.right_on(course)
    own = [result for result in right if not result.entrant.reference]
    kits = [result for result in right if result.entrant.reference]
    pairs = [(_rival(result, own), result) for result in own[1:]]
    pairs += [(mine, _rival(mine, kits)) for mine in own[:1] if kits]
    found = (duel(comparison, course, one.entrant, other.entrant) for one, other in pairs)

    def is_in_summary(each: Duel) -> bool:
        leader, slower = right[0], comparison.result(each.slower, course)
        return each.is_tie and not leader.failure and leader.points[-1].ties_with(slower.points[-1])

    return [each for each in found if each and not is_in_summary(each)]


def _rival(result: Result, ranked: list[Result]) -> Result:
    """Return the best other result in `ranked` to set against `result`, in its language if any is.

    Steps explain a difference in time only within one language.
    """
    language = result.entrant.program.language
    best = next((each for each in ranked if each.entrant.program.language is language), result)
    return ranked[0] if best is result else best


def duel(comparison: Comparison, course: Course, one: Entrant, other: Entrant) -> Duel | None:
    """Return how two entrants compare on `course`, or None if neither finished any size."""
    fast, slow = (r for r in comparison.on(course) if r.entrant in (one, other))
    if not fast.points:
        return None
    loser, winner, ratio = slow.entrant.name, fast.entrant.name, None
    if slow.failure and len(slow.points) < len(fast.points):
        lack = "time" if slow.verdict is Verdict.TIME_LIMIT else "memory"
        outcome = f"{loser} runs out of {lack} at {slow.stopped_at:,} words, and {winner} does not."
    else:
        best = fast.points[len(slow.points) - 1]
        if best.ties_with(slow.points[-1]) or best.seconds > slow.seconds:
            outcome = f"{winner} and {loser} are a tie."
            return Duel(course, slow.entrant, fast.entrant, 1, outcome, [])
        ratio = slow.seconds / best.seconds
        outcome = f"{loser} takes {times(ratio)} as long as {winner}."
    works = comparison.works(slow), comparison.works(fast)
    if not (sizes := [size for size in works[0] if size in works[1]]):
        return Duel(course, slow.entrant, fast.entrant, ratio, outcome, [])
    slow_side, fast_side = (
        Side(
            result.entrant,
            comparison.searches[result.entrant],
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
    return Duel(course, slow.entrant, fast.entrant, ratio, outcome, found)


def times(ratio: float) -> str:
    """Return `ratio` as text, such as "2.4x" or "16x"."""
    return f"{ratio:.1f}x" if ratio < 10 else f"{ratio:,.0f}x"


def listed(names: list[str]) -> str:
    """Return the `names` as text, such as "a, b and c"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def _winners(right: list[Result], entrants: int) -> Iterator[str]:
    if not right or entrants < 2:
        return
    best = right[0].points[-1]
    tied = [result.entrant.name for result in right if best.ties_with(result.points[-1])]
    if len(tied) > 1:
        yield f"The fastest on {best.words:,} words are {listed(sorted(tied))}, in a tie."
        return
    baseline = [r.points[-1] for r in right[1:] if r.entrant.name == BASELINE]
    lead = "".join(f", {times(p.seconds / best.seconds)} as fast as {BASELINE}" for p in baseline)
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
        yield f"At {size:,} words, {listed(names)} {what}."
