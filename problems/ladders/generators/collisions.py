"""Cases that defeat code which stands a 32-bit number in for a word, such as the word's hash."""

from collections.abc import Iterator

from ..puzzle import Puzzle
from ..seeded import SeededRandom, generator
from ..variant import Variant
from .builder import end_to_end, make_puzzle

POLYNOMIAL_COLLISIONS = {
    (26, 2**32): ("hymwvkx", "vvzohit"),
    (27, 2**32): ("mwoccjc", "xywwawy"),
    (31, 2**32): ("wyuzhsc", "dnshmor"),  # Java's String.hashCode.
    (33, 2**32): ("frjjrid", "wfaoqux"),
    (131, 2**32): ("eksrkca", "vksspvw"),
    (26, 10**9 + 7): ("davqnqw", "mtinvnb"),
    (27, 10**9 + 7): ("myupbuy", "urwpxdv"),
    (31, 10**9 + 7): ("ktpivvx", "iltukhi"),
    (131, 10**9 + 7): ("wummgdh", "pnaeqen"),
}
"""For a base and a modulus, two words that are the same number when letters are read as digits."""
BACKWARD_COLLISIONS = {
    (26, 2**32): ("lavtlqp", "pcjczsb"),
    (31, 10**9 + 7): ("gqabynj", "sysmygz"),
    (31, 10**9 + 9): ("ewwhelz", "mqulvra"),
}
"""Like `POLYNOMIAL_COLLISIONS`, but with a word's first letter as its lowest digit."""
OTHER_COLLISIONS = {"FNV-1a": ("niebjve", "rglrytw"), "CRC-32": ("iefdemo", "ujuabwy")}


@generator("colliding_words")
def colliding_words(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield, for each pair of colliding words, a ladder through both, and two puzzles without.

    Code that takes one word for the other loses the ladder, or finds a ladder that is not there.
    """
    for table in (POLYNOMIAL_COLLISIONS, BACKWARD_COLLISIONS, OTHER_COLLISIONS):
        for one, other in map(rng.shuffled, table.values()):
            moves = _moves_between(rng, variant, one, other)
            way = [rng.changed(one, moves[-1]), one]
            for move in moves:
                way.append("".join(other[i] if i in move else old for i, old in enumerate(way[-1])))
            way.append(rng.changed(other, moves[0]))
            yield end_to_end(rng, variant, way)
            yield make_puzzle(rng, variant, way[0], way[2], [other])
            last = rng.word(1)  # The patterns with a wildcard for this letter collide too.
            yield make_puzzle(rng, variant, one + last, other + last, [])


def _moves_between(rng: SeededRandom, variant: Variant, one: str, other: str) -> list[list[int]]:
    """Return the positions that each move changes on a shortest way from `one` to `other`."""
    places = rng.shuffled(i for i, letter in enumerate(one) if letter != other[i])
    return [places[at : at + variant.edits] for at in range(0, len(places), variant.edits)]
