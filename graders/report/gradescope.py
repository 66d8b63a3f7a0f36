"""Formats a report as the results.json that a Gradescope autograder must write."""

from collections.abc import Iterator
from typing import Any

from problems.catalog import find_part

from .console import Paint, joined
from .model import PartReport, Report, Verdict
from .plain import plain
from .terminal import failure_blocks

POINTS = 100
HIDDEN = "after_published"
"""The visibility of a hidden group. Gradescope keeps "hidden" for tests that earn no points."""
NOT_JUDGED = (
    "The grader itself failed, through no fault of yours, so this score is not final. Tell your "
    "instructor."
)
_AS_TEXT = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")


def gradescope_results(report: Report, on_examples: Report) -> dict[str, Any]:
    """Return `report` as data for JSON, with a test for each group. Only examples are visible.

    `on_examples` is a grading on the examples alone. The visible text comes from it, because code
    that has seen hidden inputs could quote them in an exception.
    """
    pairs, points = zip(report.parts, on_examples.parts, strict=True), POINTS / len(report.parts)
    tests = [test for part, public in pairs for test in _tests(part, public, points)]
    return {
        "score": round(POINTS * report.score, 2),
        **({} if report.is_judged else {"output": NOT_JUDGED}),
        **_AS_TEXT,
        "stdout_visibility": "hidden",  # The terminal's report shows the seed and hidden inputs.
        "extra_data": {"seed": report.seed, "credit": report.credit, "review": report.review},
        "tests": tests,
    }


def gradescope_refusal(reason: str) -> dict[str, Any]:
    """Return the results that tell a student the `reason` why their upload could not be read."""
    return {"score": 0, "output": plain(reason), **_AS_TEXT}


def _tests(part: PartReport, public: PartReport, points: float) -> Iterator[dict[str, Any]]:
    own, ran = find_part(part.part), {group.name: group for group in part.groups}
    for group in own.groups:
        has_passed = group.name in ran and ran[group.name].verdict is Verdict.ACCEPTED
        is_public = group is own.groups[0]
        yield {
            "name": f"{own.label}, {group.name}",
            "score": round(points * group.weight * has_passed, 2),
            "max_score": round(points * group.weight, 2),
            "status": "passed" if has_passed else "failed",
            "visibility": "visible" if is_public else HIDDEN,
            "output": "" if has_passed else _text(public if is_public else part),
        }


def _text(part: PartReport) -> str:
    return plain("\n".join(joined(failure_blocks(part, Paint(colour=False)))))
