"""The entrants of a race: the kit's own answers, and the user's files."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

import solutions
from problems.catalog import main_parts
from problems.ladders.answers import ANY_SHORTEST_LADDER
from problems.ladders.problem import LadderProblem
from problems.part import Part

from ..errors import InputError
from ..intake.submission import Submission, read_submission
from ..judge.choosing import best_of_rivals
from ..judge.messages import failure_report
from ..languages.catalog import all_languages, default_language, finder_for
from ..languages.language import Language, Missing, Program
from ..languages.profiles import Place
from ..model_answers import model_answers, source_of
from ..report import Frame
from ..sandbox.context import RunContext

WRAPPER = "race.py"
"""The file name under which a worker gets `strategy_entry.py`."""
PLAIN_DFS = "dfs + buckets"
BASELINE = "bfs + buckets"
TWO_ENDS = "bidirectional + buckets"
# Each search with one way to find neighbours, each such way with BFS, and the fastest pair.
STRATEGIES = (
    PLAIN_DFS,
    "deepening + buckets",
    BASELINE,
    TWO_ENDS,
    "bfs + swap",
    "bfs + scan",
    "bfs + regex",
    "bfs + bitset",
    "bidirectional + bitset",
)


@dataclass(frozen=True, eq=False)
class Entrant:
    """One program in a race."""

    name: str
    program: Program
    part: Part
    """The part that checks the entrant's answers. A strategy always returns its whole ladder."""
    reference: bool = False
    """Whether the entrant is one of the kit's own, and not a file of the user's."""

    @property
    def is_strategy(self) -> bool:
        """Whether the entrant is one of the `STRATEGIES`, which count the words they expand."""
        return self.reference and self.program.main == WRAPPER

    def at(self, place: Place) -> str:
        """Return `place`, a line of the entrant's code, as `file.py:N` from the user's folder."""
        main = Path(self.name)
        in_words = self.program.language.place(self.program, Frame(*place, "", ""))
        if self.reference or main.name != PurePosixPath(self.program.main).name:
            path = Path(place.file) if self.reference else main / place.file
        else:
            path = main if place.file == self.program.main else main.parent / place.file
        # A notebook has cells, and no line that an editor could go to.
        plain = in_words == f"line {place.line} of {place.file}"
        return f"{path}:{place.line}" if plain else in_words

    def code(self, place: Place) -> str:
        lines = self.program.files[place.file].split("\n")
        return lines[place.line - 1].strip() if 0 < place.line <= len(lines) else ""


def problem_of(part: Part) -> LadderProblem:
    """Return the part's problem. Raises InputError if it is not about words, as courses are."""
    if not isinstance(part.problem, LadderProblem):
        raise InputError(f"There are no courses for {part.id}. Choose another --part.")
    return part.problem


def references(part: Part, languages: Iterable[Language], context: RunContext) -> list[Entrant]:
    """Return the kit's own entrants: its strategies in parts 1-4, and else its model answers.

    The model answers in each of the `languages` race too, so that every file has a like rival.
    """
    others = [language for language in languages if language is not default_language()]
    own = _strategies(part) if part in main_parts() else []
    for language in dict.fromkeys(others if own else [default_language(), *others]):
        own += [_model_answer(p, part, language, context) for p in model_answers(part, language)]
    return own


def _strategies(part: Part) -> list[Entrant]:
    variant = problem_of(part).variant
    signature = replace(part.signature, returns=ANY_SHORTEST_LADDER.type)
    as_paths = replace(
        part, signature=signature, problem=LadderProblem(variant, ANY_SHORTEST_LADDER)
    )
    folder = Path(solutions.__file__).parent
    paths = {f"solutions/{path.name}": path for path in folder.glob("*.py")}
    paths[WRAPPER] = Path(__file__).with_name("strategy_entry.py")
    files = {name: path.read_text(encoding="utf-8") for name, path in paths.items()}

    def entrant(name: str) -> Entrant:
        search, finder = name.split(" + ")
        entry = f"counted({search!r}, {finder!r}, {variant.edits})"
        program = Program(default_language(), files, WRAPPER, entry)
        return Entrant(name, program, as_paths, reference=True)

    return list(map(entrant, STRATEGIES))


def _model_answer(path: Path, part: Part, language: Language, context: RunContext) -> Entrant:
    style = path.stem.removeprefix(part.folder.name).strip("_").replace("_", "-") or "whiteboard"
    name = f"{style} {'model' if language is default_language() else f'in {language.name}'}"
    submission = Submission(path.name, ((path.name, source_of(path)),), main=path.name)
    return Entrant(name, _program(submission, str(path), part, context), part, reference=True)


def from_path(path: str, part: Part, context: RunContext) -> Entrant:
    """Return the user's answer to `part` at `path`. Raises InputError if none is found or loads."""
    program = _program(read_submission(Path(path), all_languages()), path, part, context)
    return Entrant(f"./{path}" if path in STRATEGIES else path, program, part)


def _program(submission: Submission, path: str, part: Part, context: RunContext) -> Program:
    found = finder_for(submission, context).find(part)
    if isinstance(found, Missing):
        raise InputError(
            f"{path} does not answer {part.title.lower()}: it needs the function "
            f"{part.signature.name}. Choose another part with --part."
        )
    found = best_of_rivals(found, part)
    with found.runner as runner:
        if found.failure:
            raise InputError(failure_report(part, runner.program, found.failure).message)
        return runner.program
