"""Wrong readings of the rules, exact enough to predict what code that follows one returns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from .mistakes import Mistake
from .puzzle import Ladder, Puzzle, Rules

Move = Callable[[Puzzle, str, str], bool]
MOST_PATHS = 3000


@dataclass(frozen=True)
class Misreading:
    mistake: Mistake
    move: Move | None = None
    """What it takes for a move, where that is not the rule."""
    true_last_move: bool = False
    """Much code tests for the target apart from finding neighbours, and gets only one wrong."""
    sees: Callable[[Puzzle], Puzzle] | None = None
    """The puzzle that it solves instead."""
    any_ladder: bool = False
    tells: Callable[[object], Sequence[object]] | None = None
    """What it may return in place of an answer."""


@dataclass(frozen=True)
class Assumption:
    """Code that makes it is right where it holds, and may do anything where it does not."""

    mistake: Mistake
    holds: Callable[[Puzzle], bool]


def predictions(
    readings: Sequence[Misreading], puzzle: Puzzle, rules: Rules, answer: Callable[[Ladder], object]
) -> list[object]:
    """Every answer that code with all of these misreadings could give to a small puzzle."""
    for reading in readings:
        puzzle = reading.sees(puzzle) if reading.sees else puzzle
    any_ladder = any(reading.any_ladder for reading in readings)
    ladders = _ladders(puzzle, rules, _move(readings, rules), any_ladder) or [()]
    answers = [answer(ladder) for ladder in ladders]
    for reading in readings:
        if reading.tells:
            answers = [told for value in answers for told in reading.tells(value)]
    return answers


def _move(readings: Sequence[Misreading], rules: Rules) -> Move:
    reading = next((reading for reading in readings if reading.move), None)

    def move(puzzle: Puzzle, one: str, other: str) -> bool:
        if reading and reading.move and not (reading.true_last_move and other == puzzle.target):
            return reading.move(puzzle, one, other)
        return rules.is_move(one, other)

    return move


def _ladders(puzzle: Puzzle, rules: Rules, move: Move, any_ladder: bool) -> list[Ladder]:
    if rules.needs_target and puzzle.target not in puzzle.words:
        return []
    found: list[Ladder] = []
    for path in islice(_paths(puzzle, move, any_ladder), MOST_PATHS):
        if found and not any_ladder and len(path) > len(found[0]):
            break
        if path[-1] == puzzle.target:
            found.append(path)
    return found


def _paths(puzzle: Puzzle, move: Move, roundabout: bool) -> Iterator[Ladder]:
    """Paths from the start, short ones first: all of them, or only the shortest to each word."""
    words = dict.fromkeys((*puzzle.words, puzzle.target))
    paths: list[Ladder] = [(puzzle.start,)]
    depth = {puzzle.start: 0}
    for path in paths:
        yield path
        for word in words:
            free = word not in path if roundabout else depth.get(word, len(path)) == len(path)
            if free and move(puzzle, path[-1], word):
                depth[word] = len(path)
                paths.append((*path, word))
