"""Tests that an answer is graded in whatever form, or whatever project, its language allows."""

import pytest

from graders import grade
from tests.conftest import with_toolchain
from tests.specimens import answer
from tests.specimens.forms import FORMS

IN_EVERY_RUN = ("java-maven-project", "cpp-past-the-end-of-an-array", "javascript-revealing-module")


@pytest.mark.parametrize(
    "name", [with_toolchain(f.language, n, n not in IN_EVERY_RUN) for n, f in FORMS.items()]
)
def test_a_form_gets_its_verdict(name, tmp_path):
    FORMS[name].check(tmp_path)


@pytest.mark.parametrize("name", [with_toolchain("java", thorough=True)])
def test_state_in_any_field_is_reset_so_that_the_counterexample_is_true(name, tmp_path):
    [part] = FORMS["java-state-in-a-field-with-an-initialiser-block"].grade(tmp_path).parts
    assert part.mistake == "state-between-calls"
    assert sum("ladderLength" in line for line in part.counterexample.reproduce) == 2


def test_a_python_package_that_exports_its_function_again_loads_once(write, tmp_path):
    write("src/wl/__init__.py", "from wl.api import has_path_one_edit")
    write("src/wl/search.py", answer("one_edit_swap", ("has_path_one_edit", "connected")))
    code = "from wl.search import connected\ndef has_path_one_edit(*a): return connected(*a)"
    write("src/wl/api.py", code)
    [part] = grade(tmp_path, 1, "1").parts
    assert (part.verdict, part.notes) == ("accepted", ())


def test_of_two_python_files_that_are_equally_likely_the_right_one_counts(write, tmp_path):
    write("a.py", "def has_path_one_edit(start, target, words): return True")
    write("b.py", answer("one_edit_swap"))
    report = grade(tmp_path, 1, "1")
    assert (report.parts[0].verdict, report.parts[0].file) == ("accepted", "b.py")
    assert report.review == "b.py was graded, but a.py may be the answer instead."
