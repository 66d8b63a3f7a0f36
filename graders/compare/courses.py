"""The graphs to race on, each at growing sizes. Every target is listed, so all parts agree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from problems.ladders.generators.builder import new_graph
from problems.ladders.generators.large import MAX_WORDS
from problems.ladders.oracle import shortest_ladder
from problems.ladders.puzzle import LONGEST_WORD, Puzzle, Rules
from problems.ladders.seeded import SeededRandom
from solutions.fastest import fastest_finder
from solutions.neighbors import Neighbors

from ..errors import InputError

SIZES = (125, 250, 500, 1000, 2000, 4000)
PLACES = ((3, 97), (90, 30), (15, 62), (76, 48), (55, 83))
"""Where the pairs' ends stand in a list, in hundredths. The same at each size, so growth shows."""
PAIRS = len(PLACES)
MIN_WORDS, ENOUGH_WORDS = 16, 1000
OWN_NAMES = ("chain", "dense", "unreachable", "short")


@dataclass(frozen=True)
class WordList:
    words: list[str]
    file: str | None = None
    """None for the built-in one."""

    @property
    def name(self) -> str:
        return f"./{self.file}" if self.file in OWN_NAMES else self.file or "english"

    @property
    def title(self) -> str:
        return self.file or "the English list"

    def of_length(self, length: int) -> list[str]:
        """Those that an answer has to cope with."""
        return [w for w in self.words if len(w) == length and w.isascii() and w.isalpha()]


@dataclass(frozen=True)
class Course:
    name: str
    description: str
    puzzles: dict[int, list[Puzzle]]
    """The puzzles at each size."""
    words: tuple[str, ...] = ()
    """Those that were taken from a user's list, at the largest size."""

    @property
    def largest(self) -> int:
        return max(self.puzzles)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """At the largest size."""
        return [(puzzle.start, puzzle.target) for puzzle in self.puzzles[self.largest]]


