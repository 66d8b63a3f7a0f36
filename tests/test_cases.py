import doctest
import hashlib
from importlib import import_module
from itertools import combinations, pairwise

import networkx as nx
import pytest

from problems.answers import ANY_SHORTEST_PATH, WORD_COUNT, YES_OR_NO, Foreign, OracleError
from problems.case import Case, generate
from problems.catalog import all_parts, find_part
from problems.generators.edges import every_letter
from problems.mistakes import find_mistake
from problems.puzzle import ALPHABET, Puzzle, Rules
from solutions import bfs
from tests.graphs import is_ladder, shortest_size, word_graph

each_part = pytest.mark.parametrize("part", all_parts(), ids=lambda part: part.id)
SEEDS = ["0", "seven", "\udcff ü"]


def small_cases(part, seed):
    return [c for group in part.groups if not group.large for c in group.cases(part.rules, seed)]


@each_part
def test_the_oracle_agrees_with_networkx(part):
    for case in small_cases(part, "0"):
        p, edits = case.puzzle, part.rules.edits
        out_of_reach = part.rules.needs_target and p.target not in p.words
        size = 0 if out_of_reach else shortest_size(p.start, p.target, p.words, edits)
        assert len(case.ladder) == size
        assert not size or is_ladder(case.ladder, p.start, p.target, p.words, edits)


@each_part
def test_every_group_keeps_the_statements_promises_and_has_both_answers(part):
    most = {1: 600, 2: 200, 3: 200, 4: 5000}[part.number]
    assert sum(group.weight for group in part.groups) == pytest.approx(1)
    for group in part.groups:
        cases = list(group.cases(part.rules, "1"))
        assert all(part.rules.admits(c.puzzle) and len(c.puzzle.words) <= most for c in cases)
        assert {bool(case.ladder) for case in cases} == {True, False}


@pytest.mark.parametrize("seed", SEEDS)
@each_part
def test_the_small_cases_need_every_length_position_gap_and_list_place(part, seed):
    cases = [case for case in small_cases(part, seed) if case.ladder]
    moves = {
        (len(a), tuple(i for i in range(len(a)) if a[i] != b[i]))
        for case in cases
        for a, b in pairwise(case.ladder)
    }
    assert {length for length, _ in moves} == set(range(1, 11))
    assert {(n, (i,)) for n in range(4, 11) for i in range(n)} <= moves
    if part.rules.edits == 2:
        assert {(10, pair) for pair in combinations(range(10), 2)} <= moves
        gaps = {(length, move[1] - move[0]) for length, move in moves if len(move) == 2}
        assert {(n, gap) for n in range(2, 11) for gap in range(1, n)} <= gaps
    assert {len(case.ladder) for case in cases} >= {*range(2, 11), 190}
    for end in (0, -1):
        assert any(c.puzzle.words[end] in c.ladder[1:-1] for c in cases if c.puzzle.words)


@pytest.mark.parametrize("edits", [1, 2])
def test_every_letter_is_needed_whichever_end_a_search_starts_from(edits):
    for seed in range(20):
        ladders = [case.ladder for case in generate(every_letter, Rules(edits), str(seed))]
        for direction in (1, -1):
            steps = (step for ladder in ladders for step in pairwise(ladder[::direction]))
            written = {y for a, b in steps for x, y in zip(a, b, strict=True) if x != y}
            assert written == set(ALPHABET)


@pytest.mark.parametrize("number", [1, 2])
def test_no_case_of_the_first_parts_takes_a_dfs_deeper_than_200(number):
    part = find_part(number)
    for case in (case for group in part.groups for case in group.cases(part.rules, "1")):
        graph = word_graph(case.puzzle.every_word, part.rules.edits)
        if len(graph) > 200:
            # A path uses at most three words of each diamond, and climbs a tree at each end.
            core = nx.k_core(graph, 2)
            climb = max(nx.multi_source_dijkstra_path_length(graph, set(core)).values())
            assert len(core) + 2 * climb <= 200


def test_a_seed_gives_the_same_cases_on_every_machine_and_python():
    puzzles = [c.puzzle for p in all_parts() for g in p.groups for c in g.cases(p.rules, "1")]
    assert hashlib.sha256(repr(puzzles).encode()).hexdigest()[:16] == "2312174b485e2162"
    assert small_cases(find_part(1), "0") != small_cases(find_part(1), "seven")


@each_part
def test_the_stub_statement_and_guide_agree_with_the_part(part):
    name = part.entry_names[0]
    stub = getattr(import_module(f"problems.{part.folder.name}.stub"), name)
    [examples] = doctest.DocTestFinder().find(stub, globs={name: getattr(bfs, name)})
    assert doctest.DocTestRunner().run(examples) == (0, len(examples.examples))
    rows = [line.split() for line in part.statement().splitlines()]
    for case in part.groups[0].cases(part.rules, ""):
        words = list(case.puzzle.every_word)
        assert any(row[: len(words)] == words for row in rows)
    assert len(part.guide.hints) in (3, 4)
    assert all(map(find_mistake, part.guide.common_mistakes))


CODE_TO_MATH = Case(Puzzle.parse("code math coda cada mata"), Rules(edits=2))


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
    assert rule in ANY_SHORTEST_PATH.check(CODE_TO_MATH, path.split()).message


def test_any_shortest_path_is_accepted():
    case = Case(Puzzle.parse("aa bb ab ba"), Rules(edits=1))
    for middle in ("ab", "ba"):
        assert ANY_SHORTEST_PATH.check(case, ["aa", middle, "bb"]) is None


def test_a_path_that_beats_the_oracle_is_the_judges_error():
    case = Case(CODE_TO_MATH.puzzle, CODE_TO_MATH.rules)
    vars(case)["ladder"] = ("code", "coda", "cada", "mata", "math")
    with pytest.raises(OracleError):
        ANY_SHORTEST_PATH.check(case, ["code", "cada", "mata", "math"])


@pytest.mark.parametrize(
    ("answer", "got"),
    [(YES_OR_NO, 0), (YES_OR_NO, None), (WORD_COUNT, False), (ANY_SHORTEST_PATH, Foreign("tuple"))],
)
def test_types_count(answer, got):
    assert "Types count" in answer.check(Case(Puzzle.parse("aa bb"), Rules(1)), got).message
