"""Tests of whole gradings: verdicts, scores, exit statuses, and faults of the machine."""

import json
import signal
import subprocess
import sys
from itertools import chain, repeat
from types import SimpleNamespace
from xml.etree import ElementTree

import psutil
import pytest

import graders
from graders.errors import JudgeError
from graders.judge.groups import GradeOptions, close_call, run_part
from graders.languages import runner
from graders.languages.catalog import default_language
from graders.languages.program import Program
from graders.languages.protocol import Outcome
from graders.languages.python import language
from graders.sandbox import calibration, meter, process
from graders.sandbox.context import RunContext
from problems.catalog import find_part
from tests.conftest import ENVIRONMENT, ROOT, eventually, is_gone, start
from tests.specimens import SPECIMENS, answer, grade_code

ONE = answer("one_edit_swap")
COUNTS_MOVES = SPECIMENS["ladder-counts-moves"].code


@pytest.mark.parametrize(
    ("name", "accepted"),
    [("bfs", 4), ("bidirectional_bfs", 4), pytest.param("dfs", 3, marks=pytest.mark.thorough)],
)
def test_the_references_are_graded_like_any_submission(name, accepted, cli):
    ran = cli("grade", ROOT / "solutions" / f"{name}.py", "--seed", 1)
    assert ran.out.splitlines()[-1].startswith(f"{accepted} of 4 accepted, score ")
    assert ran.status == (accepted < 4)
    assert ("ladder-length   time-limit" in ran.out) == (name == "dfs")


def test_the_json_report(cli, write):
    ran = cli("grade", write("ladder.py", COUNTS_MOVES), "--part", 4, "--seed", 7, "--json", "-")
    report = json.loads(ran.out)
    assert (ran.status, ran.err) == (1, "0 of 1 accepted, score 0.00\n")
    assert (
        report.items() >= {"format": 1, "submission": "ladder.py", "seed": "7", "score": 0}.items()
    )
    assert report.keys() >= {"sandboxed", "kit", "python", "cases"}
    [part] = report["parts"]
    named = {
        "part": "ladder-length",
        "verdict": "wrong-answer",
        "mistake": "counts-moves-not-words",
    }
    assert part.items() >= {**named, "score": 0, "notes": []}.items()
    example = {"start": "a", "target": "b", "words": ["b"], "expected": 2, "got": "1"}
    assert part["counterexample"].items() >= example.items()
    assert [group["name"] for group in part["groups"]] == ["examples", "edges", "random"]
    assert part["groups"][0].keys() == {"name", "verdict", "seconds", "limit", "passed"}


def test_exit_statuses(cli, write):
    write("a.py", ONE)
    assert cli("grade", "a.py").status == 0
    assert cli("grade", "a.py", "--part", "one-edit", "--part", 2).status == 1
    assert cli("grade", ROOT / "problems/one_edit/stub.py").status == 1
    assert cli("grade", "a.py", "--part", 99).is_one_line_error(
        "no part '99'", "4 or ladder-length"
    )
    assert cli("grade", "a.py", "--entry", "f").is_one_line_error("exactly one part")
    assert cli("grade", "a.py", "--json", "-", "--junit", "-").is_one_line_error("same place")
    assert cli("grade", "a.py", "--html", "a.py").is_one_line_error("also an input")
    assert cli("grade", ".", "--html", "a.py").is_one_line_error("holds code")
    assert cli("grade", "a.py", "--json", "no/a.json").is_one_line_error("folder does not exist")


def test_a_failure_shows_its_own_prints_and_frames_only(cli, write):
    code = "import json\ndef has_path_one_edit(a, b, c):\n    print('at', a)\n    json.loads(a)"
    out = cli("grade", write("a.py", code)).out
    assert "| at a\n" in out
    assert [line for line in out.splitlines() if ", line " in line] == [
        "  a.py, line 4, in has_path_one_edit"
    ]


