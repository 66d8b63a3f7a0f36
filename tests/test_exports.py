"""Tests of reading course sites' bulk downloads, archives and saved emails."""

import io
import re
import shutil
import tarfile
from email.message import EmailMessage
from pathlib import Path

import pytest

import graders
from graders.batch.candidates import find_candidates
from graders.report import Person
from tests.conftest import needs_sandbox, results, zipped
from tests.specimens import answer

pytestmark = needs_sandbox
RIGHT = answer("one_edit_swap")
IMPORTS = "from my_helper import has_path_one_edit"
WRONG = "def has_path_one_edit(start, target, words): return False"
PLAIN = ("First Alpha", "Second Beta", "Third Gamma"), "ladder", "Ladder"
AWKWARD = ("Fírst Al-phá", "Second_Two de Beta", "Thïrd O'Gamma"), "my_ladder v-é", "Wéek_1 - A-B"

# Each site's path for a file. A site whose path has no date or upload number keeps only the latest.
SITES = {
    "Canvas": "{login}{late}_{id}_{serial}_{stem}{again}.py",
    "Moodle folders": "{name}_{id}_assignsubmission_file_/{stem}.py",
    "Moodle flat": "{name}_{id}_assignsubmission_file_{stem}.py",
    "Blackboard": "{title}_{login}_attempt_2026-03-{day:02}-10-00-00_{stem}.py",
    "Brightspace folders": "{id}-55 - {name} - Mar {day}, 2026 {clock}/{stem}.py",
    "Brightspace flat": "{id}-55 - {name} - Mar {day}, 2026 {clock} - {stem}.py",
    "Google Forms": "{title} (File responses)/Code (File responses)/{stem} - {name}{upload}.py",
    "Gradescope": "assignment_5_export/submission_7{id}/{stem}.py",
    "GitHub Classroom": "{title}-submissions/{title}-{login}/{stem}.py",
}


def login(name):
    return name.lower().replace(" ", "")


def export(site, names, stem, title):
    """Return the files, by path, of a download from `site` for the three people in `names`.

    The first person sends one file. The second is late, and imports a helper file. The third sends
    a wrong answer and then a right one.
    """
    uploads = [(0, 1, stem, RIGHT), (1, 20, stem, IMPORTS), (1, 20, "my_helper", RIGHT)]
    if re.search("{day|{upload", SITES[site]):
        uploads.append((2, 9, stem, WRONG))
    files, metadata = {}, ""
    for serial, (who, day, file, code) in enumerate([*uploads, (2, 10, stem, RIGHT)], 9000):
        name, again = names[who], day == 10
        values = {"name": name, "login": login(name), "id": 101 + who, "stem": file, "day": day}
        values["late"] = "_LATE" if who == 1 else ""
        values |= {"again": "-1" if again else "", "upload": " (1)" if again else ""}
        clock = "905 AM" if again else "1130 PM"
        files[path := SITES[site].format(title=title, serial=serial, clock=clock, **values)] = code
        if site == "Blackboard":
            files[path.removesuffix(f"_{file}.py") + ".txt"] = f"Name: {name} ({login(name)})\r\n"
        metadata += f'submission_7{101 + who}:\n  :submitters:\n  - :name: "{name}"\n'
        metadata += f"    :sid: '{101 + who}'\n    :email: s{who}@example.com\n"
    if site == "Gradescope":
        files["assignment_5_export/submission_metadata.yml"] = metadata
    return files | ({"index.html": "<html>"} if "Brightspace" in site else {})


def found(write, files):
    return find_candidates(write("round.zip", zipped(files)), Path("out"))


@pytest.mark.parametrize(
    "spelling", [pytest.param(PLAIN, marks=pytest.mark.thorough), AWKWARD], ids=["plain", "awkward"]
)
@pytest.mark.parametrize("site", SITES)
def test_an_export_gives_one_accepted_row_a_person(site, spelling, cli, write):
    files = export(site, *spelling)
    if spelling is PLAIN:
        source = write("round.zip", zipped(files))
    else:
        source = [write(f"round/{path}", text) for path, text in files.items()] and "round"
    out = cli("batch", source, "--out", "out", "--part", 1, "--jobs", 1).out
    assert f"download from {site.split()[0]}" in out
    reports = {report["person"]["name"]: report for report in results()}
    names = [login(n) if site in ("Canvas", "GitHub Classroom") else n for n in spelling[0]]
    assert sorted(reports) == sorted(names)
    for who, report in enumerate(map(reports.get, names)):
        assert (report["parts"][0]["verdict"], report["review"]) == ("accepted", None)
        assert report["parts"][0]["file"] == f"{spelling[1]}.py" or who == 1
        assert any(report["submission"] in path.split("/") for path in files)
        assert report["person"]["late"] == (who == 1 if site == "Canvas" else None)
        assert report["person"]["id"] == str(101 + who) or "{id}" not in SITES[site]


