import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import graders
from graders.grading.parts import choose_parts
from problems.catalog import all_parts
from problems.private import script
from tests.conftest import ROOT, needs_sandbox, results
from tests.specimens import answer, grade_code

MANUAL = (ROOT / "docs" / "private-parts.md").read_text(encoding="utf-8")
BITS = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[-1]
COUNTING = 'function = "count_ladders"\nreturns = "int"\n'
COUNTS = """\
from collections import Counter, defaultdict


def count_ladders(begin_word, end_word, word_list):
    buckets = defaultdict(set)
    for word in word_list:
        for i in range(len(word)):
            buckets[word[:i], word[i + 1 :]].add(word)
    level, seen = Counter([begin_word]), set()
    while level and end_word not in level:
        seen.update(level)
        following = Counter()
        for word, ways in level.items():
            for i in range(len(word)):
                for other in buckets[word[:i], word[i + 1 :]] - seen:
                    following[other] += ways
        level = following
    return int(level[end_word])
"""


def change(folder, lines):
    """Each line takes the place of the one with its key, as it would in an editor."""
    path = Path(folder, "part.toml")
    for line in lines.splitlines():
        text = re.sub(rf"(?m)^{line.split()[0]} =.*\n", "", path.read_text())
        path.write_text(f"{text}{line}\n")


@pytest.fixture
def counting(cli, write):
    cli("new", "count-ladders")
    change("count-ladders", f"{COUNTING}sizes = [1, 300]")
    write("count-ladders/reference.py", COUNTS)
    return "count-ladders"


@pytest.mark.parametrize("like", all_parts(), ids=lambda part: part.id)
def test_a_new_part_works_as_it_stands(like, cli):
    assert cli("new", "mine", "--like", like.id).status == 0
    [part] = choose_parts("mine")
    for case in (case for group in part.groups[:2] for case in part.cases(group, "1")):
        assert like.problem.objection(case.input) is None
        assert type(case)(like, case.input).check(case.expected) is None
    statement = cli("show", "mine").out
    assert f"{like.signature.name}(" in statement
    assert not re.search("LeetCode|earlier", statement)


@pytest.mark.parametrize(
    "like", [pytest.param(n, marks=[] if n == 5 else pytest.mark.thorough) for n in range(1, 10)]
)
def test_a_new_parts_reference_is_accepted(like, cli):
    cli("new", "mine", "--like", like)
    ran = cli("grade", "mine/reference.py", "--part", "mine")
    assert (ran.status, "not asked for" in ran.out) == (0, False)


@pytest.mark.thorough
def test_another_kind_of_answer(counting, write):
    assert graders.grade(write("right.py", COUNTS), counting).score == 1
    [part] = choose_parts(counting)
    assert max(case.expected for case in part.cases(part.groups[-1], "1")) > 2**64
    [wrong] = graders.grade(
        write("b.py", COUNTS.replace("+= ways", "= ways")), Path(counting)
    ).parts
    example = wrong.counterexample
    assert (len(example.words), example.expected, example.got) == (3, 2, "1")
    assert wrong.repair.score == 1


@pytest.mark.thorough
def test_the_manuals_other_alphabet(cli, write):
    cli("new", "bits")
    change("bits", BITS)
    assert graders.grade("bits/reference.py", "bits").score == 1
    code = answer("ladder_swap", ("popleft", "pop"), ("abcdefghijklmnopqrstuvwxyz", "01"))
    example = graders.grade(write("a.py", code), "bits", seed=1).parts[0].counterexample
    assert len(example.words) <= 8
    assert re.fullmatch("([01]{12})+", "".join((example.start, *example.words)))