def test_prints_are_cut_short_and_keep_their_side_effects():
    noisy = ONE.replace("word = stack.pop()", "word = stack[-1]; print(stack.pop(), 'x' * 500)")
    assert grade_code(noisy, 1).verdict == "accepted"
    report = grade_code("def has_path_one_edit(*_):\n    for n in range(99): print(n)", 1)
    assert report.prints.split("\n") == [*map(str, range(20)), "[cut short]", ""]


def test_a_part_that_goes_wrong_costs_only_itself(write):
    path = write("a.py", ONE + SPECIMENS["calls-os-exit"].code)
    verdicts = [part.verdict for part in graders.grade(path, [1, 4], seed=1).parts]
    assert verdicts == ["accepted", "runtime-error"]


def test_a_score_is_the_sum_of_whole_groups():
    report = SPECIMENS["one-edit-equal-ends-false"].grade(1)
    verdicts = [group.verdict for group in report.groups]
    assert (verdicts, report.score) == (["accepted", "wrong-answer", "accepted"], 0.45)


def test_one_seed_gives_one_explanation():
    first, second = (SPECIMENS["ladder-depth-first"].grade("same") for _ in range(2))
    assert first.counterexample
    assert first.counterexample == second.counterexample


def test_stretch_is_reported_and_changes_nothing(write):
    path = write("a.py", SPECIMENS["one-edit-scan"].code)
    [scan] = graders.grade(path, 1, 1, stretch=True).parts
    assert (scan.verdict, scan.score, scan.stretch.verdict) == ("accepted", 1, "time-limit")
    index = graders.grade(ROOT / "solutions" / "bfs.py", 1, 1, stretch=True).parts[0]
    assert index.stretch.verdict == "accepted"


def test_junit_xml_is_well_formed_whatever_the_submission_says(cli, write):
    path = write("a.py", ONE + SPECIMENS["raises-markup"].code)
    ran = cli("grade", path, "--seed", "\x1b", "--junit", "-")
    root = ElementTree.fromstring(ran.out)
    counts = [root.get(name) for name in ("tests", "failures", "errors")]
    assert (counts, len(root.findall(".//skipped"))) == (["16", "3", "0"], 9)
    assert "<script>" in root.find(".//failure").text
    assert "\x1b" not in ran.out + cli("grade", path, "--seed", "\x1b").out


@pytest.mark.parametrize(
    "sabotage",
    [
        "sys.modules['resource'] = None",
        "import resource; resource.setrlimit = lambda *_: int('refused, as on macOS')",
    ],
)
def test_limits_hold_without_resource_limits_or_proc(sabotage, monkeypatch):
    monkeypatch.setattr(language, "BOOT", f"import sys; {sabotage}; {language.BOOT}")
    monkeypatch.setattr(process, "meter_for", meter.PortableMeter)
    assert grade_code(ONE, 1).verdict == "accepted"
    assert SPECIMENS["hoards-memory"].grade(1, explain=False).verdict == "memory-limit"
    assert SPECIMENS["spins"].grade(1, explain=False).verdict == "time-limit"


def test_a_sleep_is_seen_without_proc(monkeypatch):
    monkeypatch.setattr(process, "meter_for", meter.PortableMeter)
    monkeypatch.setattr(meter.PortableMeter, "PATIENCE", 0.2)
    assert "slept or waited" in SPECIMENS["sleeps"].grade(1).message


def test_the_judge_itself_needs_no_resource_module(write):
    code = "import sys; sys.modules['resource'] = None; from graders.cli import main; main()"
    command = [sys.executable, "-c", code, "grade", write("a.py", ONE)]
    assert subprocess.run(command, env=ENVIRONMENT, capture_output=True).returncode == 0


@pytest.mark.parametrize(("code", "part", "explained"), [(ONE, 1, False), (COUNTS_MOVES, 4, True)])
def test_only_a_failure_imports_the_explaining_package(code, part, explained, write):
    script = (
        "import sys; from graders.grading.submission import start_grading; "
        f"path, parts = {str(write('a.py', code))!r}, [{part}]; "
        "report = start_grading(path, parts, None, stretch=False, entry=None).report; "
        "print(report.score == 1, 'graders.explain' in sys.modules)"
    )
    out = subprocess.check_output([sys.executable, "-c", script], env=ENVIRONMENT, text=True)
    assert out.split() == [str(not explained), str(explained)]


