"""Tests that submissions load in the many forms in which people write and save them."""

import builtins
import json
import sys
import textwrap
from typing import get_origin

import pytest

import graders
from graders.languages.python.worker.prelude import leetcode_names
from problems.catalog import main_parts
from tests.conftest import ENVIRONMENT, needs_sandbox, start
from tests.specimens import answer

ONE = answer("one_edit_swap")
FOUR = answer("ladder_two_ends")
SOLVE = ONE.replace("has_path_one_edit", "solve")
STUB = "def has_path_one_edit(a, b, c): return "
CALL = "has_path_one_edit('a', 'b', [])"


def indent(code):
    return textwrap.indent(code, "    ")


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
    "result kept under the name": (
        f"{as_method('Solution')}has_path_one_edit = Solution().{CALL}",
        None,
    ),
    "defined under except": (f"try: import absent\nexcept ImportError:\n{indent(ONE)}", None),
    "chosen by a condition": (f"{SOLVE}has_path_one_edit = solve if 1 else None", None),
    "nested class": (f"class Outer:\n{indent(as_method('Solution'))}", None),
    "template method": (
        "from abc import *\nclass Base(ABC):\n    @abstractmethod\n    def solve(self): ...\n"
        "    def has_path_one_edit(self, *a): return self.solve(*a)\n"
        + as_method("Dfs(Base)", SOLVE),
        "Dfs.has_path_one_edit was graded",
    ),
    "test helper of the same name": (
        f"import unittest\n{as_method('Ladder')}class Checks(unittest.TestCase):\n"
        "    def has_path_one_edit(self, a, b, c): self.fail()",
        None,
    ),
    "method without its class": (
        SOLVE.replace("(start,", "(self, start,")
        + "def has_path_one_edit(self, a, b, c): return self.solve(a, b, c)",
        "is not in a class",
    ),
    "method without self": (f"class Solution:\n{indent(ONE)}", None),
    "instance that needs arguments": (
        f"{as_method('Solver')}    def __init__(self, size): pass\nsolver = Solver(26)",
        None,
    ),
    "a class that is called": (
        as_method("has_path_one_edit").replace("def has_path_one_edit", "def __new__"),
        None,
    ),
    "a name made at run time": (f"{SOLVE}globals()['has_path' + '_one_edit'] = solve", None),
    "a body that a decorator supplies": (
        f"from functools import *\n@singledispatch\n{STUB.replace('return', '...')}\n"
        f"@has_path_one_edit.register(str)\n{SOLVE}",
        None,
    ),
    "one import of two": (
        f"import absent, os as system\n{ONE.replace('True', 'bool(system)')}",
        "absent",
    ),
    "input above": (f"word = input()\n{ONE}", "EOFError"),
    "unused imports": (
        f"from absent import *\nfrom pytest import mark\nmark.skip\n{ONE}",
        "absent",
    ),
    "LeetCode's name from an absent package": (
        "from absent import List\n" + ONE.replace("words):", "words: List[str]):"),
        "absent",
    ),
    "changes folder": (
        f"import os\nos.chdir(os.path.dirname(os.path.abspath(__file__)))\n{ONE}",
        None,
    ),
    "sleeps below": (f"{ONE}for _ in range(9): time.sleep(0.5)", "Line 15 of"),
    "prompts for ever": (
        f"while True:\n    try: input()\n    except: pass\n{ONE}",
        "no answer in time",
    ),
    "ends the process": (f"import os\nos._exit(1)\n{ONE}", "exited"),
    "call in the class body": (f"{as_method('Solution')}    Solution().{CALL}", "NameError"),
    "set up in the main block": (
        ONE.replace('"abcdefghijklmnopqrstuvwxyz"', "LETTERS")
        + "if __name__ == '__main__':\n    import string\n    LETTERS = string.ascii_lowercase\n"
        "    words = input()",
        None,
    ),
    "main thread": (
        "import signal\n" + ONE.replace("    stack =", "    signal.signal(2, print)\n    stack ="),
        None,
    ),
    "more of LeetCode's names": (
        ONE.replace(
            "    stack =", "    bisect_left([], time.time()), json.dumps(pow(2, 2, 3))\n    stack ="
        ),
        "uses bisect_left, json, time",
    ),
    "1,500 elifs": (f"{ONE}if 0: pass\n" + "elif 0: pass\n" * 1500, None),
    "an import of 8,000 parts": (f"{ONE}import {'.'.join('a' * 8000)}", "was skipped"),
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


