import io
import json
import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from pypdf import PdfReader

from graders.cli.commands import run
from graders.compare import comparison, courses, race
from graders.compare.chart import chart
from graders.compare.entrants import from_path, references
from graders.compare.findings import summary
from graders.compare.page import comparison_page
from graders.compare.race import Point, Result
from graders.compare.replay import reference_replays
from graders.compare.verdict import verdict_of
from graders.compare.work import search_of
from graders.explain.visits import PUZZLES
from graders.judge.result import CaseResult
from graders.languages.catalog import choose_languages
from graders.languages.protocol import Outcome
from graders.model_answers import model_answers
from graders.sandbox.context import RunContext
from graders.sandbox.process import OUT_OF_TIME
from graders.solve.words import load_words
from problems.catalog import all_parts, find_part
from tests.conftest import ROOT, each_language, with_toolchain
from tests.specimens import SPECIMENS, answer
from tests.specimens.pairs import BUCKETS, CAUSES, ONE_END, PAIRS, SWAP, TWO_ENDS

FILES = {"<b>mine.py": "ladder-two-ends", "wrong.py": "ladder-always-zero", "spins.py": "spins"}


def time_by_steps(patch):
    """Make each counted step take a microsecond, so that no ranking depends on the machine."""
    with_counts = comparison._with_counts

    def timed(point):
        seconds = (point.steps or 10**7) / 10**6
        return replace(point, seconds=seconds, seconds_high=seconds)

    def with_times(result, works):
        result = with_counts(result, works)
        return replace(result, points=tuple(map(timed, result.points)))

    patch.setattr(comparison, "_with_counts", with_times)
    patch.setattr(race, "FINALS", 1)
    patch.setattr(race, "QUICK_LOAD", 60)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One small race for most of these tests."""
    folder = tmp_path_factory.mktemp("race")
    for name, specimen in FILES.items():
        (folder / name).write_text(SPECIMENS[specimen].code)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(courses, "SIZES", (40, 80, 120))
        time_by_steps(patch)
        assert run(["compare", *FILES, "--json", "race.json", "--html", "race.html"]) == 0
    return folder


@pytest.fixture
def own_race(cli, write, tmp_path, monkeypatch):
    """Races only these files, and gives the terminal's text on one line, and the JSON."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(courses, "SIZES", (125, 250, 500))
    monkeypatch.setattr(race, "LIMIT", 20_000)
    time_by_steps(monkeypatch)

    def race_them(*options, suffix=".py", **files):
        names = [write(name + suffix, code).name for name, code in files.items()]
        ran = cli("compare", *names, "--no-references", "--tables", "--json", "race.json", *options)
        assert ran.status == 0
        assert max(map(len, ran.out.splitlines())) <= 79
        return " ".join(ran.out.split()), json.loads((tmp_path / "race.json").read_text())

    return race_them


@pytest.fixture
def results(folder):
    data = json.loads((folder / "race.json").read_text())
    return {(result["course"], result["strategy"]): result for result in data["results"]}


def test_a_failure_is_shown_as_such_and_the_rest_go_on(results):
    on_chain = {name: r["verdict"] for (course, name), r in results.items() if course == "chain"}
    assert (on_chain.pop("wrong.py"), on_chain.pop("spins.py")) == ("wrong-answer", "time-limit")
    assert list(on_chain.values()) == ["accepted"] * 10
    assert {course for course, _ in results} == {
        "english",
        "chain",
        "dense",
        "unreachable",
        "short",
    }


def test_work_and_ladders_are_counted(results):
    def last(course, strategy):
        return results[course, strategy]["points"][-1]

    assert last("chain", "bfs + buckets")["expanded"] == 119
    assert last("unreachable", "bidirectional + buckets")["expanded"] < 10
    assert last("chain", "<b>mine.py")["expanded"] == 119
    assert last("short", "<b>mine.py")["set_up"] > 0.9 * last("short", "<b>mine.py")["steps"]
    assert last("english", "dfs + buckets")["ladder"] > last("english", "dfs + buckets")["shortest"]


def test_a_file_that_is_wrong_anywhere_wins_nowhere(folder):
    courses = json.loads((folder / "race.json").read_text())["courses"]
    assert not any(re.search("fastest[^:]* wrong.py", c["findings"][0]) for c in courses)


