"""Tests of what a course needs: Gradescope's results, JUnit XML, a roster, and dates in names."""

import json
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from graders.batch.candidates import find_candidates
from graders.batch.roster import with_roster
from tests.conftest import ROOT, needs_sandbox, results
from tests.specimens import answer

RIGHT = answer("one_edit_swap")
VISIBILITY = {"hidden", "after_due_date", "after_published", "visible"}
FORMATS = {"text", "html", "simple_format", "md", "ansi"}
NUMBER = (int, float)
# The keys of Gradescope's autograder specification, each with its types or its values.
TOP = {"score": NUMBER, "output": str, "extra_data": dict, "tests": list}
TOP |= dict.fromkeys(("output_format", "test_output_format", "test_name_format"), FORMATS)
TOP |= dict.fromkeys(("visibility", "stdout_visibility"), VISIBILITY)
TEST = {"score": NUMBER, "max_score": NUMBER, "name": str, "output": str}
TEST |= {"status": {"passed", "failed"}, "visibility": VISIBILITY}


def gradescope(cli, path):
    cli("grade", path, "--part", 1, "--part", 4, "--seed", "secret", "--gradescope", "r.json")
    data = json.loads(Path("r.json").read_text())
    for own, keys in [(data, TOP), *((test, TEST) for test in data.get("tests", ()))]:
        for key, value in own.items():
            assert (
                value in keys[key] if isinstance(keys[key], set) else isinstance(value, keys[key])
            )
    return data


def test_gradescope_shows_a_student_only_the_examples(cli, write):
    leaky = RIGHT.replace("):\n", "):\n    print(words)\n    assert len(start) > 1, start\n", 1)
    data = gradescope(cli, write("a.py", leaky))
    tests = data["tests"]
    assert sum(test["max_score"] for test in tests) == 100
    assert sum(test["score"] for test in tests) == data["score"] > 0
    visible = [test for test in tests if test["visibility"] == "visible"]
    assert [test["status"] for test in visible] == ["passed", "failed"]
    assert "ladder_length" in visible[1]["output"] and "secret" not in str(visible)
    assert "AssertionError" in tests[1]["output"] and "AssertionError" not in str(visible)


def test_gradescope_tells_of_a_failed_example_and_of_an_unreadable_upload(cli, write):
    wrong = gradescope(cli, write("a.py", "def has_path_one_edit(*a): return False"))
    assert "fails example 1" in wrong["tests"][0]["output"]
    hoarding = "import sys\ndef has_path_one_edit(*a):\n sys.path.append(a[0]); raise KeyError(%s)"
    crash = gradescope(cli, write("a.py", hoarding % "len(set(sys.path)) > 40"))
    assert "KeyError: False" in crash["tests"][0]["output"]
    unread = gradescope(cli, write("a.pdf", "%PDF-"))
    assert (unread["score"], "is a PDF" in unread["output"]) == (0, True)


@pytest.mark.parametrize(
    ("code", "parts", "failures"),
    [(RIGHT, (1, 4), "1"), (RIGHT, (), "0"), ("x = 1", (), "4"), (b"%PDF-", (1,), "1")],
)
def test_junit_fails_work_that_was_asked_for_and_is_missing(code, parts, failures, cli, write):
    ran = cli("grade", write("a.py", code), *(f"--part={n}" for n in parts), "--junit", "-")
    assert ElementTree.fromstring(ran.out).get("failures") == failures
    assert bool(ran.status) == (failures != "0")


def blocks(language):
    return re.findall(
        rf"```{language}\n(.*?)```", (ROOT / "docs/courses.md").read_text(), re.DOTALL
    )


def shell(script, **options):
    return subprocess.run(["bash", "-e", "-c", script], **options).returncode


@pytest.mark.thorough
def test_the_manuals_ci_job_passes_only_the_work_that_it_asks_for(write, tmp_path):
    [job] = yaml.safe_load(*blocks("yaml"))["jobs"].values()
    install, grade = (step["run"] for step in job["steps"] if "run" in step)
    environment = {**os.environ, "RUNNER_TEMP": str(tmp_path), "KIT": str(ROOT)}
    runner = {"cwd": write("answers/one.py", RIGHT).parent, "env": environment}
    assert (shell(install, **runner), shell(grade, **runner)) == (0, 1)
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("failures") == "1"
    write("answers/four.py", answer("ladder_two_ends"))
    assert shell(grade, **runner) == 0


