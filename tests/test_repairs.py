"""Tests of repairs and traces: the faulty line, the edit that fixes it, and the recorded run."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import graders
from graders.explain.investigation import Investigation
from graders.languages.catalog import inspector_for
from graders.languages.inspector import Edit
from graders.report.console import Paint
from graders.report.inside import trace_lines
from problems.catalog import find_mistake, find_part
from tests.conftest import ROOT, eventually, start
from tests.proofs.limits import busy_processes
from tests.specimens import SPECIMENS, answer, grade_code, runner_for
from tests.terminal import Terminal

ONE, TWO, THREE, FOUR = "one_edit_swap", "two_edit_scan", "shortest_path_scan", "ladder_two_ends"
PARTS = {ONE: 1, TWO: 2, THREE: 3, FOUR: 4}
# Each row: a right answer, a piece of its text, the faulty text, and the expected line and mistake.
SLIPS = [
    (ONE, "    return False", "        return False", 14, "returns-too-soon"),
    (ONE, "[start]", "list(start)", 3, "item-for-list"),
    (ONE, "stack.append", "stak.append", 13, "misspelt-name"),
    (ONE, "word == target", "word is target", 6, "is-for-equals"),
    (ONE, "word[i + 1 :]", "word[i:]", 10, "off-by-one"),
    (ONE, "append(other)", "append(word)", 13, "wrong-variable"),
    (ONE, "                    unseen.remove(other)\n", "", 12, "endless-loop"),
    (ONE, "    return False\n", "", 13, "wrong-value-for-no-ladder"),
    (ONE, "xyz", "xy", 9, "missing-letter"),
    (TWO, "len(changed) in (1, 2)", "len(changed) == 1 or 2", 3, "always-true-condition"),
    (
        TWO,
        "if visit(other):\n                    return True",
        "visit(other)",
        15,
        "result-dropped",
    ),
    (TWO, "words):\n    seen = {start}", "words, seen=set()):", 6, "state-between-calls"),
    (THREE, "path[::-1]", "path.reverse()", 19, "none-from-a-method"),
    (THREE, "parent[other] = word", "parent[word] = other", 22, "wrong-order"),
    (THREE, "popleft", "pop", 13, "not-shortest"),
    (FOUR, "        length += 1", "        length = +1", 24, "wrong-operator"),
    (
        FOUR,
        "near, far = far, near",
        "near = far\n            far = near",
        26,
        "overwritten-variable",
    ),
]


@pytest.mark.parametrize(("base", "old", "new", "line", "mistake"), SLIPS)
def test_a_slip_is_placed_named_and_fixed(base, old, new, line, mistake):
    report = grade_code(answer(base, (old, new)), PARTS[base], investigate=True)
    assert (report.repair.line, report.repair.score) == (line, 1)
    assert report.mistake == mistake
    assert report.verdict != "accepted"
    assert report.trace


@pytest.mark.parametrize(
    ("specimen", "hottest", "added"),
    [
        ("ladder-looks-in-the-list", "if other in words", "+        words = set(wordList)"),
        ("one-edit-marks-on-pop", "", "+                    unseen.discard(other)"),
    ],
)
@pytest.mark.thorough
def test_a_slow_answer_gets_a_small_input_its_hottest_line_and_an_edit(specimen, hottest, added):
    report = grade_code(SPECIMENS[specimen].code, SPECIMENS[specimen].part, investigate=True)
    assert (report.verdict, report.score, report.repair.score) == ("time-limit", 0.7, 1)
    assert len(report.counterexample.words) <= 8
    assert report.traceback[-1].code.startswith(hottest)
    assert f"Line {report.traceback[-1].line} takes" in report.diagnosis
    assert added in report.repair.diff.split("\n")


MARKS_ON_POP = """
def has_path_one_edit(start, target, words):
    stack, nodes = [start], {target, *words}
    seen = {start}
    while stack:
        word = stack.pop()
        if word == target:
            return True
        if word not in seen:
            seen.add(word)
            stack += [w for w in nodes if sum(a != b for a, b in zip(w, word)) == 1]
    return False
