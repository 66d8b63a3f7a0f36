"""Tests of a hiring round, from the take-home pack through marks to the decision."""

import csv
import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from graders import InputError, Report
from graders.batch.anonymous import Mask, keys_of
from graders.batch.entries import Candidate
from graders.batch.marks import Marks, read_marks
from graders.batch.ranking import Row
from graders.batch.settings import Settings
from graders.languages.catalog import default_language
from graders.practice.teaching import solution_code
from graders.report import PartReport, Person, Repair, Verdict
from graders.report.console import Paint
from graders.report.highlight import highlighted
from graders.report.inside import where_lines
from problems.catalog import main_parts
from tests.conftest import needs_sandbox, results, zipped
from tests.proofs.copies import KEPT
from tests.specimens import answer

ONE, FOUR = "word-ladder/part1_one_edit.py", "word-ladder/part4_ladder_length.py"
RIGHT = answer("one_edit_swap")


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def sheet(path):
    return list(csv.DictReader(io.StringIO(Path(path).read_text("utf-8-sig"))))


def pages(folder):
    return "".join(path.read_text("utf-8") for path in Path(folder).glob("*.html"))


@needs_sandbox
def test_a_round_goes_from_the_pack_to_a_decision(cli, write):
    told = cli("pack", "task.zip", "--part", 1, "--part", 4).out.splitlines()[-1].split()[1:]
    pack, own = unzipped("task.zip"), KEPT["originals"]
    write("replies/ann.zip", zipped(pack | {ONE: own["o01"], FOUR: own["o18"]}))
    write("replies/bo.zip", zipped(pack | {ONE: own["o02"], FOUR: KEPT["copies"]["o18_b"]}))
    write("replies/cy.zip", zipped(pack | {ONE: own["o03"]}))
    write("replies/di.zip", zipped(pack))
    assert "4 graded now" in cli(*told).out
    before = results("results")
    assert [(r["score"], r["rank"]) for r in before] == [(1, 1), (1, 1), (0.5, 3), (0, None)]

    marks = Path("results/marks.csv")
    edited = marks.read_bytes().replace(b"bo.zip,,,", b"bo.zip,-0.4,Ask about it,so-so")
    marks.write_bytes(edited)
    out = cli(*told, "--weight", "1=3", "--pass-mark", "0.75").out
    assert "0 graded now" in out
    assert "ann.zip and bo.zip are 89% alike in ladder-length" in out
    after = results("results")
    columns = ("submission", "score", "adjustment", "total", "passed")
    assert [tuple(map(report.get, columns)) for report in after] == [
        ("ann.zip", 1, None, 1, True),
        ("cy.zip", 0.75, None, 0.75, True),
        ("bo.zip", 1, -0.4, 0.6, False),
        ("di.zip", 0, None, None, None),
    ]
    assert [[s["submission"] for s in r["similar"]] for r in after] == [
        ["bo.zip"],
        [],
        ["ann.zip"],
        [],
    ]
    assert {report["cases"] for report in before} == {report["cases"] for report in after}
    assert [Report.from_dict(report).score for report in after] == [1, 0.75, 1, 0]
    assert [row["passed"] for row in sheet("results/results.csv")] == ["yes", "yes", "no", ""]
    for private in ("Ask about it", "so-so", "-0.40", "89% like", "Pass mark"):
        assert private in pages("results/candidates")
        assert private not in pages("results/feedback")

    assert "Pass mark 0.75: 2 of 4 candidates pass" in cli(*told).out
    assert "Pass mark" not in cli(*told, "--pass-mark", "none", "--weight", "1=1").out
    assert results("results")[2]["score"] == 0.5
    assert marks.read_bytes() == edited