@pytest.mark.quick
def test_two_people_of_one_name_stay_two(write):
    people = found(write, export("Moodle flat", ["First Alpha"] * 3, "a", "")).candidates
    assert [c.person for c in people] == [Person("First Alpha", f"10{n}") for n in (1, 2, 3)]


@pytest.mark.quick
@pytest.mark.parametrize(
    "names",
    [
        ("hw_2026_1201_ann.py", "hw_2026_1202_bo.py"),
        ("ann_2026_1201_a.py", "bo_2026_1202_a.py"),
        ("hw_7_101_ann.py", "hw_7_102_bo.py"),
        ("ann - ladder.py", "bo - ladder.py"),
        ("submission_1/a.py", "submission_2/a.py"),
    ],
)
def test_names_that_only_resemble_an_export_are_not_one(names, write):
    entries = found(write, dict.fromkeys(names, RIGHT))
    assert (entries.site, len(entries.candidates)) == (None, 2)


@pytest.mark.quick
def test_dated_names_are_not_taken_for_an_export(write):
    names = ("hw_2026_1201_ann.py", "hw_2026_1202_bo.py", "task_2025_1230_cy.py")
    assert len(found(write, dict.fromkeys(names, RIGHT)).candidates) == 3


@pytest.mark.quick
def test_an_export_may_hold_one_person(write):
    files = {"betasecond_102_9001_ladder.py": IMPORTS, "betasecond_102_9002_helper.py": RIGHT}
    assert [c.person.name for c in found(write, files).candidates] == ["betasecond"]


@pytest.mark.quick
@pytest.mark.parametrize("site", SITES)
def test_an_export_may_lie_zipped_in_the_folder(site, write):
    download = write("replies/download.zip", zipped(export(site, *PLAIN)))
    assert len(find_candidates(download.parent, Path("out")).candidates) == 3


def test_a_last_attempt_that_leaves_code_out_is_marked(cli, write):
    path = "round/{} - Mar {}, 2026 900 AM - {}".format
    write(path("1-5 - First Alpha", 1, "a.py"), RIGHT)
    write(path("1-5 - First Alpha", 2, "cv.pdf"), "%PDF-")
    write(path("2-5 - Second Beta", 1, "a.py"), RIGHT)
    write(path("2-5 - Second Beta", 2, "b.py"), WRONG)
    write("round/added by hand.py", RIGHT)
    cli("batch", "round", "--out", "out", "--part", 1)
    added, first, second = results()
    assert (added["person"], added["score"], first["score"]) == (None, 1, 1)
    assert "an earlier attempt was graded" in first["review"]
    assert "only an earlier one has a.py" in second["review"]


def test_a_round_carries_on_when_everyone_has_sent_a_new_attempt(cli, write):
    for serial, code in ((100, WRONG), (200, RIGHT)):
        write("round.zip", zipped({f"{n}_{len(n)}_{serial}_a.py": code for n in ("ann", "bo")}))
        assert cli("batch", "round.zip", "--out", "out", "--part", 1).status == 0
    assert [report["score"] for report in results()] == [1, 1]
    assert len(list(Path("out/feedback").iterdir())) == 2


def test_an_export_that_0_1_0_graded_file_by_file_carries_on(cli):
    stored = Path(__file__).parent / "stored" / "1" / "canvas"
    shutil.copytree(stored, ".", dirs_exist_ok=True)
    assert "2 graded now, seed stored" in cli("batch", "round", "--out", "results").out
    assert [r["parts"][0]["verdict"] for r in results("results")] == ["wrong-answer"] * 2
    for path in filter(Path.is_file, (stored / "results").rglob("*")):
        kept = "results/earlier/1" / path.relative_to(stored / "results")
        assert kept.read_bytes() == path.read_bytes()


@pytest.mark.quick
@pytest.mark.parametrize(
    ("files", "warned"),
    [
        ({"part1.py": RIGHT, "part2.py": RIGHT}, True),
        ({"ann_part1.py": RIGHT, "ann_part2.py": RIGHT, "bo.py": RIGHT}, True),
        ({"ann.py": IMPORTS, "my_helper.py": RIGHT}, True),
        ({"ann.py": RIGHT, "bo.py": RIGHT}, False),
    ],
)
def test_loose_files_that_look_like_one_persons_get_a_warning(files, warned, write):
    assert any("one person's files" in line for line in found(write, files).remarks) == warned