@pytest.mark.thorough
def test_the_manuals_gradescope_scripts_write_the_results(write, tmp_path):
    write("submission/one.py", RIGHT)
    for folder in ("source", "results"):
        (tmp_path / folder).mkdir()
    (tmp_path / "source/kit").symlink_to(ROOT)
    for script in blocks("sh"):
        path = write("script", script.replace("/autograder/", f"{tmp_path}/"))
        assert shell(f"bash {path}") == 0
    assert json.loads((tmp_path / "results/results.json").read_text())["score"] == 50


def found(names, write, tmp_path):
    for name in names:
        write(f"round/{name}", RIGHT)
    return find_candidates(tmp_path / "round", tmp_path / "out")


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("13 September 2025 310 PM", "14 September 2025 905 AM"),
        ("Sep 30, 2025 1130 PM", "Oct 1, 2025 1205 AM"),
        ("9 Sept. 2025 9_05 a.m.", "9 Sept. 2025 1_05 p.m."),
        ("2025-09-30 2359", "2025-10-01 0001"),
        ("30-09-2025 14.00", "01-10-2025 09.00"),
        ("9-30-2025 200 PM", "10-1-2025 900 AM"),
    ],
)
def test_a_date_may_be_in_any_order(earlier, later, write, tmp_path):
    names = [f"1001-77 - Ann Example - {date}/a.py" for date in (earlier, later)]
    [ann] = found(names, write, tmp_path).candidates
    assert (ann.person.name, later in ann.name, ann.review) == ("Ann Example", True, None)


@pytest.mark.parametrize(
    "dates", [("01-02-2025 0900", "02-01-2025 0900"), ("28 février 2025 0900", "1 avril 2025 0900")]
)
def test_dates_that_cannot_be_ordered_are_marked_for_review(dates, write, tmp_path):
    names = [f"1001-77 - Ann Example - {date}/a.py" for date in dates]
    [ann] = found(names, write, tmp_path).candidates
    assert "do not show which attempt is the last" in ann.review


@pytest.mark.parametrize(
    ("names", "remark"),
    [
        (["ann 13.09.2025.py", "ann 14.09.2025.py", "bo 13.09.2025.py"], ""),
        (
            ["A_1_assignsubmission_file_a.py", "A_1_assignsubmission_file_b.py", "c.py", "d.py"],
            "Moodle",
        ),
    ],
)
def test_a_download_that_nearly_fits_is_warned_of(names, remark, write, tmp_path):
    entries = found(names, write, tmp_path)
    assert [bool(each.review) for each in entries.candidates][:3] == [True, True, False]
    assert remark in " ".join(entries.remarks)


SENT = ["example-ann-final.py", "4711.py", "di.py", "stranger.py"]


@pytest.mark.parametrize(
    "roster",
    [
        "Ann Example\r\n4711\r\n\r\nCy Absent\r\nDi Short\r\n".encode("utf-16"),
        b"Last name;First name;SID\nExample;Ann;1\nSample;Bo;4711\nAbsent;Cy;3\nShort;Di;4",
        b'Student,ID\n  Points Possible,\n"Example, Ann",1\nBo,4711\n"Absent, Cy",3\nDi Short,4',
    ],
)
def test_a_roster_adds_only_those_who_sent_nothing(roster, write, tmp_path):
    entries = with_roster(found(SENT, write, tmp_path), write("roster.csv", roster))
    [absent] = (each for each in entries.candidates if each.is_absent)
    assert "Absent" in absent.person.name
    assert [each.name for each in entries.candidates if each.is_unlisted] == ["stranger.py"]


@needs_sandbox
def test_a_round_remembers_its_roster(cli, write):
    write("round/ann.py", RIGHT)
    write("roster.txt", "Ann Example\nCy Absent")
    command = ("batch", "round", "--out", "out", "--part", 1)
    assert cli(*command, "--roster", "nothing.csv").is_one_line_error("roster")
    cli(*command, "--roster", "roster.txt")
    assert "No submission of yours" in next(Path("out/feedback").glob("[Cc]y*")).read_text()
    stranger = write("round/max.py", "x = 1")
    said = cli(*command, "--anonymous").out
    assert "Absent" not in said and re.search(r"candidate-\w+ is not on the roster", said)
    stranger.unlink()
    cli(*command)
    rows = [(report["rank"], report["parts"][0]["verdict"]) for report in results()]
    assert rows == [(1, "accepted"), (None, "not-attempted")]
    cli(*command, "--roster", "none")
    assert len(results()) == 1