@pytest.mark.parametrize(
    "form",
    [pytest.param(f, marks=[pytest.mark.thorough] * (f == "prompts for ever")) for f in FORMS],
)
def test_a_form_of_a_right_answer_is_accepted(form, write):
    content, note = FORMS[form]
    report = graded(write("127. word-ladder \xe9.v2.py", content))
    assert report.verdict == "accepted", report.message
    assert note in " ".join(report.notes) if note else report.notes == ()


@pytest.mark.parametrize("name", ["ladderLength", "word_ladder"])
def test_the_usual_names_of_part_4(name, write):
    assert graded(write("a.py", FOUR.replace("ladder_length", name)), 4).verdict == "accepted"


def test_a_function_of_another_name_is_graded_by_what_it_does_and_marked(write):
    answers = ("one_edit_swap", "shortest_path_scan", "ladder_two_ends")
    code = "".join(map(answer, answers)).replace("has_path_one_edit", "reach")
    report = graders.grade(write("a.py", code.replace("shortest_path_one_or", "way")), seed=1)
    assert [part.score for part in report.parts] == [1, 0, 1, 1]
    assert "reach was graded" in report.review


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        (SOLVE.replace("True", "False"), True),
        (SOLVE + SOLVE.replace("solve", "again"), True),
        (f"{SOLVE}def has_path_one_edit(a, b, c): ...", True),
        (f"{SOLVE}def has_path_one_or_two_edits(*a): return solve(*a)", False),
        (FOUR.replace("ladder_length", "first_try"), False),
    ],
    ids=["wrong", "two of them", "beside a stub", "a helper", "another part's"],
)
def test_any_other_function_is_not_graded(code, marked, write):
    report = graders.grade(write("a.py", f"{code}\n{FOUR}"), [1, 4], seed=1)
    assert report.parts[0].verdict == "not-attempted"
    assert bool(report.review) == marked


def test_entry_names_the_function(write):
    path = write("a.py", as_method("Solver", SOLVE) + SOLVE.replace("solve", "again"))
    assert "solve, again is the answer" in graded(path).message
    assert graded(path, entry="Solver.solve").verdict == "accepted"


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (ONE.replace("    stack =", "    open('log', 'w')\n    stack ="), "sandbox refused"),
        (ONE.replace("True", "False") + "time.sleep(9)", "ran out of time"),
        (ONE.replace("(start,", "(first, start,"), "cannot be called with"),
    ],
)
@needs_sandbox
def test_a_failure_that_may_not_be_the_candidates_marks_the_row(code, reason, write):
    assert reason in graders.grade(write("a.py", code), 1, seed=1).review


@pytest.mark.quick
def test_the_supplied_names_are_leetcodes():
    modules = """string re datetime collections heapq bisect copy math random statistics itertools
        functools operator io sys json builtins"""
    order = modules.split()
    theirs = {}
    for line in (*(f"from {m} import *" for m in order), *(f"import {m}" for m in order)):
        exec(line, theirs)
    exec("from typing import *; import time", theirs)
    wanted = {name for name in theirs if name[0] != "_"} - set(vars(builtins))
    ours = leetcode_names(frozenset(wanted))
    # typing's Counter and the like only stand for the classes in collections.
    assert {n for n in wanted if ours[n] not in (theirs[n], get_origin(theirs[n]))} == set()


@pytest.mark.parametrize("body", ["...", "pass", '"""To do."""', "raise NotImplementedError('x')"])
def test_a_body_that_does_nothing_is_not_attempted(body, write):
    path = write("a.py", f"def has_path_one_edit(a, b, c):\n    {body}")
    assert graded(path).verdict == "not-attempted"


def test_the_untouched_stubs_are_not_attempted(write, tmp_path):
    for part in main_parts():
        write(f"{part.id}/stub.py", part.stub.read_text())
    assert {part.verdict for part in graders.grade(tmp_path).parts} == {"not-attempted"}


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


