"""The source of a variant's expected answers. It shares no code with `solutions`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from itertools import product

from ..ladders.puzzle import Ladder, Puzzle
from .rules import Move, Variant

Near = Callable[[str], Iterable[str]]
"""The words to which a move may lead from this one."""
Cost = Callable[[str, str], int]


def one_each(one: str, other: str) -> int:
    return 1


def moves_in(puzzle: Puzzle, variant: Variant) -> Near:
    """The moves that the rules allow."""
    if variant.dead_ends and variant.moves == {Move.TURN}:
        dead = set(puzzle.words)
        return lambda word: [other for other in variant.turned(word) if other not in dead]
    sharing = defaultdict(list)
    for word in open_words(puzzle, variant):
        for pattern in variant.patterns(word):
            sharing[pattern].append(word)
    return lambda word: [o for p in variant.patterns(word) if p in sharing for o in sharing[p]]


def open_words(puzzle: Puzzle, variant: Variant) -> Iterable[str]:
    """Those on which a move may end."""
    if not variant.dead_ends:
        return dict.fromkeys((*puzzle.words, *[puzzle.target] * (not variant.needs_target)))
    dead, every = set(puzzle.words), map("".join, product(variant.alphabet, repeat=puzzle.length))
    return [word for word in every if word not in dead]


@dataclass(frozen=True)
class Search:
    """Every cheapest way from the start to the target. It is false if there is none."""

    puzzle: Puzzle
    variant: Variant
    cost: Cost = one_each
    near: Near | None = None
    """Other moves than the rules allow."""

    @cached_property
    def _parents(self) -> dict[str, list[str]]:
        """For each word in the order reached, those before it on a cheapest way there."""
        start, near = self.puzzle.start, self.near or moves_in(self.puzzle, self.variant)
        if self.variant.dead_ends and start in self.puzzle.words:
            return {}
        best, waiting = {start: 0}, [(0, start)]
        parents: dict[str, list[str]] = {start: []}
        settled: dict[str, list[str]] = {}
        while waiting and self.puzzle.target not in settled:
            spent, word = heappop(waiting)
            if word in settled:
                continue
            settled[word] = parents[word]
            for other in near(word):
                if other not in settled:
                    total = spent + self.cost(word, other)
                    if total < best.get(other, total + 1):
                        best[other], parents[other] = total, [word]
                        heappush(waiting, (total, other))
                    elif total == best[other] and parents[other][-1] != word:
                        parents[other].append(word)
        return settled

    def __bool__(self) -> bool:
        return self.puzzle.target in self._parents

    @cached_property
    def ladder(self) -> Ladder:
        """One of them, or the empty one."""
        backwards = [self.puzzle.target] if self else []
        while backwards and (before := self._parents[backwards[-1]]):
            backwards.append(before[0])
        return tuple(reversed(backwards))

    @cached_property
    def count(self) -> int:
        ways: dict[str, int] = {}
        for word, before in self._parents.items():
            ways[word] = sum(map(ways.__getitem__, before)) or 1
        return ways.get(self.puzzle.target, 0)

    def ladders(self) -> Iterator[Ladder]:
        unfinished: list[Ladder] = [(self.puzzle.target,)] if self else []
        while unfinished:
            if before := self._parents[(tail := unfinished.pop())[0]]:
                unfinished += [(word, *tail) for word in reversed(before)]
            else:
                yield tail