"""


def test_an_item_too_many_is_removed_and_not_swapped_for_a_harmless_one():
    report = grade_code(MARKS_ON_POP, 1, investigate=True)
    assert report.mistake == "needless-item"
    assert "+    seen = set()" in report.repair.diff.split("\n")


def test_a_wrong_last_return_is_replaced_and_not_hidden_behind_a_check():
    head, _, _ = answer(FOUR).rpartition("return 0")
    report = grade_code(head + "return length\n", 4, investigate=True)
    assert [x.split() for x in report.repair.diff.split("\n")[2:] if x[:1] in ("+", "-")] == [
        ["-", "return", "length"],
        ["+", "return", "0"],
    ]


def test_edits_that_never_end_are_stopped_by_their_steps_and_kill_no_worker():
    part = find_part(1)
    case = next(part.cases(part.groups[0], ""))
    swallows = ["while True:", "    try: sum(x for x in [1] * 99)", "    except: pass"]
    in_the_function = Edit("answer.py", 2, "", [[2, 0, [f"    {line}" for line in swallows]]])
    at_the_top_level = Edit("answer.py", 1, "", [[0, 0, swallows]])
    with runner_for(answer(ONE), part) as runner:
        program = runner.program
    with inspector_for(program, runner.context) as inspector:
        for edit in (in_the_function, at_the_top_level):
            assert inspector.run(case, 10**6, edit).outcome.failure.kind == "time"
        assert inspector.run(case, 10**6).outcome.value == case.expected
        assert inspector.restarts == 0


def test_a_long_row_of_the_trace_keeps_the_word_and_loses_only_whole_items():
    values = {"queue": repr(["aaaa", "aaab", "aabb", "abbb", "bbbb"]), "word": "'cold'"}
    step = graders.TraceStep(file="a.py", line=3, code="word = queue.pop()", values=values)
    report = replace(grade_code(MARKS_ON_POP, 1), trace=(step,), file="a.py")
    assert trace_lines(report, Paint(False))[1].endswith("word = 'cold', queue = ... 'bbbb']")


def test_fix_says_so_where_no_edit_is_found_and_directly_below_the_failure(write):
    path = write("none.py", "def has_path_one_edit(start, target, words):\n    return False\n")
    with start("grade", path, "--fix") as command:
        lines = command.communicate()[0].decode().split("\n")
    marked = lines.index("  >   2 |     return False")
    assert (
        lines[marked + 2] == "  The kit found no change of one or two lines that fixes your code."
    )


@pytest.mark.thorough
def test_an_edit_that_only_fits_the_tiny_inputs_is_not_reported():
    code = answer(THREE, ("popleft", "pop"), ("path[::-1]", "path[::-1] * (len(path) < 99)"))
    report = grade_code(code, 3, investigate=True)
    assert (report.verdict, report.repair) == ("wrong-answer", None)
    assert report.trace  # The inspector did run.


@pytest.mark.quick
def test_every_name_that_an_edit_gives_is_a_known_mistake():
    folder = ROOT / "graders/languages/python/worker/inspection"
    code = "".join(path.read_text() for path in folder.glob("*.py"))
    names = set(re.findall(r'"([a-z]+(?:-[a-z]+)+)"', code))
    assert len(names) > 40
    assert [name for name in names if not find_mistake(name)] == []


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_the_diff_fits_the_file_as_it_was_sent_and_is_not_applied(ending, write, tmp_path):
    code = answer(ONE, ("    return False\n", "        return False  # None at all."))
    path = write(
        "my answer.py",
        f"# Mine.\n{code}print(input())".replace("all.", "all.\n").replace("\n", ending),
    )
    before = path.read_bytes()
    repair = graders.grade(path, 1).parts[0].repair
    assert path.read_bytes() == before
    subprocess.run(["patch", "--binary"], input=repair.diff.encode(), cwd=tmp_path, check=True)
    assert path.read_bytes() == before.replace(b"        return False", b"    return False")


def test_the_edit_may_be_in_a_helper_file(write, tmp_path):
    helper, _, rest = answer(TWO, ("a[i] != b[i]", "a[i] == b[i]")).partition("\n\n\n")
    write("near.py", helper)
    write("main.py", f"from near import close\n{rest}")
    repair = graders.grade(tmp_path, 2).parts[0].repair
    assert (repair.file, repair.line) == ("near.py", 2)


SLIP = answer(ONE, ("    return False", "        return False"))


def test_the_change_is_shown_only_when_it_is_asked_for(cli, write):
    write("a.py", SLIP)
    out = cli("grade", "a.py", "--json", "a.json", "--html", "a.html").out
    assert "One change to your code would pass every small test. Look at line 14" in out
    assert ">  14 |" in out
    assert "+    return False" not in out
    [part, *_] = json.loads(Path("a.json").read_text())["parts"]
    assert ("+    return False" in part["repair"]["diff"], part["trace"]) == (True, None)
    assert (
        graders.Report.from_dict(json.loads(Path("a.json").read_text())).parts[0].repair.line == 14
    )
    assert "\n+    return False\n" in cli("grade", "a.py", "--fix").out


def test_the_counterexample_the_line_and_the_score_each_print_when_known(
    cli, write, monkeypatch, capsys
):
    printed = []

    def after_printing(method):
        def hook(*arguments, **options):
            printed.append(capsys.readouterr().out)
            return method(*arguments, **options)

        return hook

    for stage in ("with_line", "completed"):
        monkeypatch.setattr(Investigation, stage, after_printing(getattr(Investigation, stage)))
    assert "would pass every test" in cli("grade", write("a.py", SLIP)).out
    assert ["print(has_path_one_edit(" in text for text in printed] == [True, False]
    assert ["Look at line 14" in text for text in printed] == [False, True]


@pytest.mark.thorough
def test_a_trace_folds_idle_rounds_and_says_what_returned_and_what_never_ran(cli, write):
    write("a.py", SPECIMENS["ladder-no-z"].code)
    [part] = json.loads(cli("grade", "a.py", "--part", 4, "--trace", "--json", "-").out)["parts"]
    [letters] = [step for step in part["trace"] if step["repeats"] > 1]
    assert (letters["line"], letters["repeats"]) == (14, 24)
    assert letters["values"] == {"letter": "'b' .. 'y'"}
    assert (part["trace"][-1]["line"], part["trace"][-1]["event"]) == (19, "returns 0")
    assert [frame["line"] for frame in part["unrun"]] == [12, 17, 18]
    shown = cli("grade", "a.py", "--trace").out.split("The run on")[1].split("\n\n")[0].split("\n")
    assert len(shown) < 22
    assert max(map(len, shown)) < 80


def pasted(code, report, hash_seed):
    lines = "\n".join(report.counterexample.reproduce)
    environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed)}
    command = [sys.executable, "-c", f"{code}\n{lines}"]
    return subprocess.run(command, env=environment, capture_output=True, text=True).stdout.strip()


def test_the_line_to_paste_fails_for_code_that_compares_with_is():
    code = answer(THREE, ("word == target", "word is target"))
    report = grade_code(code, 3)
    assert pasted(code, report, 0) == report.counterexample.got


def test_the_line_to_paste_fails_in_other_orders_of_a_set():
    code = answer(THREE, ("popleft", "pop"), ("[*words, target]", "{*words, target}"))
    report = grade_code(code, 3)
    seeds = [0] if "PYTHONHASHSEED=0" in report.message else range(4)
    assert all(
        len(eval(pasted(code, report, seed))) > len(report.counterexample.ladder) for seed in seeds
    )


@pytest.mark.thorough
def test_one_seed_gives_one_explanation_busy_or_idle():
    def explained():
        report = grade_code(SPECIMENS["one-edit-un-marks"].code, 1, investigate=True)
        return (
            report.counterexample,
            report.diagnosis,
            report.traceback,
            report.repair,
            report.trace,
        )

    idle = explained()
    assert all(idle)
    with busy_processes(2):
        assert explained() == idle


@pytest.mark.thorough
def test_a_round_says_how_near_each_miss_is(write, tmp_path, page):
    write("round/a.py", SLIP)
    batch = start("batch", "round", "--out", "out", "--part", 1, "--no-sandbox", cwd=tmp_path)
    assert b"a.py, one-edit: one change would pass every test" in batch.communicate()[0]
    page.goto((tmp_path / "out/index.html").as_uri())
    assert "one change would pass every test" in page.inner_text("#ranking")
    page.get_by_role("link", name="a.py").click()
    assert page.locator(".diff .added").inner_text() == "+    return False"
    assert page.locator(".marked").get_attribute("data-line") == "14"
    page.get_by_role("button", name="Step").click()
    row, line = (page.locator(f"{where} .current") for where in (".trace", ".stepper .source"))
    assert row.get_attribute("data-line") == line.get_attribute("data-line") == "3"
    assert page.locator(".node.current").count() == 1


# Makes the search for a repair of one marked file last until the search is cancelled.
ENDLESS_SEARCH = """
import pathlib
from graders.explain.investigation import Investigation

