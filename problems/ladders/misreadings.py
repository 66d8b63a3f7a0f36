"""The misreadings and assumptions that people bring to these parts."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from ..answers import OtherValue
from ..diagnosis import Assumption
from ..mistakes import Mistake
from . import mistakes
from .prediction import LadderMisreading, Move
from .puzzle import Puzzle, Rules, distance


def _changes(one: str, other: str) -> list[int]:
    return [i for i in range(len(one)) if one[i] != other[i]]


def _wrong_moves(
    mistake: Mistake, *tests: Callable[[str, str], bool]
) -> Iterator[LadderMisreading]:
    def as_move(test: Callable[[str, str], bool]) -> Move:
        return lambda _, one, other: test(one, other)

    for test in tests:
        yield LadderMisreading(mistake, as_move(test))
        yield LadderMisreading(mistake, as_move(test), true_last_move=True)


def _unlike_as_sets(edits: int) -> Iterator[Callable[[str, str], bool]]:
    def within(count: Callable[[str, str], int], least: int) -> Callable[[str, str], bool]:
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


def of_moves(rules: Rules) -> tuple[LadderMisreading, ...]:
    """Those open to any part."""
    edits, is_move = rules.edits, rules.is_move

    def nearer(slack: int) -> Move:
        return lambda puzzle, one, other: (
            is_move(one, other)
            and distance(other, puzzle.target) < distance(one, puzzle.target) + slack
        )

    return (
        *_wrong_moves(mistakes.TOO_MANY_LETTERS, lambda a, b: distance(a, b) <= edits + 1),
        *_wrong_moves(mistakes.LETTER_SETS, *_unlike_as_sets(edits)),
        *_wrong_moves(
            mistakes.SKIPS_POSITION,
            lambda a, b: is_move(a, b) and a[0] == b[0],
            lambda a, b: is_move(a, b) and a[-1] == b[-1],
            lambda a, b: is_move(a[1:], b[1:]),
            lambda a, b: is_move(a[:-1], b[:-1]),
            lambda a, b: distance(a[1:], b[1:]) <= edits,
            lambda a, b: distance(a[:-1], b[:-1]) <= edits,
        ),
        *_wrong_moves(
            mistakes.REPLACES_BY_VALUE,
            lambda a, b: any(a.replace(old, new) == b for old, new in zip(a, b, strict=True)),
            lambda a, b: any(a.replace(old, new, 1) == b for old, new in zip(a, b, strict=True)),
        ),
        LadderMisreading(mistakes.NO_DETOURS, nearer(0)),
        LadderMisreading(mistakes.NO_DETOURS, nearer(1)),
        *_skipping(slice(1, None), rules),
        *_skipping(slice(None, -1), rules),
        LadderMisreading(mistakes.RETURNS_NOTHING, tells=lambda _: [None]),
    )


def _skipping(kept: slice, rules: Rules) -> Iterator[LadderMisreading]:
    yield LadderMisreading(mistakes.SKIPS_ENTRY, sees=lambda p: replace(p, words=p.words[kept]))
    if rules.needs_target:  # The test for a listed target may still see the whole list.
        yield LadderMisreading(
            mistakes.SKIPS_ENTRY,
            sees=lambda p: replace(p, words=(*p.words[kept], *{p.target} & set(p.words))),
        )


def _by_listed_halfway(puzzle: Puzzle, one: str, other: str) -> bool:
    return distance(one, other) == 1 or any(
        distance(one, word) == 1 == distance(word, other) for word in puzzle.words
    )


OF_TWO_LETTER_MOVES = (
    *_wrong_moves(mistakes.EXACTLY_TWO, lambda a, b: distance(a, b) == 2),
    *_wrong_moves(
        mistakes.ADJACENT_ONLY, lambda a, b: a != b and _changes(a, b)[-1] - _changes(a, b)[0] < 2
    ),
    *_wrong_moves(mistakes.TWO_SINGLE_MOVES, lambda a, b: distance(a, b) == 1),
    LadderMisreading(mistakes.TWO_SINGLE_MOVES, _by_listed_halfway),
)


def _for_a_ladder(mistake: Mistake, tell: Callable[..., object]) -> LadderMisreading:
    return LadderMisreading(mistake, tells=lambda answer: [tell(answer) if answer else answer])


def _for_no_ladder(*values: object) -> LadderMisreading:
    """An early return may well have the right value."""
    return LadderMisreading(
        mistakes.WRONG_NO_LADDER, tells=lambda answer: [answer, *(() if answer else values)]
    )


def _as_type(name: str) -> LadderMisreading:
    return LadderMisreading(
        mistakes.WRONG_TYPE, tells=lambda answer: [OtherValue(name), *([] if answer else [answer])]
    )


OF_YES_OR_NO = (
    _for_no_ladder(None, -1, 0, []),
    LadderMisreading(mistakes.WRONG_TYPE, tells=lambda answer: [1 if answer else 0]),
    _as_type("str"),
)

OF_PATHS = (
    _for_no_ladder(None, -1, 0, False),
    _for_a_ladder(mistakes.PATH_REVERSED, lambda path: path[::-1]),
    *(
        LadderMisreading(mistakes.PATH_LACKS_END, tells=tells)
        for tells in (
            lambda path: _trimmed(path, slice(1, None)),
            lambda path: _trimmed(path, slice(None, -1)),
            lambda path: _trimmed(path, slice(1, -1)),
        )
    ),
    _as_type("tuple"),
    _as_type("deque"),
    _as_type("list_reverseiterator"),
    LadderMisreading(mistakes.NOT_SHORTEST, loose=True),
)


def _trimmed(path: object, kept: slice) -> list[object]:
    """A path of one word often has a line of its own, which gets it right."""
    if not isinstance(path, list):
        return [path]
    return [path[kept], path] if len(path) == 1 else [path[kept]]


def _with_target(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, words=(*puzzle.words, puzzle.target))


def _with_target_if_adjacent(puzzle: Puzzle) -> Puzzle:
    return _with_target(puzzle) if distance(puzzle.start, puzzle.target) == 1 else puzzle


def _one_for_two(count: object) -> list[object]:
    return [1 if count == 2 else count]


OF_WORD_COUNTS = (
    _for_no_ladder(None, -1, False, [], OtherValue("float")),
    _for_a_ladder(mistakes.COUNTS_MOVES, lambda n: n - 1 if isinstance(n, int) else n),
    _for_a_ladder(mistakes.ONE_TOO_MANY, lambda n: n + 1 if isinstance(n, int) else n),
    LadderMisreading(mistakes.ONE_MOVE_SHORTCUT, tells=_one_for_two),
    LadderMisreading(mistakes.ONE_MOVE_SHORTCUT, sees=_with_target_if_adjacent, tells=_one_for_two),
    LadderMisreading(mistakes.END_NOT_REQUIRED, sees=_with_target_if_adjacent),
    LadderMisreading(mistakes.END_NOT_REQUIRED, sees=_with_target),
    _as_type("float"),
    LadderMisreading(mistakes.NOT_SHORTEST, loose=True),
)

START_LISTED = Assumption(mistakes.START_REQUIRED, lambda p: p.start in p.words)
END_LISTED_LAST = Assumption(mistakes.END_IS_LAST, lambda p: p.words[-1:] == (p.target,))
ABOUT_FREE_INPUTS = (
    START_LISTED,
    Assumption(mistakes.TARGET_REQUIRED, lambda p: p.target in p.words),
    Assumption(mistakes.ONE_LETTER_WORDS, lambda p: p.length > 1),
    Assumption(mistakes.EMPTY_DICTIONARY, lambda p: bool(p.words)),
    Assumption(mistakes.DUPLICATES, lambda p: len(set(p.words)) == len(p.words)),
    Assumption(mistakes.EQUAL_ENDS, lambda p: p.start != p.target),
)
