"""The search for copies: what it must flag, and what it must leave alone."""

import random
import re
import tomllib
from itertools import combinations
from pathlib import Path

import pytest

from graders import grade
from graders.batch import copies
from graders.batch.copies import REFERENCE
from graders.languages.catalog import default_language
from graders.practice.teaching import solution_code
from graders.syntax.normalizing import normalized_functions
from problems.catalog import all_parts, find_part
from tests.conftest import ROOT
from tests.proofs.copies import KEPT, answers, flagged_pairs, outcome
from tests.specimens import FOLDER, SPECIMENS, answer
from tests.specimens.languages import LANGUAGES
from tests.specimens.languages import SPECIMENS as BUILT_SPECIMENS


def test_disguised_copies_are_flagged_and_their_originals_are_not_alike():
    caught, missed, strangers = outcome(**KEPT)
    assert len(caught) >= 39, missed
    assert strangers == []


def test_no_two_right_specimens_that_were_written_apart_are_flagged():
    tables = tomllib.loads((FOLDER / "right.toml").read_text())
    apart = {table.get("base", name): SPECIMENS[name].code for name, table in tables.items()}
    assert len(apart) > 15
    assert flagged_pairs(apart | KEPT["originals"]) == {}


@pytest.mark.parametrize("part", all_parts(), ids=lambda part: part.id)
def test_a_paste_of_the_kits_own_answer_is_flagged_among_other_code(part):
    pasted = solution_code(part, default_language()).replace("unseen", "left").replace("    ", "\t")
    other = answer("two_edit_scan" if part.number == 1 else "one_edit_swap")
    assert flagged_pairs({"a": f"{other}\n{pasted}"}) == {frozenset(("a", REFERENCE)): 1}


@pytest.mark.parametrize("name", ["bfs", "dfs", "bidirectional_bfs"])
def test_a_paste_of_a_search_is_flagged(name):
    assert flagged_pairs({"a": (ROOT / "solutions" / f"{name}.py").read_text()})


def test_honest_variants_of_a_well_known_answer_are_not_flagged():
    usual = KEPT["originals"]["o18"]
    variant = usual.replace("nei[pattern] = []", "pass").replace("set([beginWord])", "{beginWord}")
    one, other = (answers("a", code)["ladder-length"] for code in (usual, variant))
    assert one.similarity(other) > copies.ALIKE
    assert flagged_pairs({"a": usual, "b": variant}) == {}


@pytest.mark.parametrize(
    ("name", "part"), [("by_levels", 4), ("with_lengths", 4), ("by_letter_swap", 1)]
)
def test_the_well_known_answers_are_right(name, part):
    assert grade(ROOT / "solutions" / "well_known.py", part, entry=name).score == 1


def test_stubs_and_short_answers_are_no_evidence():
    short = "def ladder_length(a, b, words):\n    return 2 if b in words else 0"
    for code in (find_part(4).stub.read_text(), short):
        assert flagged_pairs({"a": code, "b": code}) == {}


def test_an_answer_is_its_function_and_what_that_calls():
    code = "def used(): return 1\ndef unused(): return 2\ndef ladder_length(*a): return used()"
    found = answers("a", code)["ladder-length"].functions
    assert [function.name for _, function in found] == ["used", "ladder_length"]


def test_the_shortcut_finds_every_pair_that_comparing_all_would():
    draw, lines = random.Random(1), KEPT["originals"]["o18"].splitlines()
    kept = ([line for line in lines if "def" in line or draw.random() < 0.93] for _ in range(60))
    found = [answers("a", "\n".join(code))["ladder-length"] for code in kept]
    runs = [copies._Runs.of(each, "ladder-length") for each in found]
    alike = {
        (one, other)
        for other, one in combinations(range(60), 2)
        if copies._similarity(len(found[one].runs & found[other].runs), runs[one], runs[other])
    }
    assert 50 < len(alike) < 1500
    assert {(one, other) for one, other, _ in copies._alike_pairs(runs)} == alike


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_disguised_copy_is_flagged_in_each_language_and_another_answer_is_not(name):
    own = (each for each in BUILT_SPECIMENS.values() if each.language == name)
    scan, plain = next(each for each in own if each.quadratic), BUILT_SPECIMENS[f"{name}-plain"]
    copy = re.sub(r"\b(word|wordList|beginWord|endWord|i)\b", r"my\1", scan.code)
    copy = "// My own work.\n" + copy.replace("    ", "\t").replace("{\n", "{ /* Next: */\n\n")
    a, b, c = (f"{letter}{Path(plain.file).suffix}" for letter in "abc")
    assert flagged_pairs({a: scan.code, b: copy, c: plain.code}) == {frozenset((a, b)): 1}


def test_a_copy_with_a_syntax_error_is_flagged():
    original = KEPT["originals"]["o13"]
    broken = original.replace("continue", "continue continue")
    assert broken != original
    assert frozenset("ab") in flagged_pairs({"a": original, "b": broken})


def test_garbage_after_a_function_does_not_hide_the_function():
    draw = random.Random(1)
    pieces = [*"()[]{}:;.,='\"\\#\n\t x", "def ", "class ", "if ", "import ", " as ", "self", '"""']
    for _ in range(500):
        text = "def f():\n return 1\nx = 1\n" + "".join(draw.choices(pieces, k=30))
        first = normalized_functions(text, default_language().grammar)[0]
        assert (first.name, first.body[0].text) == ("f", "return")
