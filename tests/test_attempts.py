"""Tests of what the kit says about attempts as people write them: wrong methods and two faults."""

import re
from functools import cache

import pytest

import graders
from tests.conftest import start
from tests.specimens import SPECIMENS, answer, attempt, grade_code
from tests.terminal import Terminal


def thorough(*values):
    return pytest.param(*values, marks=pytest.mark.thorough)


@cache
def explained(name):
    return graders.grade(attempt(name), name[1], "1", trace=True).parts[0]


def marked(report, mark):
    [step] = [step for step in report.trace if mark in step.marks]
    return step


def changes(repair):
    lines = repair.diff.split("\n")[2:]
    return [line[0] + line[1:].strip() for line in lines if line[:1] in ("+", "-")]


@pytest.mark.parametrize(
    ("name", "kind", "line", "says", "word"),
    [
        ("p3_depth_first", "depth-first", 5, "from aacc to cccc while aabb", "cccc"),
        thorough(
            "p4_helper_is_wrong", "wrong-helper", 3, "one_away return False for aa and ab", "ab"
        ),
        thorough("p4_is_for_equals", "passes-target", 14, "the target ab, but line 24", "ab"),
        thorough("p4_best_of_one_walk", "depth-first", 4, "Look up breadth-first search", "cc"),
        thorough("p4_enters_by_first_neighbour", "stops-early", 17, "from aaaa to aaab", None),
        thorough("p4_slow_to_prove", "illegal-move", 13, "b, which is not in the list", "b"),
        thorough("p1_endless_recursion", "repeats", 8, "a, c, a, c", "a"),
        thorough("p2_never_marks", "repeats", 9, "back to aaa again and again", "aaa"),
        thorough("p4_marks_on_pop", "repeats", 14, "takes up babb 2 times", "babb"),
        thorough("p4_scans", "scan", 17, "goes through the list again", None),
        thorough("p1_greedy", "stops-early", 14, "never gone on from aa to ac", None),
        thorough("p2_two_single_moves", "missed-move", 8, "never offers bb", None),
        thorough("p4_no_search", "no-search", 14, "Look up breadth-first search", None),
        thorough("p6_counts_every_word", "wrong-count", 13, "both are equally far", None),
        thorough("p9_breadth_first", "ignores-cost", 9, "Look up Dijkstra's algorithm", "ca"),
        thorough("p9_spanning_tree", "out-of-order", 14, "costs less to reach", "ab"),
    ],
)
def test_the_wrong_step_is_told_and_is_marked_in_the_trace(name, kind, line, says, word):
    report = explained(name)
    assert (report.wrong_step.kind, report.wrong_step.line) == (kind, line)
    assert says in report.wrong_step.message
    step = marked(report, "wrong-step")
    assert step.line == line
    assert word is None or repr(word) in step.values.values()


@pytest.mark.parametrize(
    ("name", "lines", "added"),
    [
        ("p1_two_bugs", (11, 16), "+if go(n):"),
        ("p1_top_level_setup", (18,), "+return False"),
        ("p1_semicolon_line", (15,), "+return False"),
        ("p4_missing_colon", (3,), "+while ring and end_word not in ring:"),
        thorough("p2_never_marks", (13,), "+seen.add(n)"),
        thorough("p2_two_bugs", (4, 15), "+seen.add(n)"),
        thorough("p4_slow_to_prove", (9,), "+pool = set(words)"),
        thorough("p4_marks_on_pop", (15,), "+seen.add(new)"),
    ],
)
def test_an_attempt_gets_the_edits_that_a_person_would_make(name, lines, added):
    repair = explained(name).repair
    assert (repair.lines, repair.line, repair.score) == (lines, lines[0], 1)
    assert added in changes(repair)


