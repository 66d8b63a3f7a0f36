"""Tests of a round's HTML pages, run in Chromium."""

import io

import pytest
from pypdf import PdfReader

from tests.conftest import needs_sandbox, start
from tests.specimens import SPECIMENS, answer

pytestmark = needs_sandbox
SEED = "the-secret-seed"
MARKUP = '<img src=x onerror="document.title = 1">.py'
ROUND = {
    "bea.py": SPECIMENS["one-edit-swap"].code + SPECIMENS["ladder-two-ends"].code,
    "abe.py": SPECIMENS["ladder-depth-first"].code,
    MARKUP: SPECIMENS["raises-markup"].code + "# </pre><script>document.title = 1</script>",
    "cal.txt": "",
}


PHONE = {"width": 390, "height": 844}


def gives_up_after(words):
    """Return an answer to part 4 that wrongly gives 0 for a ladder of more than `words` words."""
    search = answer("ladder_two_ends", ("def ladder_length(", "def search("))
    body = f"return n if (n := search(*a)) <= {words} else 0"
    return f"{search}\ndef ladder_length(*a):\n    {body}\n"


LARGE_ROUND = {
    "eleven.py": gives_up_after(10),
    "forty.py": gives_up_after(39),
    "unlisted.py": SPECIMENS["ladder-adds-the-end-word"].code,
    "both/a.py": answer("one_edit_swap"),
    "both/b.py": answer("one_edit_swap") + "# The second file.",
    "both/README.md": "# Read me\n<b>please</b>",
    "both/cv.pdf": "%PDF-1.4",
    "copy.py": answer("one_edit_swap").replace("seen", "known"),
    **{f"document {number}.pdf": "%PDF-1.4" for number in range(60)},
}


def graded(folder, files, *options):
    """Grade `files` as a round in `folder` with `options`, and return the results folder."""
    for name, code in files.items():
        (folder / "round" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "round" / name).write_text(code)
    batch = start("batch", "round", "--out", "out", "--seed", SEED, *options, cwd=folder)
    assert batch.communicate()[1] == b""
    return folder / "out"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return graded(tmp_path_factory.mktemp("pages"), ROUND)


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    options = ("--weight", "4=2", "--pass-mark", "0.2")
    return graded(tmp_path_factory.mktemp("large"), LARGE_ROUND, *options)


@pytest.fixture
def visit(page, large):
    def go(pattern):
        [path] = large.glob(pattern)
        page.goto(path.as_uri())
        return page

    return go


@pytest.fixture
def index(page, out):
    page.goto((out / "index.html").as_uri())
    return page


def names(page):
    return page.locator("#ranking td.name > a").all_inner_texts()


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
    drawing = index.locator("svg").first
    assert drawing.locator(".node.ladder").count() == expected
    assert drawing.locator(".edge.ladder").count() == expected - 1
    index.get_by_role("link", name="The ranking").click()
    assert index.inner_text("h1") == "Ranking"


def test_a_strangers_text_stays_text_and_the_failing_line_is_marked(index):
    assert index.locator("img").count() == 0
    index.get_by_role("link", name=MARKUP).click()
    assert index.title().startswith(MARKUP)
    assert (index.locator("img").count(), index.locator("script").count()) == (0, 1)  # stepper.js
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


@pytest.mark.thorough
def test_grade_writes_the_same_page(cli, write, page, tmp_path):
    cli("grade", write("a.py", ROUND["abe.py"]), "--html", "a.html")
    page.goto((tmp_path / "a.html").as_uri())
    assert page.locator("#ladder-length svg:visible").count() == 1


def test_a_candidates_page_shows_all_that_they_sent_highlighted(visit):
    page = visit("candidates/both-*")
    assert page.locator("h2").all_inner_texts()[-4:] == ["a.py", "b.py", "README.md", "cv.pdf"]
    for text in ("# The second file.", "<b>please</b>", "Not shown: a PDF"):
        assert text in page.inner_text("main")
    colours = "[...document.querySelectorAll('.source i')].map(i => getComputedStyle(i).color)"
    assert len(set(page.evaluate(colours))) >= 4


