"""The ways to make a puzzle simpler: fewer words, shorter words and plainer letters."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from ..problem import ShrinkStep
from .oracle import shortest_ladder
from .puzzle import ALPHABET, Puzzle, Rules

Adopt = Callable[[Puzzle], bool]


def steps(rules: Rules) -> tuple[ShrinkStep[Puzzle], ...]:
    """Those that remove most come first."""
    return (
        repeated(partial(_along_the_ladder, rules)),
        drop_words,
        repeated(other_ends),
        repeated(_shorter_words),
        repeated(_plainer_letters),
    )


def repeated(candidates: Callable[[Puzzle], Iterator[Puzzle]]) -> ShrinkStep[Puzzle]:
    def step(puzzle: Puzzle, adopt: Adopt) -> None:
        while simpler := next(filter(adopt, candidates(puzzle)), None):
            puzzle = simpler

    return step


def drop_words(puzzle: Puzzle, adopt: Adopt) -> None:
    size = len(puzzle.words)
    while size:
        at = 0
        while at < len(puzzle.words):
            fewer = replace(puzzle, words=puzzle.words[:at] + puzzle.words[at + size :])
            if adopt(fewer):
                puzzle = fewer
            else:
                at += size
        size //= 2


def _along_the_ladder(rules: Rules, puzzle: Puzzle) -> Iterator[Puzzle]:
    """Every word of a long ladder is needed, so it shortens only by moving an end."""
    ladder = shortest_ladder(puzzle, rules)
    yield without(puzzle, set(puzzle.words).difference(ladder))
    cut = len(ladder) // 2
    while cut:
        yield without(replace(puzzle, target=ladder[-cut - 1]), set(ladder[-cut:]))
        yield without(replace(puzzle, start=ladder[cut]), set(ladder[: cut + 1]))
        yield without(replace(puzzle, start=ladder[cut]), set(ladder[:cut]))
        cut //= 2


def other_ends(puzzle: Puzzle) -> Iterator[Puzzle]:
    if len(puzzle.words) > 20:
        return
    for word in puzzle.words:
        for gone in ({word, puzzle.start}, {word}, {puzzle.start}):
            yield without(replace(puzzle, start=word), gone)
        for gone in ({word, puzzle.target}, {word}, {puzzle.target}):
            yield without(replace(puzzle, target=word), gone)
    for pair in combinations(puzzle.words, 2):
        yield without(puzzle, set(pair))


def without(puzzle: Puzzle, gone: set[str]) -> Puzzle:
    return replace(puzzle, words=tuple(word for word in puzzle.words if word not in gone))


def merged(puzzle: Puzzle) -> Iterator[Puzzle]:
    """Respelling can make two words one."""
    yield replace(puzzle, words=tuple(dict.fromkeys(puzzle.words)))
    yield puzzle


def _in_column(puzzle: Puzzle, i: int, letters: dict[str, str]) -> Puzzle:
    return puzzle.respelled(lambda w: w[:i] + letters.get(w[i], w[i]) + w[i + 1 :])


def _column(puzzle: Puzzle, i: int) -> list[str]:
    return list(dict.fromkeys(word[i] for word in puzzle.every_word))


def _shorter_words(puzzle: Puzzle) -> Iterator[Puzzle]:
    for i in range(puzzle.length):
        yield from merged(_in_column(puzzle, i, dict.fromkeys(ALPHABET, "")))


def _plainer_letters(puzzle: Puzzle) -> Iterator[Puzzle]:
    by_column = puzzle
    for i in range(puzzle.length):
        by_column = _in_column(by_column, i, dict(zip(_column(puzzle, i), ALPHABET, strict=False)))
    yield by_column
    in_order = "".join(dict.fromkeys("".join(puzzle.every_word)))
    yield puzzle.relettered(in_order, ALPHABET[: len(in_order)])
    if len(puzzle.words) > 20:
        return
    for i in range(puzzle.length):
        for old in _column(puzzle, i):
            for new in ALPHABET[: min(ALPHABET.index(old), 4)]:
                yield from merged(_in_column(puzzle, i, {old: new, new: old}))
                yield from merged(_in_column(puzzle, i, {old: new}))
