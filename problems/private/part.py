"""Makes a `Part` of a folder that holds a statement, settings and a reference."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from textwrap import fill

from ..answers import CaseError, PartError, shown
from ..ladders.puzzle import Puzzle
from ..part import Case, Guide, Part
from ..variants import generators
from ..variants.answers import any_order
from ..variants.groups import variant_groups
from ..variants.oracle import Search, one_each
from ..variants.problem import VariantProblem
from ..variants.rules import Variant, span
from . import reference, settings
from .reference import Reference
from .settings import COMPARISONS, Settings, read_settings, read_text

STATEMENT = "statement.md"
MAX_COMPARED = 200
TIMED_LIMIT = 3000
"""As much as any of the kit's parts allows, since nobody has tried this one against specimens."""
_CRAMPED = "too few cases fit these settings. Allow longer words, or more letters."
FILES = (settings.FILE, reference.FILE)


@dataclass(frozen=True, eq=False)
class PrivateProblem(VariantProblem):
    files: tuple[Path, ...] = ()

    def case_files(self) -> Iterable[Path]:
        return (*super().case_files(), *self.files)


@dataclass(frozen=True, eq=False)
class PrivatePart(Part):
    """It has no number."""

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
        """The interviewer's words, and then what follows from the settings and the reference."""
        assert isinstance(self.problem, VariantProblem)
        own = read_text(self.folder / STATEMENT).strip()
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
    length = "Each has" if variant.mixes_lengths else "All have one length, of"
    points = (
        f"Words use only {variant.alphabet}. {length} {span(variant.lengths)} letters.",
        f"The list has {span(variant.sizes)} entries."
        + " Comparing every pair of words may be too slow in Python." * (variant.sizes[1] > 1000),
        "CPU time is a few seconds a case at most, scaled to your machine. Memory is 512 MB. "
        "Recursion may go 25,000 calls deep.",
        "Standard library only. You may change the list that you are given.",
    )
    return "\n".join(
        fill(point, 79, initial_indent="- ", subsequent_indent="  ") for point in points
    )


def id_of(folder: Path) -> str:
    """Its name, in plain letters."""
    return re.sub(r"[^a-z0-9]+", "-", folder.name.lower()).strip("-")[:40] or "private"


def load(folder: Path, find_part: Callable[[str], Part]) -> PrivatePart:
    """`find_part` finds the kit's own. Raises PartError, which names the file and the fix."""
    path = folder / settings.FILE
    chosen = read_settings(path, find_part)
    read_text(folder / STATEMENT)
    problem = _problem(chosen, Reference(folder / reference.FILE, chosen.signature), folder)
    try:
        examples = _given_examples(chosen, problem, path) or _drawn_examples(problem, path)
        groups = variant_groups(problem, examples, timed_limit=TIMED_LIMIT)
        part = PrivatePart(0, id_of(folder), chosen.signature, problem, groups, folder)
        _try_out(part, [*examples, *problem.probes()])
        _check_it_has_kept_up(part, chosen)
    except CaseError as error:
        raise PartError(f"{error}.") from None
    return part


def _problem(chosen: Settings, function: Reference, folder: Path) -> PrivateProblem:
    @lru_cache(maxsize=4096)
    def answer(puzzle: Puzzle) -> object:
        return function.answer(problem.arguments(puzzle))

    def expected(search: Search) -> object:
        return answer(search.puzzle)

    compare = COMPARISONS[chosen.compare]
    like = chosen.like.problem
    problem = PrivateProblem(
        chosen.variant,
        expected,
        compare,
        lists_ladders=compare is any_order and chosen.signature.returns.written.count("list") > 1,
        traps=like.traps if isinstance(like, VariantProblem) else (),
        files=tuple(folder / name for name in FILES),
    )
    return problem


def _given_examples(chosen: Settings, problem: VariantProblem, path: Path) -> list[Puzzle]:
    examples = []
    for text in chosen.examples:
        try:
            examples.append(problem.parse(text))
        except ValueError as error:
            raise PartError(f"{path}: the example {text!r} is too short. {error}") from None
        if objection := problem.objection(examples[-1]):
            raise PartError(
                f"{path}: the example {text!r} breaks a rule: {objection}. Change or remove it."
            )
    return examples


def _drawn_examples(problem: VariantProblem, path: Path) -> list[Puzzle]:
    """The smallest input with a ladder of two moves or more, and a few with other answers."""
    kinds = (generators.every_branch, generators.every_depth, generators.corners)
    drawn = [p for kind in kinds for p in generators.generate(kind, problem.variant, "examples")]
    by_answer: dict[str, Puzzle] = {}
    for puzzle in sorted(drawn, key=lambda p: (abs(len(p.words) - 4), problem.complexity(p))):
        by_answer.setdefault(repr(problem.expected(problem.solve(puzzle))), puzzle)
    if not by_answer:
        raise PartError(f"{path}: {_CRAMPED}")
    found = sorted(by_answer.values(), key=lambda puzzle: not problem.solve(puzzle))
    return list(dict.fromkeys((*found[:2], found[-1])))


def _try_out(part: PrivatePart, puzzles: Sequence[Puzzle]) -> None:
    """So that a mistake shows when the folder is read, and not halfway through a round."""
    if not all(next(part.cases(group, ""), None) for group in part.groups):
        raise PartError(f"{part.folder / settings.FILE}: {_CRAMPED}")
    cases = [Case(part, puzzle) for puzzle in puzzles]
    if len({repr(case.expected) for case in cases}) < 2:
        raise PartError(
            f"{part.reference} gives {cases[0].expected!r} for every small case. Make it follow "
            f"the alphabet and the moves in {settings.FILE}."
        )
    for case in cases:
        if fault := case.check(case.expected):
            raise PartError(
                f"{part.reference} breaks the rules in {settings.FILE}. {fault.message}"
            )


def _check_it_has_kept_up(part: PrivatePart, chosen: Settings) -> None:
    """A reference that still has the old letters or moves would fail right answers.

    That shows only while the question is that of the part that it is like, as its name suggests.
    """
    like, usual, variant = chosen.like.problem, Settings.of(chosen.like), chosen.variant
    changed = (variant.alphabet, variant.moves) != (usual.variant.alphabet, usual.variant.moves)
    has_costs = isinstance(like, VariantProblem) and like.cost is not one_each
    if not changed or has_costs or chosen.signature != usual.signature:
        return
    for case in islice(part.cases(part.groups[1], ""), MAX_COMPARED):
        right = like.expected(
            case.solution if isinstance(like, VariantProblem) else case.solution.ladder
        )
        if case.check(right):
            raise PartError(
                f"{part.reference} gives {shown(case.expected, 40)} on "
                f"{shown(case.arguments, 140)}, where {settings.FILE} leads to {shown(right, 40)}. "
                "Make it follow the alphabet and the moves there or, if you mean another question, "
                "rename the function."
            )
