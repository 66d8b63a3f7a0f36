"""The slow things that practice asks for. Each can run in a thread, and be called off."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from problems.case import Case
from problems.part import Part
from problems.puzzle import Puzzle

from ..errors import InputError
from ..grading import grade_submission
from ..intake.entries import Entries, Missing
from ..intake.submission import read_submission
from ..judge import Terms, run_group
from ..report import PartReport, Verdict
from ..running.bench import Bench
from ..running.runner import Runner
from ..trial import Trial

REFERENCES = ("bfs.py", "bidirectional_bfs.py")
SOLUTIONS = Path(__file__).parents[2] / "solutions"


@dataclass(frozen=True)
class Attempt:
    report: PartReport
    code: str | None = None
    """A digest of the files that ran. None if nothing did."""


def attempt(path: Path, part: Part, terms: Terms, bench: Bench) -> Attempt:
    if not path.exists():
        message = f"{path.name} is gone. Restart the part to get its stub back."
        return Attempt(PartReport(part.id, Verdict.NOT_ATTEMPTED, message=message))
    try:
        report = grade_submission(read_submission(path), [part], terms, bench)
    except InputError as error:
        return Attempt(PartReport(part.id, Verdict.NOT_ATTEMPTED, message=str(error)))
    [result] = report.parts
    if result.verdict in (Verdict.NOT_ATTEMPTED, Verdict.JUDGE_ERROR):
        return Attempt(result)
    return Attempt(result, hashlib.sha256(ascii(report.sources).encode()).hexdigest()[:16])


def reference_times(part: Part, seed: str, bench: Bench) -> dict[str, float]:
    """Of the last group, for those references that answer the part."""
    times = {}
    for name in REFERENCES:
        program = Entries(read_submission(SOLUTIONS / name)).program(part)
        if not isinstance(program, Missing):
            with Runner(program, bench) as runner:
                times[name] = run_group(part, part.groups[-1], runner, seed)[0].seconds
    return times


def parse_input(text: str, part: Part) -> Puzzle:
    """Takes plain words, and also pasted arguments with their names, quotes and brackets."""
    words = re.sub(r"""\w+\s*[=(:]|["',[\]()]""", " ", text.lower()).split()
    if len(words) < 2:
        raise InputError("Type the start, the target, then the dictionary: hit cog hot dot dog cog")
    puzzle = Puzzle.parse(" ".join(words))
    if objection := part.rules.objection(puzzle):
        raise InputError(f"That is not an input of this part: {objection}.")
    return puzzle


def try_input(path: Path, part: Part, puzzle: Puzzle, bench: Bench) -> Trial | Case:
    """Only the case, with its right answer, where there is no code to run yet."""
    case = Case(puzzle, part.rules)
    program = Entries(read_submission(path)).program(part)
    if isinstance(program, Missing):
        return case
    with Runner(program, bench) as runner:
        budget = bench.budget(part.groups[0].limit_for(puzzle))
        return Trial(part, case, runner.call(puzzle, budget))
