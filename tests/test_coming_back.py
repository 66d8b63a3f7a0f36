"""Practice over several days: follow-up parts, reviews, drills, strict interviews and progress."""

import json
import random
import re
import shutil
import time
from pathlib import Path

import pytest

from graders.languages.catalog import default_language
from graders.model_answers import model_answers, source_of
from graders.practice.clock import minutes_and_seconds
from graders.practice.drill import slips_in_order
from graders.practice.history import Event, History, Kind
from graders.practice.schedule import due_parts, due_times
from graders.practice.tries import tries_in
from problems.catalog import all_parts, find_mistake, find_part
from tests.conftest import ROOT
from tests.specimens import SPECIMENS, answer
from tests.terminal import Terminal

DAY = 24 * 3600
RIGHT = answer("one_edit_swap")
HIDDEN_FAULT = SPECIMENS["one-edit-requires-the-target"].code
PART_1 = "practice/part1_one_edit.py"
PHONE = {"width": 390, "height": 844}


def attempt(verdict, at, part="one-edit", **more):
    """Return a history event for an attempt at `part` that got `verdict` at the Unix time `at`."""
    return Event(Kind.ATTEMPT, part, verdict, code=str(at), at=at, **more)


def remember(folder, *events):
    """Append `events` to the history file in `folder`."""
    for event in events:
        History(folder, event.interview, event.exercise).add(event)


@pytest.mark.thorough
def test_a_review_that_has_fallen_due_and_then_a_drill(tmp_path, write):
    folder, long_ago = tmp_path / "practice", time.time() - 9 * DAY
    write(PART_1, RIGHT)
    remember(folder, attempt("accepted", long_ago))
    with Terminal("practice", cwd=tmp_path) as terminal:
        terminal.expect("Due for another try", "Edit practice/review-1/part1", "not-attempted")
        terminal.type("l")
        terminal.expect("[x] 1 one-edit", "Edit practice/part2")
    with Terminal("practice", cwd=tmp_path) as terminal:
        terminal.expect("Edit practice/review-1/part1", "not-attempted")
        write("practice/review-1/part1_one_edit.py", RIGHT + "# Again.")
        terminal.expect("No more parts are due")
    assert (tmp_path / PART_1).read_text() == RIGHT
    assert due_times(History(folder).events)["one-edit"] > time.time() + 9 * DAY
    with Terminal("practice", cwd=tmp_path) as terminal:
        terminal.expect("Edit practice/part2")
        assert "Due for" not in terminal.text

    with Terminal("practice", "--drill", cwd=tmp_path) as terminal:
        terminal.expect("A drill", "Edit practice/drill-1/part1", " left", "w where", "(0 attempts")
        assert not re.search("Mistake:|Look at line", terminal.text)
        terminal.type("w")
        terminal.expect("1 hint")
        path = folder / "drill-1" / "part1_one_edit.py"
        slips = slips_in_order([find_part(1)], [], random.Random(1), default_language())
        slip = next(slip for _, slip in slips if slip.text == path.read_text())
        lines = slip.text.split("\n")
        write(path, "\n".join([*lines[: slip.line - 1], slip.right, *lines[slip.line :]]))
        terminal.expect("You fixed the bug in 0:", f"line {slip.line} of", f"+ {slip.right}"[:80])
        assert terminal.process.wait() == 0
    drill = tries_in(History(folder).events)[-1]
    assert (drill.subfolder, drill.accepted, drill.attempts, drill.mistakes) == (
        "drill-1",
        True,
        1,
        [],
    )


def test_a_drill_ends_on_time(tmp_path):
    with Terminal("practice", "--drill", "--part", 6, "--minutes", 0.02, cwd=tmp_path) as terminal:
        terminal.expect("The bug was not fixed after 0:01", "drill-1/part6_gene_mutation.py")
    assert tries_in(History(tmp_path / "practice").events)[0].seconds >= 1


def test_drills_vary_and_favour_the_learners_own_mistakes():
    def first_slips(*events):
        return [
            slips_in_order([find_part(4)], events, random.Random(n), default_language())[0][1]
            for n in range(40)
        ]

    def made(slips):
        return sum("counts-moves-not-words" in slip.mistakes for slip in slips)

    usual = first_slips()
    assert len({slip.text for slip in usual}) > 15
    assert made(usual) < 10
    assert 20 < made(first_slips(attempt("wrong-answer", 0, mistake="counts-moves-not-words"))) < 40


