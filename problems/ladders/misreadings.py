"""Wrong readings of a variant's rules, and the answers that code which follows them would give."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..diagnosis import Assumption
from ..mistakes import Mistake
from . import mistakes
from .oracle import BestLadders, Cost, MoveTest
from .puzzle import Ladder, Puzzle, distance
from .variant import Variant

WordTest = Callable[[str, str], bool]
"""Takes two words, and returns whether mistaken code would move from the first to the second."""
MAX_PATHS = 3000


@dataclass(frozen=True)
class LadderMisreading:
    """One mistake, described by how code that makes it departs from the oracle."""

    mistake: Mistake
    sees: Callable[[Puzzle], Puzzle] | None = None
    """Takes the real puzzle, and returns the puzzle that the mistaken code solves instead."""
    move: MoveTest | None = None
    """The moves that the mistaken code makes, if they differ from the legal moves."""
    cost: Cost | None = None
    """What the mistaken code charges for a move, if that differs from the real cost."""
    loose: bool = False
    """Whether the mistaken code may take any ladder for a shortest ladder."""
    returns: Callable[[Any, BestLadders], Iterable[object]] | None = None
    """Takes the right answer and the ladders, and gives each value that may be returned instead."""

    def combines_with(self, other: "LadderMisreading") -> bool:
        """Return whether one program can follow both this misreading and the `other`."""
        return not (self.move and other.move) and not (self.cost and other.cost)

    def applied_to(self, best: BestLadders) -> BestLadders:
        """Return the ladders that the mistaken code finds where the oracle finds `best`."""
        if not (self.sees or self.move or self.cost):
            return best
        puzzle = self.sees(best.puzzle) if self.sees else best.puzzle
        return BestLadders(puzzle, best.variant, self.cost or best.cost, self.move or best.move)


def every_path(best: BestLadders) -> list[Ladder]:
    """Return the paths from start to target that repeat no word, shortest first, up to a bound."""
    paths: list[Ladder] = [(best.puzzle.start,)]
    for path in paths:
        if path[-1] != best.puzzle.target and len(paths) < MAX_PATHS:
            onward = dict.fromkeys(best.neighbours(path[-1]))
            paths += [(*path, word) for word in onward if word not in path]
    return [path for path in paths if path[-1] == best.puzzle.target]


def wrong_moves(variant: Variant, mistake: Mistake, *tests: WordTest) -> Iterator[LadderMisreading]:
    """Yield two misreadings for each of the `tests`, which stands in for the variant's moves.

    In the second, the move to the target is judged rightly: much code tests for the target apart
    from finding neighbours, and gets only one of the two wrong.
    """

    def as_move(test: WordTest, true_last_move: bool) -> MoveTest:
        return lambda puzzle, one, other: (
            variant.is_move if true_last_move and other == puzzle.target else test
        )(one, other)

    for test in tests:
        yield from (LadderMisreading(mistake, move=as_move(test, each)) for each in (False, True))


def fewer_moves(variant: Variant, mistake: Mistake, *tests: WordTest) -> Iterator[LadderMisreading]:
    """Yield misreadings that make only the legal moves which pass one of the `tests`."""

    def if_legal(test: WordTest) -> WordTest:
        # Where there are dead ends, the oracle offers only legal moves to begin with.
        return test if variant.dead_ends else lambda a, b: variant.is_move(a, b) and test(a, b)

    return wrong_moves(variant, mistake, *map(if_legal, tests))


def misreadings_of(variant: Variant) -> Iterator[LadderMisreading]:
    """Yield the misreadings of a variant's moves and list, whatever answer the part asks for."""
    yield LadderMisreading(mistakes.RETURNS_NOTHING, returns=lambda *_: [None])
    yield from fewer_moves(variant, mistakes.SKIPS_POSITION, _same_at(0), _same_at(-1))
    if variant.dead_ends:
        return
    yield from _of_the_list(variant)
    if variant.only_replaces:
        yield from _of_replacing(variant)
    if variant.edits == 2:
        yield from _of_two_letter_moves(variant)


def _same_at(at: int) -> WordTest:
    return lambda one, other: len(one) != len(other) or one[at] == other[at]