def test_a_candidates_page_shows_how_the_score_is_made_up(visit):
    page = visit("candidates/unlisted-*")
    assert "2 of 5\t0.35\t0.140\t0.70\t0.280" in page.inner_text("#score")
    assert "0 of 0.25" in page.inner_text(".groups")
    assert "0.35 of 0.35" in page.inner_text(".groups")


def test_a_copy_stands_beside_its_original_for_the_interviewer_alone(visit):
    page = visit("candidates/copy-*")
    assert page.inner_text("#alike") == "Possible copies"
    own, other = (page.locator(".pair > div").nth(side) for side in (0, 1))
    assert "known" in own.inner_text()
    assert "seen" in other.inner_text()
    assert own.bounding_box()["y"] == other.bounding_box()["y"]
    assert own.locator(".marked").count() == other.locator(".marked").count() > 5
    assert not any(
        word in visit("feedback/copy-*").content() for word in ("Possible copies", "seen")
    )


@pytest.mark.parametrize("way_back", ["browser", "link"])
def test_the_ranking_keeps_its_order_and_its_place(way_back, visit):
    page = visit("index.html")
    page.get_by_role("button", name="Score").click()
    assert page.get_attribute("th[aria-sort]", "aria-sort") == "descending"
    page.get_by_role("button", name="Candidate").click()
    link, order = page.get_by_role("link", name="forty.py", exact=True), names(page)
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    page.go_back() if way_back == "browser" else page.get_by_text("The ranking").click()
    page.wait_for_selector("#ranking")
    page.wait_for_load_state()
    assert (names(page), page.evaluate("scrollY")) == (order, place)
    assert place > 1000


def test_a_large_input_is_there_whole_with_its_ladder(visit):
    page = visit("feedback/forty-*")
    _, _, words, expected, _, ladder = page.locator("dd").all_inner_texts()
    assert len(ladder.split(" → ")) == int(expected) >= 40
    assert set(ladder.split(" → ")[1:]) <= set(words.split())
    assert all(repr(word) in page.inner_text("pre.long") for word in words.split())


def test_no_move_is_drawn_to_a_target_that_is_not_in_the_list(visit):
    page = visit("feedback/unlisted-*")
    assert "There is no ladder" in page.inner_text("figcaption")
    assert (page.locator(".node").count(), page.locator(".edge").count()) == (2, 0)


def test_feedback_is_in_a_candidates_words(visit):
    text = visit("feedback/unlisted-*").inner_text("main")
    assert "No answer to this part was found" in text
    assert not any(word in text for word in ("--entry", "`", "Confined", "Pass mark"))
    text = visit("feedback/document-7-*").inner_text("main")
    assert "no score" in text
    assert "is a PDF" in text
    assert "0.00" not in text


def test_on_a_phone_the_ranking_comes_first_and_names_stay_in_view(visit, page):
    page.set_viewport_size(PHONE)
    visit("index.html")
    assert page.locator("#ranking").bounding_box()["y"] < 250
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.evaluate("document.querySelector('.scroll').scrollLeft = 9999")
    for cell in ("td.name", "td.send"):
        box = page.locator(cell).first.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 390


def test_on_a_phone_drawings_are_legible_and_code_keeps_its_indentation(visit, page):
    page.set_viewport_size(PHONE)
    visit("candidates/eleven-*")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    words = [word.bounding_box() for word in page.locator("svg:visible .word").all()]
    assert len(words) == 11
    assert all(box["height"] >= 14 and box["x"] + box["width"] < 390 for box in words)
    heights = "[...document.querySelectorAll('.source > span')].map(line => line.offsetHeight)"
    assert max(page.evaluate(heights)) < 25


def test_each_page_of_a_printed_ranking_has_the_headings(visit):
    sheets = [
        sheet.extract_text() for sheet in PdfReader(io.BytesIO(visit("index.html").pdf())).pages
    ]
    with_rows = [
        text for text in sheets if ".pdf" in text.split("Marked for review")[0] and "none" in text
    ]
    assert len(with_rows) >= 2
    assert all(word in text for text in with_rows for word in ("Candidate", "Score", "Part 4"))
