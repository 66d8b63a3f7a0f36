"""The shrinker and the diagnoser, on plain functions and with no worker."""

import pytest

from graders.explain.diagnose import diagnose
from graders.explain.rerun import BudgetSpent
from graders.explain.shrink import shrink
from graders.judge.result import CaseResult
from graders.languages.protocol import Outcome
from problems.catalog import find_part
from problems.ladders.puzzle import Puzzle
from problems.part import Case
from solutions import bfs

FOUR = find_part(4)
LONG = Puzzle.parse("hit cog zip hot dot fig dog lot log cog zap")


def ladder_size(puzzle):
    return len(Case(FOUR, puzzle).solution)


@pytest.mark.parametrize(
    ("fails", "smallest"),
    [
        (lambda puzzle: ladder_size(puzzle) > 0, "a b b"),
        (lambda puzzle: ladder_size(puzzle) > 2, "aa bb ab bb"),
        (lambda puzzle: ladder_size(puzzle) > 3, "aaa bbb aba bba bbb"),
    ],
)
def test_the_shrinker_finds_the_least_input(fails, smallest):
    assert shrink(FOUR.problem, LONG, fails) == Puzzle.parse(smallest)


def test_the_shrinker_tries_only_what_the_statement_allows():
    tried = []
    shrink(FOUR.problem, LONG, lambda puzzle: tried.append(puzzle) or ladder_size(puzzle) > 2)
    assert len(tried) > 20
    assert not any(map(FOUR.problem.objection, tried))


def test_the_shrinker_keeps_its_best_when_the_budget_ends():
    failing = []

    def fails(puzzle):
        if len(failing) == 2:
            raise BudgetSpent
        failing.extend([puzzle] if ladder_size(puzzle) else [])
        return puzzle in failing

    assert shrink(FOUR.problem, LONG, fails) == failing[-1] != LONG


def diagnosed(function, counterexample):
    def run(puzzle):
        case = Case(FOUR, puzzle)
        return CaseResult(case, Outcome(function(*case.arguments.values())))

    shown = run(Puzzle.parse(counterexample))
    assert not shown.passed
    diagnosis = diagnose(shown, run)
    return diagnosis and diagnosis.mistake.id


right = bfs.ladder_length


@pytest.mark.parametrize(
    ("function", "counterexample", "mistake"),
    [
        (lambda *a: max(right(*a) - 1, 0), "a b b", "counts-moves-not-words"),
        (lambda *a: right(*a) - 1, "a b b", "counts-moves-not-words"),
        (lambda a, b, words: right(a, b, [*words, b]), "a b a", "end-word-not-required"),
        (lambda a, b, w: right(a, b, w) * (a in w), "a b b", "requires-start-in-dictionary"),
        (lambda a, b, w: right(a, b, [x for x in w if "z" not in x]), "a z z", "missing-letter"),
        # Each of these looks like a known mistake on its counterexample, and only there.
        (lambda a, b, w: right(a, b, w) - ((a, b, w) == ("a", "b", ["b"])), "a b b", None),
        (lambda a, b, w: 0 if (a, b) == ("a", "z") else right(a, b, w), "a z z", None),
    ],
)
def test_the_diagnoser_names_only_what_accounts_for_every_answer(function, counterexample, mistake):
    assert diagnosed(function, counterexample) == mistake
