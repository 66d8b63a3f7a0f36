"""The graphs to race on, each at growing sizes. Every target is listed, so all parts agree."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from problems.ladders.generators.builder import new_graph
from problems.ladders.puzzle import LONGEST_WORD, Puzzle, Rules
from problems.ladders.seeded import SeededRandom
from solutions.fastest import fastest_finder

from ..errors import InputError

SIZES = (250, 500, 1000, 2000, 4000)
PAIRS = 5
FEWEST_WORDS = 16


@dataclass(frozen=True)
class Course:
    name: str
    description: str
    puzzles: dict[int, list[Puzzle]]
    """The puzzles at each size."""


def courses(words: list[str], rules: Rules) -> list[Course]:
    """The graphs for these rules. Raises InputError if the words are too few to make one."""
    rng = SeededRandom("compare")  # Always the same, so that two runs can be compared.
    connected = _connected(words, rules)
    sizes = [size for size in SIZES if size <= len(connected)]
    if len(sizes) < len(SIZES):
        sizes = [size for n in reversed(range(5)) if (size := len(connected) >> n) >= 4]
    length = len(connected[0])
    isolated = _isolated_word(rng, connected, rules)
    chain = new_graph(rng, rules, 2 * rules.edits + 2).chain(SIZES[-1])

    def puzzle(start: str, target: str, listed: list[str]) -> Puzzle:
        return Puzzle(start, target, tuple(rng.shuffled(listed)))

    def pairs(listed: list[str]) -> list[Puzzle]:
        return [puzzle(a, b, listed) for a, b in (rng.shuffled(listed)[:2] for _ in range(PAIRS))]

    def across(listed: list[str]) -> list[Puzzle]:
        return [puzzle(listed[0], listed[-1], listed)]

    found = [
        Course(
            "english",
            f"connected {length}-letter words of the dictionary; the mean of {PAIRS} random pairs",
            {size: pairs(connected[:size]) for size in sizes},
        ),
        Course(
            "chain",
            "one long ladder that uses every word",
            {size: across(chain[:size]) for size in SIZES},
        ),
        Course(
            "dense",
            "every word that a few letters can spell, from corner to corner",
            {size: across(_grid(size)) for size in SIZES},
        ),
    ]
    if isolated:
        cases = {size: across([*connected[: size - 1], isolated]) for size in sizes}
        found.append(
            Course("unreachable", "dictionary words, and a target with no neighbour", cases)
        )
    return found


def _grid(size: int) -> list[str]:
    """A cube that grows a letter at a time. Its first and last words differ in every position."""
    words = sorted(map("".join, product("abcdef", repeat=5)), key=max)[:size]
    return sorted(words, key=lambda word: word == "bbbbb")


def _connected(words: list[str], rules: Rules) -> list[str]:
    """The largest island, in an order in which every prefix is connected too."""
    usable = [word for word in words if word.isascii() and 3 <= len(word) <= LONGEST_WORD]
    lengths = sorted(Counter(map(len, usable)), key=lambda length: abs(length - 5))
    best: list[str] = []
    for length in lengths:
        islands = _islands([word for word in usable if len(word) == length], rules)
        best = max([best, *islands], key=len)
        if len(best) >= SIZES[2]:
            break
    if len(best) < FEWEST_WORDS:
        raise InputError(
            f"The word list needs {FEWEST_WORDS} connected words of one length, from 3 to "
            f"{LONGEST_WORD} letters a-z, and has {len(best)}. Give a larger one."
        )
    return best


def _islands(words: list[str], rules: Rules) -> Iterator[list[str]]:
    neighbors, seen = fastest_finder(words, rules.edits), set()
    for root in words:
        if root not in seen:
            seen.add(root)
            island = [root]
            for word in island:
                new = sorted(set(neighbors(word)) - seen)
                seen.update(new)
                island += new
                if len(island) >= SIZES[-1]:
                    yield island[: SIZES[-1]]
                    return
            yield island


def _isolated_word(rng: SeededRandom, words: list[str], rules: Rules) -> str | None:
    """Among many short words there may be no string without a neighbour."""
    neighbors = fastest_finder(words, rules.edits)
    strings = (rng.word(len(words[0])) for _ in range(1000))
    return next((word for word in strings if not list(neighbors(word)) and word not in words), None)
