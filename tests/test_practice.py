"""The practice loop, mock interviews, the history file and the teaching texts."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from graders.cli.commands import COMMANDS
from graders.practice.folder import Folder
from graders.practice.history import Event, History, Kind
from graders.practice.watch import Watcher
from problems.catalog import all_parts, main_parts
from tests.conftest import ENVIRONMENT
from tests.specimens import SPECIMENS, answer, grade_code
from tests.terminal import Terminal

RIGHT = answer("one_edit_swap")
WRONG = SPECIMENS["one-edit-requires-the-target"].code
PART_1 = "practice/part1_one_edit.py"


def test_the_loop(tmp_path, write):
    with Terminal("practice", cwd=tmp_path) as terminal:
        terminal.expect("Part 1: one-edit  not-attempted", f"Edit {PART_1}", "Watching")
        write(PART_1, WRONG)
        terminal.expect(
            "wrong-answer", "ladder    a -> B", "unless the target is in the dictionary"
        )
        terminal.type("hh")
        terminal.expect("Hint 2 of 4", "(1 attempt, 2 hints)")
        terminal.type("thit cox\x7fg hot dot dog\r")
        terminal.expect(
            "expected  True", "yours     False (wrong-answer)", "hit -> hOt -> Dot -> doG -> Cog"
        )
        terminal.type('tbeginWord = "a", endWord = "b", wordList = []\r')
        terminal.expect("Your input: start = a, target = b, words = []")
        terminal.type("ta bb\r")
        terminal.expect("all words must have one length")
        terminal.type("s")
        terminal.expect("Rules", "Page 1 of 2")
        terminal.type(" ")
        terminal.expect("Sizes and limits")
        # While an endless loop is being graded, save again by renaming, as some editors do.
        write(PART_1, f"{RIGHT}while True: pass")
        terminal.expect("Grading...")
        write("practice/.swap", RIGHT).replace(tmp_path / PART_1)
        terminal.expect("[x] 1 one-edit", "(2 attempts", "the kit's BFS", "DFS or BFS", "Press n")
        terminal.type("x")
        terminal.expect("On 5,000 words: accepted")
        terminal.type("n")
        terminal.expect("Part 2: two-edit  not-attempted")
        terminal.type("q")
        terminal.expect("Your work is saved")
        assert terminal.process.wait() == 0
        assert terminal.echoes

    with Terminal("practice", cwd=tmp_path, environment={"NO_COLOR": "1"}) as terminal:
        terminal.expect("[x] 1 one-edit", "Part 2: two-edit  not-attempted")
        terminal.type("1")
        terminal.expect("Part 1: one-edit  accepted  (2 attempts, 2 hints)")
        terminal.type("r")
        terminal.expect("not-attempted  (0 attempts, 0 hints)", "part1_one_edit.py.1.bak")
        assert (tmp_path / f"{PART_1}.1.bak").read_text() == RIGHT
        assert b"\x1b[0m" not in terminal.raw


@pytest.mark.thorough
def test_a_mock_interview_to_its_end(tmp_path, write, page):
    mine = write(PART_1, "my earlier work")
    folder = tmp_path / "practice/interview-1"
    with Terminal("practice", "--minutes", 45, cwd=tmp_path) as terminal:
        terminal.expect("Rules", "2 ...", "44:5")
        assert [path.name for path in folder.glob("*.py")] == ["part1_one_edit.py"]
        terminal.type("2")
        terminal.expect("Part 2 opens when")
        write(folder / "part1_one_edit.py", WRONG)
        terminal.expect("wrong-answer")
        terminal.type("h")
        terminal.expect("Hint 1 of 4")
        answers = ("one_edit_swap", "two_edit_scan", "shortest_path_scan", "ladder_two_ends")
        for part, name in zip(main_parts(), answers, strict=True):
            terminal.expect(f"Edit practice/interview-1/part{part.number}")
            write(next(folder.glob(f"part{part.number}*.py")), answer(name))
        terminal.expect("for a few questions")
        terminal.type("q")
        terminal.expect("4 of 4 accepted, score 1.00", "scorecard.html")
        assert terminal.process.wait() == 0
    assert mine.read_text() == "my earlier work"
    page.goto((folder / "scorecard.html").as_uri())
    cells = page.locator("tbody tr").first.locator("td").all_inner_texts()
    assert cells[3:5] == ["2", "1"]
    cause, given, line = cells[5].splitlines()
    assert (
        cause == "Attempt 1, wrong-answer: The code fails unless the target is in the dictionary."
    )
    assert given == "Input: start = 'a', target = 'b', words = []; expected True, got False"
    assert line.startswith("Line ") and line.partition(": ")[2] in WRONG


def test_a_mock_interview_ends_on_time_and_ignores_an_earlier_interview(tmp_path):
    (tmp_path / "practice").mkdir()
    for part in all_parts():
        History(tmp_path / "practice", "interview-1").add(Event(Kind.ATTEMPT, part.id, "accepted"))
    with Terminal("practice", "--minutes", 0.02, cwd=tmp_path) as terminal:
        terminal.expect("Scorecard: you used 0:01 of 0:01", "0 of 4 accepted")


def test_closing_the_terminal_still_leaves_a_scorecard(tmp_path):
    with Terminal("practice", "--minutes", 45, cwd=tmp_path) as terminal:
        terminal.expect("Watching")
        terminal.hang_up()
        terminal.process.wait()
    assert (tmp_path / "practice/interview-1/scorecard.html").exists()


def test_practice_run_inside_a_practice_folder_uses_that_folder(cli, write, monkeypatch):
    cli("practice")
    write(PART_1, RIGHT)
    monkeypatch.chdir("practice")
    assert "[x] 1 one-edit" in cli("practice").out


def test_without_a_terminal_practice_grades_once_and_keeps_the_learners_files(cli, write):
    write(PART_1, RIGHT)
    for _ in range(2):
        assert "Part 2: two-edit  not-attempted" in cli("practice").out
    assert Path(PART_1).read_text() == RIGHT
    assert len(History(Path("practice")).events) == 1
    assert cli("practice", "--minutes", 5).is_one_line_error("needs a terminal")
    assert cli("practice", PART_1).is_one_line_error("cannot be a practice folder")


@pytest.mark.parametrize("command", [["-m", "pytest"], ["test_practice.py"]])
def test_pytest_and_a_run_button_work_in_the_folder(command, cli, write):
    cli("practice")
    write(PART_1, RIGHT)
    options = {"cwd": "practice", "env": ENVIRONMENT, "capture_output": True}
    assert b"4 passed, 12 skipped" in subprocess.run([sys.executable, *command], **options).stdout


@pytest.mark.quick
def test_a_save_is_seen_even_if_its_time_and_size_do_not_change(write, tmp_path):
    path = write("a.py", "one")
    watcher, before = Watcher(tmp_path, (".py",)), path.stat()
    write("a.py", "two")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [watcher.saved() for _ in range(3)] == [set(), {"a.py"}, set()]


@pytest.mark.quick
def test_history_survives_a_kill_at_any_byte(tmp_path):
    for part in "ab":
        History(tmp_path).add(Event(Kind.HINT, part))
    path = tmp_path / "history.jsonl"
    whole = path.read_bytes()
    for cut in range(whole.index(b"\n"), len(whole) - 1):
        path.write_bytes(whole[:cut])
        History(tmp_path).add(Event(Kind.HINT, "c"))
        assert [event.part for event in History(tmp_path).events] == ["a", "c"]


def test_a_folder_stored_in_format_1_still_opens(cli):
    shutil.copytree(Path(__file__).parent / "stored" / "1" / "practice", "practice")
    out = cli("practice").out
    assert "(4 attempts, 1 hint)" in out
    assert "2 times: The code fails unless the target is in the dictionary." in out
    command = [sys.executable, "-m", "pytest", "practice"]
    assert b"16 skipped" in subprocess.run(command, env=ENVIRONMENT, capture_output=True).stdout


def test_a_damaged_history_line_is_reported_and_kept(cli, write):
    bad = '{"format": 1, "kind": "attempt", "part": "one-edit", "mistake": ["x"]}\n[\n'
    write("practice/history.jsonl", bad)
    assert "Damaged lines of history.jsonl were skipped: 1, 2." in cli("practice").out
    assert Path("practice/history.jsonl").read_text() == bad


def test_keys_need_no_enter_after_a_stay_in_the_background(tmp_path):
    with Terminal("practice", cwd=tmp_path) as terminal:
        terminal.expect("Watching")
        terminal.suspend_and_resume()
        terminal.type("h")
        terminal.expect("Hint 1 of 4")


@pytest.mark.quick
def test_a_history_from_a_newer_kit_is_refused(cli, write):
    write("practice/history.jsonl", json.dumps({"format": 2}))
    assert cli("practice").is_one_line_error("newer kit")


@pytest.mark.parametrize(
    "part",
    [pytest.param(p, marks=[pytest.mark.thorough] * (p.number > 7)) for p in all_parts()],
    ids=lambda part: part.id,
)
def test_the_teaching_texts(part, cli):
    solution = cli("show", part.id, "--solution").out
    assert grade_code(solution, part.number).verdict == "accepted"
    assert len(solution.splitlines()) < 30
    statement, sheet = cli("show", part.number).out, cli("show", part.id, "--interviewer").out
    hints = cli("hint", part.id, 9).out
    assert part.signature.name in statement
    assert all(
        title in sheet for title in ("How to pose", "Questions that", "Common mistakes", "Rubric")
    )
    assert (hints.count("Hint "), cli("hint", part.id).out.count("Hint ")) == (4, 1)
    assert all(len(x) < 80 and x.isascii() for x in (statement + sheet + hints).splitlines())


@pytest.mark.quick
def test_the_command_says_where_to_start_and_every_help_has_an_example(cli):
    assert "wordladder practice" in cli().out
    for command in COMMANDS:
        assert f"Example: wordladder {command}" in cli(command, "--help").out


@pytest.mark.quick
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_stub_that_an_editor_only_converted_is_untouched(encoding, tmp_path):
    folder, part = Folder(tmp_path), main_parts()[0]
    folder.answer(part).write_text(folder.language.stub(part), encoding, newline="\r\n")
    assert folder.is_untouched(part)