def with_line(self, context):
    if "# Endless search." in self.program.files[self.program.main]:
        pathlib.Path("searching").touch()
        context.cancelled.wait()
        pathlib.Path("cancelled").touch()
    return search(self, context)

search, Investigation.with_line = Investigation.with_line, with_line
"""


def test_in_practice_the_fix_is_a_hint_and_a_save_ends_the_search(tmp_path, write):
    hooks = write("hooks/sitecustomize.py", ENDLESS_SEARCH).resolve().parent
    environment = {"PYTHONPATH": f"{ROOT}{os.pathsep}{hooks}"}
    with Terminal("practice", cwd=tmp_path, rows=40, environment=environment) as terminal:
        terminal.expect("Watching")
        write("practice/part1_one_edit.py", f"{SLIP}# Endless search.")
        terminal.expect("Looking for the line")
        eventually((tmp_path / "searching").exists)
        write("practice/part1_one_edit.py", SLIP)
        terminal.expect("Look at line 14", "returns before the search", "f fix", "0 hints")
        eventually((tmp_path / "cancelled").exists)
        assert "+    return False" not in terminal.text
        terminal.type("ff")
        terminal.expect("+    return False", "(2 attempts, 1 hint)")
        terminal.type("v")
        terminal.expect("The run on the reported input", "returns False")
        terminal.type("h")
        terminal.expect("Hint 1 of 4", "2 hints")


def test_in_a_mock_interview_the_line_and_the_name_wait_to_be_asked_for(tmp_path, write):
    with Terminal("practice", "--minutes", 45, cwd=tmp_path, rows=40) as terminal:
        terminal.expect("Watching")
        write("practice/interview-1/part1_one_edit.py", SPECIMENS["one-edit-no-w"].code)
        terminal.expect("wrong-answer", "w where", "v run")
        assert not any(text in terminal.text for text in ("Mistake", "Look at"))
        terminal.type("w")
        terminal.expect("A letter is missing", "Look at line 9", "1 hint")