def test_a_wrong_entrant_gets_its_counterexample(own_race):
    """This one is right on every course."""
    text, data = own_race(
        lax=SWAP + ONE_END.replace("among(word_list)", "among([*word_list, end_word])")
    )
    [wrong] = data["wrong"]
    example = wrong["counterexample"]
    assert {result["verdict"] for result in data["results"]} == {"accepted"}
    assert (wrong["strategy"], example["expected"], example["got"]) == ("lax.py", 0, "2")
    assert "! lax.py" in text
    assert "lax.py fails with wrong-answer" in text
    assert example["reproduce"][-1] in text


@pytest.mark.parametrize(
    "name", [with_toolchain("java", name) if "Java" in name else name for name in PAIRS]
)
@pytest.mark.thorough
def test_a_known_cause_is_named_with_its_line(name, own_race):
    pair = PAIRS[name]
    text, data = own_race("--part", pair.part, suffix=pair.suffix, slow=pair.slow, fast=pair.fast)
    reasons = [r for course in data["courses"] for r in course["reasons"]]
    said = {(r["cause"], r["line"]) for r in reasons if r["slower"] == f"slow{pair.suffix}"}
    assert {each for each in said if each[0] in CAUSES.values()} == {
        (CAUSES[pair.kind], *pair.lines)
    }
    assert f" slow{pair.suffix}:{pair.lines[0]} " in text


@pytest.mark.quick
@pytest.mark.parametrize("part", all_parts(), ids=lambda part: part.id)
def test_every_part_has_courses_that_keep_its_rules(part, monkeypatch):
    monkeypatch.setattr(courses, "SIZES", (40, 80, 120))
    words = ["".join(letters) for letters in product("abc", repeat=5)]
    found = courses.courses(courses.WordList(words), part.problem)
    assert {"chain", "unreachable"} <= {course.name for course in found}
    for course in found:
        assert len(course.puzzles) > 1
        for puzzle in (puzzle for puzzles in course.puzzles.values() for puzzle in puzzles):
            assert part.problem.objection(puzzle) is None
            assert bool(part.problem.solve(puzzle)) == (course.name != "unreachable")


@pytest.mark.quick
@pytest.mark.parametrize(
    ("lengths", "length"), [((12, 12), None), ((9, 10), None), ((1, 10), 10)], ids=str
)
def test_a_cluster_stands_in_for_too_few_english_words(lengths, length, monkeypatch):
    monkeypatch.setattr(courses, "SIZES", (100, 200))
    problem = find_part(4).problem
    problem = replace(problem, variant=replace(problem.variant, lengths=lengths))
    first, *_ = courses.courses(courses.WordList(load_words(None)), problem, length)
    assert (first.name, first.largest) == ("cluster", 200)
    assert len(first.pairs[0][0]) == (length or lengths[0])


@pytest.mark.quick
def test_the_courses_of_the_lock_are_as_described():
    problem = find_part(7).problem
    cluster, *_, open_lock = courses.courses(courses.WordList([]), problem)
    assert cluster.description == "62 connected words in a random cluster; the mean of 5 pairs"
    assert (cluster.largest, len(cluster.pairs)) == (62, 5)
    assert open_lock.largest > 9000
    assert problem.solve(open_lock.puzzles[open_lock.largest][0]).total_cost >= 19


@pytest.mark.quick
def test_real_words_mix_lengths_where_moves_do(monkeypatch):
    monkeypatch.setattr(courses, "SIZES", (40, 80))
    words = ["".join(letters) for n in range(2, 8) for letters in product("ab", repeat=n)]
    english, *_ = courses.courses(courses.WordList(words), find_part(8).problem)
    assert {len(word) for word in english.puzzles[80][0].words} == {4, 5, 6}
    assert "among the 112 of 4 to 6 letters" in english.description


def test_a_pair_may_differ_in_length_where_moves_change_it(cli, write):
    words = write("w.txt", "cat\nchat\nchart\n")
    ran = cli("compare", "--part", 8, "--pair", "cat", "chart", "-d", words, "--json", "-")
    assert {result["points"][-1]["ladder"] for result in json.loads(ran.out)["results"]} == {3}


