"""Small cases that cover, whatever the seed, each thing that an answer could overlook."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..puzzle import Puzzle
from ..seeded import NoRoom, SeededRandom, generator
from ..variant import ALPHABET, MAX_LENGTH, Variant
from .builder import ClassicGraph, end_to_end, make_puzzle
from .collisions import colliding_words

CORNERS = tuple(
    Puzzle.parse(text)
    for texts in (
        # The two ends are one word.
        ("a a", "a a a", "ab ab cd", "ab ab aa bb", "abc abc abc abd", "abc abc def"),
        # One move, with each end listed or not.
        ("a b", "a b b", "a b a", "a b c", "a c a b c", "b a a c", "aa ab", "aa ab ab"),
        ("aa ba ba cc", "aa ba aa", "aaa aba aba", "aaa aab aaa aab", "aaa baa aaa baa ccc"),
        # Two letters apart, with the word halfway or without.
        ("aa bb", "aa bb bb", "aa bb ab", "aa bb ab bb", "aa bb bb ab", "aa bb aa ab bb"),
        ("aaa bab bab", "aaa bab aaa bab", "aaa abb abb", "aaa bba bba", "aaa bab baa bab"),
        ("aaaa baab baab", "aaaa abab aaaa abab"),
        # Three letters apart.
        ("aaa bbb", "aaa bbb bbb", "aaa bbb aaa bbb", "aaa bbb aab", "aaa bbb aab bbb"),
        ("aaa bbb bab bbb", "aaa bbb aaa bba bbb", "aaa bbb baa bba bbb", "bbb aaa aaa aab abb"),
        ("aaa bbb aba abb aaa", "aaa bbb bbb abb aaa aab", "aaa ccc aab abb ccc"),
        ("abc def def", "abcd efgh abcd efgh", "abcd efgh abci jfgh efgh"),
        # Alike as sets of letters, or after a shift, but not in place.
        ("ab ba ba", "abc bca bca", "abc acb abc acb", "abcd bcda bcda", "abcd badc abcd badc"),
        ("abab baba baba", "aab cca cca", "abc abb abb", "abcd dabc dabb dabc"),
        # A letter twice in a word, of which one changes.
        ("aba abc abc", "aba cbc cbc", "aaaa bbbb abba bbbb", "aaaa bbbb aaab aabb abbb bbbb"),
        # Duplicates.
        ("aa bb ab ab bb bb", "aaa bbb aab aab abb abb bbb", "aaa ddd aaa aaa aab aab ddd"),
        ("aaaa cccc aabb aabb ccbb ccbb cccc cccc", "aaa bbb bbb aaa aaa aab abb bbb"),
        # The ladder has to leave the target before it can reach it.
        ("aaa abb caa cba cbb abb", "aaaaa aabbb ccaaa ccbba ccbbb aabbb aaaaa"),
        ("aa bb ac cc cb bb", "aaaa bbbb aacc ddcc ddbb bbbb", "aaa bbb ccb aac ccc bbb"),
        # A search that ranks words by their letters, and not by their distance, goes the long way.
        ("bac acc acc bba bbb bab bca bcb aca",),
        ("aaaba cacca cacca baaaa bbbcc bbaac bbcca bbabb aaabb",),
        # A cycle that leads nowhere, and a target with neighbours of its own.
        ("aaa ddd aab abb aba ddd", "aaaa dddd aaab aaac ddde ddee dddd"),
    )
    for text in texts
)


@generator("corner_cases")
def corner_cases(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    for puzzle in variant.admitted(CORNERS):
        yield puzzle.relettered(ALPHABET, rng.letters())


def crowded_puzzle(rng: SeededRandom, variant: Variant) -> Puzzle:
    """Return a puzzle of a few random words over two or three letters, which may be invalid."""
    alphabet = rng.letters(rng.between(2, 3))
    length = rng.between(variant.edits, variant.edits + 3)
    start, target, *words = (rng.word(length, alphabet) for _ in range(rng.between(3, 7)))
    if rng.chance(0.8 if variant.needs_target else 0.3):
        words.insert(rng.between(0, len(words)), target)
    return Puzzle(start, target, tuple(dict.fromkeys(words) if variant.distinct else words))


@generator("random_edge_cases")
def random_edge_cases(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    puzzles = (crowded_puzzle(rng, variant) for _ in range(40))
    return filter(variant.is_edge_case, variant.admitted(puzzles))


@generator("one_move_among_other_words")
def one_move_among_other_words(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles whose ends are one move apart, and whose other words are all unrelated."""
    for length in range(2, MAX_LENGTH + 1):
        letters = rng.letters()
        start, others = letters[:length], [rng.word(length, letters[-8:]) for _ in range(2)]
        target = rng.changed(start, rng.shuffled(range(length))[: variant.edits], letters[:-8])
        yield Puzzle(
            start,
            target,
            tuple(dict.fromkeys([*others, target] if variant.needs_target else others)),
        )


