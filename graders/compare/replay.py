"""Searches step by step on one small word graph: the kit's three, and the user's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from problems.ladders.puzzle import Rules
from solutions.neighbors import distance_scan
from solutions.strategies import SEARCHES

from .visits import PUZZLES

TITLES = {"dfs": "DFS", "bfs": "BFS", "bidirectional": "Bidirectional BFS"}


@dataclass(frozen=True)
class Replay:
    title: str
    steps: list[tuple[str, list[str]]]
    """Each word expanded, with its neighbours."""
    ladder: list[str]
    """Empty for a user's search, which may return no more than a number."""


def _steps(order: Sequence[str], rules: Rules) -> list[tuple[str, list[str]]]:
    puzzle = PUZZLES[rules.edits]
    neighbors = distance_scan([*puzzle.words, puzzle.start], rules.edits)
    return [(word, list(neighbors(word))) for word in order]


def _record(search: str, rules: Rules) -> Replay:
    puzzle, order = PUZZLES[rules.edits], []
    neighbors = distance_scan([*puzzle.words, puzzle.start], rules.edits)

    def recording(word: str) -> Iterable[str]:
        order.append(word)
        return neighbors(word)

    ladder = SEARCHES[search](puzzle.start, puzzle.target, recording)
    return Replay(TITLES[search], _steps(order, rules), ladder)


def reference_replays(rules: Rules) -> list[Replay]:
    return [_record(search, rules) for search in TITLES]


def own_replay(name: str, order: Sequence[str], rules: Rules) -> Replay:
    return Replay(name, _steps(order, rules), [])
