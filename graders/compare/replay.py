"""Records searches step by step on one small word graph, for the page to replay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from solutions.neighbors import distance_scan
from solutions.strategies import SEARCHES

from ..explain.visits import PUZZLES

TITLES = {"dfs": "DFS", "bfs": "BFS", "bidirectional": "Bidirectional BFS"}


@dataclass(frozen=True)
class Replay:
    """One search on the small puzzle, as the page steps through it."""

    title: str
    steps: list[tuple[str, list[str]]]
    """Each word that the search expanded, in order, with that word's neighbours."""
    ladder: list[str]
    """The ladder that was found. It is empty for a user's search, which may return a number."""


def _steps(order: Sequence[str], edits: int) -> list[tuple[str, list[str]]]:
    puzzle = PUZZLES[edits]
    neighbors = distance_scan([*puzzle.words, puzzle.start], edits)
    return [(word, list(neighbors(word))) for word in order]


def _record(search: str, edits: int) -> Replay:
    puzzle, order = PUZZLES[edits], []
    neighbors = distance_scan([*puzzle.words, puzzle.start], edits)

    def recording(word: str) -> Iterable[str]:
        order.append(word)
        return neighbors(word)

    ladder = SEARCHES[search](puzzle.start, puzzle.target, recording)
    return Replay(TITLES[search], _steps(order, edits), ladder)


def reference_replays(edits: int) -> list[Replay]:
    return [_record(search, edits) for search in TITLES]


def own_replay(name: str, order: Sequence[str], edits: int) -> Replay:
    return Replay(name, _steps(order, edits), [])
