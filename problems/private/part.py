"""Makes a `Part` of a folder that holds a statement, settings and a reference."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path
from textwrap import fill

from ..answers import CaseError, PartError, shown
from ..ladders.answers import ANSWERS, Answer
from ..ladders.generators import general
from ..ladders.groups import standard_groups
from ..ladders.misreadings import LadderMisreading
from ..ladders.oracle import BestLadders, unit_cost
from ..ladders.problem import LadderProblem
from ..ladders.puzzle import Puzzle
from ..ladders.variant import Variant, span
from ..part import Case, Guide, Part
from . import reference, settings
from .reference import Reference
from .settings import Settings, read_settings

STATEMENT = "statement.md"
MAX_COMPARED = 200
TIMED_LIMIT = 3000
"""The time limit of a timed case: the highest of any part, as no specimen has tested this one."""
_CRAMPED = "too few cases fit these settings. Allow longer words, or more letters."
FILES = (settings.FILE, reference.FILE, STATEMENT)


@dataclass(frozen=True, eq=False)
class PrivateProblem(LadderProblem):
    """A problem whose answers come from a reference, which cannot say what a misreading gives.

    If the reference answers as one of the kit's own questions does, that question's misreadings
    are used.
    """

    known: tuple[LadderProblem, ...] = ()
    """The kit's own questions under this problem's variant."""

    @cached_property
    def _twin(self) -> LadderProblem | None:
        """The first of the `known` questions that agrees with the reference on every probe."""
        agreeing = (k for k in self.known if all(self._agrees(k, p) for p in self.probes()))
        return next(agreeing, None)

    def _agrees(self, known: LadderProblem, given: Puzzle) -> bool:
        return not self.check(given, self.solve(given), known.expected(known.solve(given)))

    def answer_key(self, given: Puzzle) -> object:
        compare = self.answer.compare
        return compare.value, compare.essence(self.expected(BestLadders(given, self.variant)))

    def misreadings(self) -> Sequence[LadderMisreading]:
        return self._twin.misreadings() if self._twin else ()

    def predict(self, readings: Sequence[LadderMisreading], given: Puzzle) -> Sequence[object]:
        twin = self._twin
        return twin.predict(readings, given) if twin and self._agrees(twin, given) else ()


@dataclass(frozen=True, eq=False)
class PrivatePart(Part):
    """A part from an interviewer's own folder. Its number is 0, and its id is the folder's name."""

    question: str = ""
    """The text of the folder's statement.md."""

    @property
    def title(self) -> str:
        return self.id

    @property
    def label(self) -> str:
        return self.id

    @property
    def option(self) -> str:
        return str(self.folder)

    @property
    def stem(self) -> str:
        return f"part_{self.id.replace('-', '_')}"

    @property
    def reference(self) -> Path:
        return self.folder / reference.FILE

    @cached_property
    def guide(self) -> Guide:
        return Guide("", (), (), (), "", "", "")

    def statement(self) -> str:
        """Return the interviewer's statement, with the signature, examples and sizes added."""
        assert isinstance(self.problem, LadderProblem)
        own = self.question.strip()
        own = own if own.startswith("#") else f"# {self.id}\n\n{own}"
        signature = self.signature
        calls = [
            f"    {signature.name}({', '.join(map(repr, case.arguments.values()))})\n"
            f"    -> {case.expected!r}"
            for case in self.cases(self.groups[0], "")
        ]
        header = f"{signature.name}({', '.join(signature.parameters)})"
        function = ["## The function", f"    {header} -> {signature.returns.written}"]
        limits = ["## Sizes and limits", _limits(self.problem.variant)]
        return "\n\n".join([own, *function, "## Examples", *calls, *limits]) + "\n"


def _limits(variant: Variant) -> str:
    length = "Each word has" if variant.mixes_lengths else "All words have one length, of"
    warning = " Comparing every pair of words may be too slow in Python."
    points = (
        f"Words use only {variant.alphabet}. {length} {span(variant.lengths)} letters.",
        f"The list has {span(variant.sizes)} entries.{warning if variant.sizes[1] > 1000 else ''}",
        "CPU time is a few seconds a case at most, scaled to your machine. Memory is 512 MB. "
        "Recursion may go 25,000 calls deep.",
        "Standard library only. You may change the list that you are given.",
    )
    return "\n".join(
        fill(point, 79, initial_indent="- ", subsequent_indent="  ") for point in points
    )


def id_of(folder: Path) -> str:
    """Return the id of the private part in `folder`: its name in a-z, digits and dashes."""
    return re.sub(r"[^a-z0-9]+", "-", folder.name.lower()).strip("-")[:40] or "private"