@pytest.mark.parametrize(
    "settings",
    [
        'alphabet = "01"\nlengths = [1, 3]',
        'alphabet = "äöü"\nlengths = [2, 3]\nsizes = [0, 5]',
        'alphabet = "abc"\nlengths = [20, 20]\nmoves = ["turn"]\nsizes = [1, 60]',
        'lengths = [3, 4]\nmoves = ["replace", "replace-two", "insert-delete"]\nsizes = [1, 60]',
    ],
)
def test_any_settings_give_cases_that_keep_to_them(settings, cli):
    cli("new", "mine")
    change("mine", f'{settings}\nfunction = "size"')
    Path("mine/reference.py").write_text("def size(a, b, words): return len(a + b) + len(words)")
    [part] = choose_parts("mine")
    cases = [case for group in part.groups for case in part.cases(group, "1")]
    assert len(cases) > 10
    assert not any(part.problem.objection(case.input) for case in cases)
    assert all(list(part.cases(group, "1")) for group in part.groups)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("part.toml", "function = count", "not TOML"),
        ("part.toml", 'alphabt = "ab"', "Use alphabet"),
        ("part.toml", 'alphabet = "a-z"', "spell out"),
        ("part.toml", "lengths = [3, 2]", "lengths must be"),
        ("part.toml", "sizes = [1, 1000000]", "sizes must be"),
        ("part.toml", 'moves = ["swap"]', "insert-delete"),
        ("part.toml", 'returns = "float"', "returns must be"),
        ("part.toml", 'compare = "any-order"', "compare must be"),
        ("part.toml", 'function = "class"', "must be a name"),
        ("part.toml", 'examples = ["a1 b2"]', "breaks a rule"),
        ("part.toml", 'like = "lock"', "no part"),
        ("part.toml", "like = 7\nlengths = [9, 9]", "a lock has at most"),
        ("part.toml", 'alphabet = "01"\nlengths = [1, 1]', "too few cases"),
        ("part.toml", "format = 2", "Upgrade"),
        ("part.toml", 'function = "other"', "has no function other"),
        ("part.toml", None, "cannot be read"),
        ("statement.md", None, "cannot be read"),
        ("reference.py", "\ndef ladder_length(:", "line 2: SyntaxError"),
        ("reference.py", "raise SystemExit(3)", "line 1: SystemExit"),
        ("reference.py", "def ladder_length(*a):\n    return 1 // 0", "line 2: ZeroDivisionError"),
        ("reference.py", "def ladder_length(*a): return 0.5", "not an int"),
        ("reference.py", "def ladder_length(*a): return 0", "for every small case"),
        (
            "reference.py",
            "def ladder_length(*a):\n    while True: pass",
            "the code takes over",
        ),
    ],
)
def test_a_mistake_in_the_folder_gets_a_line(file, text, words, cli, monkeypatch):
    monkeypatch.setattr(script, "MAX_SECONDS", 0.5 if "takes" in words else 30)
    cli("new", "mine")
    Path("mine", file).unlink() if text is None else Path("mine", file).write_text(text)
    assert cli("show", "mine").is_one_line_error(file, words)


def test_a_reference_that_has_kept_the_old_alphabet_is_caught(cli):
    cli("new", "lock", "--like", 7)
    change("lock", 'alphabet = "012345"')
    assert cli("show", "lock").is_one_line_error("reference.py gives", "follow the alphabet")
    path = Path("lock/reference.py")
    path.write_text(path.read_text().replace("% 10", "% 6"))
    assert cli("show", "lock").status == 0


def test_a_reference_that_fails_late_is_no_candidates_fault(counting, cli, write):
    late = '    print("noise")\n    assert len(word_list) < 100\n    buckets ='
    write(f"{counting}/reference.py", COUNTS.replace("    buckets =", late))
    ran = cli("grade", write("a.py", COUNTS), "--part", counting, "--json", "-")
    assert (ran.status, "noise" in ran.out) == (2, False)
    assert '"judge-error"' in ran.out
    assert "reference.py, line 6: AssertionError" in ran.out


@pytest.mark.thorough
def test_a_slow_reference_costs_a_candidate_nothing(counting, write):
    slow = '    __import__("time").sleep(1.2 * (len(word_list) > 280))\n    buckets ='
    write(f"{counting}/reference.py", COUNTS.replace("    buckets =", slow))
    assert graders.grade(write("a.py", COUNTS), counting).score == 1