def courses(source: WordList, rules: Rules, length: int | None = None) -> list[Course]:
    """The graphs for these rules. Raises InputError if the words are too few to make one."""
    rng = SeededRandom("compare")  # Always the same, so that two runs can be compared.
    connected = _connected(source, rules, length)
    sizes = _halvings(len(connected)) if len(connected) < SIZES[-1] else SIZES
    length = len(connected[0])
    isolated = _isolated_word(rng, connected, rules)
    chain = new_graph(rng, rules, 2 * rules.edits + 2).chain(SIZES[-1])
    near_pairs = _two_moves_apart(rng, connected[: sizes[0]], rules)

    def puzzle(start: str, target: str, listed: list[str]) -> Puzzle:
        return Puzzle(start, target, tuple(rng.shuffled(listed)))

    def pairs(listed: list[str]) -> list[Puzzle]:
        ends = ((a * len(listed) // 100, b * len(listed) // 100) for a, b in PLACES)
        return [puzzle(listed[a], listed[b], listed) for a, b in ends if a != b]

    def across(listed: list[str]) -> list[Puzzle]:
        return [puzzle(listed[0], listed[-1], listed)]

    def near(listed: list[str]) -> list[Puzzle]:
        return [puzzle(a, b, listed) for a, b in near_pairs]

    found = [
        Course(
            source.name,
            f"{len(connected):,} connected words among the {len(source.of_length(length)):,} of "
            f"{length} letters in {source.title}; the mean of {PAIRS} pairs",
            {size: pairs(connected[:size]) for size in sizes},
            tuple(sorted(connected)) if source.file else (),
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
        Course(
            "unreachable",
            f"words of {source.title}, and a target with no neighbour",
            {size: across([*connected[: size - 1], isolated]) for size in sizes if isolated},
        ),
        Course(
            "short",
            f"words of {source.title}, and ends that are two moves apart; the mean of such pairs",
            {size: near(connected[:size]) for size in sizes if near_pairs},
        ),
    ]
    return [course for course in found if course.puzzles]


def pair_course(source: WordList, rules: Rules, start: str, target: str) -> Course:
    """Every size holds a shortest ladder, and the words nearest to it. Raises InputError."""
    usable = source.of_length(len(start))
    whole = Puzzle(start, target, tuple(dict.fromkeys([*usable, target])))
    if objection := rules.objection(whole):
        raise InputError(f"{start} to {target} cannot be raced: {objection}. Choose another pair.")
    if not usable:
        raise InputError(
            f"No word in {source.title} has {len(start)} letters. Choose another pair."
        )
    rng, ladder = SeededRandom("compare"), shortest_ladder(whole, rules)
    nearest = _spreading([target, *(ladder or [start])], fastest_finder(usable, rules.edits))
    known = set(whole.words)
    listed = [word for word in dict.fromkeys([*nearest, *usable]) if word in known][:MAX_WORDS]
    if len(ladder) > MAX_WORDS:
        raise InputError(f"That ladder has over {MAX_WORDS:,} words. Choose a nearer pair.")
    sizes = [size for size in _halvings(len(listed)) if size >= min(len(ladder), len(listed))]
    taken = "all" if len(listed) >= len(usable) else f"{len(listed):,} of"
    return Course(
        source.name,
        f"from {start} to {target}, among {taken} the {len(usable):,} words of {len(start)} "
        f"letters in {source.title}" + ". There is no ladder" * (not ladder),
        {size: [Puzzle(start, target, tuple(rng.shuffled(listed[:size])))] for size in sizes},
        tuple(sorted(listed)) if source.file else (),
    )


def _halvings(largest: int) -> Sequence[int]:
    return [size for n in reversed(range(len(SIZES))) if (size := largest >> n) >= 4 or not n]


def _grid(size: int) -> list[str]:
    """A cube that grows a letter at a time. Its first and last words differ in every position."""
    words = sorted(map("".join, product("abcdef", repeat=5)), key=max)[:size]
    return sorted(words, key=lambda word: word == "bbbbb")


def _two_moves_apart(rng: SeededRandom, words: list[str], rules: Rules) -> list[tuple[str, str]]:
    neighbors, found = fastest_finder(words, rules.edits), []
    for start in rng.shuffled(words)[: 4 * PAIRS]:
        near = set(neighbors(start))
        far = sorted({other for word in near for other in neighbors(word)} - near - {start})
        found += [(start, rng.pick(far))] if far else []
    return found[:PAIRS]


def _connected(source: WordList, rules: Rules, length: int | None) -> list[str]:
    """The largest island, in an order in which every prefix is connected too."""
    usual = (n for n in Counter(map(len, source.words)) if 3 <= n <= LONGEST_WORD)
    best: list[str] = []
    for each in [length] if length else sorted(usual, key=lambda n: abs(n - 5)):
        best = max([best, *_islands(source.of_length(each), rules)], key=len)
        if len(best) >= ENOUGH_WORDS:
            break
    if len(best) < MIN_WORDS:
        kind = f"of {length}" if length else f"of one length, from 3 to {LONGEST_WORD}"
        fix = "Choose another --length, or give" if length else "Give"
        raise InputError(
            f"The word list needs {MIN_WORDS} connected words {kind} letters a-z, and has "
            f"{len(best)}. {fix} a larger list."
        )
    return best


def _spreading(roots: list[str], neighbors: Neighbors) -> list[str]:
    """The roots and what they reach, nearest first, as far as any course could use them."""
    found, seen = list(dict.fromkeys(roots)), set(roots)
    for word in found:
        if len(found) > MAX_WORDS:
            break
        new = sorted(set(neighbors(word)) - seen)
        seen.update(new)
        found += new
    return found


def _islands(words: list[str], rules: Rules) -> Iterator[list[str]]:
    neighbors, seen = fastest_finder(words, rules.edits), set[str]()
    for root in words:
        if root not in seen:
            seen.update(island := _spreading([root], neighbors))
            yield island[: SIZES[-1]]
            if len(island) >= SIZES[-1]:
                return


def _isolated_word(rng: SeededRandom, words: list[str], rules: Rules) -> str | None:
    """Among many short words there may be no string without a neighbour."""
    neighbors = fastest_finder(words, rules.edits)
    strings = (rng.word(len(words[0])) for _ in range(1000))
    return next((word for word in strings if not list(neighbors(word)) and word not in words), None)
