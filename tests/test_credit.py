"""Tests of partial credit, and of the rounds that are ranked by it or by weighted marks."""

import json
import shutil
from pathlib import Path

import pytest

import graders
from graders.batch.own_tests import has_own_tests
from graders.languages.catalog import default_language
from graders.report.model import SentFile
from problems.catalog import find_part
from tests.conftest import ROOT, needs_sandbox, results, with_toolchain
from tests.specimens import answer, grading_of
from tests.specimens.languages import SPECIMENS as BUILT

RIGHT = answer("one_edit_swap")
GUESS = "def has_path_one_edit(start, target, words): return 'dog' in words"
NO_LAST_RETURN = RIGHT[: RIGHT.rindex("    return False")]
WRAPPED = f"{RIGHT}\nright = has_path_one_edit\ndef has_path_one_edit(start, target, words):\n    "


def credited(code, part, repair=True):
    grading = grading_of(code, part)
    return grading.credited(grading.investigate(repair=repair)).parts[0]


@pytest.mark.parametrize(
    ("part", "body"),
    [
        (1, "return 'dog' in words"),
        (1, "return len(words) > 3"),
        (1, "return any(sum(map(str.__ne__, w, target)) == 1 for w in words)"),
        (1, "print(words)"),
        (1, "return words"),
        (3, "return [start, *words, target]"),
        (4, "return sum(map(str.__ne__, start, target)) + 1 if target in words else 0"),
        (4, "return len(words) / 2"),
    ],
)
def test_a_guess_earns_nothing(part, body):
    code = f"def {find_part(part).signature.name}(start, target, words):\n    {body}"
    assert credited(code, part, repair=False).credit == 0


@pytest.mark.parametrize(
    ("code", "repair", "reason"),
    [
        (NO_LAST_RETURN, True, "proved a repair"),
        (NO_LAST_RETURN, False, "named mistake"),
        (f"{WRAPPED}print(right(start, target, words))", False, "named mistake"),
        (RIGHT.replace("):", ")", 1), True, "does not load"),
        (
            f"{WRAPPED}return right(start, target, words) and start not in words",
            False,
            "start is in",
        ),
    ],
)
def test_an_explained_failure_earns_at_least_half(code, repair, reason):
    report = credited(code, 1, repair)
    assert 0.5 <= report.credit <= 0.7
    assert reason in report.credit_reason and report.credit_reason.endswith(f"= {report.credit:g}.")


def test_an_unexplained_failure_earns_by_its_accuracy():
    code = f"{WRAPPED}return right(start, target, words) and sum(map(ord, start + target)) % 3 > 0"
    assert 0.2 < credited(code, 1, repair=False).credit < 0.45


SCAN = """
def ladder_length(begin, end, words):
    level, left, length = [begin], set(words) - {begin}, 1
    while level and end not in level:
        near = NEAR
        left, level, length = left - set(near), set(near), length + 1
    return length if level else 0
"""
BY_SCAN = "[w for v in level for w in left if sum(map(str.__ne__, v, w)) == 1]"
BY_SWAP = "[w for v in level for i in range(len(v)) for c in ascii_lowercase"
BY_SWAP += " if (w := v[:i] + c + v[i + 1 :]) in left]"


@pytest.mark.thorough
def test_code_that_scans_only_short_lists_earns_in_full():
    code = SCAN.replace("NEAR", f"{BY_SCAN} if len(words) < 900 else {BY_SWAP}")
    report = credited(code.replace("left - set(near)", "left.difference_update(near) or left"), 4)
    assert (report.verdict, report.credit, report.is_quadratic) == ("accepted", 1, False)


@needs_sandbox
@pytest.mark.parametrize("name", [with_toolchain("cpp", thorough=True)])
def test_a_scan_earns_the_same_in_every_language_and_needs_no_review(name, cli, write):
    [scan] = (each for each in BUILT.values() if each.quadratic and each.language == name)
    write(f"round/a{Path(scan.file).suffix}", scan.code)
    write("round/b.py", SCAN.replace("NEAR", BY_SCAN))
    cli("batch", "round", "--out", "out", "--part", 4, "--partial-credit")
    rows = [(r["score"], r["total"], r["rank"], r["review"]) for r in results()]
    assert rows == [(1, 0.75, 1, None), (0.7, 0.75, 1, None)]


@pytest.mark.thorough
def test_an_exponential_search_earns_less_than_a_scan_and_no_less_than_with_a_slip():
    code = """
def has_path_one_edit(start, target, words, seen=()):
    near = (w for w in {*words, target} if sum(map(str.__ne__, w, start)) == 1 and w not in seen)
    return start == target or any(has_path_one_edit(w, target, words, (*seen, start)) for w in near)
"""
    report = credited(code, 1, repair=False)
    assert (report.mistake, report.credit) == ("exponential-time", 0.7)


