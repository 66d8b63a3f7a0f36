"""Who takes part: the reference strategies, and the user's files."""

from dataclasses import dataclass, replace
from pathlib import Path

import solutions
from problems.answers import ANY_SHORTEST_PATH
from problems.part import Part

from ..errors import InputError
from ..intake.entries import Entries, Missing
from ..intake.program import Program
from ..intake.submission import Submission, read_submission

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


@dataclass(frozen=True)
class Entrant:
    name: str
    program: Program
    part: Part
    """Whose answer check applies. The references always return their ladder."""
    reference: bool = False


def references(part: Part) -> list[Entrant]:
    driver = Path(__file__).with_name("counting.py").read_text(encoding="utf-8")
    folder = Path(solutions.__file__).parent
    files = [(f"solutions/{p.name}", p.read_text(encoding="utf-8")) for p in folder.glob("*.py")]

    def entrant(name: str) -> Entrant:
        search, finder = name.split(" + ")
        text = f"{driver}\nsolve = counted({search!r}, {finder!r}, {part.rules.edits})\n"
        submission = Submission(name, (("race.py", text), *files), main="race.py")
        program = Entries(submission).program(part, "solve")
        assert isinstance(program, Program)
        return Entrant(name, program, replace(part, answer=ANY_SHORTEST_PATH), reference=True)

    return list(map(entrant, STRATEGIES))


def from_path(path: str, part: Part) -> Entrant:
    program = Entries(read_submission(Path(path))).program(part)
    if isinstance(program, Missing):
        raise InputError(
            f"{path} does not answer part {part.number}: it needs {part.entry_names[0]}. "
            "Choose another part with --part."
        )
    if error := program.syntax_error:
        raise InputError(f"{path} does not parse: {error.msg}, at line {error.lineno}.")
    return Entrant(path, program, part)
