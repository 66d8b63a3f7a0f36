"""Makes a failing puzzle as small and plain as it can be while it fails in the same way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from problems.oracle import shortest_ladder
from problems.puzzle import ALPHABET, Puzzle, Rules

from .witness import OutOfTime


def complexity(puzzle: Puzzle) -> tuple[int, int, int, str]:
    """Every accepted step lowers this, so shrinking ends."""
    return len(puzzle.words), puzzle.length, len(puzzle.letters), "".join(puzzle.every_word)


class Shrinker:
    """`best` always obeys the rules and fails, so stopping at any moment is safe."""

    def __init__(self, puzzle: Puzzle, rules: Rules, fails: Callable[[Puzzle], bool]) -> None:
        self.best = puzzle
        self._rules = rules
        self._fails = fails

    def shrink(self) -> Puzzle:
        with suppress(OutOfTime):
            before = None
            while self.best != before:
                before = self.best
                self._repeat(self._along_the_ladder)
                self._drop_words()
                self._repeat(self._other_ends)
                self._repeat(_shorter_words)
                self._repeat(_plainer_letters)
        return self.best

    def _adopt(self, puzzle: Puzzle) -> bool:
        simpler = complexity(puzzle) < complexity(self.best)
        if simpler and self._rules.admits(puzzle) and self._fails(puzzle):
            self.best = puzzle
            return True
        return False

    def _repeat(self, candidates: Callable[[Puzzle], Iterator[Puzzle]]) -> None:
        while any(map(self._adopt, candidates(self.best))):
            pass

    def _drop_words(self) -> None:
        size = len(self.best.words)
        while size:
            at = 0
            while at < len(words := self.best.words):
                if not self._adopt(replace(self.best, words=words[:at] + words[at + size :])):
                    at += size
            size //= 2

    def _along_the_ladder(self, puzzle: Puzzle) -> Iterator[Puzzle]:
        """Every word of a long ladder is needed, so it shortens only by moving an end."""
        ladder = shortest_ladder(puzzle, self._rules)
        yield _without(puzzle, set(puzzle.words).difference(ladder))
        cut = len(ladder) // 2
        while cut:
            yield _without(replace(puzzle, target=ladder[-cut - 1]), set(ladder[-cut:]))
            yield _without(replace(puzzle, start=ladder[cut]), set(ladder[: cut + 1]))
            yield _without(replace(puzzle, start=ladder[cut]), set(ladder[:cut]))
            cut //= 2

    def _other_ends(self, puzzle: Puzzle) -> Iterator[Puzzle]:
        if len(puzzle.words) > 20:
            return
        for word in puzzle.words:
            for gone in ({word, puzzle.start}, {word}, {puzzle.start}):
                yield _without(replace(puzzle, start=word), gone)
            for gone in ({word, puzzle.target}, {word}, {puzzle.target}):
                yield _without(replace(puzzle, target=word), gone)
        for pair in combinations(puzzle.words, 2):
            yield _without(puzzle, set(pair))


def _without(puzzle: Puzzle, gone: set[str]) -> Puzzle:
    return replace(puzzle, words=tuple(word for word in puzzle.words if word not in gone))


def _merged(puzzle: Puzzle) -> Iterator[Puzzle]:
    """Respelling can make two words one."""
    yield replace(puzzle, words=tuple(dict.fromkeys(puzzle.words)))
    yield puzzle


def _in_column(puzzle: Puzzle, i: int, letters: dict[str, str]) -> Puzzle:
    return puzzle.respelled(lambda w: w[:i] + letters.get(w[i], w[i]) + w[i + 1 :])


def _column(puzzle: Puzzle, i: int) -> list[str]:
    return list(dict.fromkeys(word[i] for word in puzzle.every_word))


def _shorter_words(puzzle: Puzzle) -> Iterator[Puzzle]:
    for i in range(puzzle.length):
        yield from _merged(_in_column(puzzle, i, dict.fromkeys(ALPHABET, "")))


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
                yield from _merged(_in_column(puzzle, i, {old: new, new: old}))
                yield from _merged(_in_column(puzzle, i, {old: new}))
