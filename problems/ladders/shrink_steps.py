"""The ways to make a puzzle simpler: fewer words, shorter words and plainer letters."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from ..problem import ShrinkStep
from .oracle import BestLadders
from .puzzle import Puzzle
from .variant import Variant

Adopt = Callable[[Puzzle], bool]
MAX_SEARCHED = 20
"""The longest list on which to try the steps that offer a candidate for each word or letter."""


def shrink_steps(variant: Variant) -> tuple[ShrinkStep[Puzzle], ...]:
    """Return the shrink steps for a variant's puzzles, with those that remove most first."""
    return (
        _repeated(partial(_along_the_ladder, variant)),
        _drop_words,
        _repeated(_other_ends),
        _repeated(_shorter_words),
        _repeated(partial(_plainer_letters, variant.alphabet)),
    )


def in_first_letters(puzzle: Puzzle, alphabet: str) -> Puzzle:
    """Return `puzzle` respelled so that each position uses only the first letters of `alphabet`."""
    for at in range(puzzle.length):
        puzzle = _in_column(puzzle, at, dict(zip(_column(puzzle, at), alphabet, strict=False)))
    return puzzle


def _repeated(candidates: Callable[[Puzzle], Iterator[Puzzle]]) -> ShrinkStep[Puzzle]:
    """Return a step that adopts one of a puzzle's `candidates` for as long as any still fails."""

    def step(puzzle: Puzzle, adopt: Adopt) -> None:
        while simpler := next(filter(adopt, candidates(puzzle)), None):
            puzzle = simpler

    return step


def _drop_words(puzzle: Puzzle, adopt: Adopt) -> None:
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


def _along_the_ladder(variant: Variant, puzzle: Puzzle) -> Iterator[Puzzle]:
    """Yield `puzzle` with only its ladder's words, and then with an end moved along the ladder.

    Every word of a long ladder is needed, so only moving an end can shorten one.
    """
    ladder = BestLadders(puzzle, variant).ladder
    yield puzzle.without(*set(puzzle.words).difference(ladder))
    cut = len(ladder) // 2
    while cut:
        yield replace(puzzle, target=ladder[-cut - 1]).without(*ladder[-cut:])
        yield replace(puzzle, start=ladder[cut]).without(*ladder[: cut + 1])
        yield replace(puzzle, start=ladder[cut]).without(*ladder[:cut])
        cut //= 2


def _other_ends(puzzle: Puzzle) -> Iterator[Puzzle]:
    if len(puzzle.words) > MAX_SEARCHED:
        return
    for word in puzzle.words:
        for gone in ((word, puzzle.start), (word,), (puzzle.start,)):
            yield replace(puzzle, start=word).without(*gone)
        for gone in ((word, puzzle.target), (word,), (puzzle.target,)):
            yield replace(puzzle, target=word).without(*gone)
    for pair in combinations(puzzle.words, 2):
        yield puzzle.without(*pair)


def _merged(puzzle: Puzzle) -> Iterator[Puzzle]:
    """Yield a respelled `puzzle` without the duplicates that respelling made, and then as it is."""
    yield replace(puzzle, words=tuple(dict.fromkeys(puzzle.words)))
    yield puzzle


def _in_column(puzzle: Puzzle, at: int, letters: dict[str, str]) -> Puzzle:
    def respell(word: str) -> str:
        letter = word[at : at + 1]
        return word[:at] + letters.get(letter, letter) + word[at + 1 :]

    return puzzle.respelled(respell)


def _column(puzzle: Puzzle, at: int) -> list[str]:
    return list(dict.fromkeys(word[at] for word in puzzle.every_word if at < len(word)))


def _reversed(puzzle: Puzzle) -> Puzzle:
    return puzzle.respelled(lambda word: word[::-1])


def _shorter_words(puzzle: Puzzle) -> Iterator[Puzzle]:
    lengths, deleted = set(map(len, puzzle.every_word)), dict.fromkeys(puzzle.letters, "")
    for at in range(max(lengths)):
        yield from _merged(_in_column(puzzle, at, deleted))
        if len(lengths) > 1:  # Words of mixed lengths may line up at their ends instead.
            yield from _merged(_reversed(_in_column(_reversed(puzzle), at, deleted)))


def _plainer_letters(alphabet: str, puzzle: Puzzle) -> Iterator[Puzzle]:
    yield in_first_letters(puzzle, alphabet)
    yield puzzle.relettered(puzzle.letters, alphabet)
    # These two keep the letters' order and their distances, for when a move has a cost.
    used = sorted(puzzle.letters, key=alphabet.index)
    yield puzzle.relettered("".join(used), alphabet)
    yield puzzle.relettered(alphabet[alphabet.index(used[0]) :], alphabet)
    if len(puzzle.words) > MAX_SEARCHED:
        return
    for at in range(max(map(len, puzzle.every_word))):
        for old in _column(puzzle, at):
            for new in alphabet[: min(alphabet.index(old), 4)]:
                yield from _merged(_in_column(puzzle, at, {old: new, new: old}))
                yield from _merged(_in_column(puzzle, at, {old: new}))