def made_up_race(**times):
    """Return a comparison of files with these times in milliseconds on three courses."""
    [model, *_] = references(find_part(4), [], RunContext())
    graphs = [courses.Course(name, "", {9: []}) for name in ("english", "chain", "short")]
    results = []
    for name, own in times.items():
        entrant = replace(model, name=f"{name}.py", reference=False)
        for course, ms in zip(graphs, own, strict=True):
            points = (Point(9, ms / 1000, ms / 1000, 0, None, None, 0),) if ms else ()
            failure = None if ms else CaseResult(None, Outcome(failure=OUT_OF_TIME))
            results.append(Result(course.name, entrant, points, failure, failure and 9))
    return comparison.Comparison(find_part(4), graphs, results, {}, 1, True)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("rival", "use", "but"),
    [
        (
            (20, 40, 1),
            "a.py. It beats b.py on 2 of 3 courses, by 2.0x to 4.0x.",
            "on short, by 10x.",
        ),
        (
            (None, 30, 10),
            "a.py. It beats b.py on 2 of 3 courses, by 3.0x or more.",
            "on no course.",
        ),
        (
            (None, 10, 10),
            "a.py. It beats b.py on 1 of 3 courses, where b.py breaks a limit.",
            "no ",
        ),
        ((11, 9, 11), "Either a.py or b.py. They tie on every course.", ""),
    ],
)
def test_the_verdict_says_which_to_use_and_where_the_other_wins(rival, use, but):
    verdict = verdict_of(
        made_up_race(b=rival, a=(10, 10, 10), c=(90, 90, None) if rival[0] else (None,) * 3)
    )
    assert verdict["Use"] == use
    assert but in verdict.get("But", "")


@pytest.mark.quick
def test_without_references_the_kits_searches_are_not_replayed():
    assert '<figure class="replay"' not in comparison_page(made_up_race(a=(1, 1, 1)))


@pytest.mark.thorough
def test_a_brief_race_leads_with_its_verdict_and_fits_one_screen(cli, write, monkeypatch):
    monkeypatch.setattr(courses, "SIZES", (125, 250, 500))
    pair = PAIRS["a list for a set"]
    write("slow.py", pair.slow), write("fast.py", pair.fast)
    lines = cli("compare", "slow.py", "fast.py", "--no-references").out.splitlines()
    assert [line[:4] for line in lines if line[3:4] == ":"] == ["Use:", "But:", "Why:"]
    assert lines[0].startswith("Use: fast.py. It beats slow.py on")
    assert f"slow.py:{pair.lines[0]} searches a list" in " ".join(" ".join(lines).split())
    assert len(lines) < 20


def test_a_tie_and_a_dropout_are_told_in_plain_sentences():
    part, course = find_part(7), courses.Course("chain", "", {31: []})
    entrants = references(part, [], RunContext())[:2]
    point = Point(31, 0.01, 0.01, 0, None, None, 0)
    results = [Result("chain", entrant, (point,)) for entrant in entrants]
    failure = CaseResult(None, Outcome(failure=OUT_OF_TIME))
    results.append(Result("chain", replace(entrants[0], name="ann.py"), (), failure, 31))
    assert summary(comparison.Comparison(part, [course], results, {}, 1, True), course) == [
        "The fastest on 31 words are two-ends model and whiteboard model, in a tie.",
        "At 31 words, ann.py ran out of time.",
    ]


@pytest.mark.thorough
def test_a_follow_up_is_raced_against_its_model_answers(cli, write, page, monkeypatch):
    monkeypatch.setattr(courses, "SIZES", (8, 16))
    monkeypatch.setattr(courses, "MAX_SETTINGS", 100)
    write("right.py", answer("lock_queue"))
    write("wrong.py", SPECIMENS["lock-does-not-wrap"].code)
    ran = cli("compare", "right.py", "wrong.py", "--part", 7, "--json", "-", "--html", "a.html")
    data = json.loads(ran.out)
    right = {r["strategy"] for r in data["results"] if r["verdict"] == "accepted"}
    assert right >= {"right.py", "whiteboard model", "two-ends model"}
    assert [each["mistake"] for each in data["wrong"]] == ["wheel-does-not-wrap"]
    page.goto(Path("a.html").resolve().as_uri())
    assert "deadends" in page.inner_text(".fault")
    assert page.locator("#open th").all_inner_texts()[1:] == [
        "CPU ms",
        "MB",
        "steps",
        "set-up",
        "expanded",
    ]
    assert cli("compare", "--part", 7, "--length", 4).is_one_line_error("not English")


