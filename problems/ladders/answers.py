"""The kinds of answer that a part can ask for, each with the ways in which people misread it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ..answers import OtherValue, Satisfying
from ..mistakes import Mistake
from ..signature import ListOf, Scalar, Type
from . import mistakes
from .comparisons import Compare
from .misreadings import LadderMisreading, every_path
from .oracle import BestLadders
from .puzzle import Ladder, Puzzle, distance


@dataclass(frozen=True)
class Answer:
    """What a part's function returns."""

    type: Type
    of: Callable[[BestLadders], object]
    """Takes the oracle's ladders for a puzzle, and returns a right answer to that puzzle."""
    compare: Compare = Compare.EQUAL
    misreadings: tuple[LadderMisreading, ...] = ()
    """The mistakes that code can make in turning the right ladders into this kind of answer."""

    @property
    def lists_ladders(self) -> bool:
        """Whether the answer holds every shortest ladder, so that an input must have few."""
        return self.compare is Compare.ANY_ORDER and self.type.written.count("list") > 1


def when_found(mistake: Mistake, change: Callable[[Any], object]) -> LadderMisreading:
    """Return a misreading that answers `change(right answer)` whenever there is a ladder."""
    return LadderMisreading(mistake, returns=lambda right, best: [change(right) if best else right])


def for_no_ladder(*values: object) -> LadderMisreading:
    """Return a misreading that may answer any of the `values` when there is no ladder.

    The right answer stays possible, because an early `return` in the same code may give it.
    """
    return LadderMisreading(
        mistakes.WRONG_NO_LADDER, returns=lambda right, best: [right, *(() if best else values)]
    )


def _as_type(name: str) -> LadderMisreading:
    return LadderMisreading(
        mistakes.WRONG_TYPE,
        returns=lambda right, best: [OtherValue(name), *([] if best else [right])],
    )


def _plus(mistake: Mistake, step: int) -> LadderMisreading:
    return when_found(mistake, lambda count: count + step if isinstance(count, int) else count)


def _lacking_an_end(kept: slice) -> LadderMisreading:
    def trimmed(path: object, best: BestLadders) -> list[object]:
        if not isinstance(path, list):
            return [path]
        # A path of one word often has a `return` of its own, which gets it right.
        return [path[kept], path] if len(path) == 1 else [path[kept]]

    return LadderMisreading(mistakes.PATH_LACKS_END, returns=trimmed)


def _one_for_two(count: object, best: BestLadders) -> list[object]:
    return [1 if count == 2 else count]


def _with_target_if_adjacent(puzzle: Puzzle) -> Puzzle:
    adjacent = distance(puzzle.start, puzzle.target) == 1
    return replace(puzzle, words=(*puzzle.words, puzzle.target)) if adjacent else puzzle


def _words_for_moves(count: object, best: BestLadders) -> list[object]:
    """Return the number of words, and also 0 for equal ends, which much code handles first."""
    if not (best and isinstance(count, int)):
        return [count]
    return [count + 1] if count else [1, 0]


def _listing(
    mistake: Mistake, fits: Callable[[list[Ladder], set[Ladder], BestLadders], bool]
) -> LadderMisreading:
    """Return a misreading that may answer any list for which `fits(list, right ones, best)`."""

    def predicted(right: object, best: BestLadders) -> list[object]:
        def test(got: list[Any]) -> bool:
            return LADDERS.matches(got) and fits(list(map(tuple, got)), set(best), best)

        return [Satisfying(test)]

    return LadderMisreading(mistake, returns=predicted)


def _some_of(got: list[Ladder], right: set[Ladder], best: BestLadders) -> bool:
    return len(got) == len(set(got)) and set(got) <= right and bool(got) == bool(right)


def _with_longer_ones(got: list[Ladder], right: set[Ladder], best: BestLadders) -> bool:
    return len(got) == len(set(got)) and right <= set(got) <= set(every_path(best))


LADDERS = ListOf(ListOf(Scalar.WORD))
INFINITY = OtherValue("float")
_NOT_SHORTEST = LadderMisreading(mistakes.NOT_SHORTEST, loose=True)

YES_OR_NO = Answer(
    Scalar.BOOL,
    bool,
    misreadings=(
        for_no_ladder(None, -1, 0, []),
        LadderMisreading(mistakes.WRONG_TYPE, returns=lambda right, _: [1 if right else 0]),
        _as_type("str"),
    ),
)
WORD_COUNT = Answer(
    Scalar.INT,
    lambda best: len(best.ladder),
    misreadings=(
        for_no_ladder(None, -1, False, [], INFINITY),
        _plus(mistakes.COUNTS_MOVES, -1),
        _plus(mistakes.ONE_TOO_MANY, 1),
        LadderMisreading(mistakes.ONE_MOVE_SHORTCUT, returns=_one_for_two),
        LadderMisreading(
            mistakes.ONE_MOVE_SHORTCUT, sees=_with_target_if_adjacent, returns=_one_for_two
        ),
        LadderMisreading(mistakes.END_NOT_REQUIRED, sees=_with_target_if_adjacent),
        _as_type("float"),
        _NOT_SHORTEST,
    ),
)
MOVE_COUNT = Answer(
    Scalar.INT,
    lambda best: best.total_cost,
    misreadings=(
        for_no_ladder(None, 0, False, INFINITY),
        LadderMisreading(mistakes.COUNTS_WORDS, returns=_words_for_moves),
        _as_type("float"),
        _NOT_SHORTEST,
    ),
)
ANY_SHORTEST_LADDER = Answer(
    ListOf(Scalar.WORD),
    lambda best: list(best.ladder),
    Compare.ANY_LADDER,
    misreadings=(
        for_no_ladder(None, -1, 0, False),
        when_found(mistakes.PATH_REVERSED, lambda p: p[::-1] if isinstance(p, list) else p),
        *map(_lacking_an_end, (slice(1, None), slice(None, -1), slice(1, -1))),
        *map(_as_type, ("tuple", "deque", "list_reverseiterator")),
        _NOT_SHORTEST,
    ),
)
ALL_SHORTEST_LADDERS = Answer(
    LADDERS,
    lambda best: list(map(list, best)),
    Compare.ANY_ORDER,
    misreadings=(
        for_no_ladder(None, 0, [[]], INFINITY),
        _listing(mistakes.LADDER_TWICE, lambda got, right, _: set(got) == right),
        _listing(mistakes.LADDERS_LOST, _some_of),
        _listing(mistakes.LONGER_LADDERS, _with_longer_ones),
        LadderMisreading(
            mistakes.PATH_REVERSED, returns=lambda _, best: [[list(each[::-1]) for each in best]]
        ),
    ),
)
ANSWERS = (YES_OR_NO, WORD_COUNT, MOVE_COUNT, ANY_SHORTEST_LADDER, ALL_SHORTEST_LADDERS)