@cache  # The texts are part of the key, so a part is loaded again when one of its files changes.
def load(
    folder: Path, toml: str, source: str, question: str, *, find_part: Callable[[str], Part]
) -> PrivatePart:
    """Return the part in `folder`, given the texts of its three `FILES`.

    `find_part` looks up the kit's own parts. Raises PartError, which names the file and the fix.
    """
    path = folder / settings.FILE
    chosen = read_settings(path, toml, find_part)
    problem = _problem(chosen, Reference(folder / reference.FILE, source, chosen.signature))
    try:
        examples = _given_examples(chosen, problem, path) or _drawn_examples(problem, path)
        groups = standard_groups(problem, examples, timed_limit=TIMED_LIMIT)
        part = PrivatePart(
            0, id_of(folder), chosen.signature, problem, groups, folder, None, question
        )
        _try_out(part, [*examples, *problem.probes()])
        _check_reference_follows_settings(part, chosen)
    except CaseError as error:
        raise PartError(f"{error}.") from None
    return part


def _problem(chosen: Settings, function: Reference) -> PrivateProblem:
    @lru_cache(maxsize=4096)
    def answer_to(puzzle: Puzzle) -> object:
        return function.answer(problem.arguments(puzzle))

    like, variant, returns = chosen.like.problem, chosen.variant, chosen.signature.returns
    assert isinstance(like, LadderProblem)
    known = [replace(like, variant=variant)] if _has_same_moves(chosen) else []
    known += [LadderProblem(variant, each) for each in ANSWERS]
    problem = PrivateProblem(
        variant,
        Answer(returns, lambda best: answer_to(best.puzzle), chosen.compare),
        traps=like.traps,
        known=tuple(each for each in known if each.answer.type == returns),
    )
    return problem


def _has_same_moves(chosen: Settings) -> bool:
    """Return whether the settings keep the alphabet and the moves of the part named by `like`."""
    usual, variant = Settings.of(chosen.like).variant, chosen.variant
    return (variant.alphabet, variant.moves) == (usual.alphabet, usual.moves)


def _given_examples(chosen: Settings, problem: LadderProblem, path: Path) -> list[Puzzle]:
    examples = []
    for text in chosen.examples:
        try:
            examples.append(problem.parse(text))
        except ValueError as error:
            raise PartError(f"{path}: the example {text!r} is too short. {error}") from None
        if objection := problem.objection(examples[-1]):
            raise PartError(
                f"{path}: the example {text!r} breaks a rule: {objection}. Change the example."
            )
    return examples


def _drawn_examples(problem: LadderProblem, path: Path) -> list[Puzzle]:
    """Return up to three small inputs with different answers, for a part that gives no examples."""
    kinds = (general.every_branch, general.every_depth, general.corners)
    drawn = [p for kind in kinds for p in kind(problem.variant, "examples")]
    by_answer: dict[str, Puzzle] = {}
    for puzzle in sorted(drawn, key=lambda p: (abs(len(p.words) - 4), problem.complexity(p))):
        by_answer.setdefault(repr(problem.expected(problem.solve(puzzle))), puzzle)
    if not by_answer:
        raise PartError(f"{path}: {_CRAMPED}")
    found = sorted(by_answer.values(), key=lambda puzzle: not problem.solve(puzzle))
    return list(dict.fromkeys((*found[:2], found[-1])))


def _try_out(part: PrivatePart, puzzles: Sequence[Puzzle]) -> None:
    """Run the reference on the `puzzles`, and raise PartError if it or the settings are unsound.

    A mistake then shows when the folder is read, and not halfway through a round.
    """
    if not all(next(part.cases(group, ""), None) for group in part.groups):
        raise PartError(f"{part.folder / settings.FILE}: {_CRAMPED}")
    cases = [Case(part, puzzle) for puzzle in puzzles]
    if len({repr(case.expected) for case in cases}) < 2:
        raise PartError(
            f"{part.reference} gives {cases[0].expected!r} for every small case. Make the "
            f"reference follow the alphabet and the moves in {settings.FILE}."
        )
    for case in cases:
        if fault := case.check(case.expected):
            raise PartError(
                f"{part.reference} breaks the rules in {settings.FILE}. {fault.message}"
            )


def _check_reference_follows_settings(part: PrivatePart, chosen: Settings) -> None:
    """Raise PartError if the reference still has the letters or moves of the part it came from.

    Such a reference would fail right answers. The check needs the question to be that of the
    original part, so it is made only while the function keeps its name and its type.
    """
    like = chosen.like.problem
    has_costs = isinstance(like, LadderProblem) and like.cost is not unit_cost
    if (
        _has_same_moves(chosen)
        or has_costs
        or chosen.signature != Settings.of(chosen.like).signature
    ):
        return
    for case in islice(part.cases(part.groups[1], ""), MAX_COMPARED):
        right = like.expected(case.solution)
        if case.check(right):
            raise PartError(
                f"{part.reference} gives {shown(case.expected, 40)} on "
                f"{shown(case.arguments, 140)}, where {settings.FILE} leads to {shown(right, 40)}. "
                "Make the reference follow the alphabet and the moves there or, if you mean "
                "another question, rename the function."
            )
