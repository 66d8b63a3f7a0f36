"""Word graphs in networkx, which owes nothing to the oracle or the solutions."""

from itertools import combinations, pairwise

import networkx as nx


def apart(one, other):
    return sum(a != b for a, b in zip(one, other, strict=True))


def word_graph(words, edits):
    graph = nx.Graph()
    graph.add_nodes_from(words)
    graph.add_edges_from((a, b) for a, b in combinations(graph, 2) if apart(a, b) <= edits)
    return graph


def shortest_size(start, target, words, edits):
    graph = word_graph([start, target, *words], edits)
    return len(nx.shortest_path(graph, start, target)) if nx.has_path(graph, start, target) else 0


def is_ladder(path, start, target, words, edits):
    moves = all(0 < apart(a, b) <= edits for a, b in pairwise(path))
    return (path[0], path[-1]) == (start, target) and moves and set(path[1:-1]) <= set(words)