def test_a_scan_inside_one_call_is_counted(own_race):
    code = (
        "import re\ndef neighbors_among(words):\n"
        "    near = lambda w: '|'.join(w[:i] + '.' + w[i + 1 :] for i in range(len(w)))\n"
        "    return lambda w: filter(re.compile(near(w)).match, words)\n"
    )
    text, _ = own_race("--pair", "cold", "warm", slow=code + ONE_END, fast=BUCKETS + ONE_END)
    assert "slow.py:4 scans the words" in text


def test_a_file_and_its_copy_have_no_cause_between_them(own_race):
    _, data = own_race("--pair", "cold", "warm", a=SWAP + ONE_END, b=SWAP + ONE_END)
    one, other = ([point["steps"] for point in r["points"]] for r in data["results"])
    assert one == other
    assert data["courses"][0]["reasons"] == []


def test_a_line_of_a_helper_is_named_in_its_own_file(own_race, write):
    write("finder.py", SWAP.replace("set(", "list(") + "def unused(): pass\n")
    slow = "from finder import neighbors_among, unused\n" + ONE_END
    text, _ = own_race("--pair", "cold", "card", slow=slow, fast=SWAP + ONE_END)
    assert "finder.py:9 searches a list" in text


@pytest.mark.quick
def test_near_times_and_overlapping_runs_are_ties():
    def ties(*times):
        one, other = (Point(1, *each, 0, None, None, 0) for each in times)
        return one.ties_with(other) and other.ties_with(one)

    assert ties((0.010, 0.011), (0.012, 0.013))
    assert ties((0.010, 0.021), (0.020, 0.030))
    assert not ties((0.010, 0.011), (0.014, 0.015))


def test_a_users_list_bears_its_name_and_says_which_words(own_race, write):
    four = [a + b + c + "z" for a in "abc" for b in "abc" for c in "abc"]
    words = write("mine.txt", "\n".join([*four, "qqqq", *(w + "zz" for w in four[:20])]))
    text, data = own_race("-d", words, "--length", "4", a=SWAP + ONE_END)
    course = data["courses"][0]
    assert (course["name"], course["words"]) == ("mine.txt", four)
    assert "27 connected words among the 28 of 4 letters in mine.txt" in text
    assert all("-".join(pair) in text for pair in course["pairs"])


def test_a_pair_keeps_its_ladder_at_every_size(own_race):
    _, data = own_race("--pair", "COLD", "warm", a=SWAP + ONE_END)
    [course], [result] = data["courses"], data["results"]
    assert course["pairs"] == [["cold", "warm"]]
    assert [point["ladder"] for point in result["points"]] == [5] * 3


def test_every_key_of_format_1_is_still_written(folder):
    def keys(data):
        result = data["results"][0]
        levels = (data, data["courses"][0], result, result["points"][0])
        return {(depth, key) for depth, level in enumerate(levels) for key in level}

    paths = (ROOT / "tests/stored/1/comparison.json", folder / "race.json")
    stored, new = (keys(json.loads(path.read_text())) for path in paths)
    assert stored <= new


def test_growth_comes_from_steps(results):
    assert results["chain", "bfs + buckets"]["exponent"] == pytest.approx(1, abs=0.05)
    assert results["chain", "bfs + scan"]["exponent"] == pytest.approx(2, abs=0.1)
    assert results["chain", "bfs + buckets"]["growth_of"] == "steps"


@pytest.mark.quick
@pytest.mark.parametrize("edits", [1, 2])
def test_the_replay_shows_how_the_searches_differ(edits):
    dfs, bfs, both = (scenes[-1] for scenes in reference_replays(edits).values())
    assert len(dfs.ladder) > len(bfs.ladder) == len(both.ladder)
    assert len(both.done) < len(bfs.done) / 1.5


RETRACES = """
def ladder_length(begin, end, words):
    number = {word: n for n, word in enumerate([begin, *words])}
    near, queue, parent = neighbors_among(words), [0], {0: None}
    edges = [[number[other] for other in near(word)] for word in [begin, *words]]
    for n in queue:
        for other in edges[n]:
            if other not in parent:
                parent[other] = n
                queue.append(other)
    at, length = number.get(end), 0
    while at in parent:
        word = [begin, *words][at]
        at, length = parent[at], length + 1
    return length
"""


