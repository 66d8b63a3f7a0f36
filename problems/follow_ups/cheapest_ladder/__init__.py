"""Part 9: the least total cost of a ladder, where a move costs the distance between its letters."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...ladders import mistakes
from ...ladders.answers import INFINITY, Answer, for_no_ladder
from ...ladders.generators.large import FOR_LARGE_LISTS
from ...ladders.groups import standard_groups
from ...ladders.misreadings import LadderMisreading
from ...ladders.oracle import BestLadders, unit_cost
from ...ladders.problem import LadderProblem, ladder_parameters
from ...ladders.puzzle import Puzzle
from ...ladders.seeded import SeededRandom, generator
from ...ladders.variant import ALPHABET, Variant
from ...part import Part
from ...signature import Scalar, Signature


def letter_distance(one: str, other: str) -> int:
    """Return the cost of a move: how far apart the two words' letters are in the alphabet."""
    return sum(abs(ord(a) - ord(b)) for a, b in zip(one, other, strict=True))


def _round_the_alphabet(one: str, other: str) -> int:
    return min(straight := letter_distance(one, other), len(ALPHABET) - straight)


def _real_costs(right: object, best: BestLadders) -> list[int]:
    """Return what each of the ladders in `best` really costs, or [-1] if there is none."""
    return [replace(best, cost=letter_distance, chosen=each).total_cost for each in best] or [-1]


def _by_first_cost(right: object, best: BestLadders) -> list[int]:
    """Return every answer of a Dijkstra's search that never lowers a word's first cost."""
    start, target, found = best.puzzle.start, best.puzzle.target, set()
    states = [({start: 0}, frozenset[str]())]
    for costs, done in states:
        waiting = {word: cost for word, cost in costs.items() if word not in done}
        if target in costs or not waiting:
            found.add(costs.get(target, -1))
        elif len(states) < 500:
            for word in (word for word in waiting if waiting[word] == min(waiting.values())):
                new = {o: costs[word] + letter_distance(word, o) for o in best.neighbours(word)}
                states.append((new | costs, done | {word}))
    return list(found)


# The smallest puzzles that defeat taking the fewest moves, keeping the first way to a word, and
# treating z as next to a.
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


@generator("dear_shortcuts", classic=False)
def costly_shortcuts(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield grids of far-apart letters, where the cheapest way is seldom the shortest."""
    for _ in range(40):
        rows, columns = (sorted(rng.letters(rng.between(3, 5))) for _ in range(2))
        words = [row + column for row in rows for column in columns if rng.chance(0.5)][:11]
        if len(words) > 3:
            start, *listed = rng.shuffled(words)
            yield Puzzle(start, listed[-1], tuple(rng.shuffled(listed)))


@generator("known_traps", classic=False)
def known_traps(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield each of the `TRAPS`, also with the alphabet reversed, behind a random prefix."""
    for trap in TRAPS:
        for puzzle in (trap, trap.relettered(ALPHABET, ALPHABET[::-1])):
            padded = puzzle.respelled(rng.word(rng.between(0, 3)).__add__)
            yield replace(padded, words=tuple(rng.shuffled(padded.words)))


TOTAL_COST = Answer(
    Scalar.INT,
    lambda best: best.total_cost,
    misreadings=(
        for_no_ladder(None, 0, False, INFINITY),
        LadderMisreading(mistakes.FEWEST_MOVES, cost=unit_cost, returns=_real_costs),
        LadderMisreading(mistakes.FIRST_COST, returns=_by_first_cost),
        LadderMisreading(mistakes.COUNTS_NOT_COSTS, cost=unit_cost),
        LadderMisreading(
            mistakes.COUNTS_NOT_COSTS,
            cost=unit_cost,
            returns=lambda _, best: [len(best.ladder) or -1],
        ),
        LadderMisreading(mistakes.WRAPS_ALPHABET, cost=_round_the_alphabet),
    ),
)
PROBLEM = LadderProblem(Variant(), TOTAL_COST, cost=letter_distance, traps=TRAPS)
PARAMETERS = ladder_parameters("begin_word", "end_word", "word_list")
EXAMPLES = ("bad bed bed", "bad cab bay cay bac cac cab", "bad cab bay cay")
PART = Part(
    number=9,
    id="cheapest-ladder",
    signature=Signature(("cheapest_ladder",), PARAMETERS, TOTAL_COST.type),
    problem=PROBLEM,
    groups=standard_groups(
        PROBLEM, EXAMPLES, FOR_LARGE_LISTS, random=(known_traps, costly_shortcuts)
    ),
    folder=Path(__file__).parent,
)