FOLDERS = {
    "package that imports its module": {
        "ladder/__init__.py": "YES = True\nfrom .search import has_path_one_edit",
        "ladder/search.py": "from . import YES\n" + ONE.replace("True", "YES"),
    },
    "package named as a standard module": {
        "code/__init__.py": "",
        "code/graph.py": SOLVE,
        "main.py": "from code.graph import solve\nhas_path_one_edit = solve",
    },
    "module named as one that the worker uses": {
        "json.py": SOLVE,
        "main.py": "from json import solve as has_path_one_edit",
    },
    "no extension": {"123_submission": ONE, "README": "Mine."},
    "backup, in a folder named test": {
        "a-test/solution.py": ONE,
        "a-test/backup.py": f"{ONE}{STUB}1",
    },
    "environment beside the answer": {"pyvenv.cfg": "", "bin/part1.py": f"{STUB}1", "a.py": ONE},
    "hidden": {".a.py": ONE},
    "data file": {
        "data/letters.txt": "abcdefghijklmnopqrstuvwxyz\r\n",
        "a.py": "from pathlib import Path\nP = Path(__file__).parent / 'data' / 'letters.txt'\n"
        "L = P.is_file() and P.read_text()[:-1]\n"
        + ONE.replace('"abcdefghijklmnopqrstuvwxyz"', "L"),
    },
}


@pytest.mark.parametrize("form", FOLDERS)
def test_a_form_of_a_right_folder_is_accepted(form, write, tmp_path):
    for name, content in FOLDERS[form].items():
        write(name, content)
    report = graders.grade(tmp_path, 1, seed=1)
    assert (report.parts[0].verdict, report.review) == ("accepted", None)


def notebook(*cells):
    listed = [{"cell_type": "code", "source": text.splitlines(True)} for text in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *listed]})


@pytest.mark.parametrize(
    "cells",
    [
        ["%pip install x\n!ls \\\n  -l\nv = !ls\nt = %timeit -o f()\n?print\nprint??\n" + ONE],
        [f"%%writefile m.py\n{SOLVE}", "import m\nhas_path_one_edit = m.solve"],
        ["import matplotlib.pyplot as plt", indent(ONE), "has_path_one_edit('a', ["],
        ["%%bash\nls -l | wc", f"%%time\n{SOLVE}", "%time has_path_one_edit = solve"],
        [ONE.replace("word == target", "not (word\n!= target) and (3\n% 2)")],
    ],
)
def test_a_notebook_is_run_a_cell_at_a_time(cells, write):
    assert graded(write("a.ipynb", notebook(*cells))).verdict == "accepted"


def test_a_notebook_in_format_3(write):
    old = {"worksheets": [{"cells": [{"cell_type": "code", "input": ONE}]}]}
    assert graded(write("a.ipynb", json.dumps(old))).verdict == "accepted"


def test_a_fault_in_a_notebook_names_its_cell(write):
    report = graded(write("a.ipynb", notebook("x = 1", ONE.replace("while stack:", "while stack"))))
    assert report.verdict == "load-error"
    assert "at line 4 of cell 3 of a.ipynb" in report.message


@pytest.mark.parametrize(
    ("line", "version"),
    [
        ("type Words = list[str]", (3, 12)),
        ("def first[T](items: list[T]): pass", (3, 12)),
        ('print(f"{" ".join("ab")}")', (3, 12)),
        ("print(f\"{chr(10).join('\\n')}\")", (3, 12)),
        ("class Box[T = int]: pass", (3, 13)),
        ('t"{1}"', (3, 14)),
    ],
)
def test_newer_syntax_says_which_python_it_needs(line, version, write):
    report = graded(write("a.py", ONE + line))
    if sys.version_info < version:
        assert "needs Python {}.{} or later".format(*version) in report.message
    else:
        assert report.verdict == "accepted"


@pytest.mark.parametrize(
    ("code", "words", "line"),
    [
        (ONE.replace("    stack = [", "    import networkx\n    stack = ["), "imports networkx", 3),
        (ONE.replace("while stack:", "while stack"), "SyntaxError", 4),
        (ONE.replace("def ", "df "), "SyntaxError", 1),
        (f"{ONE}return 1", "'return' outside function", 15),
        (f"{ONE}print 'done'", "Python 2", 15),
        (f"{ONE}def f(): nonlocal x", "no binding", 15),
        (f"set = 1 / 0\n{ONE}".replace("set", "bag"), "ZeroDivisionError", 1),
        (f"import numpy\nset = numpy.unique\n{ONE}".replace("set", "bag"), "imports numpy", 1),
        (f"from absent import *\n{ONE.replace('set', 'bag')}", "imports absent", 1),
        (f"END = [0]\nEND[0] = 1 / 0\n{ONE.replace('True', 'END[0]')}", "ZeroDivisionError", 2),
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
        ("A.kt", "class Solution {}", "Kotlin"),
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
    assert out.decode("ascii").count("1 of 1 accepted, 3 not attempted") == 1, err
