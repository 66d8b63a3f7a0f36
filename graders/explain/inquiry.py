"""Decides which questions to put to a submission that has failed."""

from contextlib import suppress
from dataclasses import replace

from problems import mistakes
from problems.puzzle import Puzzle

from ..errors import JudgeError
from ..running.outcome import ASLEEP
from ..running.runner import Runner
from ..trial import Trial
from .blind_spots import blind_spot
from .diagnose import gather, misread
from .finding import Finding
from .growth import explain_limit
from .probes import probes, spares
from .shrink import Shrinker, complexity
from .state import leftover_state
from .witness import OutOfTime, Witness

# In calibration workloads.
SHRINKING, DIAGNOSING, MEASURING = 800, 800, 3000
HAND_TRACEABLE = 8


def investigate(failure: Trial, runner: Runner) -> Finding:
    """`runner` is new, so its first answer owes nothing to any earlier call."""
    witness = Witness(failure.part, runner)
    alone = replace(failure, earlier=())
    # The verdict is already in. If the questions fail, it stands without an explanation.
    with suppress(OutOfTime, JudgeError):
        if failure.outcome.detail == ASLEEP.detail:
            return Finding(alone)
        if failure.broke_a_limit:
            witness.allow(MEASURING)
            return explain_limit(alone, witness)
        witness.allow(SHRINKING)
        again = witness.ask(failure.puzzle, limit=max(g.limit for g in failure.part.groups))
        if again.passed and failure.earlier:
            return leftover_state(failure, witness)
        if again.verdict is failure.verdict:
            return _diagnosed(_shrunk(again, witness), witness)
    return Finding(alone)


def _shrunk(failure: Trial, witness: Witness) -> Trial:
    smallest = failure

    def fails(puzzle: Puzzle) -> bool:
        nonlocal smallest
        trial = witness.ask(puzzle)
        same = not trial.passed and trial.symptom == failure.symptom
        if same and complexity(puzzle) < complexity(smallest.puzzle):
            smallest = trial
        return same

    rules = witness.part.rules
    with suppress(OutOfTime):
        # A ready-made tiny puzzle that fails is a better start than shrinking alone would find.
        simpler = (p for p in probes(rules) if complexity(p) < complexity(failure.puzzle))
        any(map(fails, sorted(simpler, key=complexity)))
        Shrinker(smallest.puzzle, rules, fails).shrink()
        # Shrinking can stall where every word matters. Another failing case may not.
        for puzzle in spares(rules) if len(smallest.puzzle.words) > HAND_TRACEABLE else ():
            if fails(puzzle):
                Shrinker(puzzle, rules, fails).shrink()
            if len(smallest.puzzle.words) <= HAND_TRACEABLE:
                break
    return smallest


def _diagnosed(shown: Trial, witness: Witness) -> Finding:
    if shown.outcome.detail.startswith("RecursionError"):
        tiny = len(shown.puzzle.words) <= HAND_TRACEABLE
        return Finding(shown, mistakes.ENDLESS_RECURSION if tiny else None)
    witness.allow(DIAGNOSING)
    with suppress(OutOfTime):
        evidence = gather(shown, witness)
        if mistake := misread(evidence):
            return Finding(shown, mistake)
        return blind_spot(evidence, witness) or Finding(shown)
    return Finding(shown)
