"""Submissions as people really write and save them."""

import json
import textwrap

import pytest

import graders
from tests.conftest import ENVIRONMENT, ROOT, start
from tests.specimens import answer

ONE = answer("one_edit_swap")
FOUR = answer("ladder_two_ends")
CALL = "has_path_one_edit('a', 'b', [])"


def as_method(owner, code=ONE):
    return f"class {owner}:\n" + textwrap.indent(code.replace("(start,", "(self, start,"), "    ")


def graded(path, part=1, **options):
    return graders.grade(path, [part], "1", **options).parts[0]


FORMS = {
    "method of Solution": (as_method("Solution"), None),
    "method of another class": (as_method("Solver"), None),
    "inherited method": (as_method("Base") + "class Solution(Base): pass", "Solution."),
    "camel case": (ONE.replace("has_path_one_edit", "hasPathOneEdit"), None),
    "other parameter names": (ONE.replace("start", "s").replace("target", "t"), None),
    "alias": (ONE.replace("has_path_one_edit", "solve") + "has_path_one_edit = solve", None),
    "no imports": (
        ONE.replace("words):", "words: List[str]):")
        .replace("[start]", "deque([start])")
        .replace('"abcdefghijklmnopqrstuvwxyz"', "string.ascii_lowercase"),
        "uses List, deque, string without an import",
    ),
    "prints at top level": (f"{ONE}print({CALL})", None),
    "raises below": (f"{ONE}1 / 0", "ZeroDivisionError"),
    "failed assert": (f"{ONE}assert not {CALL}", "AssertionError"),
    "input below": (f"{ONE}word = input()", "EOFError"),
    "exit below": (f"{ONE}exit(3)", "SystemExit"),
    "helper below a failure": (
        ONE.replace("set(words)", "helper(words)") + "assert False\nhelper = set",
        "AssertionError",
    ),
    "tests in the file": (
        f"import pytest\n{ONE}@pytest.mark.skip\ndef test_it(): pass",
        "No module named 'pytest'",
    ),
    "main block": (f"{ONE}if __name__ == '__main__':\n    while True: pass", None),
    "Solution twice": (
        as_method("Solution", ONE.replace("True", "False")) + as_method("Solution"),
        "Solution is defined 2 times",
    ),
    "a new instance for each call": (
        as_method("Solution", ONE.replace("[start]", "self.stack + [start]; self.stack = None"))
        + "    def __init__(self): self.stack = []",
        None,
    ),
    "logs to a file": (f"import logging\nlogging.basicConfig(filename='a.log')\n{ONE}", None),
    "closes stdout": (f"import sys\nsys.stdout.close()\n{ONE}", None),
    "BOM": (ONE.encode("utf-8-sig"), None),
    "CRLF": (ONE.replace("\n", "\r\n"), None),
    "CR": (ONE.replace("\n", "\r"), None),
    "tabs": (ONE.replace("    ", "\t"), None),
    "tabs and spaces": (ONE.replace("        word =", "\t\tword ="), "mixes tabs and spaces"),
    "UTF-16": (ONE.encode("utf-16"), None),
    "UTF-16 without a mark": (ONE.encode("utf-16-be"), None),
    "cp1252 comment": (f"# caf\xe9 \u2013 \u20ac\n{ONE}".encode("cp1252"), None),
    "coding line": (f"# coding: koi8-r\n# \u0436\n{ONE}".encode("koi8-r"), None),
    "no-break spaces": (ONE.replace("    ", "\xa0" * 4), "no-break"),
    "Markdown fences": (f"```python\n{ONE}```\n", "fences"),
    "indented": (textwrap.indent(ONE, "    "), "indented"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_of_a_right_answer_is_accepted(form, write):
    content, note = FORMS[form]
    report = graded(write("127. word-ladder \xe9.v2.py", content))
    assert report.verdict == "accepted", report.message
    assert note in " ".join(report.notes) if note else report.notes == ()


@pytest.mark.parametrize("name", ["ladderLength", "word_ladder"])
def test_the_usual_names_of_part_4(name, write):
    assert graded(write("a.py", FOUR.replace("ladder_length", name)), 4).verdict == "accepted"


def test_another_name_is_listed_and_goes_by_entry(write):
    path = write("a.py", as_method("Solver").replace("has_path_one_edit", "reach"))
    assert graded(path).verdict == "not-attempted"
    assert "Solver.reach" in graded(path).message
    assert graded(path, entry="reach").verdict == "accepted"


@pytest.mark.parametrize("body", ["...", "pass", '"""To do."""', "raise NotImplementedError('x')"])
def test_a_body_that_does_nothing_is_not_attempted(body, write):
    path = write("a.py", f"def has_path_one_edit(a, b, c):\n    {body}")
    assert graded(path).verdict == "not-attempted"


def test_the_untouched_stubs_are_not_attempted():
    assert {part.verdict for part in graders.grade(ROOT / "problems").parts} == {"not-attempted"}


@pytest.mark.parametrize(
    "line",
    [
        "from helper import solve",
        "from .helper import solve",
        "from . import helper; solve = helper.solve",
        "from mine.helper import solve",
        "from lib.deep import solve",
        "from queue import solve",
    ],
)
@pytest.mark.parametrize("given", ["mine", "mine/main.py"])
def test_files_beside_it_are_imported(line, given, write, tmp_path):
    for helper in ("helper", "lib/deep", "queue"):
        write(f"mine/{helper}.py", ONE.replace("has_path_one_edit", "solve") + "assert False")
    write("mine/main.py", f"{line}\ndef has_path_one_edit(*a): return solve(*a)")
    assert graded(tmp_path / given).verdict == "accepted"


def test_in_a_folder_an_import_by_way_of_sys_path_works(write, tmp_path):
    write("lib/helper.py", ONE.replace("has_path_one_edit", "solve"))
    imports = "import sys\nsys.path.insert(0, '..')\nimport decimal\nfrom helper import solve\n"
    write("src/main.py", f"{imports}has_path_one_edit = solve")
    report = graded(tmp_path)
    assert (report.verdict, report.notes) == ("accepted", ())


def test_in_a_folder_the_report_says_which_of_two_files_counted(write, tmp_path):
    write("old/answer.py", ONE.replace("True", "False"))
    write("src/answer.py", ONE)
    write("test_answer.py", "raise SystemExit\nfrom src.answer import has_path_one_edit")
    report = graded(tmp_path)
    assert (report.verdict, report.file) == ("accepted", "src/answer.py")
    assert "also in old/answer.py" in report.notes[0]


def test_a_notebooks_code_cells_are_graded(write):
    cells = [
        ("markdown", "# Mine"),
        ("code", "%pip install x\n!ls\nv = !ls\nt = %timeit -o f()"),
        ("code", f"%%writefile m.py\n{ONE}"),
        ("code", "from m import has_path_one_edit"),
    ]
    cells = [{"cell_type": kind, "source": text.splitlines(True)} for kind, text in cells]
    assert graded(write("a.ipynb", json.dumps({"cells": cells}))).verdict == "accepted"


@pytest.mark.parametrize(
    ("code", "words", "line"),
    [
        (f"import numpy\n{ONE}", "imports numpy", 1),
        (ONE.replace("    stack = [", "    import networkx\n    stack = ["), "imports networkx", 3),
        (ONE.replace("while stack:", "while stack"), "SyntaxError", 4),
        (ONE.replace("def ", "df "), "SyntaxError", 1),
        (f"{ONE}return 1", "'return' outside function", 15),
        (f"{ONE}print 'done'", "Python 2", 15),
        (f"{ONE}def f(): nonlocal x", "no binding", 15),
        (f"1 / 0\n{ONE}", "ZeroDivisionError", 1),
        (f"@missing\n{ONE}", "NameError", 1),
    ],
)
def test_a_load_error_names_the_cause_and_the_line(code, words, line, write):
    report = graded(write("a.py", code))
    assert report.verdict == "load-error"
    assert words in report.message
    assert f"line {line} of a.py" in report.message


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.py", None, "does not exist"),
        ("a.py", " \n", "empty"),
        ("a.py", b"\x7fELF\2\1\1\0\0\0" + bytes(range(256)), "binary"),
        ("A.java", "class Solution {}", "Java"),
        ("a.py", "class Solution {\n  public int ladderLength() {}\n}", "another language"),
        ("a.py", "#" * (2**20 + 1), "1 MB"),
        ("a.ipynb", "[]", "notebook"),
        ("a.zip", "not a zip", "zip"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_cannot_be_graded_gets_one_line(name, content, words, write, cli):
    if content is not None:
        write(name, content)
    assert cli("grade", name).is_one_line_error(name, words)


@pytest.mark.parametrize("code", ["-" * 10**5 + "1", "1" + "+1" * 10**5, "(" * 10**5], ids=len)
def test_source_that_overwhelms_the_parser_is_a_load_error(code, write):
    assert graded(write("a.py", f"{ONE}{code}")).verdict == "load-error"


def test_the_locale_does_not_matter(write):
    path = write("\xe9.py", f"# \xe9\n{ONE}1 / len('\u0436'[1:])".encode())
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    out, err = start("grade", path, env={**ENVIRONMENT, **ascii_only}).communicate()
    assert out.decode("ascii").endswith("1 of 4 accepted\n"), err
