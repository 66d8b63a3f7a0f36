"""Turns searches on one small word graph into scenes, for the page to replay."""

from collections.abc import Iterable, Sequence

from solutions import bfs
from solutions.neighbors import Neighbors, distance_scan
from solutions.strategies import SEARCHES

from ..explain.visits import PUZZLES
from ..report.scenes import Scene

TITLES = {"dfs": "DFS", "bfs": "BFS", "bidirectional": "Bidirectional BFS"}


def reference_replays(edits: int) -> dict[str, list[Scene]]:
    """Return the scenes of the kit's three searches, by title, for moves of `edits` letters."""
    return {title: _recorded(search, edits) for search, title in TITLES.items()}


def own_replay(order: Sequence[str], edits: int) -> list[Scene]:
    """Return the scenes of a user's search, which expanded the words in this `order`.

    The user's code may return only a number, so the ladder is the best among the moves that it saw.
    """
    puzzle, neighbors = PUZZLES[edits], _neighbors(edits)

    def moves_seen(word: str) -> list[str]:
        return [other for other in neighbors(word) if word in order or other in order]

    ladder = bfs.search(puzzle.start, puzzle.target, moves_seen)
    return _scenes(order, ladder, "the moves that it saw make a ladder", edits)


def _neighbors(edits: int) -> Neighbors:
    return distance_scan([*PUZZLES[edits].words, PUZZLES[edits].start], edits)


def _recorded(search: str, edits: int) -> list[Scene]:
    puzzle, neighbors, order = PUZZLES[edits], _neighbors(edits), []

    def recording(word: str) -> Iterable[str]:
        order.append(word)
        return neighbors(word)

    ladder = SEARCHES[search](puzzle.start, puzzle.target, recording)
    return _scenes(order, ladder, "a ladder", edits)


def _scenes(order: Sequence[str], ladder: Sequence[str], outcome: str, edits: int) -> list[Scene]:
    """Return a scene for each word in `order`, and a last scene with the `ladder` and `outcome`."""
    neighbors, scenes = _neighbors(edits), []
    for count, word in enumerate(order, 1):
        seen = {other for each in order[:count] for other in neighbors(each)}
        waiting, done = tuple(sorted(seen.difference(order[:count]))), tuple(order[: count - 1])
        scenes.append(Scene(f"{count} expanded", word, waiting, done))
    ending = f"{outcome} of {len(ladder)} words" if ladder else "no ladder"
    return [*scenes, Scene(f"{len(order)} expanded; {ending}", "", (), (*order,), (*ladder,))]
