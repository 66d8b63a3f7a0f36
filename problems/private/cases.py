"""Makes a private part's groups of test cases from the kit's generators and the author's inputs."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from ..answers import CaseError, PartError, shown
from ..ladders.generators import general
from ..ladders.generators.graphs import MAX_DEPTH
from ..ladders.generators.large import very_wide_level
from ..ladders.groups import MIN_TIMED, standard_groups
from ..ladders.puzzle import Puzzle
from ..part import Generator, Group
from ..signature import Signature
from .problem import MAX_FACTOR, ExtendedProblem, PrivateProblem
from .script import Script

FILE = "cases.py"
KEPT_FILE, KEPT_FORMAT = "wrong/inputs.json", 1
"""The file that keeps a failing input for each of the author's wrong answers, and its version."""
TIMED_LIMIT = 3000
"""The time limit of a timed case: the highest of any part, as no specimen has tested this one."""
MAX_INPUTS = 500
"""The most inputs that `HIDDEN`, or one of the author's generators, may give."""


def validity_in(script: Script) -> Callable[[Sequence[object]], bool] | None:
    """Return the function `valid` of cases.py as a test of a tuple of arguments, if it has one."""
    valid = script.names.get("valid")
    return (lambda arguments: bool(script.call(valid, *arguments))) if callable(valid) else None


def read_kept(path: Path, text: str) -> dict[str, dict[str, Any]]:
    """Return the `digest` and the `arguments` that the `KEPT_FILE` has for each wrong answer."""
    with suppress(ValueError):
        match json.loads(text or '{"format": 1, "answers": {}}'):
            case {"format": int(version)} if version > KEPT_FORMAT:
                raise PartError(f"{path} was written by a newer kit. Upgrade the kit.")
            case {"answers": dict(kept)} if all(isinstance(e, dict) for e in kept.values()):
                return kept
    raise PartError(f"{path} is damaged. Delete the file, and the kit finds the inputs again.")


@dataclass(frozen=True)
class OwnCases:
    """The inputs that an author adds: those of cases.py, and those that fail the wrong answers."""

    problem: PrivateProblem
    signature: Signature
    script: Script
    kept: dict[str, dict[str, Any]]
    """What the `KEPT_FILE` has about each wrong answer, by the name of its file."""

    def groups(self, examples: Sequence[Puzzle]) -> tuple[Group, ...]:
        """Return the part's groups. Raises CaseError for an input that breaks the part's rules."""
        # In a dense graph, even a quick search costs too much to run for every query.
        large = (*general.TIMED, very_wide_level) if self.problem.has_queries else general.TIMED
        first, *others = standard_groups(self.problem, examples, large, TIMED_LIMIT)
        edges, random, *timed = map(self._adapted, others)
        fixed = (*self._hidden(), *self._kept_inputs())
        generators = self._generators()
        given: list[Generator] = [lambda seed: fixed] if fixed else []
        slower = MAX_FACTOR if isinstance(self.problem, ExtendedProblem) else 1
        return (
            replace(first, limit=slower * first.limit),
            self._with_own(edges, given, slower),
            self._with_own(random, generators, slower),
            *(self._with_own(group, [*given, *generators], 1) for group in timed),
        )

    def generated(self, seed: str) -> list[Puzzle]:
        """Return the first few small inputs of each of the author's generators."""
        drawn = (each for generator in self._generators() for each in list(generator(seed))[:5])
        return [each for each in drawn if not self._is_large(each)]

    def _generators(self) -> list[Generator]:
        names = (name for name, value in self.script.names.items() if callable(value))
        return [partial(self._generated, name) for name in names if name.startswith("generate")]

    def _adapted(self, group: Group) -> Group:
        def inputs(number: int, generator: Generator, seed: str) -> list[Puzzle]:
            return self.problem.inputs(
                generator(seed), f"{seed}/{group.name}/{number}", group.large
            )

        numbered = enumerate(group.generators)
        return replace(group, generators=tuple(partial(inputs, *each) for each in numbered))

    def _with_own(self, group: Group, generators: Sequence[Generator], slower: int) -> Group:
        """Return `group` with those inputs of the `generators` that are of its size."""

        def of_its_size(generator: Generator, seed: str) -> list[Puzzle]:
            return [each for each in generator(seed) if self._is_large(each) == group.large]

        own = (partial(of_its_size, generator) for generator in generators)
        return replace(group, limit=slower * group.limit, generators=(*group.generators, *own))

    def _is_large(self, given: Puzzle) -> bool:
        lists = (value for value in self.problem.arguments(given) if isinstance(value, tuple))
        return self.problem.variant.sizes[1] >= MIN_TIMED and max(map(len, lists)) > MAX_DEPTH

    def _hidden(self) -> list[Puzzle]:
        if not isinstance(hidden := self.script.names.get("HIDDEN", []), list | tuple):
            raise CaseError(f"{self.script.path}: HIDDEN must be a list of inputs")
        return self._read_all("HIDDEN", hidden)

    def _generated(self, name: str, seed: str) -> list[Puzzle]:
        rng, generate = Random(ascii((seed, name))), self.script.names[name]
        given = self.script.call(lambda: list(islice(generate(rng), MAX_INPUTS + 1)))
        return self._read_all(name, given)

    def kept_input(self, name: str) -> Puzzle | None:
        """Return the input that is kept for the wrong answer `name`, if the rules allow it."""
        with suppress(ValueError):
            return self._read(self.kept.get(name, {}).get("arguments"))
        return None

    def _kept_inputs(self) -> Iterator[Puzzle]:
        """Yield the kept inputs. A small one comes in other spellings and orders too."""
        for puzzle in filter(None, map(self.kept_input, self.kept)):
            yield puzzle
            yield from () if self._is_large(puzzle) else self.problem.variations(puzzle)

    def _read_all(self, source: str, inputs: Sequence[object]) -> list[Puzzle]:
        where, puzzles = f"{self.script.path}: {source} gives", []
        if len(inputs) > MAX_INPUTS:
            raise CaseError(f"{where} over {MAX_INPUTS} inputs. Give fewer")
        for given in inputs:
            try:
                puzzles.append(self._read(given))
            except ValueError as error:
                raise CaseError(f"{where} {shown(given, 100)}. {str(error).rstrip('.')}") from None
        return puzzles

    def _read(self, given: object) -> Puzzle:
        """Return the input `given` as text or as a tuple of arguments. Raises ValueError."""
        if isinstance(given, str):
            puzzle = self.problem.parse(given)
        else:
            arguments, types = _deep_lists(given), self.signature.parameters
            fits = isinstance(arguments, list) and len(arguments) == len(types)
            if not (fits and all(map(lambda t, a: t.matches(a), types.values(), arguments))):
                form = ", ".join(f"{name}: {kind.written}" for name, kind in types.items())
                raise ValueError(f"Give a tuple ({form})")
            puzzle = self.problem.from_arguments(arguments)
        if objection := self.problem.objection(puzzle):
            raise ValueError(f"That breaks a rule: {objection}. Change the input, or part.toml")
        return puzzle


def _deep_lists(value: Any) -> Any:
    return list(map(_deep_lists, value)) if isinstance(value, list | tuple) else value
