"""Tests of each command on answers in JavaScript, TypeScript, Java, C++, Go and C#."""

import json
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from graders import grade
from graders.languages.built import building
from graders.languages.catalog import choose_languages
from graders.model_answers import model_answers
from graders.practice.drill import Drill
from graders.practice.folder import Folder
from graders.report.console import Paint
from problems.catalog import all_parts, find_part, main_parts
from tests.conftest import (
    ROOT,
    each_language,
    lacks_toolchain,
    needs_sandbox,
    results,
    with_toolchain,
)
from tests.specimens import SPECIMENS as PYTHON_SPECIMENS
from tests.specimens.languages import LANGUAGES, SPECIMENS, answer, verdicts

QUICK = {"counts-moves", "syntax-error"}


def language(name):
    return choose_languages([name])[0]


def specimen(name, kind):
    return SPECIMENS[f"{name}-{kind}"]


def scan_in(name):
    return next(s for s in SPECIMENS.values() if s.language == name and s.quadratic)


def _param(each):
    is_quick = each.name.partition("-")[2] in QUICK
    return with_toolchain(each.language, each.name, thorough=not is_quick)


@pytest.mark.parametrize("name", list(map(_param, SPECIMENS.values())))
def test_a_specimen_gets_its_verdict(name):
    declared = SPECIMENS[name]
    report = declared.grade("1")
    assert list(declared.complaints(report)) == []
    if declared.mistake in ("counts-moves-not-words", "state-between-calls", "exponential-time"):
        assert report.mistake == declared.mistake


@pytest.mark.parametrize("name", each_language(thorough=True))
def test_a_pack_goes_out_and_comes_back_with_every_part(name, cli, tmp_path):
    options = [f"--part={part.number}" for part in all_parts()]
    assert cli("pack", "pack.zip", "--language", name, "--language", "python", *options).status == 0
    zipfile.ZipFile("pack.zip").extractall()
    folder, own = tmp_path / "word-ladder", language(name)

    def samples():
        return subprocess.run(
            own.sample_command, shell=True, cwd=folder / name, capture_output=True
        )

    def outcomes():
        return {(p.verdict, p.language) for p in verdicts(folder, range(1, 10), "1").parts}

    failed = samples()
    assert failed.returncode == 1
    assert re.search(b"not written yet|not implemented", failed.stdout)
    assert outcomes() == {("not-attempted", None)}
    for part in all_parts():
        (folder / name / f"{part.stem}{own.suffixes[0]}").write_text(_filled_in(part, own))
    passed = samples()
    assert passed.returncode == 0, passed.stdout + passed.stderr
    assert outcomes() == {("accepted", name)}


def _filled_in(part, own):
    """Return the model answer to `part` in the language `own`, with the names that its stub has.

    In Go the helpers are renamed too, because the files of all parts share one scope.
    """
    code, function = model_answers(part, own)[0].read_text(), own.function_name(part)
    code = code.replace("Solution", part.stem.title().replace("_", ""))
    for each in own.toolchain.outline(code).declarations if own.id == "go" else ():
        if each.name not in ("", "main", function) and not each.owners:
            code = re.sub(rf"\b{each.name}\b", f"{each.name}{part.number}", code)
    exported = {"javascript": "module.exports = {{ {} }};", "typescript": "export {{ {} }};"}
    return code + exported.get(own.id, "").format(function)


@pytest.mark.parametrize("name", each_language(thorough=True))
def test_a_private_part_has_a_stub_and_is_graded(name, cli, write):
    assert cli("new", "question", "--like", "4").status == 0
    stub = cli("show", "question", "--stub", "--language", name).out
    own, function = language(name), language(name).function_name(find_part("question"))
    assert f"{function}(" in stub
    assert grade(write(f"stub/a{own.suffixes[0]}", stub), "question").parts[0].file
    code = model_answers(find_part(4), own)[0].read_text()
    code = code.replace(own.function_name(find_part(4)), function)
    [report] = grade(write(f"a{own.suffixes[0]}", code), "question", "1").parts
    assert (report.verdict, report.language) == ("accepted", name)


