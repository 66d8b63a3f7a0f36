"""Who takes part: the reference strategies, and the user's files."""

from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

import solutions
from problems.ladders.answers import ANY_SHORTEST_PATH
from problems.ladders.problem import LadderProblem
from problems.ladders.puzzle import Rules
from problems.part import Part
from problems.signature import ListOf, Scalar

from ..errors import InputError
from ..intake.submission import read_submission
from ..judge.messages import failure_report
from ..languages.catalog import all_languages, default_language, finder_for
from ..languages.language import Missing, Program
from ..languages.profiles import Place
from ..report import Frame
from ..sandbox.context import RunContext

WRAPPER = "race.py"
"""What `counting.py` is called in a worker."""
PLAIN_DFS = "dfs + buckets"
BASELINE = "bfs + buckets"
TWO_ENDS = "bidirectional + buckets"
# The searches on one finder, the finders under one search, and the best of both.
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
    name: str
    program: Program
    part: Part
    """Whose answer check applies. The references always return their ladder."""
    reference: bool = False

    def at(self, place: Place) -> str:
        """A line of its code, as `file.py:N` from where the user stands."""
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


def rules_of(part: Part) -> Rules:
    """Raises InputError unless the part is about ladders, as the courses are."""
    if not isinstance(part.problem, LadderProblem):
        raise InputError(f"There are no courses for {part.id}. Choose a --part from 1 to 4.")
    return part.problem.rules


def references(part: Part) -> list[Entrant]:
    """The kit's own strategies, under the part's rules."""
    rules = rules_of(part)
    signature = replace(part.signature, returns=ListOf(Scalar.WORD))
    as_paths = replace(part, signature=signature, problem=LadderProblem(rules, ANY_SHORTEST_PATH))
    folder = Path(solutions.__file__).parent
    paths = {f"solutions/{path.name}": path for path in folder.glob("*.py")}
    paths[WRAPPER] = Path(__file__).with_name("counting.py")
    files = {name: path.read_text(encoding="utf-8") for name, path in paths.items()}

    def entrant(name: str) -> Entrant:
        search, finder = name.split(" + ")
        entry = f"counted({search!r}, {finder!r}, {rules.edits})"
        program = Program(default_language(), files, WRAPPER, entry)
        return Entrant(name, program, as_paths, reference=True)

    return list(map(entrant, STRATEGIES))


def from_path(path: str, part: Part, context: RunContext) -> Entrant:
    """A user's answer to the part. Raises InputError if there is none, or it does not load."""
    submission = read_submission(Path(path), all_languages())
    found = finder_for(submission, context).find(part)
    if isinstance(found, Missing):
        raise InputError(
            f"{path} does not answer part {part.number}: it needs {part.signature.name}. "
            "Choose another part with --part."
        )
    with found.runner as runner:
        if found.failure:
            raise InputError(failure_report(part, runner.program, found.failure).message)
        name = f"./{path}" if path in STRATEGIES else path
        return Entrant(name, runner.program, part)