TWO_QUEUES = """
def ladder_length(begin, end, words):
    near, ahead, behind = neighbors_among(words), {begin: 1}, {end: 1}
    forward, backward = [begin], [end] if end in words else []
    while forward and backward:
        if len(forward) <= len(backward):
            forward = grow([word for word in forward], near, ahead)
        else:
            backward = grow([word for word in backward], near, behind)
        if met := ahead.keys() & behind.keys():
            return min(ahead[word] + behind[word] for word in met) - 1
    return 0

def grow(level, near, depth):
    deeper = max(depth.values()) + 1
    new = set().union(*map(set, map(near, level))) - depth.keys()
    depth.update(dict.fromkeys(new, deeper))
    return sorted(new)
"""
PATHS_MARKED_ON_POP = """
def ladder_length(begin, end, words):
    queue, seen = [[begin]], set()
    for path in queue:
        if path[-1] in seen:
            continue
        if path[-1] == end:
            return len(path)
        seen.add(path[-1])
        for other in words:
            if sum(map(str.__ne__, other, path[-1])) == 1:
                queue.append([*path, other])
    return 0
"""
A_STAR = """
from heapq import heappop, heappush
def ladder_length(begin, end, words):
    def guess(word):
        return sum(map(str.__ne__, word, end))

    near, heap, best = neighbors_among(words), [(guess(begin), 1, begin)], {begin: 1}
    while heap:
        _, length, popped = heappop(heap)
        if popped == end:
            return length
        for other in near(popped):
            if length + 1 < best.get(other, 99):
                best[other] = length + 1
                heappush(heap, (length + 1 + guess(other), length + 1, other))
    return 0
"""


def search_in(code, part, write):
    context = RunContext()
    entrant = from_path(str(write("a.py", code)), part, context)
    return search_of(entrant, context)


def test_the_words_that_a_star_only_pushes_are_not_expanded(write):
    [site] = search_in(SWAP + A_STAR, find_part(4), write).sites
    assert site.endswith(":popped")


def test_a_words_parent_is_not_taken_for_the_word(write):
    code = ONE_END.replace("= [begin_word],", "= [(begin_word, begin_word)],")
    code = code.replace("for current", "for parent, current").replace(
        "d(near)", "d((current, near))"
    )
    [site] = search_in(SWAP + code, find_part(4), write).sites
    assert site.endswith(":current")


def test_an_index_that_is_kept_is_built_for_each_query(own_race):
    kept = "asked = []\n" + SWAP.replace(
        "    known =", "    asked.append(len(word_list))\n    known ="
    )
    kept = kept.replace("    known =", "    assert sum(asked) < 400 + len(word_list)\n    known =")
    _, data = own_race("--pair", "cold", "warm", a=kept + ONE_END)
    assert data["results"][0]["verdict"] == "accepted"


@pytest.mark.parametrize(
    ("code", "part", "both_ends"),
    [
        (SWAP + TWO_QUEUES, 4, True),
        (SWAP + TWO_QUEUES.replace("<= len(backward)", "< 3 * len(backward)"), 4, True),
        (PATHS_MARKED_ON_POP, 4, False),
        (SWAP + ONE_END, 4, False),
        (BUCKETS + TWO_ENDS, 4, True),
        (answer("shortest_path_scan"), 3, False),
        (SWAP + RETRACES, 4, None),
    ],
)
def test_a_search_is_seen_or_nothing_is_said(code, part, both_ends, write):
    search = search_in(code, part := find_part(part), write)
    assert (search and search.both_ends) is both_ends
    puzzle = PUZZLES[part.problem.variant.edits]
    if search:
        assert search.order[0] == puzzle.start
        assert (puzzle.target in search.order) is both_ends


@pytest.mark.quick
def test_out_of_time_is_drawn_at_the_limit_for_one_query():
    course = courses.Course("five", "", {100: [None] * 5, 200: [None] * 5})
    failure = CaseResult(None, Outcome(failure=OUT_OF_TIME))
    point = Point(100, 0.01, 0.01, 0, None, None, 0)
    drawn = chart(
        [Result("five", references(find_part(4), [], RunContext())[0], (point,), failure, 200)],
        course,
        5,
    )
    assert (drawn.lines[0].out_of_time[1], "1 s") in drawn.y_ticks