RUN = {
    "javascript": "node answer.js",
    "typescript": "esbuild answer.ts | node",
    "java": "sed -i '1i import java.util.*;' answer.java; javac answer.java && java Check",
    "cpp": "sed -i '1i #include <bits/stdc++.h>\\nusing namespace std;' answer.cpp; "
    "g++ -std=c++17 answer.cpp && ./a.out",
    "go": "sed -i '1i package main' answer.go; go run answer.go 2>&1",
    "csharp": "sed -i s/TestSamples/Check/ samples.csproj; dotnet run",
}


@pytest.mark.parametrize("name", each_language(thorough=True))
def test_the_lines_to_paste_show_the_failure_outside_the_kit(name, write, tmp_path):
    wrong = specimen(name, "counts-moves")
    example = wrong.grade("1").counterexample
    write(wrong.file, "\n".join([wrong.code, *example.reproduce]))
    write("samples.csproj", language("csharp").sample_tests({})["samples.csproj"])
    ran = subprocess.run(RUN[name], shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (ran.stdout.strip(), example.got, example.expected) == ("1", "1", 2), ran.stderr


@pytest.mark.parametrize("name", [with_toolchain("java"), with_toolchain("go", thorough=True)])
def test_one_build_serves_all_parts_and_one_parts_error_is_its_own(name, write, monkeypatch):
    own, runs = language(name), []
    run_tool = building.run_tool
    monkeypatch.setattr(building, "run_tool", lambda *given: runs.append(1) or run_tool(*given))
    right = specimen(name, "counts-moves").code
    more = {
        "java": "class B { boolean hasPathOneEdit(String a, String b, Set c) { return %s; } }",
        "go": "func hasPathOneEdit(a, b string, c []string) bool { return %s }",
    }[name]
    file = f"a{own.suffixes[0]}"
    report = verdicts(write(file, f"{right}\n{more % 'true'}"), [1, 4], "1")
    assert [part.verdict for part in report.parts] == ["wrong-answer"] * 2
    assert len(runs) == 1
    broken, other = verdicts(write(file, f"{right}\n{more % 'nothing'}"), [1, 4], "1").parts
    assert (broken.verdict, other.mistake) == ("load-error", "counts-moves-not-words")
    assert "nothing" in broken.message
    assert broken.traceback[0].line == right.count("\n") + 2


BROKEN_DEMO = {
    "javascript": "function demo() { let = = class }",
    "typescript": "function demo() { let = = class }",
    "java": "class Demo { void demo() { int = = 1; } }",
    "cpp": "void demo() { int = = 1; }",
    "go": "func demo() { x := := 1 }",
    "csharp": "class Demo { void Run() { int = = 1; } }",
}


@pytest.mark.parametrize("name", each_language(thorough=True))
def test_a_function_with_a_syntax_error_is_left_out_if_the_answer_does_not_need_it(name, write):
    wrong = specimen(name, "counts-moves")
    [report] = verdicts(write(wrong.file, f"{BROKEN_DEMO[name]}\n{wrong.code}"), 4, "1").parts
    assert report.mistake == "counts-moves-not-words"
    assert report.notes[0].startswith(f"The code at line 1 of {wrong.file} was left out")


@pytest.mark.parametrize("name", [with_toolchain("cpp", thorough=True)])
def test_a_function_whose_heading_the_grammar_rejects_is_still_graded(name, write):
    code = "#define MEMBERS int n;\n" + answer(name, ("public:", "public: MEMBERS public:"))
    assert not language(name).toolchain.outline(code).functions
    assert grade(write("a.cpp", code), 4, "1").parts[0].verdict == "accepted"


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_missing_toolchain_is_no_fault_of_the_candidates(name, cli, write, monkeypatch):
    monkeypatch.setenv("PATH", "")
    wrong, own = specimen(name, "counts-moves"), language(name)
    ran = cli("grade", write(wrong.file, wrong.code), "--json", "-")
    report = json.loads(ran.out)
    assert (ran.status, report["parts"][3]["verdict"]) == (2, "judge-error")
    assert "is not on the PATH. Install" in report["review"]
    assert cli("practice", "--language", name).is_one_line_error(own.name, "Install")
    assert cli("pack", "pack.zip", "--language", name).status == 0
    stub = write(f"stub/a{own.suffixes[0]}", cli("show", "4", "--stub", "--language", name).out)
    assert grade(stub, 4).parts[0].verdict == "not-attempted"


def test_doctor_lists_each_missing_toolchain_and_python_needs_none(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    lines = [line.split()[:2] for line in cli("doctor").out.splitlines()]
    assert ["ok", "Python"] in lines
    assert all(["lacks", language(name).name] in lines for name in LANGUAGES)


@pytest.mark.parametrize("name", [with_toolchain("javascript")])
def test_a_file_is_known_by_its_text_and_a_site_beside_an_answer_is_ignored(name, cli, write):
    code = specimen(name, "counts-moves").code
    assert verdicts(write("answer.txt", code), 4, "1").parts[0].language == name
    assert cli("grade", write("answer.py", code)).is_one_line_error("JavaScript", ".js")
    for number in range(201):
        write(f"site/pages/{number}.js", "function draw(a, b, c) { return 1; }")
    write("site/a.py", PYTHON_SPECIMENS["ladder-counts-moves"].code)
    assert verdicts("site", 4, "1").parts[0].mistake == "counts-moves-not-words"


@pytest.mark.parametrize("name", each_language(thorough=True))
def test_practice_keeps_its_language_and_drills_and_races_in_it(name, cli, write):
    own, first = language(name), main_parts()[0]
    assert "not-attempted" in cli("practice", "--language", name, "--once").out
    path = Path("practice", f"{first.stem}{own.suffixes[0]}")
    shutil.copy(model_answers(first, own)[0], path)
    assert "accepted" in cli("practice", "--once", "--part", "1").out
    assert [file.name for file in Path("practice").glob("*.py")] == ["test_practice.py"]
    drill = Drill(Folder.chosen(None), (find_part(4),), 1, "1", Paint(False))
    spoilt = drill.folder.answer(find_part(4))
    assert spoilt.suffix == own.suffixes[0]
    assert verdicts(spoilt, 4, "1").parts[0].counterexample
    model = model_answers(find_part(4), own)[0]
    raced = json.loads(cli("compare", model, "--no-references", "--json", "-").out)["results"]
    assert [r["verdict"] for r in raced if r["strategy"] == str(model)] == ["accepted"] * 5


@needs_sandbox
@pytest.mark.thorough
def test_one_round_ranks_all_seven_languages(cli, write, page):
    if lacking := list(filter(lacks_toolchain, LANGUAGES)):
        pytest.skip(f"no toolchain for {lacking}")
    for name in LANGUAGES:
        right = model_answers(find_part(4), language(name))[1]
        write(f"round/right-{name}{right.suffix}", right.read_text())
    scan, wrong = scan_in("java"), specimen("go", "counts-moves")
    write("round/scan-java.java", scan.code)
    write("round/copy-java.java", scan.code.replace("wordList", "given").replace("    ", "\t"))
    write("round/wrong-go.go", wrong.code)
    write("round/right-python.py", (ROOT / "solutions/styles/ladder_length_buckets.py").read_text())
    slow = next(
        s for s in PYTHON_SPECIMENS.values() if s.mistake == "quadratic-time" and s.part == 4
    )
    write("round/scan-python.py", slow.code)
    ran = cli("batch", "round", "--out", "out", "--part", "4", "--seed", "1")
    rows = {Path(row["submission"]).stem: row for row in results()}
    assert ran.status == 0
    assert {rows[f"right-{name}"]["rank"] for name in (*LANGUAGES, "python")} == {1}
    assert rows["wrong-go"]["rank"] == len(rows)
    scans = [rows["scan-java"], rows["scan-python"]]
    assert [(row["score"], row["untimed_score"]) for row in scans] == [(1, 1), (0.7, 1)]
    assert {name for name in rows if rows[name]["review"]} == {
        "scan-java",
        "copy-java",
        "scan-python",
    }
    assert [like["submission"] for like in rows["scan-java"]["similar"]] == ["copy-java.java"]
    page.goto(Path(os.path.abspath("out/index.html")).as_uri())
    cells = page.locator("tr", has_text="scan-python").locator("td").all_inner_texts()
    assert cells[2:4] == ["0.70", "1.00"]