@pytest.mark.parametrize("runner", [["-I", "-S", "test_samples.py"], ["-m", "pytest", "-q"]])
def test_the_sample_tests_fail_on_the_stubs_and_pass_on_answers(runner, cli):
    cli("pack", "task.zip")
    shutil.unpack_archive("task.zip")

    def run():
        return subprocess.run([sys.executable, *runner], cwd="word-ladder", capture_output=True)

    assert run().returncode == 1
    for part in main_parts():
        [stub] = Path("word-ladder").glob(f"part{part.number}*.py")
        stub.write_text(solution_code(part, default_language()))
    assert (ran := run()).returncode == 0
    assert b"9 " in ran.stdout + ran.stderr


@pytest.mark.quick
def test_a_pack_gives_nothing_away(cli):
    cli("pack", "task.zip")
    text = " ".join("".join(unzipped("task.zip").values()).split())
    guides = [part.guide for part in main_parts()]
    secrets = [each for guide in guides for each in (*guide.hints, guide.approach)]
    for secret in (*secrets, "wordladder", "seed", "stretch", "The report", "deque"):
        assert " ".join(secret.split()) not in text


@pytest.mark.quick
def test_a_pack_in_several_languages_has_a_folder_for_each_and_favours_none(cli):
    cli("pack", "task.zip", "--part", 4, "--language", "python", "--language", "go")
    files = unzipped("task.zip")
    assert "../part4_ladder_length.md" in files["word-ladder/go/part4_ladder_length.go"]
    statement = files["word-ladder/part4_ladder_length.md"]
    assert "words is too slow.\n" in statement and "earlier" not in statement


@pytest.mark.quick
def test_a_rubric_asks_only_about_the_moves_of_its_part():
    asks = [any("two letters" in point.question for point in part.rubric) for part in main_parts()]
    assert asks == [False, True, True, False]


@pytest.mark.quick
def test_a_pack_replaces_no_other_file(cli, write):
    assert cli("pack", "task.zip").status == cli("pack", "task.zip").status == 0
    assert cli("pack", "task.zip", "--part", 1).is_one_line_error("exists")
    assert len(unzipped("task.zip")) == 10
    assert cli("pack", "task.py").is_one_line_error("task.zip")
    assert cli("pack", "new.zip", "--language", "cobol").is_one_line_error("python")


@pytest.mark.quick
@needs_sandbox
@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        *(("--weight", bad, "4=2") for bad in ("1", "=2", "1=-1", "1=nan", "1=inf", "1=x")),
        ("--weight", "1=0", "weigh 0"),
        ("--weight", "2=1", "not in this round"),
        ("--weight", "99=1", "no part"),
        *(("--pass-mark", bad, "0 to 1") for bad in ("70", "-0.1", "nan", "")),
    ],
)
def test_a_bad_setting_is_refused_before_anything_is_written(option, value, words, cli, write):
    write("round/a.py", RIGHT)
    assert cli("batch", "round", "--out", "out", "--part", 1, option, value).is_one_line_error(
        words
    )
    assert not Path("out").exists()


@pytest.mark.quick
def test_a_score_is_never_rounded_across_the_pass_mark():
    row = Row(
        Report("a", "", True, (PartReport("one-edit", Verdict.ACCEPTED),)),
        "",
        "",
        Marks(),
        Settings(pass_mark=0.7),
    )
    assert [row.format_score(score) for score in (0.6975, 0.7, 0.6625)] == [
        "0.6975",
        "0.70",
        "0.66",
    ]


@pytest.mark.quick
@pytest.mark.parametrize(
    ("score", "effect"), [(1.0, "pass every test"), (0.7, "score 0.70 on this part")]
)
def test_only_a_repair_with_a_full_score_is_said_to_pass_every_test(score, effect):
    part = PartReport("one-edit", Verdict.WRONG_ANSWER, repair=Repair("a.py", 14, "", score))
    first_line = where_lines(part, Paint(colour=False))[0]
    assert first_line.startswith(f"  One change to your code would {effect}. Look at line 14")


