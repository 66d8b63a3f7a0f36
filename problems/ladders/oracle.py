"""The source of expected answers. It shares no code with `solutions`, so each checks the other."""

from collections import defaultdict
from functools import cache, lru_cache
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


def wildcard_keys(word: str, masks: list[int]) -> list[int]:
    """The word as a number, once for each mask, with the bytes of one move all set to 1.

    Two words are a move apart exactly when they have a key in common.
    """
    number = int.from_bytes(word.encode(), "little")
    return [number | mask for mask in masks]


def _varying_columns(words: tuple[str, ...]) -> tuple[int, ...]:
    text, length = "".join(words), len(words[0])
    return tuple(i for i in range(length) if text[i::length].count(text[i]) < len(words))


@lru_cache(maxsize=512)  # Parts that have the same rules share their puzzles.
def shortest_ladder(puzzle: Puzzle, rules: Rules) -> Ladder:
    """One shortest ladder, or the empty one if there is none."""
    if rules.needs_target and puzzle.target not in puzzle.words:
        return ()
    listed = (*puzzle.words, puzzle.target, puzzle.start)
    masks = masks_for(_varying_columns(listed), rules.edits)
    # As `wildcard_keys`, but with each word turned into a number only once.
    numbers = [int.from_bytes(word, "little") for word in map(str.encode, listed)]
    unvisited = defaultdict(list)
    for mask in masks:
        for number in numbers:
            unvisited[number | mask].append(number)

    target, start = numbers[-2:]
    came_from, order = {start: 0}, [start]
    for number in order:
        for mask in masks:
            for other in unvisited.pop(number | mask, ()):
                if other not in came_from:
                    came_from[other] = number
                    order.append(other)
        if target in came_from:
            ladder = [target]
            while number := came_from[ladder[-1]]:
                ladder.append(number)
            return tuple(map(dict(zip(numbers, listed, strict=True)).__getitem__, reversed(ladder)))
    return ()
