"""Tests of repairs, wrong steps, traces and step counts in the languages other than Python."""

import re
import subprocess

import pytest

import graders
from graders.languages.built.inspection import inspector
from graders.languages.built.inspection.hooks import Wrap, rewritten
from graders.languages.built.inspection.log import Log, Narrator, record_of
from graders.languages.built.inspection.schemata import origins
from graders.languages.built.inspection.source import Splice
from graders.languages.catalog import all_languages, choose_languages
from graders.report import PartReport, Verdict
from problems.catalog import find_mistake
from tests.conftest import ROOT, each_language, with_toolchain
from tests.specimens import attempt
from tests.terminal import Terminal

SUFFIXES = {each.id: each.suffixes[0] for each in all_languages()}


def spoilt(write, language, *edits, stem="ladder_length"):
    """Write the language's model answer with each (right, wrong) text replaced."""
    code = (ROOT / "solutions" / "whiteboard" / f"{stem}{SUFFIXES[language]}").read_text()
    for right, wrong in edits:
        assert code.count(right) == 1, right
        code = code.replace(right, wrong)
    return write(f"answer{SUFFIXES[language]}", code)


def explained(path, part=4):
    return graders.grade(path, part, "1", trace=True).parts[0]


def slip(language, right, wrong, mistake, thorough=True):
    marks = with_toolchain(language, thorough=thorough).marks
    return pytest.param(language, right, wrong, mistake, marks=marks, id=f"{language}-{wrong[:30]}")


@pytest.mark.parametrize(
    ("language", "right", "wrong", "mistake"),
    [
        slip("javascript", "letter of ", "letter in ", "loops-over-keys", thorough=False),
        slip("javascript", "queue.shift()", "queue.pop()", "not-shortest"),
        slip("typescript", "unseen.has(other)", "other in unseen", "in-tests-keys"),
        slip("java", "word.equals(endWord)", "word == endWord", "compares-references"),
        slip("java", "new String(letters)", "letters.toString()", "array-to-string"),
        slip("cpp", "string other = word;", "string& other = word;", "reference-for-copy"),
        slip("cpp", "auto [word, length]", "auto& [word, length]", "reference-for-copy"),
        slip("go", "queue = queue[1:]", "queue := queue[1:]", "endless-loop"),
        slip("csharp", "new string(letters)", "letters.ToString()", "array-to-string"),
    ],
)
def test_a_slip_is_named_and_its_diff_gives_back_the_right_answer(
    language, right, wrong, mistake, write
):
    original = spoilt(write, language).read_text()
    path = spoilt(write, language, (right, wrong))
    report = explained(path)
    assert (report.mistake, report.repair.score) == (mistake, 1)
    assert wrong in path.read_text().splitlines()[report.repair.line - 1]
    assert [step.line for step in report.trace if "repair" in step.marks] == [report.repair.line]
    subprocess.run(["patch", "-s", path.name], input=report.repair.diff, text=True, cwd=path.parent)
    assert path.read_text() == original


@pytest.mark.parametrize("language", each_language(thorough=True))
def test_a_missed_letter_gets_its_wrong_step_and_a_trace_in_the_languages_spelling(language, write):
    is_script = language.endswith("script")
    edit = ("xyz", "xy") if is_script else ("<= 'z'", "< 'z'")
    report = explained(spoilt(write, language, edit))
    assert report.wrong_step.kind == "missed-move"
    assert "never offers z as a neighbour of a" in report.wrong_step.message
    words = {step.values.get("word") for step in report.trace} - {None}
    assert ("'a'" if is_script else '"a"') in words
    assert report.trace[-1].event == "returns 0"


@pytest.mark.parametrize("language", [with_toolchain("java", thorough=True)])
def test_two_faults_are_mended_in_the_authors_layout(language):
    repair = explained(attempt("p7_negative_modulo"), 7).repair
    added = [line for line in repair.diff.splitlines()[2:] if line.startswith("+")]
    assert (repair.score, len(repair.lines)) == (1, 2)
    assert added == [
        '+        if (seen.contains("0000")) return -1;',
        "+                    c[i] = (char) ('0' + (c[i] - '0' + k + 10) % 10);",
    ]


@pytest.mark.parametrize("language", [with_toolchain("java", thorough=True)])
def test_a_compile_error_shows_the_first_few_messages_with_their_lines(language):
    report = explained(attempt("p4_three_compile_errors"))
    assert report.traceback[0].code == "Queue<String> q = new Queue<>();"
    assert [re.search(r"line (\d+).*`(.*)`: cannot find", x).groups() for x in report.notes] == [
        ("14", "for (int i = 0; i < cs.length(); i++) {"),
        ("19", "if (words.remove(n)) q.push(n);"),
    ]


@pytest.mark.parametrize("language", [with_toolchain(x, thorough=True) for x in ("java", "cpp")])
def test_a_missing_semicolon_is_put_back(language, write):
    report = explained(spoilt(write, language, ("return length;", "return length")))
    assert (report.verdict, report.mistake) == ("load-error", "missing-semicolon")
    assert report.repair.score == 1


