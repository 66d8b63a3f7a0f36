"""Tests of private parts that have parameters, cases, wrong answers and a guide of their own."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import graders
from graders.errors import InputError
from graders.grading.parts import choose_parts
from graders.languages.catalog import choose_languages
from problems.catalog import cases_digest
from tests.conftest import ROOT, each_language, needs_sandbox
from tests.specimens import grade_code
from tests.specimens.languages import verdicts

MANUAL = (ROOT / "docs" / "private-parts.md").read_text(encoding="utf-8")
SETTINGS, GUIDE, _ = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
BUDGET, CASES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
SEEN_BY_WORD = BUDGET.replace(*re.search(r"`(left - .*)` to `(.*)`", MANUAL).groups())
SMALL = 'function = "ask"\nsizes = [1, 40]\n'
EVERY_TYPE = """\
def ask(via: str, words: list[str], k: int, avoid: list[str], queries: list[tuple[str, str]],
        costs: list[int], flag: bool) -> int:
    pairs = sum(one == other for one, other in queries)
    return len(via) + 2 * len(words) + 3 * k + 5 * len(avoid) + 7 * pairs + sum(costs) + flag
"""
BODIES = {
    "javascript": "return via.length + 2 * words.length + 3 * k + 5 * avoid.length"
    " + 7 * queries.filter((q) => q[0] === q[1]).length + costs.reduce((a, b) => a + b, 0)"
    " + (flag ? 1 : 0);",
    "java": "int n = flag ? 1 : 0; for (int c : costs) n += c;"
    " for (List<String> q : queries) n += q.get(0).equals(q.get(1)) ? 7 : 0;"
    " return n + via.length() + 2 * words.size() + 3 * k + 5 * avoid.size();",
    "cpp": "int n = flag; for (int c : costs) n += c;"
    " for (auto& q : queries) n += 7 * (q[0] == q[1]);"
    " return n + via.size() + 2 * words.size() + 3 * k + 5 * avoid.size();",
    "go": "n := 0; if flag { n = 1 }; for _, c := range costs { n += c };"
    " for _, q := range queries { if q[0] == q[1] { n += 7 } };"
    " return n + len(via) + 2*len(words) + 3*k + 5*len(avoid)",
    "csharp": "return via.Length + 2 * words.Count + 3 * k + 5 * avoid.Count"
    " + 7 * queries.Count(q => q[0] == q[1]) + costs.Sum() + (flag ? 1 : 0);",
}
BODIES["typescript"] = BODIES["javascript"]


@pytest.fixture
def part_with(cli, write):
    def call(reference, settings=SMALL, **others):
        write("mine/statement.md", "A question.")
        write("mine/part.toml", settings)
        write("mine/reference.py", reference)
        for name, text in others.items():
            write(f"mine/{name.replace('_', '.')}", text)
        return "mine"

    return call


@pytest.fixture
def budget(part_with):
    return part_with(BUDGET, SETTINGS.replace("1000", "40"))


@pytest.mark.thorough
def test_the_manuals_question_is_sound_and_its_mistake_fails_on_every_seed(part_with, cli, write):
    mine = part_with(BUDGET, SETTINGS, cases_py=CASES.replace("HIDDEN", "UNUSED"), guide_toml=GUIDE)
    write("mine/wrong/seen_by_word.py", SEEN_BY_WORD)
    ran = cli("check", mine)
    said = " ".join(ran.out.split())
    assert (ran.status, "seen_by_word.py fails on every seed" in said) == (0, True)
    survivors, mutants = map(int, re.search(r"(\d+) of (\d+) mutants", said).groups())
    assert 0 < survivors < mutants / 3 and " becomes `" in said
    for seed in range(5):
        edges = grade_code(SEEN_BY_WORD, mine, seed, explain=False).groups[1]
        assert edges.verdict == "wrong-answer"


@pytest.mark.thorough
def test_a_wrong_answers_input_is_kept_without_a_check_and_survives_a_comment(budget, write):
    write("mine/wrong/seen_by_word.py", SEEN_BY_WORD)
    [part] = choose_parts(budget)
    kept = part.kept_case("seen_by_word.py")
    assert kept.size <= 4
    assert all(kept in part.cases(part.groups[1], seed) for seed in "12")
    write("mine/reference.py", f"# A comment.\n{BUDGET}")
    assert cases_digest(choose_parts(budget), "1") == cases_digest([part], "1")


@pytest.mark.thorough
def test_check_fails_a_wrong_answer_that_passes_and_a_reference_that_is_refused(
    part_with, cli, write
):
    mine = part_with(
        f"import os\n{EVERY_TYPE}".replace("    pairs =", "    os.listdir('/')\n    pairs =")
    )
    write("mine/wrong/right.py", EVERY_TYPE)
    ran = cli("check", mine)
    said = " ".join(ran.out.split())
    assert (ran.status, "right.py passes the test cases of 25 seeds" in said) == (1, True)
    assert "not sound yet" in said and "No input was found" in ran.err
    assert cli("check", "4").is_one_line_error("private part")


def test_a_failure_shows_every_argument_shrunk(budget):
    report = grade_code(BUDGET.replace("(left > 0)", "(left > 1)"), budget)
    arguments = report.counterexample.arguments
    assert (arguments["k"], len(arguments["word_list"])) == (1, 1)
    assert (report.counterexample.ladder, report.wrong_step) == (None, None)


def test_every_type_of_parameter_keeps_to_its_settings(part_with):
    table = "[parameters]\nk.range = [-2, 50]\nqueries.sizes = [1, 9]\nvia.listed = false"
    [part] = choose_parts(part_with(EVERY_TYPE, SMALL + table))
    cases = [case for group in part.groups for case in part.cases(group, "1")]
    seen = [case.arguments for case in cases]
    assert {-2, 50} <= {each["k"] for each in seen} <= set(range(-2, 51))
    assert {each["via"] in each["words"] for each in seen} == {False, True}
    assert all(each["queries"] and set(each["avoid"]) <= set(each["words"]) for each in seen)
    for each in seen[::10]:
        assert part.typed_case(part.problem.typed(list(each.values()))).arguments == each
    assert "`k` is -2 to 50." in part.statement()
    with pytest.raises(ValueError, match=r"Type via \[words\] k"):
        part.typed_case("hot hot 1")


@pytest.mark.parametrize("name", each_language(thorough=True))
def test_every_type_of_parameter_reaches_every_language(name, part_with, cli):
    mine, [language] = part_with(EVERY_TYPE), choose_languages([name])
    cli("pack", "pack.zip", "--part", mine, "--language", name)
    shutil.unpack_archive("pack.zip")
    stub = Path(f"word-ladder/part_mine{language.suffixes[0]}")
    right = re.sub(r"(throw|panic).*", BODIES[name], stub.read_text())
    stub.write_text(right)
    samples = subprocess.run(language.sample_command, shell=True, cwd=stub.parent)
    assert samples.returncode == 0
    assert verdicts(stub, mine, "1").parts[0].verdict == "accepted"
    stub.write_text(right.replace("7", "8"))
    [pair] = verdicts(stub, mine, "1").parts[0].counterexample.arguments["queries"]
    assert pair[0] == pair[1]


COMPONENTS = """
def linked(words: list[str], queries: list[list[str]]) -> list[bool]:
    buckets, label = {}, {}
    for word in words:
        for i in range(len(word)):
            buckets.setdefault((word[:i], word[i + 1:]), []).append(word)
    near = {w: [o for i in range(len(w)) for o in buckets[w[:i], w[i + 1:]]] for w in words}
    def reach(start):
        seen, queue = {start}, [start]
        for word in queue:
            for other in near[word]:
                if other not in seen: seen.add(other); queue.append(other)
        return seen
    for word in words:
        if word not in label: label.update(dict.fromkeys(reach(word), word))
    return [label[one] == label[other] for one, other in queries]
