"""Makes a `Part` of a folder that holds a statement, settings and a reference."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path
from textwrap import fill
from typing import Any

from ..answers import CaseError, PartError, shown
from ..ladders.answers import ANSWERS, Answer
from ..ladders.comparisons import Compare
from ..ladders.generators import general
from ..ladders.oracle import unit_cost
from ..ladders.problem import LadderProblem
from ..ladders.puzzle import Puzzle
from ..ladders.variant import span
from ..part import Case, Guide, Part
from . import cases, guide, reference, settings
from .cases import OwnCases, read_kept, validity_in
from .parameters import Parameters, read_parameters, return_type
from .problem import ExtendedProblem, PrivateProblem
from .reference import answer_of, function_in
from .script import Script
from .settings import Settings, read_settings

STATEMENT = "statement.md"
MAX_COMPARED = 200
_CRAMPED = "too few cases fit these settings. Allow longer words, more letters, or more inputs."
FILES = (settings.FILE, reference.FILE, STATEMENT)
OPTIONAL_FILES = (cases.FILE, guide.FILE, cases.KEPT_FILE)


@dataclass(frozen=True, eq=False)
class PrivatePart(Part):
    """A part from an interviewer's own folder. Its number is 0, and its id is the folder's name."""

    question: str = ""
    """The text of the folder's statement.md."""
    own_guide: Guide = field(kw_only=True)
    own_cases: OwnCases = field(kw_only=True)
    rules_text: str = field(kw_only=True)
    """The texts of the files that decide the inputs and the answers, to notice a change."""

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
        return self.own_guide

    def kept_case(self, name: str) -> Case | None:
        """Return the test case that is kept because the wrong answer `name` fails it, if any."""
        puzzle = self.own_cases.kept_input(name)
        return Case(self, puzzle) if puzzle else None

    def statement(self) -> str:
        """Return the interviewer's statement, with the signature, examples and sizes added."""
        assert isinstance(self.problem, PrivateProblem)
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
        limits = ["## Sizes and limits", _limits(self.problem)]
        return "\n\n".join([own, *function, "## Examples", *calls, *limits]) + "\n"


def _limits(problem: PrivateProblem) -> str:
    variant = problem.variant
    extras = problem.parameters.extras if isinstance(problem, ExtendedProblem) else ()
    length = "Each word has" if variant.mixes_lengths else "All words have one length, of"
    warning = " Comparing every pair of words may be too slow."
    points = (
        f"Words use only {variant.alphabet}. {length} {span(variant.lengths)} letters.",
        f"The list has {span(variant.sizes)} entries.{warning if variant.sizes[1] > 1000 else ''}",
        " ".join(problem.promises),
        *(extra.rule for extra in extras),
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
def load(folder: Path, *texts: str, find_part: Callable[[str], Part]) -> PrivatePart:
    """Return the part in `folder`, given the `texts` of its `FILES` and its `OPTIONAL_FILES`.

    `find_part` looks up the kit's own parts. Raises PartError, which names the file and the fix.
    """
    toml, source, question, cases_source, guide_text, kept_text = texts
    path, script = folder / settings.FILE, Script(folder / reference.FILE, source)
    chosen = read_settings(path, toml, find_part, lambda n: return_type(function_in(script, n)))
    parameters = read_parameters(function_in(script, chosen.signature.name), script.path, chosen)
    if parameters:
        chosen = replace(chosen, signature=replace(chosen.signature, parameters=parameters.types))
    if parameters and chosen.compare is Compare.ANY_LADDER:
        raise PartError(
            f"{path}: any-ladder cannot check a ladder against the reference's own parameters. Ask "
            'for the length of the ladder, or for one ladder in particular with compare = "equal".'
        )
    own_script = Script(folder / cases.FILE, cases_source)
    problem = _problem(chosen, script, parameters, own_script)
    kept = read_kept(folder / cases.KEPT_FILE, kept_text)
    own = OwnCases(problem, chosen.signature, own_script, kept)
    try:
        examples = _given_examples(chosen, problem, path) or _drawn_examples(problem, path)
        part = PrivatePart(
            *(0, id_of(folder), chosen.signature, problem, own.groups(examples), folder),
            question=question,
            own_guide=guide.read_guide(folder / guide.FILE, guide_text),
            own_cases=own,
            rules_text=toml + source + cases_source,
        )
        _try_out(part, [*examples, *problem.probes(), *own.generated("")])
        _check_reference_follows_settings(part, chosen)
    except CaseError as error:
        raise PartError(f"{error}.") from None
    return part


def _problem(
    chosen: Settings, script: Script, parameters: Parameters | None, own_script: Script
) -> PrivateProblem:
    @lru_cache(maxsize=4096)
    def answer_to(puzzle: Puzzle) -> object:
        return answer_of(script, chosen.signature, problem.arguments(puzzle))

    like, variant, returns = chosen.like.problem, chosen.variant, chosen.signature.returns
    assert isinstance(like, LadderProblem)
    answer = Answer(returns, lambda best: answer_to(best.puzzle), chosen.compare)
    common: dict[str, Any] = {"traps": like.traps, "is_valid": validity_in(own_script)}
    known = [replace(like, variant=variant)] if _has_same_moves(chosen) else []
    known += [LadderProblem(variant, each) for each in ANSWERS]
    same_type = tuple(each for each in known if each.answer.type == returns)
    problem = (
        ExtendedProblem(variant, answer, parameters=parameters, **common)
        if parameters
        else PrivateProblem(variant, answer, known=same_type, **common)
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
            raise PartError(f"{path}: the example {text!r} cannot be read. {error}") from None
        if objection := problem.objection(examples[-1]):
            raise PartError(
                f"{path}: the example {text!r} breaks a rule: {objection}. Change the example."
            )
    return examples


def _drawn_examples(problem: PrivateProblem, path: Path) -> list[Puzzle]:
    """Return up to three small inputs with different answers, for a part that gives no examples."""
    kinds = (general.every_branch, general.every_depth, general.corners)
    drawn = problem.inputs([p for kind in kinds for p in kind(problem.variant, "examples")], "")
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
    tried = [Case(part, puzzle) for puzzle in puzzles]
    if len({repr(case.expected) for case in tried}) < 2:
        raise PartError(
            f"{part.reference} gives {tried[0].expected!r} for every small case. Make the "
            f"reference follow the alphabet and the moves in {settings.FILE}."
        )
    for case in tried:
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