@needs_sandbox
@pytest.mark.thorough
def test_a_private_part_goes_from_a_pack_to_a_round(counting, cli, write):
    cli("pack", "task.zip", "--part", counting)
    with zipfile.ZipFile("task.zip") as pack:
        assert not any(b"buckets" in pack.read(name) for name in pack.namelist())
        pack.extractall("round/ann")
    write("round/ann/word-ladder/part_count_ladders.py", COUNTS)
    write("round/bo.py", "def count_ladders(*a): return 1")
    samples = [sys.executable, "round/ann/word-ladder/test_samples.py"]
    assert subprocess.run(samples, capture_output=True).returncode == 0
    command = ("batch", "round", "--out", "out")
    cli(*command, "--part", counting, "--part", 1, "--weight", f"./{counting}/=3")
    assert [(r["score"], bool(r["similar"])) for r in results()] == [(0.75, True), (0, False)]
    assert "0 graded now" in cli(*command).out
    write(f"{counting}/reference.py", f"# A comment.\n{COUNTS.replace('following', 'onward')}")
    assert "0 graded now" in cli(*command).out
    write(f"{counting}/reference.py", COUNTS.replace("int(level[end_word])", "level[end_word] % 7"))
    assert "Everyone is graded again" in cli(*command).out
    shutil.move(counting, "moved")
    assert cli(*command).is_one_line_error(counting, "cannot be read")


@needs_sandbox
@pytest.mark.thorough
def test_a_round_is_graded_again_if_one_answer_on_its_own_seed_changes(counting, cli, write):
    write("round/a.py", COUNTS)
    command = ("batch", "round", "--out", "out", "--part", counting, "--seed", "1")
    cli(*command)
    [part], [before] = choose_parts(counting), results()
    rare = max(part.cases(part.groups[2], "1"), key=lambda case: case.size).input
    changed = f"    if word_list == {list(rare.words)}: return 77\n    buckets ="
    write(f"{counting}/reference.py", COUNTS.replace("    buckets =", changed))
    assert "Everyone is graded again" in cli(*command).out
    [after] = results()
    assert (before["score"], after["score"], after["cases"]) == (1, 0.35, before["cases"])


def test_a_private_part_names_the_misreadings_of_the_question_that_it_asks(counting, cli, write):
    cli("new", "bits")
    change("bits", BITS)
    code = Path("bits/reference.py").read_text()
    moves = f"{code}\nright = ladder_length\ndef ladder_length(*a): return max(right(*a) - 1, 0)"
    assert grade_code(moves, "bits").mistake == "counts-moves-not-words"
    # To a question that is none of the kit's, the same answers are no counting of moves.
    other = grade_code(moves.replace("ladder_length", "count_ladders"), counting)
    assert (other.verdict, other.mistake) == ("wrong-answer", None)


@needs_sandbox
def test_a_part_among_the_submissions_is_never_run(cli, write, tmp_path):
    cli("new", "round/mine")
    write("round/mine/reference.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    for command in (["grade", "round"], ["batch", "round", "--out", "out"]):
        assert cli(*command, "--part", "round/mine").is_one_line_error("not trusted")
    assert cli("batch", "round", "--out", "out", "--part", 1).status == 0
    assert not (tmp_path / "ran").exists()


def test_a_private_part_can_be_practised(counting, cli, write):
    assert "count-ladders  not-attempted" in cli("practice", "--part", counting).out
    write("practice/part_count_ladders.py", COUNTS)
    assert "[x] count-ladders" in cli("practice", "--part", counting).out
    assert "count-ladders, due again" in cli("progress").out
    assert "no hints" in cli("hint", counting).out
    assert cli("show", counting, "--solution").out == COUNTS
    assert "Rubric" in cli("show", counting, "--interviewer").out


@pytest.mark.quick
def test_new_replaces_nothing(cli, write):
    write("mine/notes.txt", "mine")
    assert cli("new", "mine").is_one_line_error("already exists")
    assert cli("new", "open-lock").is_one_line_error("kit's parts")


def test_a_part_stored_in_format_1_opens():
    folder = Path(__file__).parent / "stored" / "1" / "private"
    assert graders.grade(folder / "reference.py", folder).score == 1
