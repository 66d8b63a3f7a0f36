"""Parts 5-9: their oracle and answers against networkx, their cases, and how they are asked for."""

import doctest
import hashlib
import json
import random
import re
from functools import cache
from importlib import import_module
from itertools import combinations, product

import networkx
import pytest
from rapidfuzz.distance import Levenshtein

import graders
from graders.model_answers import model_answers
from graders.report.console import Paint
from problems.catalog import all_parts, find_mistake, find_part, follow_up_functions, follow_ups
from problems.ladders.puzzle import Puzzle
from problems.part import Case
from tests.conftest import needs_sandbox, results
from tests.specimens import answer, grade_code

each_follow_up = pytest.mark.parametrize("part", follow_ups(), ids=lambda part: part.id)


@cache
def all_settings():
    grid = networkx.grid_graph([10] * 4, periodic=True)
    return networkx.relabel_nodes(grid, lambda digits: "".join(map(str, digits)))


def graph_of(part, puzzle):
    if part.number == 7:
        return networkx.restricted_view(all_settings(), puzzle.words, ())
    graph = networkx.empty_graph({puzzle.start, *puzzle.words})
    for a, b in combinations(graph, 2):
        if Levenshtein.distance(a, b) == 1:
            graph.add_edge(a, b, cost=sum(abs(ord(x) - ord(y)) for x, y in zip(a, b, strict=False)))
    return graph


def by_networkx(part, puzzle):
    ends = graph_of(part, puzzle), puzzle.start, puzzle.target
    try:
        moves = networkx.shortest_path_length(*ends, weight="cost" if part.number == 9 else None)
    except (networkx.NetworkXNoPath, networkx.NodeNotFound):
        return {5: [], 8: 0}.get(part.number, -1)
    if part.number == 5:
        return sorted(networkx.all_shortest_paths(*ends))
    return moves + (part.number == 8)


def random_puzzles(part):
    """Drawn without the kit's generators."""
    draw = random.Random(part.number)
    if part.number == 7:
        near = ["".join(digits) for digits in product("901", repeat=4)]
        for _ in range(12):
            target, *dead = draw.sample(near, draw.choice([2, 20, 60]))
            yield Puzzle("0000", target, tuple(dead))
        return
    letters, prefix = ("ACT", "GATTA") if part.number == 6 else ("abfz", "")
    lengths = (1, 2, 3) if part.number == 8 else (3,)
    words = [prefix + "".join(each) for n in lengths for each in product(letters, repeat=n)]
    for _ in range(150):
        start, target, *others = draw.sample(words, 11 if part.number == 6 else 22)
        yield Puzzle(start, target, (*others, *[target] * (draw.random() < 0.9)))


def function_in(path, part):
    return getattr(import_module(f"solutions.{path.parent.name}.{path.stem}"), part.signature.name)


@each_follow_up
def test_the_oracle_and_the_answers_agree_with_networkx(part):
    functions = [function_in(path, part) for path in model_answers(part)]
    own = [case.input for group in part.groups[:3] for case in part.cases(group, "0")]
    expected_values = set()
    for puzzle in (*random_puzzles(part), *own[:: 9 if part.number == 7 else 3]):
        case, expected = Case(part, puzzle), by_networkx(part, puzzle)
        expected_values.add(repr(expected))
        for got in (case.expected, *(function(*case.arguments.values()) for function in functions)):
            assert (sorted(got) if part.number == 5 else got) == expected, puzzle
    assert (len(functions), len(expected_values) > 5) == (2, True)


@pytest.mark.parametrize("part", all_parts()[:4], ids=lambda part: part.id)
def test_every_style_of_the_first_parts_is_right(part):
    cases = [case for group in part.groups[:3] for case in part.cases(group, "0")]
    for path in model_answers(part):
        assert not any(c.check(function_in(path, part)(*c.arguments.values())) for c in cases), path


@each_follow_up
def test_every_group_keeps_the_statements_promises_and_has_both_answers(part):
    most = int(re.search(r"([\d,]+) entries", part.statement())[1].replace(",", ""))
    assert sum(group.weight for group in part.groups) == pytest.approx(1)
    for group in part.groups:
        cases = list(part.cases(group, "1"))
        assert not any(part.problem.objection(case.input) or case.size > most for case in cases)
        assert {bool(case.solution) for case in cases} == {True, False}
        assert part.number != 5 or max(len(case.solution.ladder) for case in cases) <= 230


