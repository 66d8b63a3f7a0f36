"""Small cases that cover, whatever the seed, each thing that an answer could overlook."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..puzzle import ALPHABET, LONGEST_WORD, Puzzle, Rules
from ..seeded import NoRoom, SeededRandom
from .builder import GraphBuilder, end_to_end, make_puzzle, new_graph, without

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
        # A cycle that leads nowhere, and a target with neighbours of its own.
        ("aaa ddd aab abb aba ddd", "aaaa dddd aaab aaac ddde ddee dddd"),
    )
    for text in texts
)


def corner_cases(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    for puzzle in filter(rules.admits, CORNERS):
        yield puzzle.relettered(ALPHABET, rng.letters())


def crowded_puzzle(rng: SeededRandom, rules: Rules) -> Puzzle:
    """A few random words over two or three letters. The rules may not admit it."""
    alphabet = rng.letters(rng.between(2, 3))
    length = rng.between(rules.edits, rules.edits + 3)
    start, target, *words = (rng.word(length, alphabet) for _ in range(rng.between(3, 7)))
    if rng.chance(0.8 if rules.needs_target else 0.3):
        words.insert(rng.between(0, len(words)), target)
    return Puzzle(start, target, tuple(dict.fromkeys(words) if rules.distinct else words))


def random_edge_cases(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    puzzles = (crowded_puzzle(rng, rules) for _ in range(40))
    return (puzzle for puzzle in puzzles if rules.admits(puzzle) and rules.is_edge_case(puzzle))


def one_move_among_other_words(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """The list has nothing in common with the two ends, and the ladder needs none of it."""
    for length in range(2, LONGEST_WORD + 1):
        letters = rng.letters()
        start, others = letters[:length], [rng.word(length, letters[-8:]) for _ in range(2)]
        target = rng.changed(start, rng.shuffled(range(length))[: rules.edits], letters[:-8])
        yield Puzzle(start, target, (*dict.fromkeys(others), *[target] * rules.needs_target))


def nearly_equal_calls(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Calls that differ in one word and in their answers. Defeats a cache that is keyed on less."""
    words = new_graph(rng, rules, rules.edits + 3).chain(10)
    start, target, listed, outside = words[0], words[6], tuple(words[1:7]), words[9]
    yield Puzzle(start, target, listed)
    for place in range(len(listed) - 1):
        yield Puzzle(start, target, (*listed[:place], outside, *listed[place + 1 :]))
    yield Puzzle(outside, target, listed)
    yield Puzzle(start, outside, listed)
    yield Puzzle(start, target, listed)


def every_list_place(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Each word of a ladder comes first in the list once, and last once."""
    chain = new_graph(rng, rules, rules.edits + 2).chain(4)
    for words in (chain, chain[1:], chain[:0:-1]):
        for turn in range(len(words)):
            yield Puzzle(chain[0], chain[-1], (*words[turn:], *words[:turn]))


def every_letter(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Ladders on which every letter is written and later overwritten, in each slot of a move.

    A search that lacks a letter is thus stopped from whichever end it starts.
    """
    for size in range(1, rules.edits + 1):
        orders = [rng.letters() for _ in range(size)]
        for first in range(0, len(ALPHABET), 9):
            graph = new_graph(rng, rules, rules.edits + 2)
            graph.step()
            for letters in zip(*(order[first : first + 9] for order in orders), strict=True):
                _write(rng, graph, letters)
            _flush(graph)
            yield end_to_end(rng, rules, graph.words)


def every_letter_in_the_shortest_words(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Where a move changes the whole word, some code takes a path that longer words do not."""
    for length in range(1, rules.edits + 1):
        for letter in ALPHABET:
            target = letter * length
            yield make_puzzle(rng, rules, rng.changed(target, range(length)), target, [])


def _write(rng: SeededRandom, graph: GraphBuilder, letters: Sequence[str]) -> None:
    for _ in range(6):
        last = graph.words[-1]
        for positions in rng.shuffled(combinations(range(len(last)), len(letters))):
            new = dict(zip(positions, letters, strict=True))
            word = "".join(new.get(i, old) for i, old in enumerate(last))
            if all(last[i] != word[i] for i in positions) and graph.attach(last, [word]):
                return
        graph.step()
    raise NoRoom


def _flush(graph: GraphBuilder) -> None:
    """Go on until every position has been overwritten, and one step more."""
    stale = dict(enumerate(graph.words[-1]))
    while stale:
        word = graph.step()
        stale = {i: letter for i, letter in stale.items() if word[i] == letter}
    graph.step()


def _take(graph: GraphBuilder, moves: Sequence[Sequence[int]]) -> list[str]:
    """Extend the chain by each move, with another step between two that would make a shortcut."""
    for move in moves:
        for _ in range(10):
            if graph.attach_by(graph.words[-1], [move], tries=4):
                break
            graph.step()
        else:
            raise NoRoom
    return graph.words


def every_position(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """For every word length, a ladder that needs a one-letter move at every position."""
    for length in range(rules.edits + 2, LONGEST_WORD + 1):
        singles = rng.shuffled((i,) for i in range(length))
        yield end_to_end(rng, rules, _take(new_graph(rng, rules, length), singles))


def every_pair_of_positions(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """All pairs in the shortest and the longest words, and every gap in the others.

    All pairs at every length would be unfair to answers that try 26 x 26 letters for each pair.
    """
    for length in range(4, LONGEST_WORD + 1) if rules.edits > 1 else ():
        pairs = list(combinations(range(length), 2))
        if 5 < length < LONGEST_WORD:
            pairs = [rng.pick([(i, j) for i, j in pairs if j - i == g]) for g in range(1, length)]
        yield end_to_end(rng, rules, _take(new_graph(rng, rules, length), rng.shuffled(pairs)))


def one_letter_too_many(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """A gap that a comparison would close if it skipped one position, for every position."""
    for length in range(rules.edits + 1, LONGEST_WORD + 1):
        for position in range(length):
            others = rng.shuffled(i for i in range(length) if i != position)
            near = rng.word(length)
            far = rng.changed(near, [position, *others[: rules.edits]])
            beyond = rng.changed(far, others[-1:])
            yield make_puzzle(rng, rules, near, rng.pick([far, beyond]), [far])


def every_depth(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Ladders of 2 to 9 moves, whole and cut: two frontiers meet on a word and on a move."""
    for size in range(3, 11):
        chain = new_graph(rng, rules, rules.edits + 2).chain(size)
        puzzle = end_to_end(rng, rules, chain)
        yield puzzle
        yield without(puzzle, rng.pick(chain[1:-1]))
        yield without(puzzle, puzzle.target)


def every_branch(rng: SeededRandom, rules: Rules) -> Iterator[Puzzle]:
    """Forks, at one position and across positions, with the target behind each prong in turn."""
    for along_one_line in (True, False):
        graph = new_graph(rng, rules, rules.edits + 3)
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
            yield make_puzzle(rng, rules, graph.words[0], tip, graph.words)
            yield make_puzzle(rng, rules, tip, graph.words[0], graph.words)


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
)
