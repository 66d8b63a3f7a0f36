"""Builds a pytest test that grades a submission, with an item for each part and group of cases."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import pytest

from problems.part import Part

from ..errors import InputError
from ..grading.parts import choose_seed
from ..grading.submission import grade
from ..report import Report, Verdict
from ..report.console import Paint
from ..report.terminal import part_lines

TIMEOUT_SECONDS = 300
"""The timeout of one pytest item, in seconds, which guards only against a hang in the judge.

The judge limits a submission's time itself: a submission could catch pytest-timeout's exception.
"""


def grading_test(
    submission_for: Callable[[Part], Path], parts: Iterable[Part]
) -> Callable[..., None]:
    """Return a pytest test function with an item for each group of test cases in `parts`.

    Each item grades the file that `submission_for` returns for its part, unless pytest's
    --submission option names another file.
    """
    drawn_seed = choose_seed(None)

    @cache
    def graded(path: Path, part: str, seed: str) -> Report | str:
        """Return the report on `path` for one part, or the error message if `path` is invalid."""
        try:
            return grade(path, [part], seed)
        except InputError as error:
            return str(error)

    items = [
        pytest.param(part, group.name, id=f"{part.id}-{group.name}")
        for part in parts
        for group in part.groups
    ]

    @pytest.mark.timeout(TIMEOUT_SECONDS)
    @pytest.mark.parametrize(("part", "group"), items)
    def test(part: Part, group: str, pytestconfig: pytest.Config) -> None:
        path = Path(pytestconfig.getoption("submission", None) or submission_for(part))
        report = graded(path, part.id, pytestconfig.getoption("seed", None) or drawn_seed)
        if isinstance(report, str):
            pytest.fail(report, pytrace=False)
        _pass_skip_or_fail(report, group, path)

    return test


def _pass_skip_or_fail(report: Report, group: str, path: Path) -> None:
    """Pass, skip or fail the running pytest item, by the result of `group` in `report`.

    Only the first failed group prints the whole failure. `path` is the file that was graded.
    """
    [part] = report.parts
    if part.verdict is Verdict.NOT_ATTEMPTED:
        pytest.skip(f"{part.part} is not attempted: write your answer in {path}")
    verdicts = {result.name: result.verdict for result in part.groups}
    if verdicts.get(group) is Verdict.ACCEPTED:
        return
    if verdicts and group not in verdicts:
        pytest.skip("this group of cases was not run, because an earlier group failed")
    first = next((name for name, v in verdicts.items() if v is not Verdict.ACCEPTED), group)
    if group != first:
        pytest.fail(f"{verdicts[group]}; for details, see the {first} group", pytrace=False)
    lines = part_lines(part, Paint(colour=False))
    pytest.fail("\n".join([f"{part.verdict} with seed {report.seed}", *lines]), pytrace=False)