@pytest.mark.quick
@pytest.mark.parametrize("part", all_parts(), ids=lambda part: part.id)
def test_every_answer_can_take_several_bugs_and_still_load(part):
    for path in model_answers(part):
        slips = default_language().slips(source_of(path))
        assert len(slips) >= 3, path
        for slip in slips:
            compile(slip.text, path.name, "exec")
            assert "#" not in slip.text
            assert all(map(find_mistake, slip.mistakes))


@pytest.mark.quick
def test_a_part_comes_back_sooner_the_more_help_it_took():
    def days(hints):
        events = [*[Event(Kind.HINT, "one-edit", at=0)] * hints, attempt("accepted", 0)]
        return due_times(events)["one-edit"] / DAY

    assert 1 <= days(3) <= days(1) < days(0) <= 4
    assert due_times([attempt("accepted", 1, exercise="drill-1")]) == {}


@pytest.mark.quick
@pytest.mark.parametrize(
    ("where", "is_reviewed"), [({"interview": "interview-1"}, True), ({}, False)], ids=str
)
def test_a_failed_part_falls_due_the_next_day(where, is_reviewed):
    events = [attempt("wrong-answer", 0, **where)]
    assert due_times(events) == {"one-edit": DAY}
    assert bool(due_parts(events, all_parts())) is is_reviewed  # Else its own file is waiting.


@pytest.mark.thorough
def test_follow_ups_are_offered_once_part_4_is_accepted(tmp_path, cli, write):
    assert "all-ladders" not in cli("practice").out
    assert not list(Path("practice").glob("part5*"))
    for part in all_parts()[:4]:
        write(f"practice/{part.stem}.py", source_of(model_answers(part)[-1]))
    with Terminal("practice", cwd=tmp_path) as terminal:
        terminal.expect("[ ] 9 cheapest-ladder", "for a follow-up")
        terminal.type("7")
        terminal.expect("Edit practice/part7_open_lock.py", "not-attempted")
        terminal.type("t")
        terminal.expect("deadends... target>")
        terminal.type("0001 0002\r")
        terminal.expect("Your input: deadends = [0001], target = 0002", "expected  4")


def test_a_strict_interview_shows_only_the_examples_and_then_asks(tmp_path, write, page):
    folder = tmp_path / "practice/interview-1"
    with Terminal(
        "practice", "--strict", "--part", 1, "--part", 6, cwd=tmp_path, rows=60
    ) as terminal:
        terminal.expect("[ ] 1 one-edit  [ ] 6 ...", "44:5")
        write(folder / "part1_one_edit.py", "def has_path_one_edit(*a): return True")
        terminal.expect("wrong-answer", "words     hot dot lot cog")
        write(folder / "part1_one_edit.py", HIDDEN_FAULT)
        terminal.expect("passes the examples", "press n for the next part")
        terminal.type("thit hot\r")
        terminal.expect("yours     False")
        assert not re.search("expected|accepted|Mistake", terminal.text)
        terminal.type("h")
        terminal.expect("has no hints")
        files = [path for path in (tmp_path / "practice").rglob("*") if path.is_file()]
        assert not re.search("gene|wordladder show", "".join(path.read_text() for path in files))
        terminal.type("n")
        terminal.expect("Edit practice/interview-1/part6")
        write(folder / "part6_gene_mutation.py", answer("gene_swap"))
        terminal.expect("press n to finish")
        terminal.type("n")
        for question, reply in (("complexity?", "<b>O(N)</b>"), ("need?", "O(1)"), ("?", "A set")):
            terminal.expect(f"{question}\n>")
            terminal.type(f"{reply}\r")
        terminal.expect("Your answer:  <b>O(N)</b>", "Model answer: O(N^2 L)", "1 of 2 accepted")
        terminal.expect("Input: start = 'a'", "This part is due again on", "unlike the model")
        assert terminal.process.wait() == 0
    saves = [json.loads(line) for line in (folder / "saves.jsonl").read_text().splitlines()]
    stored = json.loads((ROOT / "tests/stored/1/practice/saves.jsonl").read_text().splitlines()[0])
    assert (len(saves), saves[0].keys() >= stored.keys()) == (5, True)
    page.goto((folder / "playback.html").as_uri())
    page.keyboard.press("ArrowRight")
    assert "return True" in page.locator(".scenes .current .new").inner_text()
    verdicts = page.locator("tr .verdict").all_inner_texts()
    assert verdicts == ["not-attempted", *["wrong-answer"] * 2, "not-attempted", "accepted"]
    page.goto((folder / "scorecard.html").as_uri())
    yours, model = page.locator(".answers").first.locator("p").all()
    assert "<b>O(N)</b>" in yours.inner_text()
    assert yours.bounding_box()["y"] == model.bounding_box()["y"]
    first = tries_in(History(folder.parent).events)[0]
    assert (first.verdict, first.attempts) == ("wrong-answer", 2)
    assert page.inner_text("td[data-name=Time] >> nth=0") == minutes_and_seconds(first.seconds)


