"""Tells an endless loop from exponential and from quadratic time, by running smaller sizes."""

from collections.abc import Iterator
from math import log2

from problems import mistakes
from problems.dice import DeadEnd, Dice
from problems.generators.large import chain_twins, diamond_twins
from problems.puzzle import Puzzle

from ..report import Verdict
from ..trial import Trial
from .finding import Finding
from .probes import probes
from .shrink import Shrinker, complexity
from .witness import Witness

# In calibration workloads.
GLANCE = 15
"""Enough for nearly any code on a tiny puzzle."""
PATIENCE = 100
MEASURABLE = 30
"""Shorter times are too noisy to compare."""

TINY_WORDS, TINY_LENGTH = 5, 3


def explain_limit(failure: Trial, witness: Witness) -> Finding:
    for check in (_endless, _exponential, _quadratic):
        if finding := check(failure, witness):
            return finding
    return Finding(failure)


def _endless(failure: Trial, witness: Witness) -> Finding | None:
    """On a tiny puzzle, even trying every path or every string takes no time."""

    def hangs(puzzle: Puzzle) -> bool:
        return witness.ask(puzzle, limit=GLANCE).broke_a_limit

    rules = witness.part.rules
    suspects = [p for p in sorted(probes(rules), key=complexity) if _is_tiny(p)]
    puzzle = next(filter(hangs, suspects), None)
    if puzzle is None and len(failure.puzzle.words) <= 20 and hangs(failure.puzzle):
        puzzle = Shrinker(failure.puzzle, rules, hangs).shrink()
    if puzzle is None or not _is_tiny(puzzle):
        return None
    trial = witness.ask(puzzle, limit=PATIENCE)
    if trial.verdict is not failure.verdict:
        return None
    # One huge allocation runs out of memory with no loop at all.
    return Finding(trial, mistakes.ENDLESS_LOOP if trial.verdict is Verdict.TIME_LIMIT else None)


def _is_tiny(puzzle: Puzzle) -> bool:
    return len(puzzle.words) <= TINY_WORDS and puzzle.length <= TINY_LENGTH


def _times(witness: Witness, sizes: Iterator[tuple[Puzzle, Puzzle]]) -> list[tuple[int, float]]:
    """Words and seconds at growing sizes, until there is a measurable time and enough before it."""
    times = []
    for twins in sizes:
        trials = [witness.ask(puzzle, limit=12 * MEASURABLE) for puzzle in twins]
        if not all(trial.passed or trial.broke_a_limit for trial in trials):
            return []
        seconds = max(trial.outcome.seconds for trial in trials)
        times.append((len(twins[0].words), max(seconds, 1e-6)))
        measurable = len(times) > 3 and seconds > witness.seconds(MEASURABLE)
        if measurable or any(trial.broke_a_limit for trial in trials):
            break
    return times


def _exponent(times: list[tuple[int, float]]) -> float:
    """The k of n^k over the last three sizes."""
    if len(times) < 3:
        return 0.0
    (few, short), (many, long) = times[-3], times[-1]
    return log2(long / short) / log2(many / few)


def _in_words(times: list[tuple[int, float]], shape: str) -> str:
    steps = ", ".join(f"{words} words {seconds * 1000:.0f} ms" for words, seconds in times[-3:])
    return f"On {shape}: {steps}."


def _exponential(failure: Trial, witness: Witness) -> Finding | None:
    """Two more diamonds are only six more words, but four times as many paths."""
    dice, rules = Dice("growth"), witness.part.rules

    def sizes() -> Iterator[tuple[Puzzle, Puzzle]]:
        for count in range(4, 42, 2):
            whole, _ = diamond_twins(dice, rules, count)
            # With its target out of reach, so that a search from the start tries every path.
            yield whole, Puzzle(whole.start, "zzzz", (*whole.words, "zzzz"))

    try:
        times = _times(witness, sizes())
    except DeadEnd:
        return None
    if _exponent(times) < 4 or times[-1][1] < witness.seconds(MEASURABLE):
        return None
    return Finding(failure, mistakes.EXPONENTIAL, _in_words(times, "routes that fork and rejoin"))


def _quadratic(failure: Trial, witness: Witness) -> Finding | None:
    dice, rules = Dice("growth"), witness.part.rules
    sizes = [
        size for size in (12, 25, 50, 100, 200, 400, 800, 1600) if size < len(failure.puzzle.words)
    ]
    try:
        times = _times(witness, (chain_twins(dice, rules, size) for size in sizes))
    except DeadEnd:
        return None
    if _exponent(times) < 1.6 or times[-1][1] < witness.seconds(MEASURABLE):
        return None
    return Finding(failure, mistakes.QUADRATIC, _in_words(times, "a chain"))
