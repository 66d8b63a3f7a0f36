"""Tests of the shrinker, the diagnoser, the step counter and growth. None needs a worker."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from graders.explain.diagnose import diagnose
from graders.explain.growth import explain_limit, growth_exponent
from graders.explain.rerun import BudgetSpent
from graders.explain.shrink import shrink
from graders.judge.result import CaseResult
from graders.languages.inspector import Counted
from graders.languages.protocol import Outcome
from graders.languages.python.worker.inspection.counting import OutOfSteps, StepCounter
from graders.sandbox.failure import Failure, FailureKind
from problems.catalog import all_parts, find_part
from problems.ladders.puzzle import Puzzle, distance
from problems.part import Case
from solutions import bfs
from solutions.whiteboard.open_lock import open_lock

pytestmark = pytest.mark.quick

FOUR = find_part(4)
LONG = Puzzle.parse("hit cog zip hot dot fig dog lot log cog zap")


def ladder_size(puzzle):
    return len(Case(FOUR, puzzle).solution.ladder)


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


def diagnosed(function, counterexample, part=FOUR):
    def run(puzzle):
        case = Case(part, puzzle)
        return CaseResult(case, Outcome(function(*case.arguments.values())))

    shown = run(part.problem.parse(counterexample))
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
        # Each of these functions looks like a known mistake on its counterexample only.
        (lambda a, b, w: right(a, b, w) - ((a, b, w) == ("a", "b", ["b"])), "a b b", None),
        (lambda a, b, w: 0 if (a, b) == ("a", "z") else right(a, b, w), "a z z", None),
    ],
)
def test_the_diagnoser_names_only_what_accounts_for_every_answer(function, counterexample, mistake):
    assert diagnosed(function, counterexample) == mistake


def test_a_lock_that_gives_up_on_long_ladders_is_named():
    def gives_up(deadends, target):
        return turns if (turns := open_lock(deadends, target)) <= 8 else -1

    walls = "0010 0100 8011 0009 9010 1010 0090 8019 0900 1900 8110 0001 9000"
    assert diagnosed(gives_up, f"{walls} 8010", find_part(7)) == "depth-cut-off"


BIT_STRINGS = replace(FOUR.problem.variant, alphabet="01", lengths=(12, 12))
BITS = replace(FOUR, id="bits", problem=replace(FOUR.problem, variant=BIT_STRINGS))


@pytest.mark.parametrize("part", [*all_parts(), BITS], ids=lambda part: part.id)
def test_a_constant_answer_is_no_misreading(part):
    cases = [Case(part, probe) for probe in part.problem.probes()]
    for value in filter(part.signature.returns.matches, (False, True, -1, 0, 1, 2, [])):
        failed = (case for case in cases if case.check(value))
        shown = max(failed, key=lambda case: bool(case.solution)).input
        words = (*shown.words, shown.target)
        text = " ".join(words if part.number == 7 else (shown.start, shown.target, *shown.words))
        assert diagnosed(lambda *_, value=value: value, text, part) is None


@pytest.mark.parametrize(
    ("function", "mistake"),
    [
        (lambda a, b, bank: 1 if b in bank and distance(a, b) == 1 else -1, None),
        (lambda *_: None, "returns-nothing"),
    ],
)
def test_a_constant_answer_is_judged_by_its_type_and_without_edge_cases(function, mistake):
    assert diagnosed(function, "AAAAAAAA CCAAAAAA ACAAAAAA CCAAAAAA", find_part(6)) == mistake


@pytest.mark.parametrize("exponent", [0, 1, 2.5])
def test_growth_is_fitted_to_the_three_largest_sizes(exponent):
    costs = {size: 7 * size**exponent for size in (400, 100, 1600)}
    assert growth_exponent({**costs, 10: 10**9}) == pytest.approx(exponent)


TIMED_OUT = Outcome(failure=Failure(FailureKind.TIME, "no answer in time"))


def mistake_for_cost(steps_of):
    """Return the mistake that is named for a right answer that takes `steps_of(size)` steps."""

    def run(case, max_steps):
        steps = min(steps_of(case.size), max_steps)
        finished = Outcome(case.expected)
        return Counted(finished if steps < max_steps else TIMED_OUT, steps)

    def rerun(given, limit=400):
        return CaseResult(case := Case(FOUR, given), run(case, 1000 * limit).outcome)

    problem = FOUR.problem
    rerunner = SimpleNamespace(problem=problem, probes=problem.probes(), run=rerun, part=FOUR)
    inspector = SimpleNamespace(run=run, restarts=0)
    timed = max(FOUR.cases(FOUR.groups[-1], "1"), key=lambda case: case.size)
    mistake = explain_limit(CaseResult(timed, TIMED_OUT), rerunner, inspector).mistake
    return mistake and mistake.id


@pytest.mark.parametrize(
    ("steps_of", "mistake"),
    [
        (lambda size: 10**9, "endless-loop"),
        (lambda size: 2 ** min(size // 2, 40), "exponential-time"),
        (lambda size: size**2, "quadratic-time"),
        (lambda size: 100 * size, None),
    ],
)
def test_steps_name_the_growth(steps_of, mistake):
    assert mistake_for_cost(steps_of) == mistake


def count_steps(code, limit):
    """Run the code under a step limit, and return the counter and the code's variables."""
    counter, variables = StepCounter(), {}
    compiled = compile(counter.instrument(code.split("\n"), "a.py"), "a.py", "exec")
    counter.run(lambda: exec(compiled, variables), limit)
    return counter, variables


