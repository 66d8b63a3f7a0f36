"""A learner's own inputs, and the ways from `practice` into an editor or a debugger."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from graders.languages.catalog import choose_languages
from graders.practice import loop
from graders.practice.folder import Folder
from graders.practice.screen import screen_lines
from graders.practice.session import Session
from graders.report.console import Paint
from problems.catalog import find_part
from tests.conftest import ENVIRONMENT, each_language, with_toolchain
from tests.specimens import SPECIMENS, answer, grade_code, languages
from tests.terminal import Terminal

PART_1 = "practice/part1_one_edit.py"
RIGHT = answer("one_edit_swap")
COUNTS_MOVES = SPECIMENS["ladder-counts-moves"].code
UP = "\x1b[A"


def graded(name, code, part=4):
    """Return a session in the folder "my work" that has graded `code` in the language `name`."""
    folder, part = Folder(Path("my work"), choose_languages([name])[0]), find_part(part)
    folder.set_up([part])
    folder.answer(part).write_text(code)
    session = Session(folder, "1", Paint(False), (part,))
    session.grade(then=lambda: None)
    session.background.wait()
    return session


def commands_after_d(name, code):
    """Return the commands that the key d gives: to run the program, and any to debug it."""
    session = graded(name, code)
    session.write_program()
    return [line for line in session.panel if "my work/debug" in line]


def shell(command, typed=""):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(command, shell=True, input=typed, **options).stdout


@pytest.mark.parametrize("name", ["python", *each_language(thorough=True)])
def test_the_written_program_shows_the_failure(name, cli):
    code = COUNTS_MOVES if name == "python" else languages.SPECIMENS[f"{name}-counts-moves"].code
    command, *_ = commands_after_d(name, code)
    assert shell(command).strip().splitlines()[-2:] == [
        "A right answer is 2. Your code gives:",
        "1",
    ]
    [launch] = json.loads(Path("my work/.vscode/launch.json").read_text())["configurations"]
    started = launch.get("program") or launch["classPaths"][0]
    assert Path(started.replace("${workspaceFolder}", "my work")).exists()
    if "preLaunchTask" in launch:
        [task] = json.loads(Path("my work/.vscode/tasks.json").read_text())["tasks"]
        assert task["label"] == launch["preLaunchTask"]
        assert subprocess.run(task["command"], shell=True, cwd="my work").returncode == 0


def test_pdb_stops_at_a_breakpoint_that_the_kit_skips(cli):
    code = "def ladderLength(a, b, words: List[str]):\n    breakpoint()\n    return 7\n"
    [command] = commands_after_d("python", code)
    assert "part4_ladder_length.py(" in (out := shell(command, "p a + '!'\nc\n"))
    assert "'a!'" in out
    report = grade_code(RIGHT.replace("    unseen", "    breakpoint()\n    unseen", 1), 1)
    assert report.verdict == "accepted"
    assert "press d in `practice`" in report.notes[0]


@pytest.mark.skipif(not shutil.which("gdb"), reason="gdb is not on the PATH")
@pytest.mark.parametrize("name", [with_toolchain("cpp", thorough=True)])
def test_gdb_stops_in_the_learners_function(name, cli):
    code = "int ladderLength(string a, string b, vector<string>& words) {\n    return 7;\n}\n"
    command, debugger = commands_after_d(name, code)
    shell(command)
    assert "part4_ladder_length.cpp:2" in shell(debugger, "where\n").partition("#0")[2]


@pytest.mark.quick
def test_only_the_kits_own_editor_settings_follow_the_language(tmp_path):
    launch = tmp_path / ".vscode/launch.json"
    for name, kind in (("python", "debugpy"), ("cpp", "cppdbg")):
        Folder(tmp_path, choose_languages([name])[0]).set_up([])
        assert kind in launch.read_text()
    launch.write_text("mine")
    Folder(tmp_path).set_up([])
    assert launch.read_text() == "mine"


def test_the_editor_opens_at_the_marked_line(tmp_path, write):
    editor = write("nano", '#!/bin/sh\necho "$@" > opened\n')
    editor.chmod(0o755)
    write(PART_1, "def has_path_one_edit(a, b, c):\n    a = b\n    return 1 / 0\n")
    with Terminal("practice", cwd=tmp_path, environment={"VISUAL": f"{editor} -w"}) as terminal:
        terminal.expect("runtime-error", "Watching")
        terminal.type("e?")
        terminal.expect("Open your editor")
    assert (tmp_path / "opened").read_text() == f"-w +3 {tmp_path / PART_1}\n"


def test_own_inputs_are_kept_recalled_and_traced(tmp_path, write):
    write(PART_1, RIGHT)
    with Terminal("practice", "--part", 1, cwd=tmp_path, rows=40) as terminal:
        terminal.expect("accepted", "Watching")
        terminal.type("tzzz zza\r")
        terminal.expect("yours     True (right)")
        terminal.type("v")
        terminal.expect("The run on your input", "returns True")
    # No hidden case has this start, so only the learner's own input can show the fault.
    faulty = "\nright = has_path_one_edit\ndef has_path_one_edit(a, b, c):\n"
    write(PART_1, f"{RIGHT}{faulty}    return (a, b) != ('zzz', 'zza') and right(a, b, c)\n")
    with Terminal("practice", "--part", 1, cwd=tmp_path) as terminal:
        terminal.expect("wrong-answer", "start     zzz")
        terminal.type(f"t{UP}")
        terminal.expect("words...> zzz zza")


def test_the_input_that_failed_last_runs_first_and_groups_are_told_as_they_end(cli):
    session = graded("python", COUNTS_MOVES)
    session.folder.answer(session.part).write_text(answer("ladder_two_ends"))
    assert session.options(session.part).own_inputs == ("a b b",)
    session.grade(then=lambda: None)
    session.background.wait()
    names = ["inputs", "examples", "edges", "random", "timed"]
    assert list(session.groups.items()) == [(name, "accepted") for name in names]
    assert "  Your code now passes the input that failed last." in screen_lines(session)


def test_the_examples_show_while_a_slow_answer_is_still_graded(tmp_path, write):
    write("practice/part4_ladder_length.py", SPECIMENS["ladder-scan"].code)
    with Terminal("practice", "--part", 4, cwd=tmp_path) as terminal:
        terminal.expect("Grading... [x] examples [x] edges [x] random [ ] timed")


def test_an_idle_screen_is_not_rebuilt(cli, monkeypatch):
    built = []
    monkeypatch.setattr(loop, "pages", lambda *given: built.append(1) or [["a screen"]])
    idle = loop.Loop(graded("python", COUNTS_MOVES))
    for _ in range(5):
        idle._draw()
    assert len(built) == 1


def test_grade_runs_one_input_alone_and_traces_right_code(cli, write, page):
    path = write("a.py", RIGHT)
    ran = cli("grade", path, "--input", "hit cog hot dot dog", "--trace", "--html", "a.html")
    assert ran.status == 0
    assert all(text in ran.out for text in ("right on this input", "returns True", "No test case"))
    page.goto(Path("a.html").resolve().as_uri())
    assert page.locator(".trace .frame").count() > 5
    assert "score" not in page.inner_text("main").lower()
    ran = cli("grade", write("b.py", COUNTS_MOVES), "--input", "hit hot hot dot", "--json", "-")
    [*_, part] = json.loads(ran.out)["parts"]
    assert (ran.status, part["tried"]["words"], part["groups"]) == (1, ["hot", "dot"], [])
    assert cli("grade", path, "--input", "hit").is_one_line_error("Type the start")
    assert cli("grade", path, "--input", "a bb").is_one_line_error("rules of part 1")
    assert cli("grade", path, "--input", "a b", "--fix").is_one_line_error("Leave out --fix")


def test_one_attempted_part_is_counted_alone_and_gets_a_score(cli, write):
    last = cli("grade", write("a.py", RIGHT)).out.splitlines()[-1]
    assert last == "1 of 1 accepted, 3 not attempted: score 1.00, or 0.25 over all 4 parts"


def test_pytest_grades_only_the_parts_that_a_folder_has(cli):
    cli("practice", "--part", 6)
    command = [sys.executable, "-m", "pytest", "practice"]
    ran = subprocess.run(command, env=ENVIRONMENT, capture_output=True)
    assert (ran.returncode, b" 3 skipped" in ran.stdout) == (0, True)
