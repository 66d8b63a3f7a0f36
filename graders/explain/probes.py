"""The small puzzles on which a submission's answers are compared with each misreading's."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from problems.case import generate
from problems.generators.edges import CORNERS, every_branch, every_list_place
from problems.generators.graphs import crowded_words, tangles
from problems.generators.routes import rival_routes
from problems.puzzle import ALPHABET, Puzzle, Rules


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
    drawn = [
        _plainly_lettered(case.puzzle)
        for generator in (every_list_place, every_branch)
        for case in generate(generator, rules, "probes")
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


def spares(rules: Rules) -> Iterator[Puzzle]:
    """Many more small puzzles, for when a failure will not shrink."""
    for seed in "123":
        for generator in (crowded_words, rival_routes, tangles):
            yield from (case.puzzle for case in generate(generator, rules, f"spares {seed}"))