@generator("nearly_equal_calls")
def nearly_equal_calls(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles that differ in one word and in their answers, to defeat a careless cache."""
    words = ClassicGraph(rng, variant, variant.edits + 3).chain(10)
    start, target, listed, outside = words[0], words[6], tuple(words[1:7]), words[9]
    yield Puzzle(start, target, listed)
    for place in range(len(listed) - 1):
        yield Puzzle(start, target, (*listed[:place], outside, *listed[place + 1 :]))
    yield Puzzle(outside, target, listed)
    yield Puzzle(start, outside, listed)
    yield Puzzle(start, target, listed)


@generator("every_list_place")
def every_list_place(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles in which each word of a ladder comes first in the list once, and last once."""
    chain = ClassicGraph(rng, variant, variant.edits + 2).chain(4)
    for words in (chain, chain[1:], chain[:0:-1]):
        for turn in range(len(words)):
            yield Puzzle(chain[0], chain[-1], (*words[turn:], *words[:turn]))


@generator("every_letter")
def every_letter(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield ladders on which every letter is written and later overwritten, in each slot of a move.

    A search that never tries some letter is thus stopped, whichever end it starts from.
    """
    for size in range(1, variant.edits + 1):
        orders = [rng.letters() for _ in range(size)]
        for first in range(0, len(ALPHABET), 9):
            graph = ClassicGraph(rng, variant, variant.edits + 2)
            graph.step()
            for letters in zip(*(order[first : first + 9] for order in orders), strict=True):
                _write(rng, graph, letters)
            _overwrite_all(graph)
            yield end_to_end(rng, variant, graph.words)


@generator("every_letter_in_the_shortest_words")
def every_letter_in_the_shortest_words(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield a puzzle for each letter in which one move rewrites the whole word with that letter.

    Some code has a separate branch for words so short.
    """
    for length in range(1, variant.edits + 1):
        for letter in ALPHABET:
            target = letter * length
            yield make_puzzle(rng, variant, rng.changed(target, range(length)), target, [])


def _write(rng: SeededRandom, graph: ClassicGraph, letters: Sequence[str]) -> None:
    for _ in range(6):
        last = graph.words[-1]
        for positions in rng.shuffled(combinations(range(len(last)), len(letters))):
            new = dict(zip(positions, letters, strict=True))
            word = "".join(new.get(i, old) for i, old in enumerate(last))
            if all(last[i] != word[i] for i in positions) and graph.attach(last, [word]):
                return
        graph.step()
    raise NoRoom


def _overwrite_all(graph: ClassicGraph) -> None:
    """Extend the chain in `graph` until every position is overwritten, and by one word more."""
    stale = dict(enumerate(graph.words[-1]))
    while stale:
        word = graph.step()
        stale = {i: letter for i, letter in stale.items() if word[i] == letter}
    graph.step()


def _extend(graph: ClassicGraph, moves: Sequence[Sequence[int]]) -> list[str]:
    """Extend the chain in `graph` by a move at each set of positions in `moves`, and return it.

    A random step goes between two moves that would otherwise make a shortcut.
    """
    for move in moves:
        for _ in range(10):
            if graph.attach_by(graph.words[-1], [move], tries=4):
                break
            graph.step()
        else:
            raise NoRoom
    return graph.words


@generator("every_position")
def every_position(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield, for every word length, a ladder that needs a one-letter move at every position."""
    for length in range(variant.edits + 2, MAX_LENGTH + 1):
        singles = rng.shuffled((i,) for i in range(length))
        yield end_to_end(rng, variant, _extend(ClassicGraph(rng, variant, length), singles))


@generator("every_pair_of_positions")
def every_pair_of_positions(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield ladders that need two-letter moves at many different pairs of positions.

    Words of 4, 5 and 10 letters get every pair, and other lengths one pair for each gap. Every
    pair at every length would be unfair to answers that try 26 x 26 letters for each pair.
    """
    for length in range(4, MAX_LENGTH + 1) if variant.edits > 1 else ():
        pairs = list(combinations(range(length), 2))
        if 5 < length < MAX_LENGTH:
            pairs = [rng.pick([(i, j) for i, j in pairs if j - i == g]) for g in range(1, length)]
        yield end_to_end(
            rng, variant, _extend(ClassicGraph(rng, variant, length), rng.shuffled(pairs))
        )


@generator("one_letter_too_many")
def one_letter_too_many(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield, for each position, words that would be neighbours if that position were ignored."""
    for length in range(variant.edits + 1, MAX_LENGTH + 1):
        for position in range(length):
            others = rng.shuffled(i for i in range(length) if i != position)
            near = rng.word(length)
            far = rng.changed(near, [position, *others[: variant.edits]])
            beyond = rng.changed(far, others[-1:])
            yield make_puzzle(rng, variant, near, rng.pick([far, beyond]), [far])


@generator("every_depth")
def every_depth(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield ladders of 2 to 9 moves, each whole and with a word missing.

    With odd and even lengths, a search from both ends has to meet on a word and on a move.
    """
    for size in range(3, 11):
        chain = ClassicGraph(rng, variant, variant.edits + 2).chain(size)
        puzzle = end_to_end(rng, variant, chain)
        yield puzzle
        yield puzzle.without(rng.pick(chain[1:-1]))
        yield puzzle.without(puzzle.target)


@generator("every_branch")
def every_branch(rng: SeededRandom, variant: Variant) -> Iterator[Puzzle]:
    """Yield puzzles whose route forks three ways, with the target behind each branch in turn."""
    for along_one_line in (True, False):
        graph = ClassicGraph(rng, variant, variant.edits + 3)
        fork = graph.step()
        moves = graph.open_moves(fork)[:3]
        prongs = [rng.changed(fork, moves[0] if along_one_line else move) for move in moves]
        if len(set(prongs)) < len(prongs):
            raise NoRoom
        for prong in prongs:
            graph.add(prong)
        for tip in [graph.attach_by(prong, graph.open_moves(prong)) for prong in prongs]:
            if tip is None:
                raise NoRoom
            yield make_puzzle(rng, variant, graph.words[0], tip, graph.words)
            yield make_puzzle(rng, variant, tip, graph.words[0], graph.words)


EDGES = (
    corner_cases,
    random_edge_cases,
    one_move_among_other_words,
    nearly_equal_calls,
    every_list_place,
    every_depth,
    every_branch,
    every_letter_in_the_shortest_words,
    every_letter,
    one_letter_too_many,
    every_position,
    every_pair_of_positions,
    colliding_words,
)
