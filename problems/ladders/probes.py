"""The puzzles that a failing submission is run on, to find out what its mistake is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from ..diagnosis import GrowthTest
from . import mistakes
from .generators import edges, general, graphs, large, routes
from .puzzle import Puzzle
from .seeded import SeededRandom
from .shrink_steps import in_first_letters
from .variant import ALPHABET, ONE_LETTER, ONE_OR_TWO_LETTERS, Move, Variant

MAX_PROBED = 24
"""The longest list in a probe. A lock needs a dead end on every side of each open setting."""


def translated(variant: Variant, puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """Return the `puzzles`, written in a-z, in the variant's alphabet and padded to its length.

    Those that cannot be made valid are left out. A lock gets none, as its list means the opposite.
    """
    if variant.alphabet != ALPHABET:
        fitting = (p for p in puzzles if len(p.letters) <= len(variant.alphabet))
        puzzles = (p.relettered("".join(sorted(p.letters)), variant.alphabet) for p in fitting)
    if variant.lengths[0] > 1:
        puzzles = (padded(puzzle, variant.lengths[0], variant) for puzzle in puzzles)
    return [] if variant.dead_ends else variant.admitted(puzzles)


def padded(puzzle: Puzzle, length: int, variant: Variant) -> Puzzle:
    """Return `puzzle` with the same letters added to every word, until its start has `length`."""
    padding = variant.origin(length - puzzle.length)
    return puzzle.respelled(lambda word: word + padding)


def _in_a_to_z(variant: Variant) -> Variant:
    """Return the classic rules under which to draw puzzles that are then `translated`."""
    moves = ONE_OR_TWO_LETTERS if variant.edits == 2 else ONE_LETTER
    return variant.classic or Variant(moves=moves, needs_target=variant.needs_target)


def _two_ways(edits: int) -> Iterator[Puzzle]:
    """Yield puzzles with a short and a long route, in both orders of the list and the alphabet."""
    for text in (
        "aaa abb aab abb caa cba cbb",
        "aaa bba aba bba aac bac bbc",
        "aa bb ab ac cb cc bb",
    ):
        puzzle = Puzzle.parse(text).respelled(lambda word: "".join(c * edits for c in word))
        for lettered in (puzzle, puzzle.relettered("abc", "cba"), puzzle.relettered("abc", "acb")):
            yield lettered
            yield replace(lettered, words=lettered.words[::-1])


def _plain(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    """Return the `puzzles` respelled in a, b, c and so on, which no faulty alphabet lacks."""
    return [in_first_letters(puzzle, ALPHABET) for puzzle in puzzles]


@cache
def probes(variant: Variant) -> tuple[Puzzle, ...]:
    """Return about a hundred tiny puzzles that tell the misreadings apart, always the same."""
    kinds = (edges.every_list_place, edges.every_branch)
    drawn = _plain(p for kind in kinds for p in kind(_in_a_to_z(variant), "probes"))
    found = translated(variant, (*edges.CORNERS, *drawn, *_two_ways(variant.edits)))
    return tuple(dict.fromkeys(found if variant.is_classic else (*found, *_own_probes(variant))))


def _own_probes(variant: Variant) -> Iterator[Puzzle]:
    """Yield tiny puzzles that use the moves and the dead ends which parts 1-4 do not have."""
    short = (variant.lengths[0], general.length_near(variant, 3))
    letters = variant.alphabet if Move.TURN in variant.moves else variant.alphabet[:4]
    plain = replace(variant, lengths=short, alphabet=letters)
    kinds = (general.corners, general.every_position, general.every_branch)
    drawn = [puzzle for kind in kinds for puzzle in kind(plain, "probes")]
    drawn += general.crowded_words(plain, "probes")[:16]
    drawn += general.rival_routes(plain, "probes")[:12]
    return (puzzle for puzzle in drawn if len(puzzle.words) <= MAX_PROBED)


@cache
def second_opinions(variant: Variant) -> list[Puzzle]:
    """Return small puzzles unlike the probes: longer ladders, side branches and real words."""
    kinds = (edges.every_depth, graphs.trees_with_shortcuts)
    drawn = (puzzle for kind in kinds for puzzle in kind(_in_a_to_z(variant), "second"))
    texts = ("cat dog cot cog dog", "cat dog dog dot cot", "cold warm cord card ward warm")
    small = _plain(puzzle for puzzle in drawn if len(puzzle.words) <= 10)
    own = () if variant.is_classic else general.every_depth(variant, "second")
    found = translated(variant, (*map(Puzzle.parse, texts), *small))
    return [*found, *(puzzle for puzzle in own if len(puzzle.words) <= MAX_PROBED)]


def variations(puzzle: Puzzle, variant: Variant) -> list[Puzzle]:
    """Return puzzles with the same graph as `puzzle`, but other letters or another order.

    A misreading that fits the answer to `puzzle` only by chance will not fit the answers to these.
    """
    letters = variant.alphabet
    middle, turn = letters[(len(letters) - 1) // 2], 7 % len(letters)
    told = [
        puzzle.relettered(letters, letters[turn:] + letters[:turn]),
        puzzle.respelled(lambda word: word[::-1]),
        puzzle.respelled(lambda word: middle + word + middle),
        replace(puzzle, words=puzzle.words[::-1]),
        replace(puzzle, words=(*puzzle.words, letters[-2] * puzzle.length)),
    ]
    return variant.admitted(told)


def spares(variant: Variant) -> Iterator[Puzzle]:
    """Yield many more small puzzles to start shrinking from, when a failure will not shrink."""
    classic = (graphs.crowded_words, routes.rival_routes, graphs.trees_with_shortcuts)
    for seed in "123":
        for kind in (
            classic if variant.is_classic else (general.crowded_words, general.rival_routes)
        ):
            yield from kind(variant, f"spares {seed}")


def _out_of_reach(puzzle: Puzzle) -> Puzzle:
    """Return `puzzle` with a target that has no neighbour, so that a search tries every path."""
    words = dict.fromkeys((*puzzle.words, puzzle.target, "zzzz"))
    return Puzzle(puzzle.start, "zzzz", tuple(words))


def _diamonds(variant: Variant, rng: SeededRandom, count: int) -> Sequence[Puzzle]:
    if not variant.is_classic:
        return list(general.diamond_twins(rng, variant, count))
    whole, _ = large.diamond_twins(rng, variant, count)
    return whole, _out_of_reach(whole)


def _chains(variant: Variant, rng: SeededRandom, size: int) -> Sequence[Puzzle]:
    return list((large if variant.is_classic else general).chain_twins(rng, variant, size))


def growing(
    variant: Variant,
    make: Callable[[Variant, SeededRandom, int], Sequence[Puzzle]],
    steps: Iterable[int],
    failed_size: int,
) -> Iterator[Sequence[Puzzle]]:
    """Yield the puzzles that `make` gives for each of the `steps`, up to `failed_size` words."""
    rng = SeededRandom("growth")
    for puzzles in (make(variant, rng, step) for step in steps):
        if len(puzzles[0].words) >= failed_size or any(map(variant.objection, puzzles)):
            return
        yield puzzles


def growth_tests(variant: Variant) -> list[GrowthTest]:
    """Return the tests for exponential and for quadratic time that fit the variant's sizes.

    The test for exponential time comes first, since such code may look quadratic on a chain too.
    """
    rng = SeededRandom("small")
    diamonds, chain = _diamonds(variant, rng, 2)[0], _chains(variant, rng, 5)[0]
    if variant.is_classic:
        diamonds, chain = _plain((diamonds, chain))
        diamonds = _out_of_reach(diamonds)
    # Two more diamonds are only six more words, but four times as many paths.
    forks = partial(growing, variant, _diamonds, range(4, 42, 2))
    chains = partial(growing, variant, _chains, (12, 25, 50, 100, 200, 400, 800, 1600))
    tests = (
        GrowthTest(mistakes.EXPONENTIAL, "routes that fork and rejoin", forks, 4, diamonds),
        GrowthTest(mistakes.QUADRATIC, "a chain", chains, 1.6, chain),
    )
    return [test for test in tests if not (variant.dead_ends or variant.objection(test.small))]
