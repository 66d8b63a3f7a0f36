"""The word graphs that strategies race on, each at several growing sizes, for any part."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from problems.ladders.generators.builder import ClassicGraph
from problems.ladders.generators.general import room_for, roomy_length
from problems.ladders.generators.general_builder import Graph, puzzle_on
from problems.ladders.oracle import BestLadders, Neighbours
from problems.ladders.problem import LadderProblem
from problems.ladders.puzzle import Puzzle
from problems.ladders.seeded import SeededRandom
from problems.ladders.variant import MAX_WORDS, Variant, span

from ..errors import InputError

SIZES = (125, 250, 500, 1000, 2000, 4000)
PLACES = ((3, 97), (90, 30), (15, 62), (76, 48), (55, 83))
"""Where each query's start and target stand in a course's list, in hundredths of its length.

The places are the same at every size, so that only the size changes the work.
"""
PAIRS = len(PLACES)
MIN_WORDS, MIN_ENGLISH_WORDS, ENOUGH_WORDS = 16, 200, 1000
MAX_SETTINGS = 10_000
"""The most settings that a search visits on the course of an open lock."""
OWN_NAMES = ("chain", "dense", "unreachable", "short")


@dataclass(frozen=True)
class WordList:
    """The real words from which courses are made: the built-in English list, or a user's file."""

    words: list[str]
    file: str | None = None
    """The name of the user's word file, or None for the built-in list."""

    @property
    def name(self) -> str:
        return f"./{self.file}" if self.file in OWN_NAMES else self.file or "english"

    @property
    def title(self) -> str:
        return self.file or "the English list"

    def of_lengths(self, lengths: tuple[int, int]) -> list[str]:
        """Return the list's words that use only a-z, and whose lengths are within the bounds."""
        fewest, most = lengths
        return [w for w in self.words if fewest <= len(w) <= most and w.isascii() and w.isalpha()]


@dataclass(frozen=True)
class Course:
    """One kind of word graph to race on, with the queries to time at each size."""

    name: str
    description: str
    puzzles: dict[int, list[Puzzle]]
    """The queries for each size, where the size is the number of words that a search may visit."""
    words: tuple[str, ...] = ()
    """The words that the largest size took from a user's word file, if any."""

    @property
    def largest(self) -> int:
        return max(self.puzzles)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """The start and the target of each query at the largest size."""
        return [(puzzle.start, puzzle.target) for puzzle in self.puzzles[self.largest]]


def courses(source: WordList, problem: LadderProblem, length: int | None = None) -> list[Course]:
    """Return the courses that fit a problem's rules, with real words from `source` if they do.

    `length` chooses the words' length. Raises InputError if a user's file has too few words.
    """
    variant, rng = problem.variant, SeededRandom("compare")  # Fixed, so that runs can be compared.
    most = room_for(variant, SIZES[-1])
    connected, lengths = _connected(source, variant, length)
    if source.file or len(connected) >= min(most, MIN_ENGLISH_WORDS):
        connected, name, title = connected[:most], source.name, source.title
        among = f" among the {len(source.of_lengths(lengths)):,} of {span(lengths)} letters"
    else:
        connected = _cluster(rng, replace(variant, lengths=lengths) if length else variant, most)
        name, title, among = "cluster", "a random cluster", ""
    isolated = _isolated_word(rng, connected, variant)
    chain = _chain(rng, variant, most)
    near_pairs = _two_moves_apart(rng, connected[: _sizes(len(connected))[0]], variant)

    def course(
        name: str, description: str, words: list[str], ends: Callable[[list[str]], _Ends]
    ) -> Course:
        queries = {
            size: _queries(rng, problem, words[:size], ends(words[:size]))
            for size in _sizes(len(words))
        }
        return Course(name, description, {size: each for size, each in queries.items() if each})

    spread = course(name, "", connected, partial(_spread_out, variant))
    found = [
        _described(spread, f"{among} in {title}", connected if source.file else []),
        course("chain", "one long ladder that uses every word", chain, _end_to_end),
        course(
            "dense",
            "every word that a few letters can spell, from corner to corner",
            _grid()[:most] if variant.classic else [],
            lambda words: [(words[0], "bbbbb")] if "bbbbb" in words else [],
        ),
        course(
            "unreachable",
            f"words of {title}, and a target that has no neighbour",
            [isolated, *connected[:-1]] if isolated else [],
            lambda words: [(words[1], words[0])] if words else [],
        ),
        course(
            "short",
            f"words of {title}, and ends that are two moves apart; the mean of such pairs",
            connected,
            lambda _: near_pairs,
        ),
        *([_open_lock(rng, variant)] if variant.dead_ends else []),
    ]
    return [each for each in found if each.puzzles]


