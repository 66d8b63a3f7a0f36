"""The problem behind a private part, whose answers come from the author's reference."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf
from typing import Any

from ..diagnosis import Assumption, Experiment, GrowthTest
from ..ladders.misreadings import LadderMisreading
from ..ladders.oracle import BestLadders
from ..ladders.problem import LadderProblem
from ..ladders.puzzle import Puzzle
from ..ladders.seeded import SeededRandom
from ..ladders.variant import ALPHABET
from ..problem import Diagram, ShrinkStep
from ..signature import ListOf, Scalar, Type
from .extras import PAIRS, WORDS, words_in
from .parameters import Parameters

MAX_FACTOR = 8
"""The most times longer that a small case may take because of its further arguments."""


@dataclass(frozen=True, eq=False)
class PrivateProblem(LadderProblem):
    """A problem whose answers come from a reference, which cannot say what a misreading gives.

    If the reference answers as one of the kit's own questions does, that question's misreadings
    are used.
    """

    known: tuple[LadderProblem, ...] = ()
    """The kit's own questions under this problem's variant."""
    is_valid: Callable[[Sequence[object]], bool] | None = None
    """The author's own rule, if there is one, on which arguments make an input."""

    @cached_property
    def _same(self) -> LadderProblem | None:
        """The first of the `known` questions that agrees with the reference on every probe."""
        agreeing = (k for k in self.known if all(self._agrees(k, p) for p in self.probes()))
        return next(agreeing, None)

    def _agrees(self, known: LadderProblem, given: Puzzle) -> bool:
        return not self.check(given, self.solve(given), known.expected(known.solve(given)))

    @property
    def knows_the_search(self) -> bool:
        return self._same is not None

    @property
    def has_queries(self) -> bool:
        """Whether the function takes a list of pairs of words."""
        return False

    @property
    def promises(self) -> list[str]:
        """Sentences for the statement, on what an input may and may not be like."""
        if self.variant.distinct:
            return ["The list holds no word twice.", "The start differs from the target."]
        return ["The list may hold a word twice.", "The start may equal the target."]

    def answer_key(self, given: Puzzle) -> object:
        compare = self.answer.compare
        return compare.value, compare.essence(self.expected(BestLadders(given, self.variant)))

    def misreadings(self) -> Sequence[LadderMisreading]:
        return self._same.misreadings() if self._same else ()

    def predict(self, readings: Sequence[LadderMisreading], given: Puzzle) -> Sequence[object]:
        same = self._same
        return same.predict(readings, given) if same and self._agrees(same, given) else ()

    def objection(self, given: Puzzle) -> str | None:
        objection = self._general_objection(given)
        if not objection and self.is_valid and not self.is_valid(self.arguments(given)):
            return "the question's own rule, `valid` in cases.py, does not allow it"
        return objection

    def _general_objection(self, given: Puzzle) -> str | None:
        return super().objection(given)

    def inputs(self, puzzles: Iterable[Puzzle], seed: str, large: bool = False) -> list[Puzzle]:
        """Return inputs to this problem that are made from the engine's `puzzles` with `seed`."""
        return [each for each in puzzles if not (self.is_valid and self.objection(each))]

    @cached_property
    def _probes(self) -> Sequence[Puzzle]:
        return self.inputs(super().probes(), "probes")

    def probes(self) -> Sequence[Puzzle]:
        return self._probes

    def second_opinions(self) -> Sequence[Puzzle]:
        return self.inputs(super().second_opinions(), "second")

    def spares(self) -> Iterable[Puzzle]:
        return self.inputs(super().spares(), "spares")

    def variations(self, given: Puzzle) -> Sequence[Puzzle]:
        return [each for each in super().variations(given) if not self.objection(each)]

    def experiments(self) -> Sequence[Experiment]:
        return () if self.is_valid else super().experiments()  # They make inputs of their own.

    def growth_tests(self) -> Sequence[GrowthTest]:
        return [test for test in super().growth_tests() if not self.objection(test.small)]

    def from_arguments(self, arguments: Sequence[Any]) -> Puzzle:
        """Return the input that has these `arguments`, which are of the function's types."""
        if self.variant.dead_ends:
            return Puzzle(self.variant.origin(len(arguments[1])), arguments[1], tuple(arguments[0]))
        return Puzzle(arguments[0], arguments[1], tuple(arguments[2]))