SCANS = {
    "javascript": ("unseen.has(other)", "wordList.includes(other) && unseen.has(other)"),
    "java": ("unseen.contains(other)", "wordList.contains(other) && unseen.contains(other)"),
    "csharp": ("unseen.Contains(other)", "wordList.Contains(other) && unseen.Contains(other)"),
    "go": ("if unseen[other]", "if slices.Contains(wordList, other) && unseen[other]"),
    "cpp": (
        "unseen.count(other)",
        "count(wordList.begin(), wordList.end(), other) && unseen.count(other)",
    ),
}


@pytest.mark.parametrize("language", [with_toolchain(x, thorough=True) for x in SCANS])
def test_a_search_of_a_list_inside_a_built_in_is_counted_and_gets_its_line(language, write):
    path = spoilt(write, language, SCANS[language])
    line = next(n for n, x in enumerate(path.read_text().split("\n"), 1) if "&& unseen" in x)
    report = graders.grade(path, 4, "1").parts[0]
    assert report.is_quadratic or report.mistake == "quadratic-time"
    assert f"line {line} " in " ".join([*report.notes, report.diagnosis or ""]).lower()


@pytest.mark.parametrize("language", [with_toolchain("javascript")])
def test_if_the_rewritten_code_does_not_load_the_verdict_stands_alone(language, write, monkeypatch):
    monkeypatch.setattr(inspector, "with_copies", lambda source, *_: f"{source.text} (")
    report = explained(spoilt(write, language, ("xyz", "xy")))
    assert (report.verdict, report.mistake) == ("wrong-answer", "missing-letter")
    assert (report.repair, report.wrong_step) == (None, None)


@pytest.mark.parametrize("language", [with_toolchain("javascript", thorough=True)])
def test_practice_shows_the_line_the_fix_and_the_run(language, write, tmp_path):
    code = spoilt(write, language, ("letter of ", "letter in ")).read_text()
    with Terminal(
        "practice", "--part", 4, "--language", language, cwd=tmp_path, rows=60
    ) as terminal:
        terminal.expect("Watching")
        next((tmp_path / "practice").glob("*ladder_length.js")).write_text(code)
        terminal.expect("Look at line 14", "every test")
        terminal.type("v")
        terminal.expect("step by step", "<- the line to")
        terminal.type("f")
        terminal.expect("for (const letter of")


@pytest.mark.quick
def test_every_mistake_that_an_edit_names_has_a_description():
    folder = ROOT / "graders" / "languages"
    dialects = [each.toolchain.dialect for each in choose_languages(list(SUFFIXES)[1:])]
    named = {idiom.mistake for each in dialects for idiom in each.idioms}
    named |= {mistake for each in dialects for mistake, _ in each.confusable}
    for path in (folder / "built" / "inspection").glob("*.py"):
        named |= set(re.findall(r'"([a-z]+(?:-[a-z]+)+)"', path.read_text()))
    assert len(named) > 50
    assert [name for name in sorted(named - {""}) if not find_mistake(name)] == []


@pytest.mark.quick
def test_wraps_nest_and_an_added_statement_stays_outside_a_wrapped_body():
    wraps = [Wrap(0, 7, "a;"), Wrap(5, 7, "{", "}"), Wrap(5, 7, "b;", "c;")]
    assert rewritten("if x y;", wraps, [Splice(7, 7, " z;")]) == "a;if x {b;y;c;} z;"


@pytest.mark.quick
def test_a_compilers_line_is_traced_back_to_its_edit_or_to_the_original_line():
    text = "one\nif (is(7)) {\n/*edit 7*/copy\nmore\n}/*end of edit*/ else {two}\nthree"
    assert [edit or -line for edit, line in origins(text)] == [-1, -2, 7, 7, -2, -3]


@pytest.mark.quick
@pytest.mark.parametrize("forged", ["", "x", "9" * 9000, "5 99999 7:1\n7 1\n7=x", "1 ² ²:²\n² ²"])
def test_a_forged_log_shows_nothing(forged):
    log = Log(forged, [])
    assert (log.last, log.hottest(), record_of(log, "", False).steps) == (None, [], [])
    assert Narrator(bool, True).events(log) == []


@pytest.mark.parametrize("language", [with_toolchain("go", thorough=True)])
def test_a_diff_keeps_the_files_line_endings(language, write):
    path = spoilt(write, language, ("<= 'z'", "< 'z'"))
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert "letter <= 'z'; letter++ {\r\n" in explained(path).repair.diff


@pytest.mark.parametrize("language", [with_toolchain("javascript", thorough=True)])
def test_an_edit_that_switches_the_search_off_is_not_offered(language, write):
    edits = ("queue.shift()", "queue[0]"), ("queue.push([other, length + 1]);", "")
    report = explained(spoilt(write, language, *edits))
    assert (report.mistake, report.repair, report.partial_repair) == ("endless-loop", None, None)


@pytest.mark.quick
def test_values_are_respelt_in_a_wrong_answer_but_not_in_an_error_that_quotes_the_code():
    wrong = PartReport("one-edit", Verdict.WRONG_ANSWER, language="java")
    assert wrong.spelled("Expected True, got ['a'].") == 'Expected true, got ["a"].'
    for verdict in (Verdict.LOAD_ERROR, Verdict.RUNTIME_ERROR):
        failed = PartReport("one-edit", verdict, language="javascript")
        assert failed.spelled("True is not defined") == "True is not defined"
