"""The puzzles that a failing submission is run on, to find out what its mistake is."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from ..diagnosis import GrowthTest
from . import mistakes
from .generators.edges import CORNERS, every_branch, every_depth, every_list_place
from .generators.graphs import crowded_words, trees_with_shortcuts
from .generators.large import chain_twins, diamond_twins
from .generators.routes import rival_routes
from .puzzle import ALPHABET, Puzzle, Rules
from .seeded import SeededRandom, generate


def _two_ways(rules: Rules) -> Iterator[Puzzle]:
    """A short and a long route, in both orders of list and alphabet."""
    for text in (
        "aaa abb aab abb caa cba cbb",
        "aaa bba aba bba aac bac bbc",
        "aa bb ab ac cb cc bb",
    ):
        puzzle = Puzzle.parse(text).respelled(lambda word: "".join(c * rules.edits for c in word))
        for lettered in (puzzle, puzzle.relettered("abc", "cba"), puzzle.relettered("abc", "acb")):
            yield lettered
            yield replace(lettered, words=lettered.words[::-1])


def _plainly_lettered(puzzle: Puzzle) -> Puzzle:
    """The same graph in the first letters of the alphabet, so that one letter's bug stays out."""
    columns = [list(dict.fromkeys(column)) for column in zip(*puzzle.every_word, strict=True)]
    return puzzle.respelled(
        lambda word: "".join(
            ALPHABET[c.index(letter)] for c, letter in zip(columns, word, strict=True)
        )
    )


@cache
def probes(rules: Rules) -> tuple[Puzzle, ...]:
    """About a hundred tiny puzzles, always the same."""
    drawn = [
        _plainly_lettered(puzzle)
        for generator in (every_list_place, every_branch)
        for puzzle in generate(generator, rules, "probes")
    ]
    return tuple(filter(rules.admits, dict.fromkeys((*CORNERS, *drawn, *_two_ways(rules)))))


def variations(puzzle: Puzzle, rules: Rules) -> list[Puzzle]:
    """The same graph told differently. A misreading that fits only by chance fails on these."""
    told = [
        puzzle.relettered(ALPHABET, ALPHABET[7:] + ALPHABET[:7]),
        puzzle.respelled(lambda word: word[::-1]),
        puzzle.respelled(lambda word: f"m{word}m"),
        replace(puzzle, words=puzzle.words[::-1]),
        replace(puzzle, words=(*puzzle.words, "y" * puzzle.length)),
    ]
    return list(filter(rules.admits, told))


@cache
def second_opinions(rules: Rules) -> tuple[Puzzle, ...]:
    """Puzzles unlike the probes: longer ladders, side branches, and no letter twice in a word."""
    drawn = [p for g in (every_depth, trees_with_shortcuts) for p in generate(g, rules, "second")]
    plain = [_plainly_lettered(puzzle) for puzzle in drawn if len(puzzle.words) <= 10]
    texts = ("cat dog cot cog dog", "cat dog dog dot cot", "cold warm cord card ward warm")
    return (*map(Puzzle.parse, texts), *filter(rules.admits, plain))


def spares(rules: Rules) -> Iterator[Puzzle]:
    """Many more small puzzles, for when a failure will not shrink."""
    for seed in "123":
        for generator in (crowded_words, rival_routes, trees_with_shortcuts):
            yield from generate(generator, rules, f"spares {seed}")


def _out_of_reach(puzzle: Puzzle) -> Puzzle:
    """With a target that nothing touches, so that a search from the start tries every path."""
    return Puzzle(
        puzzle.start, "zzzz", tuple(dict.fromkeys((*puzzle.words, puzzle.target, "zzzz")))
    )


def _growing_diamonds(rules: Rules, failed_size: int) -> Iterator[tuple[Puzzle, Puzzle]]:
    """Two more diamonds are only six more words, but four times as many paths."""
    rng = SeededRandom("growth")
    for count in range(4, 42, 2):
        whole, _ = diamond_twins(rng, rules, count)
        yield whole, _out_of_reach(whole)


def _growing_chains(rules: Rules, failed_size: int) -> Iterator[tuple[Puzzle, Puzzle]]:
    rng = SeededRandom("growth")
    sizes = (12, 25, 50, 100, 200, 400, 800, 1600)
    return (chain_twins(rng, rules, size) for size in sizes if size < failed_size)


def growth_tests(rules: Rules) -> tuple[GrowthTest, ...]:
    """Exponential time first: such code may look quadratic on a chain too."""
    diamonds, chains = partial(_growing_diamonds, rules), partial(_growing_chains, rules)
    rng = SeededRandom("small")
    two_diamonds = _out_of_reach(_plainly_lettered(diamond_twins(rng, rules, 2)[0]))
    chain = chain_twins(rng, rules, 5)[0]
    return (
        GrowthTest(
            mistakes.EXPONENTIAL,
            "routes that fork and rejoin",
            diamonds,
            4,
            two_diamonds,
        ),
        GrowthTest(mistakes.QUADRATIC, "a chain", chains, 1.6, _plainly_lettered(chain)),
    )
