import csv
import io
import json
import shutil
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import graders
from graders.batch.candidates import find_candidates
from graders.judge.many import Unreadable
from tests.conftest import eventually, is_gone, needs_sandbox, start
from tests.specimens import SPECIMENS, answer

pytestmark = needs_sandbox
RIGHT = answer("one_edit_swap")
WRONG = SPECIMENS["one-edit-requires-the-target"].code


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def verdicts(out="out"):
    reports = json.loads(Path(out, "results.json").read_text())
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
    assert ranks[:5] == ["\ufeffrank", "1", "1", "1", "4"]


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
    ],
)
def test_a_lone_folder_is_a_wrapper_only_if_it_holds_several_people(files, names, write):
    found = find_candidates(write("round.zip", zipped(files)), Path("out"))
    assert [candidate.name for candidate in found] == names


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"../a.py": RIGHT}, "leads outside"),
        ({"/a.py": RIGHT}, "leads outside"),
        ({"x\\..\\..\\a.py": RIGHT}, "leads outside"),
        ({link("a.py"): "../b.py"}, "leads outside"),
        ({f"{n}.py": "x" for n in range(201)}, "over 200 Python files"),
        ({f"{n}.txt": "" for n in range(20_001)}, "over 20,000 files"),
        ({f"{n}.py": "#" * 10**6 for n in range(5)}, "over 4 MB"),
        ({"a.zip": zipped({"b.zip": zipped({"a.py": RIGHT})})}, "nested"),
    ],
)
def test_an_archive_past_a_limit_is_refused(files, words, write, tmp_path):
    write("round/a.zip", zipped(files))
    [candidate] = find_candidates(tmp_path / "round", Path("out"))
    assert words in candidate.read().reason


def test_a_zip_bomb_is_refused_before_it_is_unpacked(write):
    data = bytearray(zipped({"a.py": RIGHT}))
    at = data.index(b"PK\1\2") + 24
    data[at : at + 4] = (2**31).to_bytes(4, "little")
    with pytest.raises(graders.InputError, match="over 200 MB"):
        graders.grade(write("a.zip", bytes(data)))


def test_a_link_out_of_a_candidates_folder_is_not_followed(write, tmp_path):
    secret = write("secret.py", RIGHT)
    write("round/ann/readme.txt", "")
    (tmp_path / "round/ann/a.py").symlink_to(secret)
    (tmp_path / "round/bo.py").symlink_to(secret)
    read = [candidate.read() for candidate in find_candidates(tmp_path / "round", Path("out"))]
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
    assert "ann For review: - ann: solution.py was graded, but solution_final.py may be" in out


def test_no_feedback_is_left_for_someone_who_has_gone(cli, write):
    write("round/ann.py", WRONG)
    write("round/bo.py", WRONG)
    write("other/cy.py", WRONG)
    cli("batch", "round", "--out", "out")
    Path("round/bo.py").rename("round/rob.py")
    cli("batch", "round", "--out", "out")
    assert sorted(path.name[:3] for path in Path("out/feedback").iterdir()) == ["ann", "rob"]
    assert cli("batch", "other", "--out", "out").is_one_line_error("other people")


def test_a_folder_that_is_not_its_own_is_left_alone(cli, write):
    write("round/a.py", RIGHT)
    mine = write("mine/index.html", "mine")
    for out in ("mine", "mine/index.html"):
        assert cli("batch", "round", "--out", out).is_one_line_error("not a results folder")
    assert cli("batch", "round", "--out", "round").is_one_line_error("among the submissions")
    assert [(path, path.read_text()) for path in mine.parent.iterdir()] == [(mine, "mine")]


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


def test_a_round_stored_in_format_1_still_opens(cli):
    shutil.copytree(Path(__file__).parent / "stored" / "1", ".", dirs_exist_ok=True)
    stored = json.loads(next(Path("results/graded").iterdir()).read_text())["report"]
    assert "0 graded now, seed stored" in cli("batch", "round", "--out", "results").out
    assert json.loads(Path("results/results.json").read_text()) == [stored]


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


def test_grade_many_on_dask(write):
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        check_grade_many(write, client.get_executor())
