from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, starmap
from pathlib import Path

from ...ladders.generators.large import FOR_LARGE_LISTS
from ...ladders.problem import ladder_parameters
from ...ladders.puzzle import ALPHABET, Ladder, Puzzle
from ...ladders.seeded import SeededRandom
from ...part import Part
from ...signature import Scalar, Signature
from ...variants import mistakes
from ...variants.answers import total_cost, word_count
from ...variants.groups import variant_groups
from ...variants.misreadings import OF_LISTS, Answer, Reading, for_no_ladder, searching, when_found
from ...variants.oracle import Search, moves_in, one_each
from ...variants.problem import VariantProblem
from ...variants.rules import Variant


def letter_distance(one: str, other: str) -> int:
    return sum(abs(ord(a) - ord(b)) for a, b in zip(one, other, strict=True))


def _round_the_alphabet(one: str, other: str) -> int:
    return min(distance := letter_distance(one, other), len(ALPHABET) - distance)


def _cost_of(ladder: Ladder) -> int:
    return sum(starmap(letter_distance, pairwise(ladder)))


def _fewest_moves(search: Search) -> Search:
    return replace(search, cost=one_each)


def _by_fewest_moves(search: Search, answer: Answer) -> list[int]:
    return list(map(_cost_of, _fewest_moves(search).ladders())) or [-1]


def _by_first_cost(search: Search, answer: Answer) -> list[int]:
    """The cheapest word is expanded next, in any order among equals, but none is ever improved."""
    near, found = moves_in(search.puzzle, search.variant), set()
    states = [({search.puzzle.start: 0}, frozenset[str]())]
    for costs, done in states:
        waiting = {word: cost for word, cost in costs.items() if word not in done}
        if search.puzzle.target in costs or not waiting:
            found.add(costs.get(search.puzzle.target, -1))
        elif len(states) < 500:
            for word in (word for word in waiting if waiting[word] == min(waiting.values())):
                new = {other: costs[word] + letter_distance(word, other) for other in near(word)}
                states.append((new | costs, done | {word}))
    return list(found)


# The smallest on which the fewest moves, the first way to a word, or a wrapped alphabet mislead.
TRAPS = tuple(
    Puzzle.parse(text)
    for text in (
        "ab ca ac bc ba gb ga ca",
        "ca ab ga gb ba bc ac ab",
        "bc cg bg ba ca cg",
        "ee af ae ff fe af",
        "bbc ccg bbg bba bca bcg ccg",
        "a z z",
        # The cheap way to dda arrives only after a search by moves has gone on from there.
        "aaa dea zaa zda dda aab abb bbb bdb ddb dea",
    )
)


def dear_shortcuts(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Grids of far-flung letters with holes, where the cheapest way is seldom the shortest."""
    for _ in range(40):
        rows, columns = (sorted(rng.letters(rng.between(3, 5))) for _ in range(2))
        words = [row + column for row in rows for column in columns if rng.chance(0.5)][:11]
        if len(words) > 3:
            start, *listed = rng.shuffled(words)
            yield Puzzle(start, listed[-1], tuple(rng.shuffled(listed)))


def known_traps(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Mirrored and padded, so that no seed lacks them."""
    for trap in TRAPS:
        for puzzle in (trap, trap.relettered(ALPHABET, ALPHABET[::-1])):
            padded = puzzle.respelled(rng.word(rng.between(0, 3)).__add__)
            yield replace(padded, words=tuple(rng.shuffled(padded.words)))


PROBLEM = VariantProblem(
    Variant(),
    total_cost,
    cost=letter_distance,
    readings=(
        for_no_ladder(None, 0, False),
        Reading(mistakes.FEWEST_MOVES, _by_fewest_moves),
        Reading(mistakes.FIRST_COST, _by_first_cost),
        *searching(mistakes.COUNTS_NOT_COSTS, _fewest_moves),
        *when_found(mistakes.COUNTS_NOT_COSTS, lambda search: word_count(_fewest_moves(search))),
        *searching(mistakes.WRAPS_ALPHABET, lambda s: replace(s, cost=_round_the_alphabet)),
        *OF_LISTS,
    ),
    traps=TRAPS,
)
EXAMPLES = ("bad bed bed", "bad cab bay cay bac cac cab", "bad cab bay cay")
PART = Part(
    number=9,
    id="cheapest-ladder",
    signature=Signature(
        ("cheapest_ladder",), ladder_parameters("begin_word", "end_word", "word_list"), Scalar.INT
    ),
    problem=PROBLEM,
    groups=variant_groups(
        PROBLEM,
        list(map(Puzzle.parse, EXAMPLES)),
        random=(known_traps, dear_shortcuts),
        timed=(),
        timed_of_ladders=FOR_LARGE_LISTS,
    ),
    folder=Path(__file__).parent,
)
