"""Tests that reports which an earlier release stored still open, and that other data is refused."""

import json
from pathlib import Path

import pytest

from graders import Report, Verdict
from tests.specimens import SPECIMENS

STORED = Path(__file__).parent / "stored" / "1"


def holds(new, old):
    """Return whether the JSON value `new` contains all of `old`. Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.quick
def test_a_report_in_format_1_opens_whole():
    stored = json.loads((STORED / "report.json").read_text())
    report = Report.from_dict(stored)
    assert report.parts[3].verdict is Verdict.RUNTIME_ERROR
    assert report.parts[3].traceback[0].function == "ladderLength"
    assert holds(report.to_dict(), stored)


def test_a_report_survives_json():
    report = Report("a.py", "1", True, (SPECIMENS["shortest-path-reversed"].grade(1),))
    assert Report.from_dict(json.loads(json.dumps(report.to_dict()))) == report


@pytest.mark.quick
@pytest.mark.parametrize("change", [{"format": 2}, {"parts": []}, {"parts": [{}]}, {"parts": 3}])
def test_what_is_not_a_report_is_refused(change):
    with pytest.raises(ValueError, match=r"newer kit|not a report"):
        Report.from_dict(json.loads((STORED / "report.json").read_text()) | change)