@pytest.mark.quick
def test_a_seed_gives_the_same_cases_on_every_machine_and_python():
    puzzles = [c.input for p in follow_ups() for g in p.groups for c in p.cases(g, "1")]
    text = repr([puzzle.every_word for puzzle in puzzles])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "0a8c0c81d714113f"


@pytest.mark.quick
@each_follow_up
def test_the_stub_statement_and_guide_agree_with_the_part(part):
    name = part.signature.name
    stub = getattr(import_module(f"problems.follow_ups.{part.folder.name}.stub"), name)
    model = function_in(model_answers(part)[0], part)
    [examples] = doctest.DocTestFinder().find(stub, globs={name: model})
    cases = list(part.cases(part.groups[0], ""))
    assert doctest.DocTestRunner().run(examples) == (0, len(cases))
    rows = [" ".join(line.split()) for line in part.statement().splitlines()]
    for case in cases:
        words = re.findall(r"\w+", repr(list(case.arguments.values())))
        answer = json.dumps(case.expected).partition("],")[0]
        assert any(row.startswith(f"{' '.join(words)} {answer}") for row in rows)
    assert all(map(find_mistake, part.guide.common_mistakes))
    assert follow_up_functions()[name] == part.id


@pytest.mark.quick
@pytest.mark.parametrize(
    ("ladders", "words"),
    [
        ("cat cot dot dog,cat cot cog dog", None),
        ("cat cot dot dog", "'cog', 'dog'] is missing. The list's length is 1, and should be 2"),
        ("cat cot dot dog,cat cot cog dog,cat cot dot dog", "is listed 2 times"),
        ("cat cot dot dog,cat cot cog dog,cat dog", "['cat', 'dog'] does not belong"),
    ],
)
def test_a_list_of_ladders_is_told_what_is_wrong_with_it(ladders, words):
    case = Case(find_part(5), Puzzle.parse("cat dog cot cog dot dog"))
    fault = case.check([ladder.split() for ladder in ladders.split(",")])
    assert words in fault.message if words else fault is None


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("part", "base", "right", "wrong"),
    [
        (5, "all_ladders_parents", "[*way, word]", "[word, *way]"),
        (6, "gene_swap", '"ACGT"', '"ACG"'),
        (7, "lock_queue", "(int(word[i]) + turn) % 10", "int(word[i]) + turn"),
        (8, "edit_swap", "range(len(word) + 1)", "range(len(word))"),
        (9, "cheapest_heap", "abs(ord(letter) - ord(word[i]))", "(ord(letter) - ord(word[i]))"),
    ],
)
def test_a_slip_in_a_follow_up_is_mended(part, base, right, wrong):
    code = answer(base, (right, wrong))
    repair = grade_code(code, part, investigate=True).repair
    assert (repair.score, wrong in code.splitlines()[repair.line - 1]) == (1, True)


@pytest.mark.quick
def test_a_ladder_shows_what_a_move_inserted_and_keeps_capitals_as_they_are():
    assert Paint(False).ladder(["at", "cat", "coat", "cot"]) == ["at -> Cat -> cOat -> cot"]
    assert Paint(False).ladder(["aA", "bA"]) == ["aA -> bA"]


def test_a_follow_up_counts_only_when_it_is_asked_for(cli, write):
    path = write("a.py", answer("one_edit_swap") + answer("gene_swap"))
    assert [part.part for part in graders.grade(path).parts] == [p.id for p in all_parts()[:4]]
    ran = cli("grade", path)
    assert (ran.status, "Add --part 6." in ran.out) == (0, True)
    assert "--part 6" not in cli("grade", path, "--part", 6).out
    assert "--part 6" in graders.grade(write("b.py", answer("gene_swap"))).review


@needs_sandbox
def test_follow_ups_go_out_in_a_pack_and_come_back_in_a_round(cli, write):
    assert cli("pack", "task.zip", "--part", 5, "--part", 7).status == 0
    write("round/a.py", answer("lock_queue"))
    write("round/b.py", answer("gene_swap", ('"ACGT"', '"ACG"')))
    assert cli("batch", "round", "--out", "out", "--part", 6, "--part", 7).status == 0
    found = {p["mistake"] for report in results() for p in report["parts"]}
    assert results()[0]["score"] == 0.5
    assert found == {None, "missing-letter"}