def test_the_page(folder, page):
    page.goto((folder / "race.html").as_uri())
    assert page.locator("svg.chart").count() == 5
    assert "<b>mine.py" in page.inner_text("#chain")
    assert "The fastest" in page.inner_text("#chain")
    assert "Expected 2, got 0" in page.locator(".fault").first.inner_text()
    assert "buckets[pattern]" in " ".join(page.locator(".source .marked").all_inner_texts())
    assert {"bitset", "buckets", "swap", "deepening", "growth"} < set(
        page.locator("#terms dt").all_inner_texts()
    )


def test_the_replay_on_the_page(folder, page):
    page.goto((folder / "race.html").as_uri())
    mine, _, bfs, _ = page.locator(".replay").all()
    assert mine.locator("h3").inner_text() == "<b>mine.py"
    assert page.inner_text("#replay output").startswith("Step 1 of")
    assert bfs.locator(".node.current").get_attribute("data-word") == "cold"
    page.click(".forward")
    assert mine.locator(".node.current").get_attribute("data-word") == "warm"
    page.locator("#replay input").press("End")
    assert [each.locator(".node.ladder").count() for each in (mine, bfs)] == [5, 5]
    assert mine.locator(".node.waiting").count() == 0
    page.locator("#replay input").press("Home")
    assert bfs.locator(".node.ladder").count() == 0
    page.click(".play")
    bfs.get_by_text("2 expanded", exact=True).wait_for()


def test_the_page_leads_with_the_verdict_and_no_two_lines_look_alike(folder, page):
    page.goto((folder / "race.html").as_uri())
    assert page.locator("#verdict dt").all_inner_texts() == ["Use", "But", "Why"]
    assert page.locator("#verdict").bounding_box()["y"] < 120
    pens = page.locator("#short .race polyline").evaluate_all(
        "all => all.map(getComputedStyle).map(s => s.color + s.strokeDasharray + s.strokeWidth)"
    )
    assert len(set(pens)) == len(pens) == 12


def test_the_page_on_a_phone(folder, page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((folder / "race.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for replay in page.locator(".replay").all():
        replay.scroll_into_view_if_needed()
        assert 0 <= page.locator(".forward").bounding_box()["y"] < 800
    drawn, legend = (page.locator(f"#chain {x}").bounding_box() for x in (".chart", ".legend"))
    assert legend["y"] - drawn["y"] - drawn["height"] < 20
    assert max(name.bounding_box()["height"] for name in page.locator(".entry").all()) < 30


def test_the_page_in_print(folder, page):
    page.goto((folder / "race.html").as_uri())
    sheets = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages]
    assert not any(button in "".join(sheets) for button in ("Back", "Play", "Step 1"))
    assert "a ladder of 5 words" in "".join(sheets)
    with_charts = [text for text in sheets if "by number of words" in text]
    assert len(with_charts) >= 3
    assert all(text.count("bfs + swap") >= 2 for text in with_charts)  # Legend and table.


@pytest.mark.quick
def test_bad_input_gets_one_line(cli, write):
    assert cli("compare", write("a.py", "x = 1")).is_one_line_error("does not answer part 4")
    words = write("w", "cold warm")
    assert cli("compare", "-d", words).is_one_line_error("connected words")
    assert cli("compare", "--no-references").is_one_line_error("nobody to race")
    assert cli("compare", "--length", "9", "-d", words).is_one_line_error("another --length")
    assert cli("compare", "--pair", "cold", "cold").is_one_line_error("must differ")
    assert cli("compare", "--pair", "cold", "hot").is_one_line_error("one length")
    assert cli("compare", "--pair", "a", "b", "--length", "4").is_one_line_error("Leave out")


@pytest.mark.parametrize(("style", "both_ends"), [(0, False), (1, True)])
def test_a_search_of_a_lock_is_seen(style, both_ends, write):
    part = find_part(7)
    assert search_in(model_answers(part)[style].read_text(), part, write).both_ends is both_ends


@pytest.mark.parametrize("name", each_language(thorough=True))
def test_every_language_gets_causes_with_lines(name, own_race, cli, write, tmp_path):
    [language] = choose_languages([name])
    files = [path.name for path in model_answers(find_part(4), language)]
    for path in model_answers(find_part(4), language):
        write(path.name, path.read_text())
    data = json.loads(cli("compare", *files, "--no-references", "--json", "-").out)
    said = {(r["file"], r["cause"]) for course in data["courses"] for r in course["reasons"]}
    assert {(files[0], "one-end"), (files[1], "set-up")} <= said
    assert all(None not in result["points"][-1].values() for result in data["results"])
