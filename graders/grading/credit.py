"""Gives a part its partial credit, by the three rules that docs/verdicts.md states."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

from problems.answers import CaseError
from problems.mistakes import Mistake
from problems.part import Case, Part

from ..errors import JudgeError
from ..explain.scans import with_growth
from ..explain.visits import method_of
from ..judge.groups import GradeOptions, stops_scans
from ..judge.result import CaseResult
from ..languages.catalog import inspector_for
from ..languages.program import Program
from ..languages.runner import Runner
from ..report import PartReport, Verdict
from ..sandbox.context import RunContext

EXPLAINED, ON_TOP = 0.5, 0.2
"""The credit of an explained failure, and the most that accuracy adds to it."""
SLOW, EXPONENTIAL = 0.75, EXPLAINED + ON_TOP
"""The credit of right code that is slow. It is never below that of the same code with a slip."""
MAX_PAIRS, MAX_PAIR_SIZE = 40, 30
"""The most pairs of twin inputs on which accuracy is measured, and the most words in each."""
MAX_BROKEN_LIMITS = 4
"""How many calls may run out of time or memory before the remaining inputs count as failed."""
_TOO_SLOW_ANYWHERE = ("exponential-time", "follows-every-route", "endless-loop")
"""The ids of the mistakes that exceed the time limit in every language."""


@dataclass(frozen=True)
class _Accuracy:
    """How code did on pairs of inputs that look alike, and have different answers."""

    right: int = 0
    """The pairs in which both answers were right."""
    wrong: int = 0
    """The pairs in which both answers were wrong. Guessing gives as many of these as of `right`."""
    pairs: int = 0
    is_blind: bool = False
    """Whether some answers had the wrong type, and the answers did not follow the right ones."""

    @property
    def share(self) -> float:
        return round(max(0, self.right - self.wrong) / (self.pairs or 1), 2)

    def __str__(self) -> str:
        return (
            f"Of {self.pairs} pairs of inputs that differ in one word, the code gets both answers "
            f"right in {self.right} and both wrong in {self.wrong}, so its accuracy is "
            f"{self.share:.2f}."
        )


def with_credit(
    report: PartReport,
    part: Part,
    program: Program | None,
    mistake: Mistake | None,
    options: GradeOptions,
    context: RunContext,
) -> PartReport:
    """Return the investigated `report` with its credit, and a right answer's growth and method.

    `mistake` is the one that the code's answers showed, before any repair was sought. If the
    machine fails meanwhile, the credit stays None.
    """
    if program is None:
        return replace(report, credit=0.0)
    with suppress(JudgeError, CaseError):
        if _gives_right_answers(report, part):
            report = _with_growth_and_method(report, part, program, options, context)
            credit, reason = _credit_for_right_answers(report, part, options)
        elif _fails_only_on_a_timed_limit(report, part):
            credit = EXPONENTIAL
            reason = (
                "The code's answers to the small test cases are right, but it would never finish a "
                f"large one. Such code earns {EXPONENTIAL}."
            )
        else:
            with Runner(program, context) as runner:
                credit, reason = _credit_for_a_failure(report, part, mistake, runner, options.seed)
        return replace(report, credit=round(credit, 4), credit_reason=reason)
    return report


def is_only_slow(report: PartReport, part: Part) -> bool:
    """Return whether the code failed only on a limit of the timed group, and is not exponential."""
    return _fails_only_on_a_timed_limit(report, part) and report.mistake not in _TOO_SLOW_ANYWHERE


def _fails_only_on_a_timed_limit(report: PartReport, part: Part) -> bool:
    verdicts = [group.verdict for group in report.groups]
    passed_small = verdicts[:-1] == [Verdict.ACCEPTED] * (len(part.groups) - 1)
    broke_a_limit = report.verdict in (Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)
    return passed_small and broke_a_limit and part.groups[-1].large


def _gives_right_answers(report: PartReport, part: Part) -> bool:
    return report.verdict is Verdict.ACCEPTED or is_only_slow(report, part)


def _with_growth_and_method(
    report: PartReport, part: Part, program: Program, options: GradeOptions, context: RunContext
) -> PartReport:
    is_counted = program.language.passes_scans and report.verdict is Verdict.ACCEPTED
    if not (is_counted and stops_scans(part, options)):
        report = with_growth(report, part, program, context, options)
    with inspector_for(program, context) as inspector:
        return replace(report, method=method_of(part, inspector))


def _credit_for_right_answers(
    report: PartReport, part: Part, options: GradeOptions
) -> tuple[float, str]:
    if report.is_quadratic and stops_scans(part, options):
        cause = "its steps grow as the square of the list's length, and this part asks for better"
    elif report.verdict is Verdict.ACCEPTED:
        return 1.0, "An accepted answer earns 1."
    else:
        cause = "it breaks a limit in the timed group"
    return SLOW, f"The code's answers are right, but {cause}. Slow code earns {SLOW}."


def _credit_for_a_failure(
    report: PartReport, part: Part, mistake: Mistake | None, runner: Runner, seed: str
) -> tuple[float, str]:
    has_loaded = report.verdict is not Verdict.LOAD_ERROR
    accuracy = _accuracy(part, runner, seed) if has_loaded else _Accuracy()
    measured = str(accuracy) if has_loaded else "The code does not load, so its accuracy is 0."
    is_misreading = mistake and mistake in part.problem.mistakes() and not mistake.is_method
    if report.repair:
        cause = "The kit has proved a repair of the code."
    elif is_misreading and not accuracy.is_blind:
        cause = "The named mistake accounts for the wrong answers."
    elif accuracy.share and (kind := _only_edge_kind(part, runner, seed)):
        cause = f"On the small test cases, the code fails only when {kind}."
    else:
        credit = EXPLAINED * accuracy.share
        cause = "The kit found no repair, misreading or one kind of edge case behind the failure."
        arithmetic = f"{EXPLAINED} x {accuracy.share:.2f} = {credit:g}"
        return credit, f"{measured} {cause} It earns {arithmetic}."
    credit = EXPLAINED + ON_TOP * accuracy.share
    arithmetic = f"{EXPLAINED} + {ON_TOP} x {accuracy.share:.2f} = {credit:g}"
    return credit, f"{measured} {cause} It earns {arithmetic}."


def _results(cases: list[Case], runner: Runner) -> Iterator[CaseResult]:
    """Yield the result on each of the `cases`, until too many calls have broken a limit."""
    broken = 0
    for case in cases:
        budget = runner.context.budget(case.part.problem.case_limit(case.input))
        yield (result := CaseResult(case, runner.call(case, budget, fresh=True)))
        if (broken := broken + (not runner.alive or result.broke_a_limit)) > MAX_BROKEN_LIMITS:
            return


def _accuracy(part: Part, runner: Runner, seed: str) -> _Accuracy:
    twins = _twins(part, seed)
    results = list(_results([case for pair in twins for case in pair], runner))
    pairs = list(zip(results[::2], results[1::2], strict=False))
    passes = [one.passed + other.passed for one, other in pairs]
    is_typed = all(part.signature.returns.matches(each.outcome.value) for each in results)
    is_blind = not (is_typed or _follows_the_answer(pairs))
    return _Accuracy(passes.count(2), passes.count(0), len(twins), is_blind)


def _follows_the_answer(pairs: list[tuple[CaseResult, CaseResult]]) -> bool:
    """Return whether what the code returns or prints changes with the right answer, and only then.

    That holds for a search that says "yes" and "no", and not for a guess of the wrong type.
    """

    def said(result: CaseResult) -> str:
        return repr((result.got, result.outcome.prints.splitlines()[-1:]))

    by_answer = defaultdict(list)
    for result in chain.from_iterable(pairs):
        by_answer[repr(result.case.expected)].append(said(result))
    alike = max(by_answer.values(), key=len, default=[])
    is_steady = 2 * max(map(alike.count, alike), default=0) > len(alike)
    return is_steady and 2 * sum(said(one) != said(other) for one, other in pairs) > len(pairs)


@lru_cache(maxsize=16)
def _twins(part: Part, seed: str) -> list[tuple[Case, Case]]:
    """Return small test cases from all through the groups, each with a twin of another answer."""
    problem, pairs = part.problem, []
    for case in (
        case for group in part.groups if not group.large for case in part.cases(group, seed)
    ):
        twin = problem.twin(case.input) if case.size <= MAX_PAIR_SIZE else None
        if twin and not problem.objection(twin) and Case(part, twin).check(case.expected):
            pairs.append((case, Case(part, twin)))
    count = min(len(pairs), MAX_PAIRS)
    return [pairs[at * len(pairs) // count] for at in range(count)]


def _only_edge_kind(part: Part, runner: Runner, seed: str) -> str | None:
    """Return the kind of edge case that every failing small case is, or None if there is none."""
    examples, edges, random = part.groups[:3]
    family = {
        case: number
        for number, generator in enumerate(edges.generators)
        for case in part.cases(replace(edges, generators=(generator,)), seed)
    }
    # The random group comes first, where a failure that is no edge case shows soonest.
    cases = [case for group in (random, examples, edges) for case in part.cases(group, seed)]
    kinds, families = list[set[str]](), set[int | None]()
    for result in (each for each in _results(cases, runner) if not each.passed):
        kinds.append(part.problem.edge_kinds(result.case.input))
        families.add(family.get(result.case))
        if not set.intersection(*kinds) and (None in families or len(families) > 1):
            return None
    unnamed = "the input is of one family of edge cases"
    return min(set.intersection(*kinds), default=unnamed) if kinds else None
