"""Times `find_ladder` against other libraries, and measures how its cost grows.

Run: python -m tests.benchmarks.solver [WORD_FILE]
"""

import random
import sys
import time
import tracemalloc
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from string import ascii_lowercase

import networkx as nx
from rapidfuzz import process
from rapidfuzz.distance import Hamming

from graders.solve.wordfile import read_words
from solutions import bfs, find_ladder
from solutions.neighbors import wildcard_buckets, wildcard_patterns
from tests.conftest import KNUTH


def with_buckets(start, target, words):
    return bfs.search(start, target, wildcard_buckets(words, 1))


def with_networkx(start, target, words):
    buckets = defaultdict(list)
    for word in words:
        for pattern in wildcard_patterns(word, 1):
            buckets[pattern].append(word)
    graph = nx.Graph()
    graph.add_nodes_from(words)
    graph.add_edges_from(pair for bucket in buckets.values() for pair in combinations(bucket, 2))
    try:
        return nx.shortest_path(graph, start, target)
    except nx.NetworkXNoPath:
        return []


def with_rapidfuzz(start, target, words):
    def neighbors(word):
        near = process.extract(word, words, scorer=Hamming.distance, score_cutoff=2, limit=None)
        return [match[0] for match in near]

    return bfs.search(start, target, neighbors)


def best_of(repeats, function, *arguments, **options):
    """Return the least CPU time of `repeats` calls of `function`, and the ladder's length."""
    times = []
    for _ in range(repeats):
        begun = time.process_time()
        ladder = function(*arguments, **options)
        times.append(time.process_time() - begun)
    return min(times), len(ladder)


def against_peers(words):
    dice = random.Random(1)
    pairs = [dice.sample(words, 2) for _ in range(20)]
    for peer, edits in ((with_buckets, 1), (with_networkx, 1), (with_rapidfuzz, 2)):
        ours = theirs = 0
        for start, target in pairs:
            our_time, our_size = best_of(5, find_ladder, start, target, words, max_edits=edits)
            their_time, their_size = best_of(5, peer, start, target, words)
            assert our_size == their_size
            ours, theirs = ours + our_time, theirs + their_time
        times = f"{theirs * 50:7.2f} ms a query, find_ladder {ours * 50:.2f} ms"
        print(f"{peer.__name__:16}{times}: {theirs / ours:.1f}x")


def connected(size, edits, parents):
    """Return `size` ten-letter words, each one move from one of the `parents` words before it."""
    dice, words = random.Random(size), ["a" * 10]
    known = set(words)
    while len(words) < size:
        letters = list(words[dice.randrange(max(0, len(words) - parents), len(words))])
        for position in dice.sample(range(10), edits):
            letters[position] = dice.choice(ascii_lowercase)
        if (word := "".join(letters)) not in known:
            known.add(word)
            words.append(word)
    return words


def cost(size, edits, parents):
    """Return the CPU seconds and peak bytes that `find_ladder` needs for `size` connected words."""
    words = connected(size, edits, parents)
    seconds, found = best_of(3, find_ladder, words[0], words[-1], words, max_edits=edits)
    assert found
    tracemalloc.start()
    find_ladder(words[0], words[-1], words, max_edits=edits)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def growth():
    for shape, parents in (("walk", 1), ("tree", 10**9)):
        for edits in (1, 2):
            (t0, m0), (t1, m1) = (cost(size, edits, parents) for size in (20_000, 200_000))
            print(
                f"{shape}, {edits} edit: {t0:.2f} s to {t1:.2f} s, {t1 / t0:.1f}x; "
                f"{m0 >> 20} MB to {m1 >> 20} MB, {m1 / m0:.1f}x"
            )


if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else KNUTH
    against_peers([word for word in read_words(path) if len(word) == 5])
    growth()
