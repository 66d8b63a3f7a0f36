import doctest
import hashlib
import re
import zlib
from functools import reduce
from importlib import import_module
from itertools import combinations, pairwise

import pytest

from problems.answers import CaseError, OtherValue
from problems.catalog import find_mistake, find_part, main_parts
from problems.ladders.generators import collisions
from problems.ladders.generators.edges import every_letter
from problems.ladders.oracle import BestLadders
from problems.ladders.puzzle import Puzzle, distance
from problems.ladders.variant import ALPHABET
from problems.part import Case
from solutions import bfs
from tests.graphs import is_ladder, shortest_size

pytestmark = pytest.mark.quick

each_part = pytest.mark.parametrize("part", main_parts(), ids=lambda part: part.id)
SEEDS = ["0", "seven", "\udcff ü"]


def small_cases(part, seed):
    return [c for group in part.groups if not group.large for c in part.cases(group, seed)]


@each_part
def test_the_oracle_agrees_with_networkx(part):
    for case in small_cases(part, "0"):
        p, edits = case.input, part.problem.variant.edits
        out_of_reach = part.problem.variant.needs_target and p.target not in p.words
        size = 0 if out_of_reach else shortest_size(p.start, p.target, p.words, edits)
        assert len(case.solution.ladder) == size
        assert not size or is_ladder(case.solution.ladder, p.start, p.target, p.words, edits)


@each_part
def test_every_group_keeps_the_statements_promises_and_has_both_answers(part):
    most = int(re.search(r"([\d,]+) entries", part.statement())[1].replace(",", ""))
    assert sum(group.weight for group in part.groups) == pytest.approx(1)
    for group in part.groups:
        cases = list(part.cases(group, "1"))
        assert all(
            not part.problem.objection(c.input) and len(c.input.words) <= most for c in cases
        )
        assert {bool(case.solution) for case in cases} == {True, False}


@pytest.mark.parametrize("seed", SEEDS)
@each_part
def test_the_small_cases_need_every_length_position_gap_and_list_place(part, seed):
    cases = [case for case in small_cases(part, seed) if case.solution]
    moves = {
        (len(a), tuple(i for i in range(len(a)) if a[i] != b[i]))
        for case in cases
        for a, b in pairwise(case.solution.ladder)
    }
    assert {length for length, _ in moves} == set(range(1, 11))
    assert {(n, (i,)) for n in range(4, 11) for i in range(n)} <= moves
    if part.problem.variant.edits == 2:
        assert {(10, pair) for pair in combinations(range(10), 2)} <= moves
        gaps = {(length, move[1] - move[0]) for length, move in moves if len(move) == 2}
        assert {(n, gap) for n in range(2, 11) for gap in range(1, n)} <= gaps
    assert {len(case.solution.ladder) for case in cases} >= {*range(2, 11), 230}
    for end in (0, -1):
        assert any(c.input.words[end] in c.solution.ladder[1:-1] for c in cases if c.input.words)


@pytest.mark.parametrize("part", [1, 2])
def test_every_letter_is_needed_whichever_end_a_search_starts_from(part):
    variant = find_part(part).problem.variant
    for seed in range(20):
        ladders = [BestLadders(p, variant).ladder for p in every_letter(variant, str(seed))]
        for direction in (1, -1):
            steps = (step for ladder in ladders for step in pairwise(ladder[::direction]))
            written = {y for a, b in steps for x, y in zip(a, b, strict=True) if x != y}
            assert written == set(ALPHABET)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("part", main_parts()[:3], ids=lambda part: part.id)
def test_no_case_of_the_first_parts_has_words_enough_to_go_deeper_than_230(part, seed):
    cases = [case for group in part.groups for case in part.cases(group, seed)]
    assert max(len(set(case.input.every_word)) for case in cases) == 230
    assert "up to 230 words" in part.statement()


@each_part
def test_edge_cases_stay_out_of_the_random_group(part):
    for puzzle in (
        case.input for seed in range(5) for case in part.cases(part.groups[2], str(seed))
    ):
        assert distance(puzzle.start, puzzle.target) > part.problem.variant.edits
        assert 0 < len(puzzle.words) == len(set(puzzle.words))


def test_a_seed_gives_the_same_cases_on_every_machine_and_python():
    puzzles = [c.input for p in main_parts() for g in p.groups for c in p.cases(g, "1")]
    text = repr([puzzle.every_word for puzzle in puzzles])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "a1788605dbd30cf2"
    assert small_cases(find_part(1), "0") != small_cases(find_part(1), "seven")


@each_part
def test_the_stub_statement_and_guide_agree_with_the_part(part):
    name = part.signature.name
    stub = getattr(import_module(f"problems.{part.folder.name}.stub"), name)
    [examples] = doctest.DocTestFinder().find(stub, globs={name: getattr(bfs, name)})
    assert doctest.DocTestRunner().run(examples) == (0, len(examples.examples))
    rows = [line.split() for line in part.statement().splitlines()]
    for case in part.cases(part.groups[0], ""):
        words = list(case.input.every_word)
        assert any(row[: len(words)] == words for row in rows)
    assert len(part.guide.hints) in (3, 4)
    assert all(map(find_mistake, part.guide.common_mistakes))


CODE_TO_MATH = Case(find_part(3), Puzzle.parse("code math coda cada mata"))


@pytest.mark.parametrize(
    ("path", "rule"),
    [
        ("math mata cada code", "must begin with 'code'"),
        ("code cada mata", "must end with 'math'"),
        ("code made math", "'made', which is not in the dictionary"),
        ("code mata math", "changes 4 letters"),
        ("code code cada mata math", "changes 0 letters"),
        ("code coda cada mata math", "valid but not shortest"),
        ("", "there is a path"),
    ],
)
def test_a_bad_path_is_told_which_rule_it_breaks(path, rule):
    assert rule in CODE_TO_MATH.check(path.split()).message


def test_any_shortest_path_is_accepted():
    case = Case(find_part(3), Puzzle.parse("aaaa bbbb aabb bbaa"))
    for middle in ("aabb", "bbaa"):
        assert case.check(["aaaa", middle, "bbbb"]) is None


def test_a_path_that_beats_the_oracle_is_the_judges_error():
    case = Case(find_part(3), CODE_TO_MATH.input)
    vars(case.solution)["ladder"] = ("code", "coda", "cada", "mata", "math")
    with pytest.raises(CaseError):
        case.check(["code", "cada", "mata", "math"])


@pytest.mark.parametrize(
    ("part", "got"), [(1, 0), (1, None), (4, False), (3, OtherValue("tuple")), (3, [1])]
)
def test_types_count(part, got):
    assert "Types count" in Case(find_part(part), Puzzle.parse("aa bb bb")).check(got).message


def test_the_colliding_words_collide():
    def polynomial(word, base, modulus):
        return reduce(lambda number, letter: (number * base + letter) % modulus, word.encode())

    def fnv(data):
        return reduce(lambda number, byte: (number ^ byte) * 16777619 % 2**32, data, 2166136261)

    for table, step in (
        (collisions.POLYNOMIAL_COLLISIONS, 1),
        (collisions.BACKWARD_COLLISIONS, -1),
    ):
        for settings, pair in table.items():
            assert len({polynomial(word[::step], *settings) for word in pair}) == 1 < len(set(pair))
    for name, hashed in (("FNV-1a", fnv), ("CRC-32", zlib.crc32)):
        assert len({hashed(word.encode()) for word in collisions.OTHER_COLLISIONS[name]}) == 1
