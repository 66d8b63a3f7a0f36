"""Explains a failure that needs an earlier call to bring it about."""

from contextlib import suppress
from dataclasses import replace

from problems import mistakes
from problems.puzzle import ALPHABET, Puzzle

from ..trial import Trial
from .finding import Finding
from .probes import probes
from .shrink import Shrinker, complexity
from .witness import OutOfTime, Witness


def leftover_state(failure: Trial, witness: Witness) -> Finding:
    """It is right alone, so look for the fewest earlier calls that make it wrong."""
    found = Finding(failure, mistakes.STATE_BETWEEN_CALLS)

    def fails(puzzle: Puzzle, after: tuple[Puzzle, ...]) -> bool:
        nonlocal found
        trial = witness.ask(puzzle, after)
        shows = trial.verdict is failure.verdict and witness.ask(puzzle).passed
        found = replace(found, trial=trial) if shows else found
        return shows

    rules = witness.part.rules
    with suppress(OutOfTime):
        twice = (*sorted(probes(rules), key=complexity), failure.puzzle)
        if any(fails(puzzle, (puzzle,)) for puzzle in twice):
            Shrinker(found.trial.puzzle, rules, lambda puzzle: fails(puzzle, (puzzle,))).shrink()
        elif any(fails(failure.puzzle, (puzzle,)) for puzzle in reversed(failure.earlier)):
            Shrinker(found.trial.puzzle, rules, lambda p: fails(p, found.trial.earlier)).shrink()
            [first], second = found.trial.earlier, found.trial.puzzle
            first = Shrinker(first, rules, lambda puzzle: fails(second, (puzzle,))).shrink()
            used = "".join(dict.fromkeys("".join(first.every_word + second.every_word)))
            plain = ALPHABET[: len(used)]
            fails(second.relettered(used, plain), (first.relettered(used, plain),))
    return found
