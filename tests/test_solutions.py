import doctest
import random
from functools import cache

import networkx as nx
import pytest

from graders.solve.wordfile import read_words
from solutions import bfs, bidirectional_bfs, dfs, fastest, find_ladder
from solutions.segments import segment_index
from solutions.strategies import FINDERS, SEARCHES
from tests.conftest import KNUTH, needs_knuth
from tests.graphs import apart, is_ladder, shortest_size

ALL_FINDERS = {**FINDERS, "segments": segment_index}


@cache
def samples(edits):
    dice, found = random.Random(edits), []
    for _ in range(150):
        alphabet = dice.choice(["ab", "az", "amz", "abcd", "aéяß"])
        length = dice.randint(1, 5 + edits)
        start, target, *words = (
            "".join(dice.choices(alphabet, k=length)) for _ in range(dice.randint(2, 40))
        )
        found.append((start, target, words, shortest_size(start, target, words, edits)))
    assert {size for *_, size in found} >= set(range(6))
    return found


@pytest.mark.parametrize("edits", [1, 2])
@pytest.mark.parametrize("finder", ALL_FINDERS)
@pytest.mark.parametrize("search", SEARCHES)
def test_every_search_with_every_finder_agrees_with_networkx(search, finder, edits):
    for start, target, words, size in samples(edits):
        path = SEARCHES[search](start, target, ALL_FINDERS[finder]([*words, target], edits))
        assert bool(path) == bool(size)
        assert not path or is_ladder(path, start, target, words, edits)
        assert search == "dfs" or len(path) == size


@pytest.mark.quick
@pytest.mark.parametrize("edits", [1, 2])
@pytest.mark.parametrize("finder", ALL_FINDERS)
def test_a_finder_gives_exactly_the_neighbours(finder, edits):
    for start, _, words, _ in samples(edits):
        expected = {word for word in words if 0 < apart(word, start) <= edits}
        assert set(ALL_FINDERS[finder](words, edits)(start)) == expected


@pytest.mark.quick
@pytest.mark.parametrize("edits", [0, 3])
@pytest.mark.parametrize("finder", ALL_FINDERS)
def test_a_finder_refuses_an_edit_count_that_it_does_not_support(finder, edits):
    with pytest.raises(ValueError, match="1 or 2 letters"):
        ALL_FINDERS[finder](["abc"], edits)


@pytest.mark.quick
@pytest.mark.parametrize("module", [dfs, bfs, bidirectional_bfs])
def test_the_four_functions_are_right_and_leave_their_input_alone(module):
    for start, target, words, size in samples(1):
        given = list(words)
        assert module.has_path_one_edit(start, target, given) is bool(size)
        assert module.ladder_length(start, target, given) == (size if target in words else 0)
        assert given == words
    for start, target, words, size in samples(2):
        given = list(words)
        assert module.has_path_one_or_two_edits(start, target, given) is bool(size)
        assert len(module.shortest_path_one_or_two_edits(start, target, given)) == size
        assert given == words


@pytest.mark.quick
@pytest.mark.parametrize("threshold", [0, 10**6])
@pytest.mark.parametrize("edits", [1, 2])
def test_find_ladder_on_either_side_of_its_threshold(monkeypatch, edits, threshold):
    monkeypatch.setattr(fastest, "MAX_WORDS_FOR_BITSETS", threshold)
    for start, target, words, size in samples(edits):
        mixed = iter([*words, "", "much too long"])
        path = find_ladder(start, target, mixed, max_edits=edits)
        assert len(path) == size
        assert not path or is_ladder(path, start, target, words, edits)


@pytest.mark.quick
def test_find_ladder_refuses_what_it_cannot_mean():
    with pytest.raises(ValueError, match="same length"):
        find_ladder("a", "bb", [])
    with pytest.raises(ValueError, match="1 or 2"):
        find_ladder("a", "b", [], max_edits=3)
    with pytest.raises(TypeError, match="not one string"):
        find_ladder("aa", "bb", "ab bb")
    assert doctest.testmod(fastest) == (0, 1)


@needs_knuth
@pytest.mark.parametrize("finder", ["swap", "buckets", "bitset", "segments"])
def test_the_figures_of_knuths_word_graph(finder):
    words = read_words(KNUTH)
    neighbors = ALL_FINDERS[finder](words, 1)
    graph = nx.Graph({word: list(neighbors(word)) for word in words})
    assert (len(graph), graph.size(), nx.number_connected_components(graph)) == (5757, 14135, 853)
    for search in ("deepening", "bfs", "bidirectional"):
        assert len(SEARCHES[search]("chaos", "order", neighbors)) == 13


@needs_knuth
@pytest.mark.parametrize("finder", ["scan", "regex"])
def test_the_scans_find_knuths_ladder(finder):
    assert (
        len(bidirectional_bfs.search("chaos", "order", FINDERS[finder](read_words(KNUTH), 1))) == 13
    )
