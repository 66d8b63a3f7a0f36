"""The judge under pytest: an item for each part and group."""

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

BACKSTOP_SECONDS = 300
"""For a fault of the judge's. pytest-timeout could not stop a submission: it may catch anything."""


def grading_test(
    submission_for: Callable[[Part], Path], parts: Iterable[Part]
) -> Callable[..., None]:
    """A test function that grades the file of each part, unless --submission names another."""
    drawn_seed = choose_seed(None)

    @cache
    def graded(path: Path, part: str, seed: str) -> Report | str:
        try:
            return grade(path, [part], seed)
        except InputError as error:
            return str(error)

    items = [
        pytest.param(part, group.name, id=f"{part.id}-{group.name}")
        for part in parts
        for group in part.groups
    ]

    @pytest.mark.timeout(BACKSTOP_SECONDS)
    @pytest.mark.parametrize(("part", "group"), items)
    def test(part: Part, group: str, pytestconfig: pytest.Config) -> None:
        path = Path(pytestconfig.getoption("submission", None) or submission_for(part))
        report = graded(path, part.id, pytestconfig.getoption("seed", None) or drawn_seed)
        if isinstance(report, str):
            pytest.fail(report, pytrace=False)
        _conclude(report, group, path)

    return test


def _conclude(report: Report, group: str, path: Path) -> None:
    [part] = report.parts
    if part.verdict is Verdict.NOT_ATTEMPTED:
        pytest.skip(f"{part.part} is not attempted: edit {path}")
    verdicts = {result.name: result.verdict for result in part.groups}
    if verdicts.get(group) is Verdict.ACCEPTED:
        return
    if verdicts and group not in verdicts:
        pytest.skip("not run, because an earlier group failed")
    first = next((name for name, v in verdicts.items() if v is not Verdict.ACCEPTED), group)
    if group != first:
        pytest.fail(f"{verdicts[group]}; see the {first} group", pytrace=False)
    lines = part_lines(part, Paint(colour=False))
    pytest.fail("\n".join([f"{part.verdict} with seed {report.seed}", *lines]), pytrace=False)