"""


@pytest.mark.thorough
def test_a_search_for_each_query_is_too_slow_and_is_the_line_that_is_blamed(part_with):
    settings = 'format = 1\nfunction = "linked"\n[parameters]\nqueries.sizes = [1, %d]'
    mine = part_with(COMPONENTS, settings % 5000)
    report = grade_code(
        COMPONENTS.replace("label[one] == label[other]", "other in reach(one)"), mine
    )
    assert (report.verdict, report.traceback[-1].line in (11, 12)) == ("time-limit", True)
    assert "5,000 entries in queries" in report.message
    assert len(report.counterexample.arguments["queries"]) > 1
    with pytest.raises(InputError, match=r"queries\.sizes must be"):
        choose_parts(part_with(COMPONENTS, settings % 5001))


def test_the_authors_inputs_and_rule_are_used(part_with):
    [part] = choose_parts(part_with(BUDGET, SETTINGS.replace("1000", "40"), cases_py=CASES))
    _, edges, random = ([c.arguments for c in part.cases(g, "1")] for g in part.groups)
    assert list(edges[-1].values()) == ["aaaa", "bbcc", ["baaa", "bbaa", "bbcc"], 1]
    assert set("".join(random[-1]["word_list"])) <= set("abc")
    assert random[-1] != list(part.cases(part.groups[2], "2"))[-1].arguments
    assert all(each["end_word"] in each["word_list"] for each in edges + random)


@needs_sandbox
@pytest.mark.thorough
def test_the_authors_hints_and_rubric_are_shown(part_with, cli, write):
    mine = part_with(EVERY_TYPE, guide_toml=GUIDE)
    assert "Can a longer route" in cli("hint", mine).out
    guide = cli("show", mine, "--interviewer").out
    assert "Keeps one seen set" in guide and "see a graph" not in guide
    write("round/a.pdf", "%PDF-")
    cli("batch", "round", "--out", "out", "--part", mine)
    assert "budget into the search" in Path("out/marks.csv").read_text()


@pytest.mark.quick
@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("reference.py", "def ask(start, target, words, k): pass", "k, which has no type"),
        ("reference.py", "def ask(words, k: float): pass", "has the type float"),
        ("reference.py", "def ask(words, avoid: set[str]): pass", "has the type set[str]"),
        ("reference.py", "def ask(words, long: int): pass", "other languages"),
        ("reference.py", "def ask(start, target, words, *, k: int): pass", "keyword-only"),
        ("reference.py", "def ask(k: int): pass", "no word list"),
        ("part.toml", f"{SMALL}[parameters]\nn.range = [0, 1]", "no further parameter"),
        ("part.toml", f"{SMALL}[parameters]\nk = [0, 1]", "k.range = "),
        ("part.toml", f"{SMALL}[parameters]\nk.rang = [0, 1]", "Use range"),
        ("part.toml", f"{SMALL}[parameters]\nk.range = [3, 1]", "range must be"),
        ("part.toml", f'{SMALL}returns = "list[str]"\ncompare = "any-ladder"', "cannot check"),
        ("cases.py", "HIDDEN = [('a', 'b')]", "Give a tuple (via: str"),
        ("cases.py", "HIDDEN = ['a [a] 9 [] [] [] true']", "`k` is 0 to 3"),
        ("cases.py", "def generate(rng):\n    yield 1 // 0", "line 2: ZeroDivisionError"),
        ("cases.py", "def generate(rng):\n    while True: yield ''", "over 500"),
        ("guide.toml", 'hint = "One."', "Use hints"),
        ("guide.toml", 'rubric = ["One?"]', "[[rubric]]"),
        ("guide.toml", "format = 2", "Upgrade"),
        ("wrong/inputs.json", "{", "Delete the file"),
        ("wrong/inputs.json", json.dumps({"format": 2}), "newer kit"),
    ],
)
def test_what_cannot_be_served_is_refused_with_its_cause(file, text, words, part_with, cli, write):
    part_with(EVERY_TYPE)
    write(f"mine/{file}", text)
    assert cli("show", "mine").is_one_line_error(Path(file).name, words)


@pytest.mark.quick
@pytest.mark.parametrize(
    "heading", ["a, b, c, memo=None", "*a", "a: str, b: str, c: set, k: int = 1"]
)
def test_a_reference_that_takes_the_usual_arguments_keeps_their_names(heading, part_with):
    [part] = choose_parts(part_with(f"def ask({heading}): return len(str(a))"))
    assert list(part.signature.parameters) == ["begin_word", "end_word", "word_list"]


def test_a_guide_and_kept_inputs_in_format_1_open(tmp_path):
    folder = shutil.copytree(ROOT / "tests/stored/1/long-moves", tmp_path / "long-moves")
    [part] = choose_parts(folder)
    assert (len(part.guide.hints), len(part.rubric)) == (2, 1)
    [wrong] = graders.grade(folder / "wrong/seen_by_word.py", folder, 1).parts
    assert (wrong.groups[1].verdict, part.kept_case("seen_by_word.py").size) == ("wrong-answer", 3)