def test_a_search_that_prints_its_answer_is_not_said_to_turn_down_the_target():
    code = """
def has_path_one_edit(start, target, words):
    queue, seen = [start], {start}
    for word in queue:
        for other in {*words, target}:
            if other not in seen and sum(map(str.__ne__, word, other)) <= 1:
                if other == target:
                    return None
                seen.add(other)
                queue.append(other)
    return start == target
"""
    step = grading_of(code, 1).investigate().parts[0].wrong_step
    assert not step or step.kind == "wrong-result"


@pytest.mark.parametrize(
    ("name", "method"),
    [("bfs", "BFS"), ("dfs", "depth- or best-first"), ("bidirectional_bfs", "two ends")],
)
def test_a_right_answer_has_its_method_and_growth(name, method):
    [part] = graders.grade(ROOT / "solutions" / f"{name}.py", 1).parts
    assert (part.credit, part.method, part.growth) == (1, method, 1)


@needs_sandbox
def test_a_round_is_ranked_by_credit_and_by_weighted_marks(cli, write):
    def run(*options):
        ran = cli("batch", "round", "--out", "out", "--part", 1, "--seed", 1, *options)
        return " ".join((ran.out + ran.err).split())

    def totals():
        return [(report["submission"][0], report["total"]) for report in results()]

    for name, code in {"a.py": RIGHT, "b.py": NO_LAST_RETURN, "c.py": GUESS}.items():
        write(f"round/{name}", code)
    assert "would change the rank of 2 of them" in run()
    assert totals() == [("a", 1), ("c", 0.1), ("b", 0)]
    assert "0 graded now" in run("--partial-credit") and "Ranked by partial credit" in run()
    assert totals() == [("a", 1), ("b", 0.5), ("c", 0)]
    [page] = Path("out/feedback").glob("b-*")
    assert "0.5 + 0.2 x 0.00 = 0.5" in page.read_text()

    write("out/marks.csv", "name,adjustment,Style out of 5\na.py,,1\nb.py,0.7,80%\nc.py,,")
    said = run("--weight", "style=1")
    assert totals() == [("b", 1.35), ("a", 0.6), ("c", 0)]
    assert "total to 1.35, which is above" in said and "c.py: There is no mark under Style" in said
    assert "has changed" not in said
    write("round/b.py", RIGHT)
    assert "b.py: The code has changed" in run() and "b.py: The code has changed" in run()
    write("out/marks.csv", "name,adjustment,Style out of 5\nb.py,,6")
    assert "Write one number from 0 to 5" in run()
    write("out/marks.csv", "name,adjustment,Style out of 5\nb.py,,5")
    assert "has changed" not in run()
    write("out/marks.csv", "name,adjustment")
    assert "has lost the column" in run()
    run("--weight", "1=1", "--no-partial-credit")
    assert totals()[-1] == ("c", 0.1)


@needs_sandbox
@pytest.mark.thorough
def test_a_round_and_a_private_part_of_release_0_2_carry_on(cli, tmp_path):
    shutil.copytree(ROOT / "tests/stored/1/hiring", tmp_path, dirs_exist_ok=True)
    keys = ("submission", "score", "total", "rank", "passed", "note", "marks")
    before = [[report[key] for key in keys] for report in results("results")]
    out = cli("batch", "round", "--out", "results", "--part", 1, "--part", "one-jump").out
    assert [[report[key] for key in keys] for report in results("results")] == before
    assert "has changed" not in out and any(row[2] > 1 for row in before)


@needs_sandbox
def test_a_record_of_marked_code_in_format_1_opens(cli, write):
    shutil.copytree(ROOT / "tests/stored/1/marked", "out")
    write("round/zero.py", "# Other code.")
    cli("batch", "round", "--out", "out")
    assert "has changed" in results()[0]["cautions"][0]
    write("out/marked.json", json.dumps({"format": 2}))
    assert "newer kit" in cli("batch", "round", "--out", "out").err


PART = find_part(1)
SAMPLES = default_language().sample_tests({PART: f"{PART.stem}.py"})["test_samples.py"]


@pytest.mark.quick
@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("test_samples.py", SAMPLES, False),
        ("stub.py", default_language().stub(PART), False),
        ("a.py", f"{RIGHT}\nassert words", False),
        ("coding_test.py", RIGHT, False),
        ("test_samples.py", f"{SAMPLES}\ndef test_mine(): check('a')", True),
        ("tests/LadderTest.java", "class LadderTest {}", True),
        ("a.py", f"{RIGHT}\nassert has_path_one_edit('a', 'b', [])", True),
    ],
)
def test_only_a_candidates_own_tests_count(path, text, expected):
    assert has_own_tests([SentFile(path, text)], (PART,), ["coding_test.py"]) == expected
