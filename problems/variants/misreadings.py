"""Wrong readings of a variant's rules, each with the answers that it would give."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from ..answers import OtherValue
from ..ladders import mistakes as of_ladders
from ..ladders.puzzle import Ladder
from ..mistakes import Mistake
from .oracle import Search, moves_in, open_words

Answer = Callable[[Search], object]
MAX_PATHS = 3000


@dataclass(frozen=True)
class Reading:
    mistake: Mistake
    answers: Callable[[Search, Answer], Iterable[object]]
    """All that such code could return, given the right search and how the part answers from one."""
    loose: bool = False

    def combines_with(self, other: "Reading") -> bool:
        return False


def searching(mistake: Mistake, *changes: Callable[[Search], Search]) -> tuple[Reading, ...]:
    """For code that answers rightly, but from another search."""

    def reading(change: Callable[[Search], Search]) -> Reading:
        return Reading(mistake, lambda search, answer: [answer(change(search))])

    return tuple(map(reading, changes))


def only_moves(test: Callable[[str, str], bool]) -> Callable[[Search], Search]:
    """Of the moves that the rules allow, it makes those that pass the test."""

    def change(search: Search) -> Search:
        near = moves_in(search.puzzle, search.variant)
        return replace(search, near=lambda word: [o for o in near(word) if test(word, o)])

    return change


def other_moves(test: Callable[[str, str], bool]) -> Callable[[Search], Search]:
    """It moves between any two words that pass the test."""

    def change(search: Search) -> Search:
        words = list(open_words(search.puzzle, search.variant))
        return replace(search, near=lambda word: [o for o in words if test(word, o)])

    return change


def when_found(mistake: Mistake, *tells: Callable[[Search], object]) -> tuple[Reading, ...]:
    """For code that is right where there is no ladder, and otherwise returns something else."""

    def reading(tell: Callable[[Search], object]) -> Reading:
        return Reading(mistake, lambda search, answer: [tell(search) if search else answer(search)])

    return tuple(map(reading, tells))


def for_no_ladder(*values: object) -> Reading:
    """An early return may well have the right value."""
    return Reading(
        of_ladders.WRONG_NO_LADDER,
        lambda search, answer: [
            answer(search),
            *(() if search else (*values, OtherValue("float"))),
        ],
    )


def every_path(search: Search) -> Sequence[Ladder]:
    """From the start to the target, short ones first."""
    near = moves_in(search.puzzle, search.variant)
    paths: list[Ladder] = [(search.puzzle.start,)]
    for path in paths:
        if path[-1] != search.puzzle.target and len(paths) < MAX_PATHS:
            paths += [(*path, word) for word in dict.fromkeys(near(path[-1])) if word not in path]
    return [path for path in paths if path[-1] == search.puzzle.target]


def any_path(mistake: Mistake, tell: Callable[[Search, Ladder], object]) -> Reading:
    """For code that settles for some ladder."""

    def answers(search: Search, answer: Answer) -> list[object]:
        return [tell(search, path) for path in every_path(search)] if search else [answer(search)]

    return Reading(mistake, answers, loose=True)


def _with_target(search: Search) -> Search:
    return replace(search, variant=replace(search.variant, needs_target=False))


def _same_at(at: int) -> Callable[[str, str], bool]:
    return lambda one, other: len(one) != len(other) or one[at] == other[at]


RETURNS_NOTHING = Reading(of_ladders.RETURNS_NOTHING, lambda search, answer: [None])
SKIPS_POSITION = searching(of_ladders.SKIPS_POSITION, *(only_moves(_same_at(at)) for at in (0, -1)))
OF_LISTS = (
    RETURNS_NOTHING,
    *SKIPS_POSITION,
    *searching(of_ladders.END_NOT_REQUIRED, _with_target),
)
