"""Sums up a race in three lines: which entrant to use, where its rival wins, and why."""

from collections.abc import Sequence
from math import inf

from .comparison import Comparison, ToCount
from .entrants import PLAIN_DFS, Entrant
from .findings import Duel, duel, listed, times
from .reasons import Cause

MAX_COUNTED_SECONDS = 0.08
"""The longest timed run that a brief race repeats to count its steps, which is far slower."""
_CAUSES = {
    Cause.LIST: "searches a list, where a set would look once",
    Cause.COPIES: "copies or shifts a whole collection again and again",
    Cause.SCAN: "goes through all the words for each word",
    Cause.SET_UP: "first prepares every word, at more cost than it saves",
    Cause.ONE_END: "searches from only one end",
    Cause.MORE_WORDS: "expands more words",
    Cause.REPEATS: "expands the same words more than once",
    Cause.COST_A_WORD: "spends more steps on each word",
    Cause.MORE_STEPS: "takes more steps than any other line",
}
"""What the blamed line of the slower entrant does, for each cause."""


def verdict_of(comparison: Comparison) -> dict[str, str]:
    """Return the verdict's sentences by their labels, which are "Use", "But" and "Why"."""
    match _finalists(comparison):
        case []:
            return {"Use": "None of the files, because each gives a wrong answer."}
        case [only]:
            among = "the only right answer" if comparison.faults else "which raced alone"
            return {"Use": f"{_named(only)}, {among}."}
        case [best, rival]:
            duels = _duels(comparison, best, rival)
            won, lost = (
                [d for d in duels if d.faster is e and not d.is_tie] for e in (best, rival)
            )
            if not (won or lost):
                tie = "They tie on every course" if duels else "Neither finishes any course"
                return {"Use": f"Either {_named(best)} or {_named(rival)}. {tie}."}
            share = f"{len(won)} of {len(duels)} courses" if duels[1:] else "the one course"
            where = f"on {listed([each.course.name for each in lost])}" if lost else "on no course"
            return {
                "Use": f"{_named(best)}. It beats {_named(rival)} on {share}{_margin(won)}.",
                "But": f"{_named(rival)} wins {where}{_margin(lost)}.",
                "Why": " ".join(map(_why, _explained(comparison))),
            }
    raise AssertionError("a race has at most two finalists")


def steps_for_verdict(comparison: Comparison) -> list[ToCount]:
    """Return the few counts of steps that the verdict of a brief race needs to give its reasons."""
    wanted = []
    for each in _explained(comparison):
        course, sizes = each.course, list(each.course.puzzles)
        slower, faster = (comparison.result(e, course) for e in (each.slower, each.faster))
        seconds = {p.words: p.seconds * len(course.puzzles[p.words]) for p in slower.points}
        quick = [size for size in seconds if seconds[size] < MAX_COUNTED_SECONDS]
        last = max(sizes.index(max(quick, default=sizes[0])), 1)
        wanted += [ToCount(r, course, sizes[last - 1 : last + 1]) for r in (slower, faster)]
    return wanted


def ranked(comparison: Comparison, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Return the `entrants` best first: by being right, by sizes finished, and by total time."""

    def standing(entrant: Entrant) -> tuple[bool, int, float]:
        results = [result for result in comparison.results if result.entrant is entrant]
        finished = sum(len(result.points) for result in results)
        return entrant in comparison.faults, -finished, sum(result.seconds for result in results)

    return sorted(entrants, key=standing)


def _finalists(comparison: Comparison) -> list[Entrant]:
    """Return the two entrants that the verdict is about, the better first, or fewer if need be.

    They are the user's two best files, or the user's one file and the kit's best in its language.
    """
    right = [e for e in comparison.entrants if e not in comparison.faults and e.name != PLAIN_DFS]
    right = ranked(comparison, right)
    own = [entrant for entrant in right if not entrant.reference]
    kits = [entrant for entrant in right if entrant.reference]
    if not own:
        return kits[:2]
    alike = [entrant for entrant in kits if entrant.program.language is own[0].program.language]
    pair = sorted([*own, *alike, *kits][:2], key=right.index)
    # An entrant can have the lower total by noise alone, and still win no course.
    decided = [d for d in _duels(comparison, *pair) if not d.is_tie] if pair[1:] else []
    return pair[::-1] if decided and all(each.slower is pair[0] for each in decided) else pair


def _duels(comparison: Comparison, one: Entrant, other: Entrant) -> list[Duel]:
    return list(filter(None, (duel(comparison, c, one, other) for c in comparison.courses)))


def _explained(comparison: Comparison) -> list[Duel]:
    """Return each finalist's most telling win: on the first course, or else by the widest gap."""
    if len(finalists := _finalists(comparison)) < 2:
        return []
    duels = [each for each in _duels(comparison, *finalists) if not each.is_tie]

    def weight(each: Duel) -> tuple[bool, float]:
        is_clear = (each.ratio or inf) >= 2
        return is_clear and each.course is comparison.courses[0], each.ratio or inf

    wins = ([each for each in duels if each.faster is entrant] for entrant in finalists)
    return [max(own, key=weight) for own in wins if own]


def _named(entrant: Entrant) -> str:
    return f"the kit's {entrant.name}" if entrant.reference else entrant.name


def _margin(duels: Sequence[Duel]) -> str:
    """Return the range of the margins in `duels`, as words like ", by 2.2x to 4.1x", or ""."""
    ratios = sorted(each.ratio for each in duels if each.ratio)
    if not ratios:
        return f", where {_named(duels[0].slower)} breaks a limit" if duels else ""
    if len(ratios) < len(duels):
        return f", by {times(ratios[0])} or more"
    return f", by {' to '.join(dict.fromkeys(map(times, (ratios[0], ratios[-1]))))}"


def _why(each: Duel) -> str:
    slower, on = each.slower, f"On {each.course.name},"
    if each.reasons and slower.reference:
        return f"{on} {_named(slower)} {_CAUSES[each.reasons[0].cause]}."
    if each.reasons:
        lines = (f"{slower.at(reason.place)} {_CAUSES[reason.cause]}" for reason in each.reasons)
        return f"{on} {', and '.join(lines)}."
    if slower.program.language is not each.faster.program.language:
        return f"{on} the steps do not explain the gap, so the two languages are the likely cause."
    return f"{on} the counted steps do not show why {_named(slower)} is slower."
