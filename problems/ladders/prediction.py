"""Works out what code would return if it followed a misreading of the rules."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ..mistakes import Mistake
from .puzzle import Ladder, Puzzle, Rules

Move = Callable[[Puzzle, str, str], bool]
MAX_PATHS = 3000


@dataclass(frozen=True)
class LadderMisreading:
    mistake: Mistake
    move: Move | None = None
    """What it takes for a move, where that is not the rule."""
    true_last_move: bool = False
    """Much code tests for the target apart from finding neighbours, and gets only one wrong."""
    sees: Callable[[Puzzle], Puzzle] | None = None
    """The puzzle that it solves instead."""
    loose: bool = False
    """Whether it takes any ladder for a shortest one."""
    tells: Callable[[object], Sequence[object]] | None = None
    """What it may return in place of an answer."""

    def combines_with(self, other: "LadderMisreading") -> bool:
        return not (self.move and other.move)


def predictions(
    readings: Sequence[LadderMisreading],
    puzzle: Puzzle,
    rules: Rules,
    answer: Callable[[Ladder], object],
) -> list[object]:
    """Every answer that code with all of these misreadings could give to a small puzzle."""
    for reading in readings:
        puzzle = reading.sees(puzzle) if reading.sees else puzzle
    loose = any(reading.loose for reading in readings)
    ladders = _ladders(puzzle, rules, _move(readings, rules), loose) or [()]
    answers = [answer(ladder) for ladder in ladders]
    for reading in readings:
        if reading.tells:
            answers = [told for value in answers for told in reading.tells(value)]
    return answers


def _move(readings: Sequence[LadderMisreading], rules: Rules) -> Move:
    reading = next((reading for reading in readings if reading.move), None)

    def move(puzzle: Puzzle, one: str, other: str) -> bool:
        if reading and reading.move and not (reading.true_last_move and other == puzzle.target):
            return reading.move(puzzle, one, other)
        return rules.is_move(one, other)

    return move


def _ladders(puzzle: Puzzle, rules: Rules, move: Move, loose: bool) -> list[Ladder]:
    if rules.needs_target and puzzle.target not in puzzle.words:
        return []
    found: list[Ladder] = []
    for path in islice(_paths(puzzle, move, loose), MAX_PATHS):
        if found and not loose and len(path) > len(found[0]):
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
