"""The source of expected answers. It shares no code with `solutions`, so each checks the other."""

from collections import defaultdict
from functools import cache
from itertools import combinations

from .puzzle import Ladder, Puzzle, Rules


@cache
def position_sets(length: int, edits: int) -> tuple[tuple[int, ...], ...]:
    """Each largest set of positions that one move may change."""
    return tuple(combinations(range(length), min(edits, length)))


@cache
def _masks(length: int, edits: int) -> list[int]:
    return [sum(0xFF << 8 * i for i in positions) for positions in position_sets(length, edits)]


def smudges(word: str, edits: int) -> list[int]:
    """The word as a number, once for each of `position_sets`, with those bytes painted over.

    Two words are a move apart exactly when they have a smudge in common.
    """
    number = int.from_bytes(word.encode(), "little")
    return [number | mask for mask in _masks(len(word), edits)]


def shortest_ladder(puzzle: Puzzle, rules: Rules) -> Ladder:
    if rules.needs_target and puzzle.target not in puzzle.words:
        return ()
    unvisited = defaultdict(list)
    for word in (*puzzle.words, puzzle.target):
        for smudge in smudges(word, rules.edits):
            unvisited[smudge].append(word)

    came_from = {puzzle.start: ""}
    order = [puzzle.start]
    for word in order:
        if word == puzzle.target:
            ladder = [word]
            while word := came_from[word]:
                ladder.append(word)
            return tuple(reversed(ladder))
        for smudge in smudges(word, rules.edits):
            for other in unvisited.pop(smudge, ()):
                if other not in came_from:
                    came_from[other] = word
                    order.append(other)
    return ()
