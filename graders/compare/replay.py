"""Records three searches step by step on one small word graph."""

from collections.abc import Iterable
from dataclasses import dataclass

from problems.ladders.puzzle import Puzzle, Rules
from solutions.neighbors import distance_scan
from solutions.strategies import SEARCHES

RULES = Rules(edits=1)
PUZZLE = Puzzle.parse(
    "cold warm cord card ward warm word worm bold bolt colt gold golf boat coat cart "
    "hold held herd hard harm cold"
)
TITLES = {"dfs": "DFS", "bfs": "BFS", "bidirectional": "Bidirectional BFS"}


@dataclass(frozen=True)
class Replay:
    title: str
    steps: list[tuple[str, list[str]]]
    """Each word expanded, with its neighbours."""
    ladder: list[str]


def _record(search: str) -> Replay:
    neighbors, steps = distance_scan(PUZZLE.words, RULES.edits), []

    def recording(word: str) -> Iterable[str]:
        steps.append((word, list(neighbors(word))))
        return steps[-1][1]

    return Replay(TITLES[search], steps, SEARCHES[search](PUZZLE.start, PUZZLE.target, recording))


def replays() -> list[Replay]:
    return list(map(_record, TITLES))