def test_a_file_beside_its_second_download_is_marked(cli, write):
    for name in ("a.py", "a (1).py", "bo/b.py", "cy.py"):
        write(f"round/{name}", RIGHT)
    write("round/bo/b(1).py", "x = 1")
    cli("batch", "round", "--out", "out", "--part", 1)
    assert {r["submission"] for r in results() if r["review"]} == {"a.py", "a (1).py", "bo"}


def tarred(files, mode="w:gz", **more):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            for field, value in more.items():
                setattr(member, field, value)
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def email(attachments, subject="My answer"):
    message = EmailMessage()
    message["From"], message["Subject"] = '"Alphá, First" <first@example.com>', subject
    message.set_content("Here it is.")
    for name, content in attachments.items():
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return message


TWO_FILES = {"é ladder.py": IMPORTS, "my_helper.py": RIGHT}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tar.gz", tarred({f"./x/{name}": text for name, text in TWO_FILES.items()})),
        ("a.TGZ", tarred(TWO_FILES)),
        ("unpacked by a browser.tar.gz", tarred(TWO_FILES, "w")),
        ("a.eml", email({name: text.encode() for name, text in TWO_FILES.items()}).as_bytes()),
        ("zip.eml", email({"a.zip": zipped(TWO_FILES)}).as_bytes().replace(b"\n", b"\r\n")),
        ("tests.zip", zipped({"a.zip": zipped(TWO_FILES), "test_more.py": "x = 1"})),
        ("tar.zip", zipped({"a.tar.gz": tarred(TWO_FILES)})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_archive_or_an_email_is_graded(name, content, write):
    assert graders.grade(write(name, content), 1).score == 1


@pytest.mark.quick
def test_an_email_names_its_sender_unless_it_was_forwarded(write):
    files = {"1.eml": email({"a.py": b"x"}), "2.eml": email({"a.py": b"x"}, "Fwd: My answer")}
    own, forwarded = found(write, {n: m.as_bytes() for n, m in files.items()}).candidates
    assert (own.person, forwarded.person) == (Person("Alphá, First", "first@example.com"), None)
    assert [(file.path, file.text) for file in own.sent_files()] == [
        ("1/a.py", "x"),
        ("1/email.txt", "Here it is.\n"),
    ]


@pytest.mark.quick
def test_emails_are_second_tries_by_their_sender_and_not_their_name(write):
    own = email({"a.py": b"x"}).as_bytes()
    other, robot = (own.replace(b"first@", sender) for sender in (b"second@", b"no-reply@"))
    files = {"Re.eml": own, "Re (1).eml": other, "again.eml": own, "sent on.eml": robot}
    people = {c.name: c for c in found(write, files).candidates}
    assert {name for name in files if people[name].review} == {"Re.eml", "again.eml"}
    assert people["sent on.eml"].person is None


@pytest.mark.quick
def test_a_round_may_be_a_tar(write):
    source = write("round.tgz", tarred({"all/ann.py": RIGHT, "all/bo.py": RIGHT}))
    assert [c.name for c in find_candidates(source, Path("out")).candidates] == ["ann.py", "bo.py"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.pdf", b"%PDF-1.4", "is a PDF"),
        ("a.py", b"%PDF-1.4", "is a PDF"),
        ("a.docx", zipped({"word/document.xml": ""}), "is a Word file"),
        ("a.7z", b"7z\xbc\xaf\x27\x1c", "is a 7z archive"),
        ("a.zip", zipped({"a.pdf": "", "b.docx": ""}), "only a PDF and a Word file"),
        ("a.eml", email({"a.pdf": b"%PDF-"}).as_bytes(), "only a PDF"),
        ("a.eml", b"Content-Type: text/plain" + b";" * 10**5, "not a readable email"),
        ("a.tar.gz", tarred(TWO_FILES)[:-30], "not a readable tar"),
        ("a.tar.gz", tarred({"../a.py": RIGHT}), "leads outside"),
        ("a.tar", tarred({"a.py": ""}, type=tarfile.SYMTYPE, linkname="/x"), "is a link"),
        ("a.tar", tarred({"a.py": RIGHT}, pax_headers={"x": "1" * 10**6}), "not a readable tar"),
        ("a.tgz", tarred({"a.py": "#" * 2**20}) * 201, "over 200 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_gets_a_line_that_says_what_it_is(name, content, words, write, cli):
    assert cli("grade", write(name, content)).is_one_line_error(words)