@dataclass(frozen=True, eq=False)
class ExtendedProblem(PrivateProblem):
    """A private problem whose function has parameters of its own.

    A puzzle that has no `extras` stands for the input with each parameter's plain value, so the
    engine's growing inputs and the courses of `compare` serve here too.
    """

    parameters: Parameters = field(kw_only=True)

    @property
    def has_queries(self) -> bool:
        return any(extra.type == PAIRS for extra in self.parameters.extras)

    @property
    def promises(self) -> list[str]:
        on_the_list, on_the_ends = super().promises
        return [on_the_list, on_the_ends] if len(self.parameters.roles) > 2 else [on_the_list]

    def size_in_words(self, given: Puzzle) -> str:
        named = zip(self.parameters.extras, self._completed(given).extras, strict=True)
        lists = (f"{len(v):,} entries in {e.name}" for e, v in named if isinstance(v, tuple))
        return " and ".join((super().size_in_words(given), *lists))

    def growth_tests(self) -> Sequence[GrowthTest]:
        """End with chains that have a query for each word, where the hottest line is then found.

        Those chains name no mistake, because some questions need a search for every query.
        """
        tests = super().growth_tests()
        if not (tests and self.has_queries):
            return tests

        def series(failed_size: int) -> Iterable[Sequence[Puzzle]]:
            return (list(map(self._with_queries, each)) for each in tests[-1].series(failed_size))

        small = self._with_queries(tests[-1].small)
        asking = replace(tests[-1], series=series, small=small, least_exponent=inf)
        return tests if self.is_valid else [*tests, asking]

    def _with_queries(self, given: Puzzle) -> Puzzle:
        """Return `given` with a query from each word to the target, as far as the sizes allow."""
        far = given.target if given.target in given.words else given.words[-1]
        queries = tuple((word, far) for word in given.words)
        values = (
            (queries + value)[: min(extra.sizes[1], max(extra.sizes[0], len(queries)))]
            if extra.type == PAIRS
            else value
            for extra, value in zip(
                self.parameters.extras, self._completed(given).extras, strict=True
            )
        )
        return replace(given, extras=tuple(values))

    def _completed(self, given: Puzzle) -> Puzzle:
        if given.extras:
            return given
        best = BestLadders(given, self.variant)
        return replace(given, extras=tuple(each.plain(best) for each in self.parameters.extras))

    def arguments(self, given: Puzzle) -> tuple[object, ...]:
        names = (extra.name for extra in self.parameters.extras)
        values = dict(zip(names, self._completed(given).extras, strict=True))
        values |= {name: getattr(given, role) for name, role in self.parameters.roles.items()}
        return tuple(values[name] for name in self.parameters.types)

    def from_arguments(self, arguments: Sequence[Any]) -> Puzzle:
        values = dict(zip(self.parameters.types, map(_as_tuples, arguments), strict=True))
        fields = {role: values[name] for name, role in self.parameters.roles.items()}
        length = len(next(words_in(tuple(values.values())), self.variant.origin(1)))
        # An end that the function does not take is never seen, and only has to be valid.
        unseen = [c * length for c in self.variant.alphabet if c * length not in fields.values()]
        start = self.variant.origin(length) if self.variant.dead_ends else unseen[0]
        extras = tuple(values[extra.name] for extra in self.parameters.extras)
        ends = fields.get("start", start), fields.get("target", unseen[-1])
        return Puzzle(*ends, fields["words"], extras)

    def _general_objection(self, given: Puzzle) -> str | None:
        if objection := super()._general_objection(given):
            return objection
        listed, values = set(given.words), self._completed(given).extras
        for extra, value in zip(self.parameters.extras, values, strict=True):
            if not extra.allows(value, listed):
                return extra.rule.rstrip(".")
        return self.variant.spelling_objection((given.start, *words_in(values)))

    def inputs(self, puzzles: Iterable[Puzzle], seed: str, large: bool = False) -> list[Puzzle]:
        rng, extras, found = SeededRandom(seed), self.parameters.extras, list[Puzzle]()
        for puzzle in map(self._with_start_listed, puzzles):
            best = BestLadders(puzzle, self.variant)
            for _ in range(1 if large else 2):
                values = tuple(extra.drawn(rng, best, large) for extra in extras)
                found.append(replace(puzzle, extras=values))
            # Many words to avoid may end a search at once, so a large case also comes without.
            if large and any(extra.type == WORDS for extra in extras):
                found.append(self._completed(puzzle))
        return [each for each in dict.fromkeys(found) if not self.objection(each)]

    def _with_start_listed(self, puzzle: Puzzle) -> Puzzle:
        """Return `puzzle` with its start in the list, if the function takes no start."""
        is_seen = "start" in self.parameters.roles.values() or self.variant.dead_ends
        if is_seen or puzzle.start in puzzle.words or len(puzzle.words) >= self.variant.sizes[1]:
            return puzzle
        return replace(puzzle, words=(*puzzle.words, puzzle.start))

    def case_limit(self, given: Puzzle) -> float:
        """Allow a search for each entry of a list, and for each unit of a budget."""
        values = self._completed(given).extras
        counts = (len(v) if isinstance(v, tuple) else v for v in values if not isinstance(v, str))
        searches = 2 + sum(min(abs(count), MAX_FACTOR) for count in counts)
        queries = (
            v for e, v in zip(self.parameters.extras, values, strict=True) if e.type == PAIRS
        )
        return super().case_limit(given) * max([searches, *map(len, queries)])

    def is_tiny(self, given: Puzzle) -> bool:
        return super().is_tiny(given) and len(repr(given.extras)) < 200

    def complexity(self, given: Puzzle) -> tuple[Any, ...]:
        values = self._completed(given).extras
        entries = sum(len(value) for value in values if isinstance(value, tuple))
        size, *spelling = super().complexity(given)
        return size, entries, *spelling, len(repr(values)), repr(values)

    def shrink_steps(self) -> Sequence[ShrinkStep[Puzzle]]:
        return (self._shrink_extras, *super().shrink_steps())

    def _shrink_extras(self, given: Puzzle, adopt: Callable[[Puzzle], bool]) -> None:
        def simpler(puzzle: Puzzle) -> Iterable[Puzzle]:
            for at, (extra, value) in enumerate(zip(extras, puzzle.extras, strict=True)):
                words = puzzle.words[:20] if extra.type is Scalar.WORD else ()
                for new in (*words, *extra.simpler(value)):
                    yield replace(
                        puzzle, extras=(*puzzle.extras[:at], new, *puzzle.extras[at + 1 :])
                    )

        extras, given = self.parameters.extras, self._completed(given)
        while adopted := next(filter(adopt, simpler(given)), None):
            given = adopted

    def edge_kinds(self, given: Puzzle) -> set[str]:
        kinds = super().edge_kinds(given) if len(self.parameters.roles) > 2 else set()
        for extra, value in zip(self.parameters.extras, self._completed(given).extras, strict=True):
            own = {
                f"{extra.name} is empty": value == (),
                f"{extra.name} is 0": extra.type is Scalar.INT and value == 0,
                f"{extra.name} is the start or the target": value in given.every_word[:2],
                f"a pair in {extra.name} has equal words": extra.type == PAIRS
                and any(one == other for one, other in value),
            }
            kinds |= {kind for kind in own if own[kind]}
        return kinds

    def assumptions(self) -> Sequence[Assumption]:
        return ()

    def experiments(self) -> Sequence[Experiment]:
        return ()

    def diagram(self, given: Puzzle, solution: BestLadders) -> Diagram | None:
        return None

    def typed(self, arguments: Sequence[object]) -> str:
        return " ".join(
            f"[{self.typed(value)}]" if isinstance(value, list | tuple) else str(value)
            for value in arguments
        )

    def parse(self, text: str) -> Puzzle:
        """Return the input in `text`: the arguments in order, with each list in square brackets."""
        types = self.parameters.types
        text = text.lower() if self.variant.alphabet == ALPHABET else text
        text = re.sub(r"^\s*\w*\((.*)\)\s*$", r"\1", text, flags=re.DOTALL)
        tokens = re.findall(r"[\[\]]|-?\w+", re.sub(r"\w+\s*=", " ", text).translate(_BRACKETS))
        try:
            arguments = [_read(kind, tokens) for kind in types.values()]
            if not tokens:
                return self.from_arguments(arguments)
        except (IndexError, KeyError, ValueError):
            pass
        form = self.typed([[n] if isinstance(kind, ListOf) else n for n, kind in types.items()])
        raise ValueError(f"Type {form}, with spaces between, and each list in square brackets.")


_BRACKETS = str.maketrans("(){}", "[][]")


def _read(kind: Type, tokens: list[str]) -> object:
    """Remove a value of the type `kind` from the front of `tokens`, and return the value."""
    token = tokens.pop(0)
    if token == "]" or (token == "[") != isinstance(kind, ListOf):
        raise ValueError(token)
    if not isinstance(kind, ListOf):
        is_bool = kind is Scalar.BOOL
        return {"true": True, "false": False}[token.lower()] if is_bool else kind.value(token)
    items = []
    while tokens[0] != "]":
        items.append(_read(kind.item, tokens))
    del tokens[0]
    return items


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value
