"""A worker is sent several small test cases at a time, which must not change any verdict."""

import pytest

from graders.languages.python.language import Python
from problems.catalog import find_part
from tests.specimens import answer, grade_code

RIGHT = answer("one_edit_swap").replace("def has_path_one_edit", "def right")
NTH = """
import itertools, json, os, sys
calls = itertools.count()
def has_path_one_edit(*arguments):
    n = next(calls)
    print("call", n)
    {}
    return right(*arguments)
"""


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        ("if n == 40: return not right(*arguments)", "wrong-answer"),
        ("if n == 40: return not right(*arguments)\n    while n == 41: pass", "wrong-answer"),
        ("if n == 40: raise ValueError", "runtime-error"),
        ("if n == 40: os._exit(3)", "runtime-error"),
        ("while n == 40: pass", "time-limit"),
        ("if n == 40: b'x' * 600 * 2**20", "memory-limit"),
    ],
)
def test_the_failure_falls_on_its_own_case(fault, verdict, monkeypatch):
    def outcome():
        report = grade_code(RIGHT + NTH.format(fault), 1, explain=False)
        return report.verdict, report.groups[1].passed, report.prints, report.counterexample

    ahead = outcome()
    assert ahead[:3] == (verdict, 38, "call 40\n")
    monkeypatch.setattr(Python, "runs_ahead", False)
    assert outcome() == ahead


def test_a_worker_that_claims_to_be_quick_is_timed_all_the_same():
    lie = "sys._getframe(2).f_globals['RUN_AHEAD_SECONDS'] = 1e9\n    while n == 40: pass"
    report = grade_code(RIGHT + NTH.format(lie), 1, explain=False)
    assert (report.verdict, report.groups[1].passed) == ("time-limit", 38)


def test_every_case_is_counted():
    part, report = find_part(1), grade_code(answer("one_edit_swap"), 1, seed="1")
    counts = [len(list(part.cases(group, "1"))) for group in part.groups]
    assert [group.passed for group in report.groups] == counts
