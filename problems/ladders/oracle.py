"""The source of expected answers. It shares no code with `solutions`, so each checks the other."""

from collections import defaultdict
from functools import cache
from itertools import combinations

from .puzzle import Ladder, Puzzle, Rules


@cache
def position_sets(columns: tuple[int, ...], edits: int) -> tuple[tuple[int, ...], ...]:
    """Each largest set of positions that one move may change."""
    return tuple(combinations(columns, min(edits, len(columns))))


@cache
def masks_for(columns: tuple[int, ...], edits: int) -> list[int]:
    """For each of those sets, a number whose bytes at its positions are all ones."""
    return [sum(0xFF << 8 * i for i in move) for move in position_sets(columns, edits)]


def _number(word: str) -> int:
    return int.from_bytes(word.encode(), "little")


def wildcard_keys(word: str, masks: list[int]) -> list[int]:
    """The word as a number, once for each mask, with the bytes of one move all set to 1.

    Two words are a move apart exactly when they have a key in common.
    """
    number = _number(word)
    return [number | mask for mask in masks]


def _varying_columns(puzzle: Puzzle) -> tuple[int, ...]:
    text, length = "".join(puzzle.every_word), puzzle.length
    return tuple(i for i in range(length) if text[i::length].strip(text[i]))


def shortest_ladder(puzzle: Puzzle, rules: Rules) -> Ladder:
    """One shortest ladder, or the empty one if there is none."""
    if rules.needs_target and puzzle.target not in puzzle.words:
        return ()
    masks = masks_for(_varying_columns(puzzle), rules.edits)
    # As `wildcard_keys`, but with each word turned into a number only once.
    words = {_number(word): word for word in (*puzzle.words, puzzle.target, puzzle.start)}
    unvisited = defaultdict(list)
    for mask in masks:
        for number in words:
            unvisited[number | mask].append(number)

    start, target = _number(puzzle.start), _number(puzzle.target)
    came_from, order = {start: 0}, [start]
    for number in order:
        if number == target:
            ladder = [number]
            while number := came_from[number]:
                ladder.append(number)
            return tuple(words[each] for each in reversed(ladder))
        for mask in masks:
            for other in unvisited.pop(number | mask, ()):
                if other not in came_from:
                    came_from[other] = number
                    order.append(other)
    return ()