def test_a_worker_that_cannot_start_is_the_judges_error(monkeypatch, cli, write):
    monkeypatch.setattr(language, "BOOT", "raise OSError('out of order')")
    ran = cli("grade", write("a.py", ONE))
    assert ran.status == 2
    assert "judge-error" in ran.out
    assert "out of order" in " ".join(ran.out.split())


def test_running_out_of_wall_time_while_runnable_is_the_judges_error(monkeypatch):
    monkeypatch.setattr(calibration.Budget, "wall_limit", 0.1)
    monkeypatch.setattr(meter.LinuxMeter, "cpu_seconds", lambda _: 0.0)
    assert SPECIMENS["spins"].grade(1).verdict == "judge-error"


def test_a_verdict_stands_when_its_explanation_fails(monkeypatch):
    call = runner.Runner.call

    def only_for_the_verdict(self, puzzle, budget, fresh=False, **options):
        if fresh:
            raise JudgeError("no second worker")
        return call(self, puzzle, budget, **options)

    monkeypatch.setattr(runner.Runner, "call", only_for_the_verdict)
    report = grade_code(COUNTS_MOVES, 4)
    assert (report.verdict, report.counterexample.start) == ("wrong-answer", "hit")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_judge(how, write):
    judge = start("grade", write("a.py", f"{ONE}{answer('two_edit_scan')}sum(range(10**15))"))

    def busy_workers():
        family = psutil.Process(judge.pid).children(recursive=True)
        return family if any(sum(each.cpu_times()[:2]) > 0.2 for each in family) else []

    workers = eventually(busy_workers)
    judge.send_signal(how)
    assert b"Traceback" not in judge.communicate()[1]
    eventually(lambda: all(map(is_gone, workers)), seconds=10)


def pytest_graders(*arguments):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "graders",
        "-q",
        "-p",
        "no:cacheprovider",
        *arguments,
    ]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout


def test_pytest_graders_skips_the_stubs_and_says_what_to_edit():
    out = pytest_graders()
    assert "16 skipped" in out
    assert "one_edit/stub.py" in out


def test_pytest_graders_takes_a_submission_and_imports_nothing_beside_it(write):
    write("conftest.py", "raise SystemExit('imported')")
    out = pytest_graders("--submission", str(write("a.py", ONE + COUNTS_MOVES)))
    assert "3 failed, 4 passed, 9 skipped" in out
    assert "The code counts the moves" in out


def test_the_readme_shows_real_output(cli, write):
    shown = (ROOT / "README.md").read_text(encoding="utf-8").split("```text\n")[1].split("```")[0]
    path = write("ladder.py", SPECIMENS["ladder-counts-each-word-of-a-level"].code)
    out = cli("grade", path, "--seed", 1).out
    assert all(piece in out for piece in shown.split("    ...\n"))


@pytest.mark.quick
@pytest.mark.parametrize(
    ("shares", "verdict", "is_close"),
    [
        ([0.5], "accepted", False),
        ([0.2, 0.95, 0.2], "accepted", True),
        ([1.1], "time-limit", True),
        ([1.1, 1.4], "time-limit", False),
    ],
)
def test_a_verdict_that_noise_could_flip_is_a_close_call(shares, verdict, is_close):
    """Each timed case in turn takes its share of the limit, and the last share repeats."""
    part, left = find_part(1), chain(shares, repeat(shares[-1]))

    def call(case, budget, **_):
        budget.cpu = next(left) * budget.limit if budget.grace > 1 else 0
        is_stopped = budget.cpu > budget.grace * budget.limit
        return Outcome(failure=process.OUT_OF_TIME) if is_stopped else Outcome(case.expected)

    program = Program(default_language(), {}, "")
    fake = SimpleNamespace(program=program, context=RunContext(), call=call, history=[])
    report, _ = run_part(part, fake, GradeOptions("1", (part.id,)))
    assert (report.verdict, bool(close_call(part, report))) == (verdict, is_close)