def _of_the_list(variant: Variant) -> Iterator[LadderMisreading]:
    def skipping(kept: slice, finds_target: bool) -> LadderMisreading:
        def sees(puzzle: Puzzle) -> Puzzle:
            target = {puzzle.target} & set(puzzle.words) if finds_target else ()
            return replace(puzzle, words=(*puzzle.words[kept], *target))

        return LadderMisreading(mistakes.SKIPS_ENTRY, sees)

    for kept in (slice(1, None), slice(None, -1)):
        # The test for a listed target may still see the whole list.
        yield from (skipping(kept, finds) for finds in {False, variant.needs_target})
    if variant.needs_target:
        yield LadderMisreading(
            mistakes.END_NOT_REQUIRED, lambda p: replace(p, words=(*p.words, p.target))
        )


def _of_replacing(variant: Variant) -> Iterator[LadderMisreading]:
    edits, is_move = variant.edits, variant.is_move

    def nearer(slack: int) -> MoveTest:
        return lambda puzzle, one, other: (
            is_move(one, other)
            and distance(other, puzzle.target) < distance(one, puzzle.target) + slack
        )

    yield from wrong_moves(
        variant, mistakes.TOO_MANY_LETTERS, lambda a, b: distance(a, b) <= edits + 1
    )
    yield from wrong_moves(variant, mistakes.LETTER_SETS, *_alike_as_sets(edits))
    yield from wrong_moves(
        variant,
        mistakes.SKIPS_POSITION,
        lambda a, b: is_move(a[1:], b[1:]),
        lambda a, b: is_move(a[:-1], b[:-1]),
        lambda a, b: distance(a[1:], b[1:]) <= edits,
        lambda a, b: distance(a[:-1], b[:-1]) <= edits,
    )
    yield from wrong_moves(
        variant,
        mistakes.REPLACES_BY_VALUE,
        lambda a, b: any(a.replace(old, new) == b for old, new in zip(a, b, strict=True)),
        lambda a, b: any(a.replace(old, new, 1) == b for old, new in zip(a, b, strict=True)),
    )
    yield from (LadderMisreading(mistakes.NO_DETOURS, move=nearer(slack)) for slack in (0, 1))


def _alike_as_sets(edits: int) -> Iterator[WordTest]:
    """Yield the usual tests for neighbours that look at which letters occur, but not where."""

    def within(count: Callable[[str, str], int], least: int) -> WordTest:
        return lambda one, other: least <= count(one, other) <= edits

    counts: list[Callable[[str, str], int]] = [
        lambda one, other: len(set(one) - set(other)),
        lambda one, other: len(set(other) - set(one)),
        lambda one, other: len(one) - len(set(one) & set(other)),
        lambda one, other: (len(set(one) ^ set(other)) + 1) // 2,
        lambda one, other: sum(letter not in other for letter in one),
        lambda one, other: (Counter(one) - Counter(other)).total(),
    ]
    yield from (within(count, least) for count in counts for least in (0, 1))
    yield lambda one, other: len(set(one) ^ set(other)) in range(2, 2 * edits + 1, 2)


def _of_two_letter_moves(variant: Variant) -> Iterator[LadderMisreading]:
    def side_by_side(one: str, other: str) -> bool:
        changed = [i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b]
        return not changed or changed[-1] - changed[0] < 2

    def by_listed_halfway(puzzle: Puzzle, one: str, other: str) -> bool:
        return distance(one, other) == 1 or any(
            distance(one, word) == 1 == distance(word, other) for word in puzzle.words
        )

    yield from fewer_moves(variant, mistakes.EXACTLY_TWO, lambda a, b: distance(a, b) == 2)
    yield from fewer_moves(variant, mistakes.ADJACENT_ONLY, side_by_side)
    yield from fewer_moves(variant, mistakes.TWO_SINGLE_MOVES, lambda a, b: distance(a, b) == 1)
    yield LadderMisreading(mistakes.TWO_SINGLE_MOVES, move=by_listed_halfway)


def assumptions_of(variant: Variant) -> Iterator[Assumption]:
    """Yield what code may wrongly take for granted about the inputs of a variant."""
    yield Assumption(mistakes.DUPLICATES, lambda p: len(set(p.words)) == len(p.words))
    yield Assumption(mistakes.EQUAL_ENDS, lambda p: p.start != p.target)
    if variant.dead_ends:
        return
    yield Assumption(mistakes.START_REQUIRED, lambda p: p.start in p.words)
    yield Assumption(mistakes.ONE_LETTER_WORDS, lambda p: min(map(len, p.every_word)) > 1)
    yield Assumption(mistakes.EMPTY_DICTIONARY, lambda p: bool(p.words))
    if variant.needs_target:
        yield Assumption(mistakes.END_IS_LAST, lambda p: p.words[-1:] == (p.target,))
    else:
        yield Assumption(mistakes.TARGET_REQUIRED, lambda p: p.target in p.words)
