"""The searches and neighbour finders, by name. Any search works with any finder."""

from collections.abc import Callable

from . import bfs, bidirectional_bfs, dfs
from .bitset import bitset
from .neighbors import (
    Finder,
    Neighbors,
    distance_scan,
    letter_swap,
    regular_expression,
    wildcard_buckets,
)

Search = Callable[[str, str, Neighbors], list[str]]
"""A function from a start, a target and `Neighbors` to a ladder, or to [] if there is none."""

SEARCHES: dict[str, Search] = {
    "dfs": dfs.search,
    "deepening": dfs.deepen,
    "bfs": bfs.search,
    "bidirectional": bidirectional_bfs.search,
}
FINDERS: dict[str, Finder] = {
    "swap": letter_swap,
    "buckets": wildcard_buckets,
    "scan": distance_scan,
    "regex": regular_expression,
    "bitset": bitset,
}
