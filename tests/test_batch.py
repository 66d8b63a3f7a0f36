"""Finding a round's candidates, grading them, and resuming a round that was interrupted."""

import csv
import io
import json
import os
import shutil
import stat
import struct
import zipfile
import zlib
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import psutil
import pytest

import graders
from graders.batch.candidates import find_candidates
from graders.grading.many import Unreadable
from tests.conftest import eventually, is_gone, needs_sandbox, results, start, zipped
from tests.specimens import SPECIMENS, answer

pytestmark = needs_sandbox
RIGHT = answer("one_edit_swap")
TWO = answer("two_edit_scan")
WRONG = SPECIMENS["one-edit-requires-the-target"].code


def link(name):
    """Return a zip member called `name` that is a symbolic link."""
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def verdicts(out="out"):
    """Return each submission's verdict on its first part, or "review" if marked for review."""
    reports = results(out)
    return {r["submission"]: "review" if r["review"] else r["parts"][0]["verdict"] for r in reports}


ROUND = {
    "Zoë Ng.py": RIGHT,
    "wrong.py": WRONG,
    "borrower.py": "from helper import solve\ndef has_path_one_edit(*a): return solve(*a)",
    "helper.py": RIGHT.replace("has_path_one_edit", "solve"),
    "folder/task/src/answer.py": RIGHT,
    "folder/env/pyvenv.cfg": "",
    "folder/env/part1.py": WRONG,
    "folder/.git/part1.py": WRONG,
    "packed.zip": zipped(
        {"x/a.py": RIGHT, "__MACOSX/x/._a.py": b"\0\5", link("x/venv/python"): "/x"}
    ),
    "notes.pdf": b"%PDF-1.4",
    "other/A.java": "class A {}",
    ".DS_Store": b"\0",
    "__MACOSX/._wrong.py": b"\0",
}
EXPECTED = {
    **dict.fromkeys(["Zoë Ng.py", "folder", "packed.zip"], "accepted"),
    **dict.fromkeys(["helper.py", "notes.pdf", "other"], "review"),
    "wrong.py": "wrong-answer",
    "borrower.py": "review",
}


@pytest.mark.parametrize("source", ["round", "round.zip"])
def test_everyone_gets_a_row(source, cli, write):
    write("round.zip", zipped({f"Week 1/{name}": content for name, content in ROUND.items()}))
    for name, content in ROUND.items():
        write(f"round/{name}", content)
    assert cli("batch", source, "--out", "out", "--part", 1).status == 0
    assert verdicts() == EXPECTED
    ranks = [row[0] for row in csv.reader(io.StringIO(Path("out/results.csv").read_text("utf-8")))]
    assert ranks[:6] == ["\ufeffrank", "1", "1", "1", "1", "5"]


@pytest.mark.quick
@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"ann/part1.py": RIGHT, "ann/part2.py": answer("two_edit_scan")}, ["ann"]),
        ({"ann/src/a.py": RIGHT}, ["ann"]),
        (
            {"all/ann/a.py": RIGHT, "all/bo/a.py": WRONG, "README.txt": ""},
            ["ann", "bo", "README.txt"],
        ),
        ({"ann.py": RIGHT, "empty/": ""}, ["ann.py", "empty"]),
        ({"a/b/1.py": RIGHT, "a/b/2.py": WRONG}, ["1.py", "2.py"]),
        ({"all/ann.py": RIGHT, "all/bo.py": answer("two_edit_scan")}, ["ann.py", "bo.py"]),
        ({"all/Meredith.py": RIGHT, "all/Parth.py": TWO}, ["Meredith.py", "Parth.py"]),
        ({"all/a_part1.py": RIGHT, "all/b_part2.py": TWO}, ["a_part1.py", "b_part2.py"]),
        ({"all/101.py": RIGHT, "all/102.py": TWO}, ["101.py", "102.py"]),
        ({"all/ann.py": RIGHT, "all/bo.java": "class A {}"}, ["ann.py", "bo.java"]),
        (
            {"ann/main.py": f"import graph\n{RIGHT}", "ann/graph.py": "", "ann/notes.md": ""},
            ["ann"],
        ),
        ({"ann/a.py": RIGHT, "ann/test_a.py": "from a import has_path_one_edit"}, ["ann"]),
        ({"/": "", "ann.py": RIGHT, ".dee.py": RIGHT, ".git/a.py": ""}, [".dee.py", "ann.py"]),
        ({"ann.py": RIGHT, "../bo.py": "", link("cy.py"): "/x"}, ["../bo.py", "ann.py", "cy.py"]),
    ],
)
def test_a_lone_folder_is_a_wrapper_only_if_it_holds_several_people(files, names, write):
    found = find_candidates(write("round.zip", zipped(files)), Path("out"))
    assert [candidate.name for candidate in found.candidates] == names


