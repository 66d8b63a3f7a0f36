"""Part 9: cheapest-ladder. Dijkstra's algorithm: always expand the cheapest word so far."""

from collections import defaultdict
from heapq import heappop, heappush


def cheapest_ladder(begin_word: str, end_word: str, word_list: list[str]) -> int:
    """Return the least cost of a ladder, or -1. O(N L^2 + E log E): N words, L letters, E moves."""
    buckets = defaultdict(list)
    for word in word_list:
        for i in range(len(word)):
            buckets[word[:i], word[i + 1 :]].append(word)
    done = set()
    heap = [(0, begin_word)]
    while heap:
        cost, word = heappop(heap)
        if word == end_word:  # A cost is final only when its word leaves the heap.
            return cost
        if word in done:
            continue
        done.add(word)
        for i in range(len(word)):
            for other in buckets[word[:i], word[i + 1 :]]:
                if other not in done:
                    heappush(heap, (cost + abs(ord(word[i]) - ord(other[i])), other))
    return -1
