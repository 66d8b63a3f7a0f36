"""The ways to make a variant's puzzle simpler, whatever its alphabet and lengths."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..ladders.puzzle import Puzzle
from ..ladders.shrink_steps import drop_words, merged, other_ends, repeated, without
from ..problem import ShrinkStep
from .oracle import Search
from .rules import Variant


def steps(variant: Variant) -> tuple[ShrinkStep[Puzzle], ...]:
    """Those that remove most come first."""
    return (
        repeated(partial(_along_the_ladder, variant)),
        drop_words,
        repeated(other_ends),
        repeated(_shorter_words),
        repeated(partial(_plainer_letters, variant)),
    )


def _along_the_ladder(variant: Variant, puzzle: Puzzle) -> Iterator[Puzzle]:
    """Every word of a long ladder is needed, so it shortens only by moving an end."""
    ladder = Search(puzzle, variant).ladder
    yield without(puzzle, set(puzzle.words).difference(ladder))
    cut = len(ladder) // 2
    while cut:
        yield without(replace(puzzle, target=ladder[-cut - 1]), set(ladder[-cut:]))
        yield without(replace(puzzle, start=ladder[cut]), set(ladder[: cut + 1]))
        cut //= 2


def _shorter_words(puzzle: Puzzle) -> Iterator[Puzzle]:
    """Words of mixed lengths line up at their starts, or at their ends."""
    for at in range(max(map(len, puzzle.every_word))):
        yield from merged(puzzle.respelled(partial(_cut_at, at)))
        yield from merged(puzzle.respelled(partial(_cut_from_the_end, at)))


def _cut_at(at: int, word: str) -> str:
    return word[:at] + word[at + 1 :]


def _cut_from_the_end(at: int, word: str) -> str:
    return _cut_at(at, word[::-1])[::-1]


def _plainer_letters(variant: Variant, puzzle: Puzzle) -> Iterator[Puzzle]:
    alphabet = variant.alphabet
    used = sorted(puzzle.letters, key=alphabet.index)
    in_turn = "".join(dict.fromkeys("".join(puzzle.every_word)))
    # The second keeps their order, and the third their distances, for when a move has a cost.
    yield puzzle.relettered(in_turn, alphabet[: len(used)])
    yield puzzle.relettered("".join(used), alphabet[: len(used)])
    yield puzzle.relettered(
        alphabet[alphabet.index(used[0]) :], alphabet[: len(alphabet) - alphabet.index(used[0])]
    )
    if len(puzzle.words) > 20:
        return
    for at in range(max(map(len, puzzle.every_word))):
        for old in dict.fromkeys(word[at] for word in puzzle.every_word if at < len(word)):
            for new in alphabet[: min(alphabet.index(old), 4)]:
                for letters in ({old: new, new: old}, {old: new}):
                    yield from merged(puzzle.respelled(partial(_respelled_at, at, letters)))


def _respelled_at(at: int, letters: dict[str, str], word: str) -> str:
    letter = word[at : at + 1]
    return word[:at] + letters.get(letter, letter) + word[at + 1 :]