@pytest.mark.quick
@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"../a.py": RIGHT}, "leads outside"),
        ({"/a.py": RIGHT}, "leads outside"),
        ({"x\\..\\..\\a.py": RIGHT}, "leads outside"),
        ({link("a.py"): "../b.py"}, "leads outside"),
        ({f"{n}.py": "x" for n in range(201)}, "over 200 source files"),
        ({f"{n}.txt": "" for n in range(20_001)}, "over 20,000 files"),
        ({f"{n}.py": "#" * 10**6 for n in range(5)}, "over 4 MB"),
        ({"a.zip": zipped({"b.zip": zipped({"a.py": RIGHT})})}, "nested"),
    ],
)
def test_an_archive_past_a_limit_is_refused(files, words, write, tmp_path):
    write("round/a.zip", zipped(files))
    [candidate] = find_candidates(tmp_path / "round", Path("out")).candidates
    assert words in candidate.read().reason


def test_a_zip_bomb_is_refused_before_it_is_unpacked(write):
    data = bytearray(zipped({"a.py": RIGHT}))
    at = data.index(b"PK\1\2") + 24
    data[at : at + 4] = (2**31).to_bytes(4, "little")
    with pytest.raises(graders.InputError, match="over 200 MB"):
        graders.grade(write("a.zip", bytes(data)))


@pytest.mark.quick
def test_a_link_out_of_a_candidates_folder_is_not_followed(write, tmp_path):
    secret = write("secret.py", RIGHT)
    write("round/ann/readme.txt", "")
    (tmp_path / "round/ann/a.py").symlink_to(secret)
    (tmp_path / "round/bo.py").symlink_to(secret)
    read = [
        candidate.read()
        for candidate in find_candidates(tmp_path / "round", Path("out")).candidates
    ]
    assert [isinstance(r, Unreadable) and "link" in r.reason for r in read] == [True, True]


def test_only_what_is_new_or_changed_is_graded_again(cli, write):
    write("round/a.py", WRONG)
    write("round/b.py", WRONG)
    first = cli("batch", "round", "--out", "round/out", "--jobs", 1).out
    seed = json.loads(Path("round/out/round.json").read_text())["seed"]
    assert f"2 graded now, seed {seed}" in first
    assert f"0 graded now, seed {seed}" in cli("batch", "round", "--out", "round/out").out
    write("round/a.py", RIGHT)
    write("round/c.py", WRONG)
    assert f"3 (2 graded now, seed {seed}" in cli("batch", "round", "--out", "round/out").out
    assert verdicts("round/out")["a.py"] == "accepted"
    for option in (["--seed", "other"], ["--part", 2], ["--stretch"]):
        assert cli("batch", "round", "--out", "round/out", *option).is_one_line_error(option[0])


def test_a_guess_between_two_files_is_ranked_but_marked_for_review(cli, write):
    write("round/ann/solution.py", WRONG)
    write("round/ann/solution_final.py", RIGHT)
    write("round/bo/part1.py", RIGHT)
    write("round/bo/old.py", WRONG)
    out = " ".join(cli("batch", "round", "--out", "out").out.split())
    assert verdicts() == {"ann": "review", "bo": "accepted"}
    assert "Marked for review: - ann: solution_final.py was graded, but solution.py may be" in out


def test_no_feedback_is_left_for_someone_who_has_gone(cli, write):
    write("round/ann.py", WRONG)
    write("round/bo.py", WRONG)
    write("other/cy.py", WRONG)
    cli("batch", "round", "--out", "out")
    Path("round/bo.py").rename("round/rob.py")
    cli("batch", "round", "--out", "out")
    assert sorted(path.name[:3] for path in Path("out/feedback").iterdir()) == ["ann", "rob"]
    assert cli("batch", "other", "--out", "out").is_one_line_error("other people")


@pytest.mark.quick
def test_a_folder_that_is_not_its_own_is_left_alone(cli, write):
    write("round/a.py", RIGHT)
    mine = write("mine/index.html", "mine")
    for out in ("mine", "mine/index.html"):
        assert cli("batch", "round", "--out", out).is_one_line_error("not a results folder")
    assert cli("batch", "round", "--out", "round").is_one_line_error("folder of submissions")
    assert [(path, path.read_text()) for path in mine.parent.iterdir()] == [(mine, "mine")]