PEOPLE = [Candidate("a.py", dict, person=Person("Zoë Alpha", "007")), Candidate("=b.py", dict)]
KEYS = {"a.py": "candidate-1", "=b.py": "candidate-2"}
SHEET = 'key,candidate,adjustment,note,Clear?\ncandidate-1,Zoë Alpha,0.05,"Très, bien",yes\n'


@pytest.mark.quick
@pytest.mark.parametrize(
    "saved",
    [
        SHEET.encode("utf-8-sig"),
        SHEET.replace("\n", "\r\n").encode("cp1252"),
        SHEET.replace("\n", "\r").replace("0.05", " +5 % ").encode(),
        "sep=;\nKey;Candidate;Adjustment;Note;Clear?\ncandidate-1;;0,05;Très, bien;yes".encode(),
        "Name\tNote\tClear?\tAdjustment\nzoë alpha\tTrès, bien\tyes\t5.00E-02\n".encode("utf-16"),
        f"Spring round,,,,\n,,,,\n{SHEET},,,,\n\n".replace("candidate-1", "").encode(),
    ],
)
def test_marks_are_read_as_spreadsheets_save_them(saved, write, tmp_path):
    write("marks.csv", saved)
    found, notices = read_marks(tmp_path, PEOPLE, KEYS)
    assert found == {"a.py": Marks(0.05, "Très, bien", {"Clear?": "yes"})}
    assert "no row for candidate-2" in notices[-1]
    assert ["not in UTF-8" in notice for notice in notices[:-1]] == [True] * (b"\xe8s" in saved)


@pytest.mark.quick
@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (SHEET.replace("0.05", "5"), "Row 2 .* from -1 to 1"),
        (SHEET.replace("0.05", "a bit"), "Row 2 .*'a bit'"),
        (SHEET.replace("0.05", "0,05"), "Row 2 .* more cells"),
        ("key,adjustment,note,\ncandidate-1,0,05,,", "Row 2 .* more cells"),
        (SHEET.replace("Clear?", "Note"), "two columns named note"),
        (SHEET + ",a.py,0.1", "Row 3 .* second row"),
        (SHEET.replace("adjustment", "bonus"), "needs the column headings"),
        (SHEET.replace("Clear?", "format 2"), "newer kit"),
        (zipped({"xl/workbook.xml": ""}), "Save your spreadsheet as CSV"),
    ],
)
def test_marks_that_could_be_misread_are_refused(saved, words, write, tmp_path):
    write("marks.csv", saved)
    with pytest.raises(InputError, match=words):
        read_marks(tmp_path, PEOPLE, KEYS)


@pytest.mark.quick
def test_marks_that_fit_nobody_are_pointed_out(write, tmp_path):
    write("marks.csv", f"{SHEET},'=b.py,(0.1)\ncandidate-9,Zoë Alpha,0.1")
    found, notices = read_marks(tmp_path, PEOPLE, KEYS)
    assert found["=b.py"].adjustment == -0.1
    assert ["Row 4" in notice for notice in notices] == [True]


@pytest.mark.quick
def test_settings_and_marks_in_format_1_open_whole():
    stored = Path(__file__).parent / "stored" / "1" / "marked"
    settings = Settings.from_dict(json.loads((stored / "round.json").read_text()))
    assert (settings.weights, settings.pass_mark) == ({"ladder-length": 2}, 0.7)
    people = [Candidate("zero.py", dict)]
    assert keys_of(people, settings.salt)["zero.py"] == sheet(stored / "marks.csv")[0]["key"]
    found, _ = read_marks(stored, people, keys_of(people, settings.salt))
    rubric = {"Do they see a graph in the strings?": "weak"}
    assert found == {"zero.py": Marks(0.1, "A note", rubric)}


@needs_sandbox
def test_an_adjustment_ranks_work_that_the_kit_cannot_grade(cli, write):
    write("round/a.py", RIGHT)
    write("round/b.pdf", "%PDF-")
    cli("batch", "round", "--out", "out")
    write("out/marks.csv", "candidate,adjustment\nb.pdf,80%")
    cli("batch", "round", "--out", "out")
    assert [(r["submission"], r["total"]) for r in results()] == [("b.pdf", 0.8), ("a.py", 0.25)]


