"""What is known about why a submission failed, and how a report words that knowledge."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from problems.mistakes import Mistake
from problems.part import Case

from ..judge.messages import at_line, failure_report, with_mistake
from ..judge.result import CaseResult
from ..languages.language import Program
from ..report import Counterexample, GroupReport, PartReport
from ..sandbox.failure import FailureKind


@dataclass(frozen=True)
class Slowness:
    """The evidence on code that gives right answers but is too slow."""

    small: CaseResult
    """The result on an input that has the slow input's shape, but can be followed by hand."""
    case: Case
    """A case that is large enough to show the wasted work."""
    steps: int
    """The number of steps that the code takes on `case`."""


@dataclass(frozen=True)
class Explanation:
    """A failing case to show, and the cause of the failure if the cause is known."""

    result: CaseResult
    mistake: Mistake | None = None
    detail: str = ""
    """A sentence or two of evidence, such as counts of steps."""
    slowness: Slowness | None = None
    literal: bool = True
    """Whether the case also fails when its arguments are written in code as literals."""
    depends_on_hash_order: bool = False
    """Whether the case fails only for some orders of the submission's sets and hash tables."""

    @property
    def shown(self) -> CaseResult:
        """Return the result whose input the report shows: for slow code, the small example."""
        return self.slowness.small if self.slowness else self.result


def explained_report(
    explanation: Explanation, program: Program, groups: Sequence[GroupReport]
) -> PartReport:
    """Return a report with the explanation's message, mistake and counterexample.

    `groups` are the reports of the groups that ran. After a time-out, the last one gives the limit.
    """
    result = explanation.result
    part, failure = result.case.part, result.outcome.failure
    if failure:
        report = failure_report(part, program, failure)
        if failure.at_load:
            return report
    else:
        assert result.fault
        report = PartReport(part.id, result.verdict, message=result.fault.message)
    sentences = [report.message]
    if failure and failure.kind is FailureKind.TIME:
        limit = f"Over the limit of {groups[-1].limit:.2f} s in the {groups[-1].name} group"
        sentences = [f"{limit}{at_line(program, failure)}."]
        if explanation.slowness:
            size = part.problem.size_in_words(result.case.input)
            sentences += [
                f"The input that ran out of time has {size}.",
                "The small input shown has the same shape, so you can follow the wasted work.",
                "" if explanation.mistake else explanation.detail,
            ]
    if explanation.depends_on_hash_order:
        sentences.append(program.language.order_advice)
    if not report.mistake:
        report = with_mistake(report, explanation.mistake, explanation.detail)
    return replace(
        report,
        message=" ".join(filter(None, sentences)),
        counterexample=example_of(explanation, program),
        prints=explanation.shown.outcome.prints,
    )


def with_other_input(report: PartReport, explanation: Explanation, program: Program) -> PartReport:
    """Return `report` with the wrong answer of `explanation` in place of its own failing input."""
    other = explained_report(explanation, program, report.groups)
    return replace(report, message=other.message, counterexample=other.counterexample, prints="")


def example_of(explanation: Explanation, program: Program) -> Counterexample:
    """Return the input that `explanation` shows, with its answers and the lines that repeat it."""
    shown = explanation.shown
    calls = [list(case.arguments.values()) for case in (*shown.earlier, shown.case)]
    lines = program.language.lines_to_paste(program, calls, explanation.literal)
    got = f"{shown.got}, but the method is too slow" if explanation.slowness else shown.got
    return Counterexample.of(shown.case, got, lines)
