"""Names a mistake only when it accounts for every answer seen. Silence beats a wrong guess."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from problems.answers import same
from problems.misreading import Assumption, Misreading, predictions
from problems.mistakes import Mistake

from ..trial import Trial
from .probes import probes, variations
from .witness import Witness

MOST_WORDS = 24
"""Predictions try every pair of words, and sometimes every path."""
LEAST_SHARE = 0.5


@dataclass(frozen=True)
class Evidence:
    counterexample: Trial
    on_probes: list[Trial]
    on_variations: list[Trial]

    @property
    def trials(self) -> list[Trial]:
        """The failures first, as they rule out most."""
        others = sorted(self.on_variations + self.on_probes, key=lambda trial: trial.passed)
        return [self.counterexample, *others]


def gather(counterexample: Trial, witness: Witness) -> Evidence:
    rules = witness.part.rules
    return Evidence(
        counterexample,
        [witness.ask(puzzle) for puzzle in probes(rules)],
        [witness.ask(puzzle) for puzzle in variations(counterexample.puzzle, rules)],
    )


def _predict(readings: Sequence[Misreading], trials: Iterable[Trial]) -> bool:
    def predicted(trial: Trial) -> bool:
        if not readings or trial.outcome.failure:
            return trial.passed
        answers = predictions(readings, trial.puzzle, trial.part.rules, trial.part.answer.of)
        return any(same(trial.outcome.value, answer) for answer in answers)

    return all(map(predicted, trials))


def _leans_on(assumption: Assumption, evidence: Evidence) -> bool:
    """Whether it fails on most of the probes that break the assumption and have a ladder."""
    broken = [t for t in evidence.on_probes if not assumption.holds(t.puzzle) and t.case.ladder]
    failed = [trial for trial in broken if not trial.passed]
    return len(failed) >= max(2, LEAST_SHARE * len(broken))


def _too_long_elsewhere(evidence: Evidence) -> bool:
    """On a probe, or on the counterexample with one more word in its list."""
    size = len(evidence.counterexample.puzzle.words)
    resized = [trial for trial in evidence.on_variations if len(trial.puzzle.words) != size]
    return not all(trial.passed for trial in evidence.on_probes + resized)


def _fits(
    readings: Sequence[Misreading], assumption: Assumption | None, evidence: Evidence
) -> bool:
    trials = [t for t in evidence.trials if not assumption or assumption.holds(t.puzzle)]
    if assumption and not _leans_on(assumption, evidence):
        return False
    # A count that is too high matches some longer ladder easily, so one case is not proof.
    lenient = any(reading.any_ladder for reading in readings)
    counted = not isinstance(evidence.counterexample.outcome.value, list)
    if lenient and counted and not _too_long_elsewhere(evidence):
        return False
    return _predict(readings, trials)


def _explanations(evidence: Evidence) -> Iterator[set[Mistake]]:
    """The mistakes that fit, from the simplest kind of explanation to the least simple."""
    shown, part = evidence.counterexample, evidence.counterexample.part
    readings = [r for r in part.misreadings if _predict([r], [shown])]
    broken = [a for a in part.assumptions if not a.holds(shown.puzzle)]
    yield {r.mistake for r in readings if _fits([r], None, evidence)}
    yield {a.mistake for a in broken if _fits([], a, evidence)}
    # Two mistakes at once: name the one that the counterexample shows.
    exact = [r for r in part.misreadings if not r.any_ladder]
    yield {
        r.mistake
        for r in readings
        if not r.any_ladder
        and any(_fits([r, other], None, evidence) for other in exact if not (r.move and other.move))
    }


def misread(evidence: Evidence) -> Mistake | None:
    if len(evidence.counterexample.puzzle.words) > MOST_WORDS:
        return None
    for fitting in _explanations(evidence):
        if fitting:
            return fitting.pop() if len(fitting) == 1 else None
    return None
