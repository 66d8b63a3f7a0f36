"""Grades the specimens on one seed, and a sample of the mutants. tests/proofs has the full runs."""

import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor

import pytest

from graders import Counterexample
from problems.catalog import find_part
from problems.part import Case
from tests.proofs.mutants import EQUIVALENT, all_mutants, fate
from tests.proofs.specimens import complaints, really_fails, traced
from tests.specimens import SPECIMENS, Specimen

SEED = "1"
# This specimen allows some detours, so no misreading of the rules predicts its answers exactly.
MAY_GO_UNNAMED = {"one-edit-never-strays-far"}
# The right answers of the default run: one that grades quickly for each part.
QUICK_AND_RIGHT = {"one-edit-swap", "two-edit-letter-pairs", "shortest-path-letter-pairs"}
QUICK_AND_RIGHT |= {"ladder-two-ends", "all-ladders-parents", "gene-swap", "lock-queue"}
QUICK_AND_RIGHT |= {"edit-swap", "cheapest-heap"}


@pytest.fixture(scope="module")
def pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


@pytest.fixture(scope="module")
def reports(pool, request):
    """Start grading the selected specimens on two cores, and return a future for each by name."""
    specs = [getattr(item, "callspec", None) for item in request.session.items]
    names = dict.fromkeys(s.params["specimen"] for s in specs if s and "specimen" in s.params)
    return {n: pool.submit(traced, SPECIMENS[n], SEED) for n in names}


def _param(specimen):
    is_quick = specimen.kind == "wrong" and specimen.part in (1, 3, 4)
    is_quick |= specimen.name in QUICK_AND_RIGHT
    return pytest.param(specimen.name, marks=[] if is_quick else pytest.mark.thorough)


@pytest.mark.parametrize("specimen", list(map(_param, SPECIMENS.values())))
def test_a_specimen_gets_its_verdict_and_its_mistake(specimen, reports):
    report, declared = reports[specimen].result(), SPECIMENS[specimen]
    assert list(complaints(declared, report)) == []
    assert report.mistake or not declared.mistake or specimen in MAY_GO_UNNAMED
    if declared.kind == "slow" and declared.large:
        assert report.score == 0.7
    assert (report.score == 1) == (not declared.faulty)


@pytest.mark.quick
def test_the_default_run_has_a_right_specimen_for_every_part():
    chosen = [SPECIMENS[name] for name in QUICK_AND_RIGHT]
    assert sorted(each.part for each in chosen if not each.faulty) == [*range(1, 10)]


@pytest.mark.quick
@pytest.mark.parametrize(
    ("body", "verdict", "got", "confirmed"),
    [
        ("return 1", "wrong-answer", "1", True),
        ("return 2", "wrong-answer", "1", False),
        ("return {}[0]", "runtime-error", "KeyError: 0", True),
        ("return {}[0]", "runtime-error", "IndexError: list index out of range", False),
        ("return {}[0]", "wrong-answer", "1", False),
        ("return 1", "runtime-error", "KeyError: 0", False),
    ],
)
def test_a_counterexample_is_confirmed_only_if_it_fails_as_reported(body, verdict, got, confirmed):
    specimen = Specimen("made-up", "wrong", 4, f"def ladder_length(*_): {body}")
    case = Case(part := find_part(4), part.problem.parse("a b b"))
    example = Counterexample.of(case, got, ["print(ladder_length('a', 'b', ['b']))"])
    assert really_fails(specimen, verdict, example) is confirmed


@pytest.mark.parametrize(
    ("specimen", "start_target_words", "expected", "got"),
    [
        ("ladder-counts-moves", "a b b", 2, "1"),
        ("ladder-adds-the-end-word", "a b a", 0, "2"),
        ("ladder-minus-one-after-a-right-zero", "aa bb bb", 0, "-1"),
        ("ladder-end-word-must-be-last", "a b b a", 2, "0"),
        ("ladder-no-z", "a z z", 2, "0"),
    ],
)
def test_a_counterexample_is_the_least_there_is(
    specimen, start_target_words, expected, got, reports
):
    example = reports[specimen].result().counterexample
    assert [example.start, example.target, *example.words] == start_target_words.split()
    assert (example.expected, example.got) == (expected, got)


@pytest.mark.parametrize(
    ("specimen", "code"),
    [
        ("one-long-c-call", "return sum(range(10**15))"),
        ("sleeps", "time.sleep(3600)"),
        ("segfaults", "return ctypes.string_at(0)"),
        ("asks-for-a-terabyte", "return len([0] * 10**12)"),
    ],
)
def test_the_line_that_was_running_is_named(specimen, code, reports):
    report = reports[specimen].result()
    assert [frame.code for frame in report.traceback] == [code]
    assert f"line {report.traceback[0].line} of answer.py" in report.message


@pytest.mark.parametrize("specimen", ["one-edit-always-true"])
def test_a_constant_answer_scores_nothing(specimen, reports):
    assert reports[specimen].result().score == 0


@pytest.mark.thorough
def test_a_sample_of_mutants_has_no_survivor(pool):
    sample = random.Random(1).sample(all_mutants(), 24)
    fates = list(pool.map(fate, *zip(*sample, strict=True), [SEED] * len(sample)))
    assert [each for each in zip(sample, fates, strict=True) if each[1] == "survived"] == []


def test_every_mutant_that_is_called_equivalent_exists():
    made = {(name, mutant.change) for name, mutant in all_mutants()}
    assert {(name, change) for name in EQUIVALENT for change in EQUIVALENT[name]} <= made