# Each would end after `MANY` rounds, so a counter that misses it fails the test and does not hang.
RUNAWAYS = {
    "while": "while next(rounds, 0): pass",
    "for": "for _ in rounds: pass",
    "bare except": "while next(rounds, 0):\n try:\n  for _ in rounds: pass\n except: pass",
    "finally": "while next(rounds, 0):\n try: pass\n finally: continue",
    "caught and left": "try:\n for _ in rounds: pass\nexcept BaseException: pass",
    "comprehension": "[x for x in rounds if not x]",
    "generator expression": "any(not x for x in rounds)",
    "generator": "def f():\n while next(rounds, 0): yield 0\nany(f())",
    "lambda": "any(map(lambda x: 0, rounds))",
    "class body": "class A:\n for _ in rounds: pass",
    "recursion": "def f(n):\n try: n and next(rounds) and (f(n - 1), f(n - 1))\n"
    " except: n and next(rounds, 0) and f(n - 1)\nf(20)",
    "async for": "async def g():\n for x in rounds: yield x\nasync def f():\n"
    " async for _ in g(): pass\nnext(f().__await__(), 0)",
}
MANY = 100_000


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("code", RUNAWAYS.values(), ids=RUNAWAYS)
def test_the_counter_stops_code_that_runs_on(code, exact):
    counter, rounds, lines = StepCounter(), iter(range(1, MANY)), code.split("\n")
    counter.instrument(lines, "a.py")
    compiled = compile(counter.instrument(["", *lines], "a.py", exact), "a.py", "exec")
    with pytest.raises(OutOfSteps):
        counter.run(lambda: exec(compiled, {"rounds": rounds}), 1000)
    assert next(rounds, MANY) < 1100


@pytest.mark.parametrize(
    ("statement", "steps"),
    [("-1 in items", 1000), ("-1 in lookup", 0), ("list(items)", 500), ("items.pop(0)", 8)],
)
def test_work_inside_a_built_in_is_charged_to_its_line(statement, steps):
    code = f"items, lookup = [*range(4000)], {{*range(4000)}}\ndef f():\n    {statement}\nf()"
    assert count_steps(code, 10**6)[0].by_line() == {("a.py", 3): 1 + steps}


def test_a_call_is_out_of_steps_exactly_when_it_takes_more_than_the_limit():
    code = "from __future__ import annotations\ntotal = 0\nfor n in range(5):\n    total += n"
    counter, variables = count_steps(code, 10)
    assert (counter.steps, variables["total"]) == (10, 10)
    with pytest.raises(OutOfSteps):
        count_steps(code, 9)
