"""A learner's own inputs: the text in which they are kept, and the lines that show a run on one."""

from problems.answers import shown
from problems.part import Case, Part

from ..report import PartReport, Verdict
from ..report.console import Paint, wrap
from ..report.model import MAX_TRACED_SIZE
from ..report.terminal import printed_lines


def tried_lines(case: Case, report: PartReport, paint: Paint, strict: bool) -> list[str]:
    """Return lines with the input of `case`, the result in `report` and the expected answer.

    The lines of a `strict` interview leave out the expected answer, and whether the code gave it.
    """
    arguments = (
        f"{name} = [{', '.join(map(str, value))}]"
        if isinstance(value, list)
        else f"{name} = {value}"
        for name, value in case.arguments.items()
    )
    lines = wrap(", ".join(arguments), "Your input: ")
    if not strict:
        lines += wrap(report.spelled(shown(case.expected)), "    expected  ")
    if report.tried:
        verdict = "right" if report.verdict is Verdict.ACCEPTED else report.verdict
        got = report.spelled(report.tried.got)
        lines += wrap(got if strict else f"{got} ({verdict})", "    yours     ")
    elif strict or report.verdict is not Verdict.NOT_ATTEMPTED:
        lines += wrap(report.message, "    yours     ")
    diagram = None if strict else case.part.problem.diagram(case.input, case.solution)
    lines += paint.ladder(diagram.ladder, "    ladder    ") if diagram and diagram.ladder else []
    return lines + printed_lines(report.prints)


def failing_input(part: Part, report: PartReport) -> str | None:
    """Return the counterexample in `report` as a learner would type it, if it is small."""
    if not (example := report.counterexample):
        return None
    text = part.problem.typed(list(example.arguments.values()))
    return text if len(text.split()) <= MAX_TRACED_SIZE else None
