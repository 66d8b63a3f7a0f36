"""What the one problem engine gives every part: its oracle, probes, misreadings and digest."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from graders.explain.diagnose import diagnose
from graders.judge.result import CaseResult
from graders.languages.protocol import Outcome
from problems.catalog import all_parts, cases_digest, find_part
from problems.ladders.oracle import BestLadders
from problems.part import Case
from tests.conftest import ROOT

each_part = pytest.mark.parametrize("part", all_parts(), ids=lambda part: part.id)


@pytest.mark.quick
@pytest.mark.parametrize("number", [1, 3, 4, 6])
def test_the_fast_oracle_agrees_with_the_general_one(number):
    part = find_part(number)
    cases = [case for group in part.groups[:3] for case in part.cases(group, "1")]
    for case in cases:
        general = replace(case.solution, cost=lambda one, other: 1)
        assert len(case.solution.ladder) == len(general.ladder)
    assert len({len(case.solution.ladder) for case in cases}) > 5


@pytest.mark.quick
@each_part
def test_every_input_that_explains_a_failure_keeps_the_rules(part):
    problem = part.problem
    variations = [each for probe in problem.probes() for each in problem.variations(probe)]
    for inputs in (problem.probes(), problem.second_opinions(), variations, [*problem.spares()]):
        assert inputs
        assert [each for each in inputs if problem.objection(each)] == []


def avoiding(letter):
    return lambda best: replace(
        best,
        move=lambda _, a, b: best.variant.is_move(a, b) and b.count(letter) <= a.count(letter),
    )


def no_deeper_than(words):
    def search(best):
        too_deep = len(best.ladder) > words
        return replace(best, move=lambda *_: False) if too_deep else best

    return search


def without_the_last_entry(best):
    return replace(best, puzzle=replace(best.puzzle, words=best.puzzle.words[:-1]))


def only_from_a_listed_start(best):
    listed = best.puzzle.start in best.puzzle.words
    return best if listed else replace(best, move=lambda *_: False)


def diagnosis_of(part, search):
    """Diagnose a pretended submission, which answers from `search(the oracle's ladders)`."""
    problem = part.problem

    def run(given):
        found = search(BestLadders(given, problem.variant, problem.cost))
        return CaseResult(Case(part, given), Outcome(problem.expected(found)))

    inputs = [case.input for group in part.groups[:3] for case in part.cases(group, "1")]
    results = map(run, sorted(inputs, key=problem.complexity))
    return diagnose(next(result for result in results if not result.passed), run)


@pytest.mark.parametrize("number", [4, 5, 6, 8, 9])
@pytest.mark.parametrize(
    ("search", "mistake"),
    [
        (no_deeper_than(5), "depth-cut-off"),
        (without_the_last_entry, "skips-a-list-entry"),
        (only_from_a_listed_start, "requires-start-in-dictionary"),
    ],
)
def test_what_is_named_in_part_4_is_named_in_the_follow_ups(number, search, mistake):
    assert diagnosis_of(find_part(number), search).mistake.id == mistake


@pytest.mark.quick
@pytest.mark.parametrize(("number", "letter"), [(1, "z"), (2, "a"), (5, "q"), (6, "T"), (9, "z")])
def test_a_missing_letter_is_named_in_any_alphabet(number, letter):
    detail = diagnosis_of(find_part(number), avoiding(letter)).detail
    assert detail == f"The code misses ladders that need {letter!r}."


@pytest.mark.quick
def test_the_digest_follows_weights_limits_and_cases():
    part = find_part(6)
    examples, edges, random = part.groups
    changed = [
        part,
        replace(part, groups=(replace(examples, weight=0.2), edges, random)),
        replace(part, groups=(replace(examples, limit=1), edges, random)),
        replace(part, groups=(examples, replace(edges, generators=edges.generators[1:]), random)),
    ]
    assert len({cases_digest([each], "1") for each in changed}) == len(changed)
    assert cases_digest([replace(part)], "1") == cases_digest([part], "1")


def test_a_comment_or_a_renamed_generator_leaves_the_digest_as_it_is(tmp_path):
    shutil.copytree(ROOT / "problems", tmp_path / "problems")
    path = tmp_path / "problems" / "ladders" / "generators" / "general.py"
    before = path.read_text()
    after = before.replace("def near_misses", "def near").replace(" near_misses,", " near,")
    path.write_text(f"{after}# A comment.\n")
    code = "from problems.catalog import *; print(cases_digest([find_part(6)], '1'), end='')"
    ran = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert after != before
    assert ran.stdout == cases_digest([find_part(6)], "1")
