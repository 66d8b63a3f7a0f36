"""The pages of a round, in Chromium."""

import pytest

from tests.conftest import needs_sandbox, start
from tests.specimens import SPECIMENS

pytestmark = needs_sandbox
SEED = "the-secret-seed"
MARKUP = '<img src=x onerror="document.title = 1">.py'
ROUND = {
    "bea.py": SPECIMENS["one-edit-swap"].code + SPECIMENS["ladder-two-ends"].code,
    "abe.py": SPECIMENS["ladder-depth-first"].code,
    MARKUP: SPECIMENS["raises-markup"].code + "# </pre><script>document.title = 1</script>",
    "cal.txt": "",
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    (folder / "round").mkdir()
    for name, code in ROUND.items():
        (folder / "round" / name).write_text(code)
    batch = start("batch", "round", "--out", "out", "--seed", SEED, cwd=folder)
    assert batch.communicate()[1] == b""
    return folder / "out"


@pytest.fixture
def index(page, out):
    page.goto((out / "index.html").as_uri())
    return page


def names(page):
    return page.locator("#ranking td.name").all_inner_texts()


def test_the_ranking_sorts_by_any_column(index):
    assert names(index) == ["bea.py", "abe.py", MARKUP, "cal.txt"]
    index.get_by_role("button", name="Candidate").click()
    assert names(index) == [MARKUP, "abe.py", "bea.py", "cal.txt"]
    index.get_by_role("button", name="Candidate").click()
    assert names(index) == ["cal.txt", "bea.py", "abe.py", MARKUP]
    index.get_by_role("button", name="Part 4").click()
    assert names(index) == ["bea.py", "abe.py", MARKUP, "cal.txt"]


def test_the_ranking_links_to_a_page_with_the_counterexample_drawn(index):
    assert "not always a shortest one" in index.inner_text("main")
    index.get_by_role("link", name="abe.py").click()
    assert SEED in index.inner_text("main")
    expected = int(index.locator("dd").nth(3).inner_text())
    assert index.locator(".node.ladder").count() == expected
    assert index.locator(".edge.ladder").count() == expected - 1
    index.get_by_role("link", name="The ranking").click()
    assert index.inner_text("h1") == "Ranking"


def test_a_strangers_text_stays_text_and_the_failing_line_is_marked(index):
    assert index.locator("img").count() == 0
    index.get_by_role("link", name=MARKUP).click()
    assert index.title().startswith(MARKUP)
    assert (index.locator("img").count(), index.locator("script").count()) == (0, 1)  # The stepper.
    assert "\\x1b[2J<script>" in index.inner_text("main")
    assert "raise ValueError" in index.inner_text(".failing")


def test_the_candidates_copy_has_no_seed_and_nobody_else(index, out):
    index.get_by_role("link", name="feedback").nth(1).click()
    assert index.inner_text("h1") == "abe.py"
    assert index.locator("a").count() == 0
    assert not any(secret in index.content() for secret in (SEED, "bea", "cal.txt", str(out)))


def test_pages_follow_the_colour_scheme_but_print_light(index):
    def paper(**media):
        index.emulate_media(**media)
        return index.evaluate("getComputedStyle(document.body).backgroundColor")

    assert paper(color_scheme="dark") != "rgb(255, 255, 255)"
    assert paper(color_scheme="dark", media="print") == "rgb(255, 255, 255)"


def test_grade_writes_the_same_page(cli, write, page, tmp_path):
    cli("grade", write("a.py", ROUND["abe.py"]), "--html", "a.html")
    page.goto((tmp_path / "a.html").as_uri())
    assert page.locator("#ladder-length svg").count() == 1
