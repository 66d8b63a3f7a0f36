import ast
import json
import shutil
import subprocess
import sys

import pytest

import graders
import solutions
from tests.conftest import COMMAND, ENVIRONMENT, ROOT
from tests.specimens import answer


def imported_by(folder):
    """Top-level names. A relative import that climbs out of the folder counts as its package."""
    found = set()
    for path in (ROOT / folder).rglob("*.py"):
        depth = len(path.relative_to(ROOT / folder).parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                found.add(node.module.partition(".")[0])
            elif isinstance(node, ast.ImportFrom) and node.level > depth:
                found.add(folder.partition("/")[0])
    return found - sys.stdlib_module_names


@pytest.mark.parametrize("folder", ["problems", "solutions", "graders/worker"])
def test_it_imports_only_the_standard_library(folder):
    assert imported_by(folder) == set()


@pytest.mark.parametrize("folder", ["graders/running", "graders/explain", "graders/intake"])
def test_the_judge_does_not_import_the_solutions(folder):
    assert "problems" in imported_by(folder)
    assert "solutions" not in imported_by(folder)


def test_the_public_names():
    assert solutions.__all__ == ["find_ladder"]
    functions = [name for name in graders.__all__ if name[0].islower()]
    assert functions == ["grade", "grade_many", "practice_test"]


FIFTH_PART = """
from pathlib import Path

from ..answers import Answer, check_value
from ..generators.large import many_paths
from ..groups import standard_groups
from ..part import Part
from ..puzzle import Rules

def moves(ladder):
    return len(ladder) - 1

PART = Part(
    number=5,
    id="fewest-moves",
    entry_names=("fewest_moves",),
    rules=Rules(edits=1),
    answer=Answer(moves, lambda case, got: check_value(moves(case.ladder), got, "an int")),
    groups=standard_groups(examples=("hit hot", "hit cog"), timed=(many_paths,)),
    folder=Path(__file__).parent,
)
"""


def test_a_fifth_part_is_one_new_folder(tmp_path, write):
    shutil.copytree(ROOT / "problems", tmp_path / "kit" / "problems")
    write("kit/problems/fewest_moves/__init__.py", FIFTH_PART)
    write("kit/problems/fewest_moves/statement.md", "# Part 5\n\nCount the moves, or return -1.")
    ladder = answer("ladder_swap") + "def fewest_moves(a, b, words):\n    return "
    call = "Solution().ladderLength(a, b, [*words, b])"
    environment = {**ENVIRONMENT, "PYTHONPATH": f"{tmp_path / 'kit'}:{ROOT}"}

    def graded(code):
        command = [*COMMAND, "grade", write("a.py", code), "--part", "5", "--json", "-"]
        return json.loads(subprocess.run(command, env=environment, capture_output=True).stdout)

    assert graded(f"{ladder}{call} - 1")["score"] == 1
    assert graded(f"{ladder}{call}")["parts"][0]["counterexample"]["words"] == []
