"""Formats a report as the results.json that a Gradescope autograder must write."""

from collections.abc import Iterator
from typing import Any

from problems.answers import shown
from problems.catalog import find_part

from .console import Paint
from .model import PartReport, Report, Verdict
from .plain import plain
from .terminal import part_lines

POINTS = 100
HIDDEN = "after_published"
"""The visibility of a hidden group. Gradescope keeps "hidden" for tests that earn no points."""
_AS_TEXT = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")


def gradescope_results(report: Report) -> dict[str, Any]:
    """Return `report` as data for JSON, with a test for each group. Only examples are visible."""
    tests = [test for part in report.parts for test in _tests(part, POINTS / len(report.parts))]
    return {
        "score": round(POINTS * report.score, 2),
        **_AS_TEXT,
        "stdout_visibility": "hidden",  # The terminal's report shows the seed and hidden inputs.
        "extra_data": {"seed": report.seed, "credit": report.credit, "review": report.review},
        "tests": tests,
    }


def gradescope_refusal(reason: str) -> dict[str, Any]:
    """Return the results that tell a student the `reason` why their upload could not be read."""
    return {"score": 0, "output": plain(reason), **_AS_TEXT}


def _tests(part: PartReport, points: float) -> Iterator[dict[str, Any]]:
    own, ran = find_part(part.part), {group.name: group for group in part.groups}
    report = plain("\n".join(part_lines(part, Paint(colour=False))))
    for group in own.groups:
        has_passed = group.name in ran and ran[group.name].verdict is Verdict.ACCEPTED
        is_public = group is own.groups[0]
        yield {
            "name": f"{own.label}, {group.name}",
            "score": round(points * group.weight * has_passed, 2),
            "max_score": round(points * group.weight, 2),
            "status": "passed" if has_passed else "failed",
            "visibility": "visible" if is_public else HIDDEN,
            "output": "" if has_passed else plain(_on_examples(part)) if is_public else report,
        }


def _on_examples(part: PartReport) -> str:
    """Return why the examples failed. The part's own message may tell of a hidden input."""
    if not part.groups:  # No case has run.
        return part.message
    own, failed = find_part(part.part), part.groups[0]
    case = list(own.cases(own.groups[0], ""))[failed.passed or 0]
    given = ", ".join(f"{name} = {shown(value)}" for name, value in case.arguments.items())
    return f"The code gets {failed.verdict} on {given}. The answer is {shown(case.expected)}."
