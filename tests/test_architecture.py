"""The rules that import-linter cannot state. pyproject.toml has the others."""

import ast
import json
import shutil
import subprocess
import sys

import pytest

import graders
import solutions
from tests.conftest import COMMAND, ENVIRONMENT, ROOT
from tests.specimens import answer, grade_code


def imported_by(folder):
    """Top-level names. A relative import that climbs out of the folder counts as its package."""
    found = set()
    for path in [ROOT / folder] if folder.endswith(".py") else (ROOT / folder).rglob("*.py"):
        depth = len(path.relative_to(ROOT / folder).parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                found.add(node.module.partition(".")[0])
            elif isinstance(node, ast.ImportFrom) and node.level > depth:
                found.add(folder.partition("/")[0])
    return found - sys.stdlib_module_names


@pytest.mark.quick
@pytest.mark.parametrize("folder", ["problems", "solutions", "graders/sandbox/lockdown.py"])
def test_it_imports_only_the_standard_library(folder):
    assert imported_by(folder) == set()


def test_the_worker_holds_nothing_of_the_judge():
    code = "import sys\ndef ladder_length(*_): print(*(m for m in sys.modules if '_kit.' in m))"
    loaded = {name.removeprefix("_kit.") for name in grade_code(code, 4).prints.split()}
    assert {name for name in loaded if ".worker" not in name} == {
        *("languages", "languages.python", "sandbox", "sandbox.lockdown", "sandbox.fork_server")
    }


def test_grading_a_right_python_answer_imports_only_what_it_needs():
    """Each further package here would lengthen a learner's wait on every save."""
    path = str(ROOT / "solutions" / "whiteboard" / "one_edit.py")
    code = (
        "import sys; before = set(sys.modules); from graders.cli.commands import run; "
        f"status = run(['grade', {path!r}]); print(status, *set(sys.modules) - before)"
    )
    out = subprocess.check_output([sys.executable, "-c", code], env=ENVIRONMENT, text=True)
    status, *modules = out.splitlines()[-1].split()
    packages = {name.partition(".")[0] for name in modules} - sys.stdlib_module_names
    libraries = {name for name in packages if not name.endswith("__mypyc")}
    # A library that was compiled with Cython registers modules of Cython's own.
    libraries = {name for name in libraries if "cython" not in name}
    assert (status, libraries - {"pyseccomp"}) == (
        "0",
        {"graders", "problems", "click", "charset_normalizer"},
    )
    unneeded = (
        *("graders.explain", "graders.syntax.parser", "graders.batch", "graders.practice"),
        *("problems.follow_ups", "problems.private", "hashlib", "tomllib", "multiprocessing"),
    )
    assert [name for name in modules if name.startswith(unneeded)] == []


@pytest.mark.quick
def test_the_public_names():
    assert solutions.__all__ == ["find_ladder"]
    functions = [name for name in graders.__all__ if name[0].islower()]
    assert functions == ["grade", "grade_many", "practice_test"]


def recipe():
    """The example part in the manual."""
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    return manual.split("```python\n")[1].split("```")[0]


# Nothing about it is a ladder: two arguments, nested lists and numbers of over 64 bits.
POWERS = """
from pathlib import Path

from ...part import Group, Part
from ...problem import Problem
from ...signature import ListOf, Scalar, Signature

class Powers(Problem):
    def arguments(self, given):
        return given

    def solve(self, given):
        return [[n, n ** given[1]] for n in given[0]]

    def shrink_steps(self):
        return [lambda given, adopt: any(adopt(((n,), given[1])) for n in given[0])]

PART = Part(
    number=10,
    id="powers",
    signature=Signature(
        ("powers",), {"numbers": ListOf(Scalar.INT), "k": Scalar.INT}, ListOf(ListOf(Scalar.INT))
    ),
    problem=Powers(),
    groups=(Group("all", 1, 200, (lambda seed: [((2, 3, 5, 7), 100), ((), 0)],)),),
    folder=Path(__file__).parent,
)
"""


@pytest.fixture
def with_tenth_part(tmp_path, write):
    def grade(part, code):
        shutil.copytree(ROOT / "problems", tmp_path / "kit" / "problems", dirs_exist_ok=True)
        write("kit/problems/follow_ups/tenth/__init__.py", part)
        write("kit/problems/follow_ups/tenth/statement.md", "# Part 10\n\nA question.")
        command = [*COMMAND, "grade", write("a.py", code), "--part", "10", "--json", "a.json"]
        environment = {**ENVIRONMENT, "PYTHONPATH": f"{tmp_path / 'kit'}:{ROOT}"}
        options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
        ran = subprocess.run([*command, "--html", "a.html"], **options)
        assert ran.stderr == ""
        return json.loads((tmp_path / "a.json").read_text())["parts"][0], ran.stdout

    return grade


@pytest.mark.thorough
def test_the_manuals_tenth_part_is_one_new_folder(with_tenth_part):
    ladder = answer("ladder_swap") + "def fewest_moves(a, b, words):\n    return "
    call = "Solution().ladderLength(a, b, [*words, b])"
    assert with_tenth_part(recipe(), f"{ladder}{call} - 1")[0]["score"] == 1
    assert with_tenth_part(recipe(), f"{ladder}{call}")[0]["counterexample"]["words"] == ["a"]


def test_a_part_need_not_be_about_words(with_tenth_part):
    code = "def powers(numbers, k): return [[n, n ** k] for n in numbers]"
    assert with_tenth_part(POWERS, code)[0]["score"] == 1
    part, out = with_tenth_part(POWERS, code.replace("** k", "** k + (n == 5)"))
    assert part["counterexample"]["arguments"] == {"numbers": [5], "k": 100}
    assert "    numbers   [5]\n" in out