@pytest.mark.thorough
def test_a_killed_round_leaves_no_process_and_carries_on(cli, write, tmp_path):
    expected = {}
    for n in range(12):
        write(f"round/{n}.py", WRONG if n % 2 else RIGHT)
        expected[f"{n}.py"] = "wrong-answer" if n % 2 else "accepted"
    batch = start("batch", "round", "--out", "out", "--jobs", 2)
    eventually(lambda: list(tmp_path.glob("out/graded/*.json")))
    family = psutil.Process(batch.pid).children(recursive=True)
    batch.kill()
    batch.communicate()
    eventually(lambda: all(map(is_gone, family)), seconds=10)
    left = 12 - len(list(tmp_path.glob("out/graded/*.json")))
    assert f"({left} graded now" in cli("batch", "round", "--out", "out").out
    assert verdicts() == expected
    assert len({report["seed"] for report in json.loads(Path("out/results.json").read_text())}) == 1


def test_a_candidates_file_is_not_imported_from_the_current_folder(write, tmp_path):
    for name in ("signal", "struct", "pickle", "multiprocessing", "graders"):
        write(f"round/{name}.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    batch = start("batch", ".", "--out", "../out", cwd=tmp_path / "round")
    assert b"Candidates: 5" in batch.communicate()[0]
    assert not (tmp_path / "ran").exists()


def test_names_stay_text_in_the_spreadsheet_and_the_terminal(cli, write):
    for name in ("=1+1.py", "@SUM(1).py", "a;=2.py", "\x1b[31m.py"):
        write(f"round/{name}", "x = 1")
    assert "\x1b" not in cli("batch", "round", "--out", "out").out
    rows = list(csv.reader(io.StringIO(Path("out/results.csv").read_text("utf-8"))))
    assert {row[1] for row in rows[1:]} == {"'=1+1.py", "'@SUM(1).py", "a,=2.py", "\\x1b[31m.py"}


def test_a_round_stored_by_0_1_0_is_graded_again_and_its_results_are_kept(cli):
    stored = Path(__file__).parent / "stored" / "1"
    shutil.copytree(stored, ".", dirs_exist_ok=True)
    out = " ".join(cli("batch", "round", "--out", "results").out.split())
    assert "Everyone is graded again, because the cases" in out
    assert "1 graded now, seed stored" in out
    for path in filter(Path.is_file, (stored / "results").rglob("*")):
        kept = "results/earlier/1" / path.relative_to(stored / "results")
        assert kept.read_bytes() == path.read_bytes()
    assert "0 graded now" in cli("batch", "round", "--out", "results").out


@pytest.mark.parametrize("key", ["cases", "python", "kit"])
@pytest.mark.thorough
def test_a_round_never_mixes_terms(key, cli, write):
    write("round/a.py", WRONG)
    cli("batch", "round", "--out", "out")
    [path] = Path("out/graded").iterdir()
    record = json.loads(path.read_text())
    record["report"][key] = "another"
    path.write_text(json.dumps(record))
    write("round/late.py", WRONG)
    assert "2 graded now" in cli("batch", "round", "--out", "out").out
    assert json.loads(Path("out/earlier/1/graded", path.name).read_text()) == record


@pytest.mark.thorough
def test_damage_in_a_results_folder_gets_a_line_and_loses_nothing(cli, write):
    write("round/a.py", WRONG)
    cli("batch", "round", "--out", "out", "--seed", "spring")
    [result], marker = Path("out/graded").iterdir(), Path("out/round.json")
    good, options = result.read_text(), marker.read_text()
    for number, bad in enumerate((good[:40], good.replace('"parts": [', '"parts": [1, ')), 1):
        result.write_text(bad)
        assert "is damaged" in " ".join(cli("batch", "round", "--out", "out").out.split())
        assert Path(f"out/earlier/{number}", result.name).read_text() == bad
    for bad in (options[:9], options.replace('"one-edit"', "{}")):
        marker.write_text(bad)
        assert cli("batch", "round", "--out", "out").is_one_line_error("damaged", "--seed spring")
    marker.write_text(options)
    result.write_text(newer := good.replace('"format": 1', '"format": 2'))
    assert cli("batch", "round", "--out", "out").is_one_line_error("newer kit")
    assert result.read_text() == newer


@pytest.mark.parametrize("source", ["round", "round.zip"])
def test_whatever_is_in_a_round_gets_a_row_or_a_line(source, cli, write):
    files = {"ann/pyvenv.cfg": "", "ann/bin/x.py": WRONG, "ann/a.py": RIGHT, ".dee.py": RIGHT}
    files |= {"venv/a.py": RIGHT, ".notes": ""}
    write("round.zip", zipped(files))
    for name, content in files.items():
        write(f"round/{name}", content)
    out = cli("batch", source, "--out", "out", "--part", 1).out
    assert verdicts() == {"ann": "accepted", ".dee.py": "accepted"}
    for text in (out, Path("out/index.html").read_text("utf-8")):
        assert "venv was skipped" in text
        assert ".notes was skipped" in text


def legacy_zip(names, extra=b""):
    """Return a zip whose file names are the bytes in `names`, with no encoding declared.

    `extra` becomes the first member's extra field.
    """
    members = [zipfile.ZipInfo(str(n) * len(name)) for n, name in enumerate(names)]
    members[0].extra = extra
    data = zipped(dict.fromkeys(members, RIGHT))
    for member, name in zip(members, names, strict=True):
        data = data.replace(member.filename.encode(), name)
    return data


def test_names_in_a_legacy_code_page_are_read_rightly_or_refused(cli, write):
    def names(data):
        return [c.name for c in find_candidates(write("r.zip", data), Path("out")).candidates]

    assert names(legacy_zip(["João.py".encode("cp850")])) == ["João.py"]
    raw, real = "表.py".encode("cp932"), "表.py".encode()
    field = struct.pack("<HHBI", 0x7075, 5 + len(real), 1, zlib.crc32(raw)) + real
    assert names(legacy_zip([raw], field)) == ["表.py"]
    write("r.zip", legacy_zip([f"{name}.py".encode("cp932") for name in ("山表一", "山表二")]))
    assert cli("batch", "r.zip", "--out", "out").is_one_line_error("encoding", "UTF-8")
    assert graders.grade("r.zip", 1).parts[0].verdict == "accepted"


@pytest.mark.thorough
def test_a_dead_process_costs_nobody_a_verdict(write, tmp_path):
    for n in range(6):
        write(f"round/{n}.py", RIGHT)
    batch = start("batch", "round", "--out", "out", "--jobs", 2, cwd=tmp_path)
    eventually(lambda: list(tmp_path.glob("out/graded/*.json")))
    next(p for p in psutil.Process(batch.pid).children() if "spawn_main" in str(p.cmdline())).kill()
    assert batch.communicate()[1] == b""
    assert list(verdicts(tmp_path / "out").values()) == ["accepted"] * 6


def test_a_submission_that_always_kills_its_judge_costs_only_itself(cli, write):
    write("round/a.py", "import os\ndef has_path_one_edit(*_): os.kill(os.getppid(), 9)")
    write("round/b.py", RIGHT)
    assert cli("batch", "round", "--out", "out", "--no-sandbox", "--jobs", 1).status == 2
    reports = json.loads(Path("out/results.json").read_text())
    assert [report["parts"][0]["verdict"] for report in reports] == ["accepted", "judge-error"]
    assert "1 graded now" in cli("batch", "round", "--out", "out", "--no-sandbox").out


def test_grade_many_outlives_a_broken_executor(write):
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        executor.submit(os._exit, 1)
        check_grade_many(write, executor)
    with ThreadPoolExecutor() as closed:
        pass
    [report] = graders.grade_many([write("a.py", RIGHT)], 1, executor=closed)
    assert report.parts[0].verdict == "judge-error"


@pytest.mark.quick
def test_a_round_from_a_newer_kit_is_refused(cli, write):
    write("round/a.py", RIGHT)
    write("out/round.json", '{"kind": "wordladder-round", "format": 2}')
    assert cli("batch", "round", "--out", "out").is_one_line_error("newer kit")


def check_grade_many(write, executor):
    paths = [write("a.py", RIGHT), write("b.py", WRONG), "missing.py"]
    reports = graders.grade_many(paths, [1], executor=executor)
    assert [r.parts[0].verdict for r in reports] == ["accepted", "wrong-answer", "load-error"]
    assert [bool(r.review) for r in reports] == [False, False, True]
    assert len({r.seed for r in reports}) == 1


def test_grade_many_on_threads_passes_submissions_by_content(write, tmp_path):
    class WithoutTheDisk(ThreadPoolExecutor):
        def submit(self, work, submission):
            (tmp_path / submission.name).unlink(missing_ok=True)
            return super().submit(work, submission)

    with WithoutTheDisk(2) as executor:
        check_grade_many(write, executor)


@pytest.mark.thorough
def test_grade_many_on_dask(write):
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        check_grade_many(write, client.get_executor())
