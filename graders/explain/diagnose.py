"""Names the mistake behind a wrong answer, but only a mistake that explains every answer seen.

Naming no mistake is better than naming a wrong one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from problems.answers import same
from problems.diagnosis import Assumption, Diagnosis, Evidence, Misreading
from problems.mistakes import Mistake

from ..judge.result import CaseResult

MAX_PREDICTED_SIZE = 24
"""The most words in an input whose wrong answer is predicted, which can take exponential time."""
MIN_SHARE = 0.5
"""The least share of the probes that break an assumption which must fail for it to be named."""


def diagnose(counterexample: CaseResult, run: Callable[[Any], CaseResult]) -> Diagnosis | None:
    """Return the mistake behind a counterexample, or None unless exactly one mistake fits.

    `run` calls the submission on any other input.
    """
    problem = counterexample.case.part.problem
    on_probes = list(map(run, (*problem.probes(), *problem.second_opinions())))
    on_variations = list(map(run, problem.variations(counterexample.case.input)))
    if mistake := _Answers(counterexample, on_probes, on_variations).misreading():
        return Diagnosis(mistake)
    evidence = Evidence(counterexample, on_probes, on_variations, run)
    return next(filter(None, (test(evidence) for test in problem.experiments())), None)


class _Answers:
    """Compares what a submission answered with what each misreading and assumption implies."""

    def __init__(
        self, shown: CaseResult, on_probes: list[CaseResult], on_variations: list[CaseResult]
    ) -> None:
        self._problem = shown.case.part.problem
        self._shown, self._on_probes, self._on_variations = shown, on_probes, on_variations
        # Failures come first, because they rule out the most mistakes.
        self._all = [shown, *sorted(on_variations + on_probes, key=lambda result: result.passed)]

    def misreading(self) -> Mistake | None:
        """Return the only misreading or assumption that fits all answers, or None."""
        if self._shown.case.size > MAX_PREDICTED_SIZE or self._is_constant():
            return None
        fitting = next(filter(None, self._explanations()), set())
        return fitting.pop() if len(fitting) == 1 else None

    def _is_constant(self) -> bool:
        """Return whether every input but the edge cases got one and the same well-typed answer.

        Under some rules a misreading predicts that too, but so do many unrelated mistakes.
        """
        is_edge_case, wanted = self._problem.is_edge_case, self._shown.case.part.signature.returns
        values = [r.outcome.value for r in self._all if not is_edge_case(r.case.input)]
        return bool(values) and all(wanted.matches(v) and v == values[0] for v in values)

    def _explanations(self) -> Iterator[set[Mistake]]:
        """Yield the sets of mistakes that fit: single misreadings, assumptions, then pairs."""
        known = self._problem.misreadings()
        readings = [r for r in known if self._predict([r], [self._shown])]
        yield {r.mistake for r in readings if self._fits(r)}
        broken = (a for a in self._problem.assumptions() if not a.holds(self._shown.case.input))
        yield {a.mistake for a in broken if self._relies_on(a)}
        # Two mistakes at once: name the one that the counterexample shows.
        yield {
            r.mistake
            for r in readings
            for other in known
            if not (r.loose or other.loose)
            and r.combines_with(other)
            and self._predict([r, other], self._all)
        }

    def _predict(self, readings: Sequence[Misreading], results: Iterable[CaseResult]) -> bool:
        """Return whether code with all the misreadings could have returned each of the results."""

        def predicted(result: CaseResult) -> bool:
            if result.outcome.failure:
                return False
            answers = self._problem.predict(readings, result.case.input)
            return any(same(result.outcome.value, answer) for answer in answers)

        return all(map(predicted, results))

    def _fits(self, reading: Misreading) -> bool:
        # A loose misreading allows many answers, so one matching number is no proof.
        single = not isinstance(self._shown.outcome.value, list)
        if reading.loose and single and not self._fails_elsewhere():
            return False
        return self._predict([reading], self._all)

    def _fails_elsewhere(self) -> bool:
        """Return whether the submission also fails a probe, or a variation of another size."""
        resized = [r for r in self._on_variations if r.case.size != self._shown.case.size]
        return not all(result.passed for result in self._on_probes + resized)

    def _relies_on(self, assumption: Assumption) -> bool:
        """Return whether the submission relies on the assumption.

        It must pass every input on which the assumption holds, and fail at least half of the
        solvable probes on which the assumption does not hold.
        """
        holds = assumption.holds
        broken = [r for r in self._on_probes if not holds(r.case.input) and r.case.solution]
        failed = [result for result in broken if not result.passed]
        relies_on_it = len(failed) >= max(2, MIN_SHARE * len(broken))
        return relies_on_it and all(r.passed for r in self._all if holds(r.case.input))