@pytest.mark.thorough
@pytest.mark.parametrize(("part", "line"), [(5, 19), (6, 13), (7, 11), (8, 17), (9, 20)])
def test_a_slip_in_a_follow_up_is_mended(part, line):
    repair = explained(f"p{part}_slip").repair
    assert (repair.lines, repair.score) == ((line,), 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("word == target:", "word = target:"),
        ("stack.append(other)", "stack.append(other"),
        thorough("        word = stack.pop()", "         word = stack.pop()"),
        thorough("while stack:", "while stack"),
    ],
)
def test_a_file_that_one_token_keeps_from_loading_is_mended(old, new):
    report = grade_code(answer("one_edit_swap", (old, new)), 1, investigate=True)
    assert (report.verdict, report.repair.score) == ("load-error", 1)
    assert old.strip() in changes(report.repair)[-1]


def test_the_trace_shows_the_value_that_went_wrong_on_the_blamed_line():
    step = marked(explained("p4_slice_off_by_one"), "repair")
    assert (step.line, step.values["new"]) == (19, "'aa'")


@pytest.mark.thorough
def test_an_endless_recursion_shows_its_first_rounds():
    words = [step.values.get("w") for step in explained("p1_endless_recursion").trace]
    assert words[2:6] == ["'c'", "'a'", "'c'", "'a'"]


@pytest.mark.thorough
def test_an_edit_that_mends_one_fault_of_several_says_that_a_failure_remains(cli):
    out = " ".join(cli("grade", attempt("p1_endless_recursion")).out.split())
    assert "would mend this failure, but another failure remains. Look at line 10" in out
    report = explained("p1_endless_recursion")
    assert (report.repair, report.partial_repair.line) == (None, 10)


@pytest.mark.thorough
def test_no_line_is_marked_merely_because_time_ran_out_there():
    report = explained("p2_never_marks")
    assert (report.verdict, report.traceback) == ("time-limit", ())


SPOILT = """
_right = {name}
def {name}(*arguments):
    answer = _right(*arguments)
    return answer + 1 if answer > 3 else answer
"""


@pytest.mark.thorough
@pytest.mark.parametrize(
    "name",
    [
        name
        for name, each in SPECIMENS.items()
        if each.kind == "right" and each.part == 4 and "\ndef ladder_length(" in f"\n{each.code}"
    ],
)
def test_a_right_search_is_not_blamed_for_an_answer_that_is_spoilt_later(name):
    code = SPECIMENS[name].code + SPOILT.format(name="ladder_length")
    report = grade_code(code, 4, investigate=True)
    assert report.verdict == "wrong-answer"
    assert report.wrong_step is None or report.wrong_step.kind == "wrong-result"


def test_the_json_holds_the_wrong_step_and_reads_back():
    data = graders.Report("a.py", "1", True, (explained("p3_depth_first"),)).to_dict()
    assert {"kind", "file", "line", "message"} <= data["parts"][0]["wrong_step"].keys()
    assert graders.Report.from_dict(data).parts[0] == explained("p3_depth_first")


def test_the_page_marks_the_step_opens_what_is_folded_and_takes_arrow_keys(tmp_path, page):
    start("grade", attempt("p3_depth_first"), "--html", tmp_path / "a.html").communicate()
    page.goto((tmp_path / "a.html").as_uri())
    assert "the wrong step" in page.inner_text(".trace .pinned")
    rows = page.locator(".trace tbody tr:visible")
    before = rows.count()
    more = int(re.search(r"\d+", page.locator(".unfold").first.inner_text())[0])
    page.locator(".unfold").first.click()
    assert rows.count() == before + more
    step = int(page.inner_text(".controls output").split()[1])
    page.keyboard.press("ArrowRight")
    assert page.inner_text(".controls output") == f"Step {step + 1} of {before + more}"


def test_practice_tells_the_wrong_step_with_its_line(tmp_path, write):
    with Terminal("practice", "--part", 3, cwd=tmp_path, rows=50) as terminal:
        terminal.expect("Watching")
        write("practice/part3_shortest_path.py", attempt("p3_depth_first").read_text())
        terminal.expect("Wrong step: Line 5 goes on", ">   5 |", "v run")
