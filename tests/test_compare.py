import json

import pytest

from graders.cli.commands import run
from graders.compare import courses, race
from graders.compare.race import Point
from graders.compare.replay import replays
from tests.conftest import ROOT
from tests.specimens import SPECIMENS

FILES = {"<b>mine.py": "ladder-two-ends", "wrong.py": "ladder-always-zero", "spins.py": "spins"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One small race for all of these tests."""
    folder = tmp_path_factory.mktemp("race")
    for name, specimen in FILES.items():
        (folder / name).write_text(SPECIMENS[specimen].code)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(courses, "SIZES", (40, 80, 120))
        patch.setattr(race, "LIMIT", 120)
        assert run(["compare", *FILES, "--json", "race.json", "--html", "race.html"]) == 0
    return folder


@pytest.fixture
def results(folder):
    data = json.loads((folder / "race.json").read_text())
    return {(result["course"], result["strategy"]): result for result in data["results"]}


def test_a_failure_is_shown_as_such_and_the_rest_go_on(results):
    on_chain = {name: r["verdict"] for (course, name), r in results.items() if course == "chain"}
    assert (on_chain.pop("wrong.py"), on_chain.pop("spins.py")) == ("wrong-answer", "time-limit")
    assert list(on_chain.values()) == ["accepted"] * 10
    assert {course for course, _ in results} == {"english", "chain", "dense", "unreachable"}


def test_work_and_ladders_are_counted(results):
    def last(course, strategy):
        return results[course, strategy]["points"][-1]

    assert last("chain", "bfs + buckets")["expanded"] == 119
    assert last("unreachable", "bidirectional + buckets")["expanded"] < 10
    assert last("chain", "<b>mine.py")["expanded"] is None
    assert last("english", "dfs + buckets")["ladder"] > last("english", "dfs + buckets")["shortest"]


def test_a_file_that_is_wrong_anywhere_wins_nowhere(folder):
    courses = json.loads((folder / "race.json").read_text())["courses"]
    assert not any("wrong.py" in course["findings"][0] for course in courses)


def test_every_key_of_format_1_is_still_written(folder):
    def keys(data):
        result = data["results"][0]
        levels = (data, data["courses"][0], result, result["points"][0])
        return {(depth, key) for depth, level in enumerate(levels) for key in level}

    paths = (ROOT / "tests/stored/1/comparison.json", folder / "race.json")
    stored, new = (keys(json.loads(path.read_text())) for path in paths)
    assert stored <= new


def test_the_growth_exponent():
    points = [Point(n, n**2 / 1e6, 0, None, None, 0) for n in (100, 200, 400)]
    assert race._exponent(points) == 2


def test_the_replay_shows_how_the_searches_differ():
    dfs, bfs, both = replays()
    assert len(dfs.ladder) > len(bfs.ladder) == len(both.ladder) == 5
    assert len(both.steps) < len(bfs.steps) / 1.5


def test_the_page(folder, page):
    page.goto((folder / "race.html").as_uri())
    assert page.locator("svg.chart").count() == 4
    assert "<b>mine.py" in page.inner_text("#chain")
    assert "The fastest right answer on 120 words is" in page.inner_text("#chain")
    bfs = page.locator(".replay").nth(1)
    assert bfs.locator(".node.ladder").count() == 5
    page.locator("#step").fill("0")
    page.click("#forward")
    assert bfs.locator(".node.current").get_attribute("data-word") == "cold"
    assert bfs.locator(".node.ladder").count() == 0
    page.click("#play")
    bfs.get_by_text("2 expanded").wait_for()


def test_bad_input_gets_one_line(cli, write):
    assert cli("compare", write("a.py", "x = 1")).is_one_line_error("does not answer part 4")
    assert cli("compare", "-d", write("w", "cold warm")).is_one_line_error("connected words")
