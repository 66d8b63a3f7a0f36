"""What a learner is told to do next, and how their time, attempts and claims are counted."""

import time
from math import inf
from pathlib import Path

import pytest

from graders.explain.scans import StepGrowth
from graders.languages.catalog import choose_languages
from graders.practice import clock
from graders.practice.claims import exponent_of, on_time
from graders.practice.drill import Drill
from graders.practice.folder import Folder
from graders.practice.history import Event, History, Kind
from graders.practice.next_step import next_step
from graders.practice.tries import tries_in
from graders.report.console import Paint
from problems.catalog import all_parts, find_part, main_parts
from tests.conftest import with_toolchain
from tests.specimens import answer
from tests.terminal import Terminal
from tests.test_coming_back import DAY, PART_1, RIGHT, attempt, remember

NOW = time.time()
SOLVED = [attempt("accepted", NOW, part.id) for part in main_parts()]
RECURRING = [
    attempt("wrong-answer", NOW, part, mistake="requires-target-in-dictionary")
    for part in ("one-edit", "two-edit")
]
INTERVIEW = attempt("accepted", NOW, interview="interview-1")


@pytest.mark.quick
@pytest.mark.parametrize(
    ("events", "step", "command"),
    [
        (SOLVED[:1], "solve part 2, two-edit", ""),
        ([attempt("accepted", NOW - 9 * DAY)], "part 1, one-edit, is due", ""),
        ([*RECURRING, *SOLVED], "hunt a mistake that you keep making", " --drill"),
        (
            [*RECURRING, *SOLVED, attempt("accepted", NOW, exercise="drill-1")],
            "hold a mock interview.",
            " --minutes 45",
        ),
        ([*SOLVED, INTERVIEW], "solve the follow-up 5", " --part 5"),
        (
            [*(attempt("accepted", NOW, part.id) for part in all_parts()), INTERVIEW],
            "hold a mock interview tomorrow",
            " --minutes 45",
        ),
    ],
)
def test_progress_leads_with_one_step_and_its_command(events, step, command, cli):
    remember(Path("my work"), *events)
    out = cli("progress", "my work").out
    assert out.startswith(f"Next: {step}")
    assert f"\n  wordladder practice 'my work'{command}\n" in out
    assert step in Path("my work/progress.html").read_text()


def test_the_drill_that_is_suggested_has_the_recurring_mistake(tmp_path):
    remember(tmp_path, *RECURRING, *SOLVED)
    drill = Drill(Folder(tmp_path), main_parts(), 5, "1", Paint(False))
    assert "requires-target-in-dictionary" in drill.slip.mistakes


def test_an_accepted_part_leads_with_the_next_step(cli, write):
    write(PART_1, RIGHT)
    body = cli("practice", "--part", 1).out.split("\n\n")[1]
    assert body == "Next: solve part 2, two-edit. Run:\n  wordladder practice"


def test_a_save_that_does_not_load_is_no_attempt(cli, write):
    write(PART_1, "def has_path_one_edit(start, target, words):\n    for")
    assert "load-error  (0 attempts" in cli("practice").out


@pytest.mark.quick
def test_time_spent_waiting_for_the_kit_is_not_charged(monkeypatch):
    events = [Event(Kind.BEGIN, "one-edit", at=0), attempt("accepted", 50, waited=20)]
    assert tries_in(events)[0].seconds == 30
    now = {"time": 100.0, "waited": 5.0}
    monkeypatch.setattr(clock.time, "monotonic", lambda: now["time"])
    countdown = clock.Clock(1, lambda: now["waited"])
    now |= {"time": 150.0, "waited": 25.0}
    assert countdown.left() == "0:30 left"


@pytest.mark.parametrize("name", [with_toolchain("javascript")])
def test_attempts_are_counted_for_each_language(name, cli, write, tmp_path):
    write(PART_1, RIGHT)
    cli("practice")
    assert "[ ] 1 one-edit" in (out := cli("practice", "--language", name).out)
    assert "(0 attempts" in out
    write("practice/part1_one_edit.js", "const hasPathOneEdit = (a, b, c) => true;")
    assert "wrong-answer  (1 attempt" in cli("practice").out
    assert all(f"practice {each}" in cli("progress").out for each in ("python", name))
    with Terminal(
        "practice", "--language", "python", "--minutes", 0.001, "--part", 2, cwd=tmp_path
    ) as terminal:
        terminal.expect("Scorecard")
    assert Folder.at(Path("practice")).language is choose_languages([name])[0]


@pytest.mark.quick
def test_events_that_name_no_language_belong_to_the_folders_first(tmp_path, write):
    write("history.jsonl", '{"format": 1, "kind": "attempt", "part": "a", "verdict": "accepted"}')
    assert History(tmp_path, language="java").is_solved("a")
    write("part1_one_edit.py", "")
    assert not History(tmp_path, language="java").is_solved("a")


@pytest.mark.quick
@pytest.mark.parametrize(
    ("claim", "exponent"),
    [
        *((text, 2) for text in ("O(N^2 L)", "o(n*n)", "It is O(n²)", "quadratic", "n**2")),
        *((text, 1) for text in ("O(M^2 * N)", "O(26 N L^2)", "O(n log n)", "O(N + L)", "linear")),
        *((text, inf) for text in ("O(2^n)", "O(n!)")),
        ("O(1)", 0),
        *((text, None) for text in ("", "O(V + E)", "no idea", "O(words^2)", "O((n*l)^2)", "O(L)")),
    ],
)
def test_a_claimed_cost_is_read_or_left_alone(claim, exponent):
    assert exponent_of(claim) == exponent


@pytest.mark.quick
def test_a_claim_is_set_beside_the_measured_growth():
    scan = StepGrowth({10: 100, 80: 6400}, None)
    measured, remark = on_time("O(N)", "", scan)
    assert "100 steps on 10 words and 6,400 on 80, so it grows as N^2.0" in measured
    assert remark.endswith("too low.")
    assert on_time("O(N^2)", "", scan)[1].endswith("agrees.")


def test_a_debrief_measures_the_learners_own_code(tmp_path, write):
    with Terminal("practice", "--minutes", 9, "--part", 3, cwd=tmp_path) as terminal:
        terminal.expect("Watching")
        write(f"practice/interview-1/{find_part(3).stem}.py", answer("shortest_path_scan"))
        terminal.expect("for a few questions")
        terminal.type("\r")
        for question, reply in (("complexity?", "O(N)"), ("need?", ""), ("?", "")):
            terminal.expect(f"{question}\n>")
            terminal.type(f"{reply}\r")
        terminal.expect("Next: solve part 1")
    page = (tmp_path / "practice/interview-1/scorecard.html").read_text()
    assert "grows as N^1.9" in page and "so it is too low" in page


@pytest.mark.quick
def test_help_lists_a_learners_commands_apart(cli):
    learner, interviewer = cli("--help").out.split("To interview")
    assert "practice" in learner and "batch" not in learner and "batch" in interviewer


def test_a_part_that_was_just_passed_in_an_interview_is_not_the_next_step(tmp_path):
    home = Folder.at(tmp_path)
    step = next_step(home, home.history(), all_parts(), passed=[find_part(1)])
    assert (step.text, step.command.endswith("--part 2")) == ("solve part 2, two-edit.", True)