@needs_sandbox
@pytest.mark.parametrize("named_first", [False, True])
def test_an_anonymous_round_names_nobody(named_first, cli, write):
    signed = "# By Zoë Quill <zq@example.com>, 48151, with Yorick.\n"
    crash = (
        "def has_path_one_edit(*a):\n    quill = 'ZOE'\n    print(quill)\n    raise OSError(quill)"
    )
    write("round/Zoë Quill_48151_assignsubmission_file/zoe_quill.py", signed + crash)
    write("round/Zoë Quill_48151_assignsubmission_file/QuillZoe notes.md", signed)
    write("round/Yorick Vane_62342_assignsubmission_file/a.py", f"# yvane\n{RIGHT}")
    write("round/Xavi Umber_10842_assignsubmission_file/a.py", RIGHT)
    write("round/wendeline.pdf", "%PDF-")
    command = ("batch", "round", "--out", "out", "--part", 1)
    if named_first:
        cli(*command)
        Path("out/marks.csv").unlink()
    out = cli(*command, "--anonymous").out
    assert "Other identifying text may remain" in " ".join(out.split())
    assert f"({0 if named_first else 4} graded now" in out
    files = [path for path in Path("out").rglob("*.*") if path.name != "key.csv"]
    shown = [path.read_text("utf-8") for path in files if path.parent.name != "graded"]
    everything = " ".join([out, *map(str, files), *shown]).lower()
    for known in ("zoë", "zoe", "quill", "zq@", "yorick", "vane", "xavi", "wendeline"):
        assert known not in everything
    assert "[masked], with" in everything
    key = {row["name"]: row["key"] for row in sheet("out/key.csv")}
    [crashed] = [report for report in results() if report["submission"] == key["Zoë Quill"]]
    assert crashed["parts"][0]["verdict"] == "runtime-error"
    assert crashed["person"] == {"name": key["Zoë Quill"], "id": None, "late": None}
    assert 'class="failing"' in Path(f"out/feedback/{key['Zoë Quill']}.html").read_text("utf-8")
    assert "Quill" not in cli(*command).out
    assert "Xavi Umber" in cli(*command, "--no-anonymous").out
    assert not list(Path("out/feedback").glob("candidate-*"))


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("max(a, b)  # Max Long, max_long, LongMax", "max(a, b)  # *, *, *"),
        ("range(4711), 47110, 815", "range(*), 47110, 815"),
        ("thanks, Nei; for nei in x", "thanks, *; for nei in x"),
        ("a.b@example.com; @cache; a @ b", "*; @cache; a @ b"),
        ("# 作者山田太郎です", "# *"),
    ],
)
def test_a_mask_spares_the_code(text, masked):
    people = [Person("Max Long & 山田 太郎", "4711"), Person("Nei Beta", "815")]
    mask = Mask([Candidate(str(n), dict, person=person) for n, person in enumerate(people)])
    assert mask.text(text, "0") == masked.replace("*", "[masked]")


def test_a_mask_finds_the_names_in_a_joined_one():
    joined = Candidate("a", dict, person=Person("quillzoë", "101"), entries=("a",))
    masked = Mask([joined]).text("Zoe Quill in zoe-quill.zip; queue", "a")
    assert masked == "* * in *-*.zip; queue".replace("*", "[masked]")


@pytest.mark.quick
def test_text_that_would_stall_the_highlighter_is_shown_plain():
    assert highlighted("a.py", "if x: <") == ['<i class="k">if</i> x: &lt;']
    assert highlighted("a.py", "\n" * 1900 + "#" * 900 + "\nif")[-1] == '<i class="k">if</i>'
    assert highlighted("a.py", ("#" * 900 + "\n") * 60 + "if")[-1] == "if"