def _described(course: Course, where: str, words: list[str]) -> Course:
    """Return the `course` on connected words, described by the largest size that the part allows.

    `words` are those of a user's file, in the order in which the course takes them.
    """
    if not course.puzzles:
        return course
    pairs = f"the mean of {len(course.pairs)} pairs" if course.pairs[1:] else "one pair"
    description = f"{course.largest:,} connected words{where}; {pairs}"
    return replace(course, description=description, words=tuple(sorted(words[: course.largest])))


def _open_lock(rng: SeededRandom, variant: Variant) -> Course:
    """Return a course on a lock whose few dead ends leave a search free to visit most settings."""
    start = variant.origin(variant.lengths[1])
    count = min(variant.sizes[1], len(variant.alphabet) ** len(start) // 20)
    drawn = dict.fromkeys(rng.word(len(start), variant.alphabet) for _ in range(count))
    lock = Puzzle(start, start, tuple(word for word in drawn if word != start))
    nearest = _spreading([start], BestLadders(lock, variant).neighbours, MAX_SETTINGS)
    sizes = _halvings(min(len(nearest), MAX_SETTINGS))
    puzzles = {size: variant.admitted([replace(lock, target=nearest[size - 1])]) for size in sizes}
    return Course(
        "open",
        f"a lock with {len(lock.words):,} scattered dead ends, where the words are the settings "
        "nearest to the start, and the target is the farthest of them",
        {size: each for size, each in puzzles.items() if each},
    )


def pair_course(source: WordList, problem: LadderProblem, start: str, target: str) -> Course:
    """Return a course with the one query from `start` to `target`. Raises InputError.

    Every size holds a shortest ladder, and as many of the words nearest to it as fit.
    """
    variant = problem.variant
    if objection := variant.objection(Puzzle(start, target, (target,))):
        raise InputError(f"{start} to {target} cannot be raced: {objection}. Choose another pair.")
    lengths = _lengths_around(variant, len(start), len(target))
    if not (usable := source.of_lengths(lengths)):
        raise InputError(
            f"No word in {source.title} has {span(lengths)} letters. Choose another pair."
        )
    known, most = dict.fromkeys([*usable, target]), variant.sizes[1]
    ladder = BestLadders(Puzzle(start, target, tuple(known)), variant, problem.cost).ladder
    if len(ladder) > most:
        raise InputError(f"The ladder has over {most:,} words. Choose a nearer pair.")
    nearest = _spreading([target, *(ladder or [start])], _neighbours(usable, variant))
    listed = [word for word in dict.fromkeys([*nearest, *usable]) if word in known][:most]
    sizes = [size for size in _halvings(len(listed)) if size >= min(len(ladder), len(listed))]
    taken = "all" if len(listed) >= len(usable) else f"{len(listed):,} of"
    rng, outcome = SeededRandom("compare"), "" if ladder else ". There is no ladder"
    return Course(
        source.name,
        f"from {start} to {target}, among {taken} the {len(usable):,} words of {span(lengths)} "
        f"letters in {source.title}{outcome}",
        {size: [Puzzle(start, target, tuple(rng.shuffled(listed[:size])))] for size in sizes},
        tuple(sorted(listed)) if source.file else (),
    )


_Ends = Sequence[tuple[str, str]]


def _queries(
    rng: SeededRandom, problem: LadderProblem, words: list[str], ends: _Ends
) -> list[Puzzle]:
    """Return a puzzle on the `words` for each start and target in `ends`, if the part allows it."""
    if problem.variant.dead_ends:
        puzzles = (puzzle_on(rng, problem.variant, *pair, words) for pair in ends)
    else:  # The target is always listed, so that every part has the same ladders.
        puzzles = (Puzzle(*pair, tuple(rng.shuffled(words))) for pair in ends)
    return [puzzle for puzzle in puzzles if not problem.objection(puzzle)]


def _spread_out(variant: Variant, words: list[str]) -> _Ends:
    """Return the pairs at the `PLACES`. A search on a lock always starts from the first word."""
    places = ((0 if variant.dead_ends else a, b) for a, b in PLACES)
    pairs = ((words[a * len(words) // 100], words[b * len(words) // 100]) for a, b in places)
    return [(start, target) for start, target in pairs if start != target]


def _end_to_end(words: list[str]) -> _Ends:
    return [(words[0], words[-1])]


def _sizes(largest: int) -> Sequence[int]:
    return SIZES if largest >= SIZES[-1] else _halvings(largest)


def _halvings(largest: int) -> Sequence[int]:
    return [size for n in reversed(range(len(SIZES))) if (size := largest >> n) >= 4 or not n]


def _grid() -> list[str]:
    """Return all five-letter words over a-f, ordered so that any prefix uses few letters."""
    return sorted(map("".join, product("abcdef", repeat=5)), key=max)


def _chain(rng: SeededRandom, variant: Variant, size: int) -> list[str]:
    if variant.is_classic and variant.lengths[1] >= (length := 2 * variant.edits + 2):
        return ClassicGraph(rng, variant, length).chain(size)
    return Graph.new(rng, variant, roomy_length(variant, size)).chain(size - 1)


def _cluster(rng: SeededRandom, variant: Variant, size: int) -> list[str]:
    """Return up to `size` words, each of which is one random move from an earlier word."""
    graph = Graph.new(rng, variant, roomy_length(variant))
    for _ in range(20 * size):
        word = graph.moved(rng.pick(graph.words))
        if len(graph.words) < size and word not in graph.touching(word):
            graph.add(word)
    return graph.words


def _neighbours(words: list[str], variant: Variant) -> Neighbours:
    """Return a function that gives the `words` which are at most one move from any word."""
    open_list = replace(variant, dead_ends=False, needs_target=True)
    return BestLadders(Puzzle("", "", tuple(words)), open_list).neighbours


def _two_moves_apart(rng: SeededRandom, words: list[str], variant: Variant) -> _Ends:
    neighbours, found = _neighbours(words, variant), []
    for start in words[:1] if variant.dead_ends else rng.shuffled(words)[: 4 * PAIRS]:
        near = set(neighbours(start))
        far = sorted({other for word in near for other in neighbours(word)} - near)
        found += [(start, rng.pick(far))] if far else []
    return found[:PAIRS]


def _lengths_around(variant: Variant, *lengths: int) -> tuple[int, int]:
    """Return bounds that hold the `lengths`, and one letter either side if moves change lengths."""
    (fewest, most), slack = variant.lengths, int(variant.mixes_lengths)
    return max(fewest, min(lengths) - slack), min(most, max(lengths) + slack)


def _connected(
    source: WordList, variant: Variant, length: int | None
) -> tuple[list[str], tuple[int, int]]:
    """Return the largest set of connected real words, and the bounds on their lengths.

    Every prefix of the words is connected too. There are none if the part's words are not English.
    """
    if not variant.classic:
        return [], variant.lengths
    shortest, longest = variant.lengths
    if length and not shortest <= length <= longest:
        raise InputError(
            f"This part's words have {span(variant.lengths)} letters. Change --length."
        )
    shortest = min(max(shortest, 3), longest)
    usual = (n for n in Counter(map(len, source.words)) if shortest <= n <= longest)
    best: list[str] = []
    lengths = _lengths_around(variant, length or shortest)
    for each in [length] if length else sorted(usual, key=lambda n: abs(n - 5)):
        around = _lengths_around(variant, each)
        for component in _components(source.of_lengths(around), variant):
            if len(component) > len(best):
                best, lengths = component, around
        if len(best) >= ENOUGH_WORDS:
            break
    if source.file and len(best) < MIN_WORDS:
        kind = f"of {length}" if length else f"of one length, from {shortest} to {longest}"
        fix = "Choose another --length, or give" if length else "Give"
        raise InputError(
            f"The word list needs {MIN_WORDS} connected words {kind} letters a-z, and has "
            f"{len(best)}. {fix} a larger list."
        )
    return best, lengths


def _spreading(roots: list[str], neighbours: Neighbours, most: int = MAX_WORDS) -> list[str]:
    """Return the `roots` and the words that they reach, nearest first, up to about `most`."""
    found, seen = list(dict.fromkeys(roots)), set(roots)
    for word in found:
        if len(found) > most:
            break
        new = sorted(set(neighbours(word)) - seen)
        seen.update(new)
        found += new
    return found


def _components(words: list[str], variant: Variant) -> Iterator[list[str]]:
    neighbours, seen = _neighbours(words, variant), set[str]()
    for root in words:
        if root not in seen:
            seen.update(component := _spreading([root], neighbours))
            yield component[: SIZES[-1]]
            if len(component) >= SIZES[-1]:
                return


def _isolated_word(rng: SeededRandom, words: list[str], variant: Variant) -> str | None:
    """Return a random string that has no neighbour among the `words`, or None if none is found."""
    neighbours = _neighbours(words, variant)
    strings = (rng.word(len(words[0]), variant.alphabet) for _ in range(1000))
    return next((word for word in strings if not neighbours(word)), None)