def test_a_scorecard_lists_each_failure_and_a_broken_part(tmp_path, write, page):
    path = tmp_path / "practice/interview-1/part1_one_edit.py"
    with Terminal("practice", "--minutes", 45, cwd=tmp_path) as terminal:
        terminal.expect("Watching")
        write(path, "def has_path_one_edit(*a): return 1 / 0")
        terminal.expect("runtime-error")
        write(path, RIGHT)
        terminal.expect("Edit practice/interview-1/part2")
        terminal.type("1")
        terminal.expect("one-edit  accepted")
        write(path, f"{RIGHT}(")
        terminal.expect("load-error")
        terminal.type("q")
        terminal.expect("for a few questions")
        terminal.type("q")
        terminal.expect("a later change broke")
    page.set_viewport_size(PHONE)
    page.goto(path.with_name("scorecard.html").as_uri())
    happened = page.locator("li").all_inner_texts()
    assert [text[:44] for text in happened] == [
        "Attempt 1, runtime-error: ZeroDivisionError:",
        "part1_one_edit.py did not load. SyntaxError:",
        "This part was accepted, but a later change b",
    ]
    boxes = [cell.bounding_box() for cell in page.locator("td").all()]
    assert all(box["x"] + box["width"] <= 390 for box in boxes)


def test_progress_shows_the_days_and_the_interviews_side_by_side(cli, page, tmp_path):
    noon = time.mktime((2026, 3, 2, 12, 0, 0, 0, 0, -1))
    remember(
        tmp_path / "practice",
        Event(Kind.BEGIN, "one-edit", at=noon),
        attempt("wrong-answer", noon + 300, mistake="no-detours"),
        Event(Kind.HINT, "one-edit", at=noon + 360),
        Event(Kind.BEGIN, "one-edit", at=noon + DAY),
        attempt("accepted", noon + DAY + 65),
        Event(Kind.BEGIN, "one-edit", at=noon + 2 * DAY, interview="interview-1"),
        attempt("accepted", noon + 2 * DAY + 200, interview="interview-1"),
        attempt("time-limit", noon + 3 * DAY, "<i>", interview="interview-2"),
    )
    out = cli("progress").out
    assert re.search(
        r"2026-03-03 +practice +accepted +7:05 +2 +1\n +- The code only makes moves", out
    )
    assert re.search(r"interview-1 +interview-2\n.*\n.*one-edit +accepted 3:20 +-\n", out)
    assert all(len(line) < 80 for line in out.splitlines())
    page.set_viewport_size(PHONE)
    page.goto((tmp_path / "practice/progress.html").as_uri())
    assert page.locator("h2").all_inner_texts()[1:] == [
        "<i> due for another try now",
        "Mock interviews",
    ]
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert cli("progress", "elsewhere").is_one_line_error("not a practice folder")


def test_a_history_stored_by_0_1_0_is_read_in_full(cli):
    shutil.copytree(Path(__file__).parent / "stored" / "1" / "practice", "practice")
    stored = Path("practice/history.jsonl").read_bytes()
    assert re.search(r"practice +accepted +0:00 +2 +1\n +- The code fails", cli("progress").out)
    cli("practice")
    history = History(Path("practice"))
    assert (len(history.events), history.damage) == (len(stored.splitlines()), "")
    assert Path("practice/history.jsonl").read_bytes() == stored
    assert list(due_times(history.events)) == ["one-edit"]
