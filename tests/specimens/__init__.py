"""Sample submissions (specimens), each of which declares its expected verdict and mistake.

Each table in the TOML files here is one specimen:

    part      the number of the part that the specimen answers
    code      the specimen's source code; or
    base      a file in answers/, with `edits`, a list of [old text, new text]
    verdicts  the verdicts that the specimen may get; ["accepted"] if left out
    mistake   the id of the specimen's mistake; left out if the kit has no name for the mistake
    also      the id of a second mistake that the specimen makes
    large     true if the specimen fails on no input of 8 words or fewer
    near      true if the specimen is among those that come nearest to a time limit
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from graders.grading.parts import choose_options
from graders.grading.submission import grade_submission
from graders.intake.submission import Submission
from graders.languages.catalog import default_language
from graders.sandbox.context import RunContext

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Specimen:
    name: str
    kind: str
    part: int
    code: str
    verdicts: tuple = ("accepted",)
    mistake: str | None = None
    also: str | None = None
    large: bool = False
    near: bool = False

    @property
    def faulty(self):
        return "accepted" not in self.verdicts

    def grade(self, seed, explain=True):
        return grade_code(self.code, self.part, seed, explain)


def _as_submission(code):
    return Submission("answer.py", (("answer.py", code),), main="answer.py")


def grading_of(code, part, seed="1", explain=True):
    return grade_submission(_as_submission(code), choose_options(part, seed, explain=explain))


def grade_code(code, part, seed="1", explain=True, investigate=False):
    grading = grading_of(code, part, seed, explain)
    return (grading.investigate(trace=True) if investigate else grading.report).parts[0]


def runner_for(code, part, sandbox=True):
    return default_language().finder(_as_submission(code), RunContext(sandbox)).find(part).runner


def answer(name, *edits):
    """Return the code of a file in answers/, with each (old text, new text) edit applied."""
    code = (FOLDER / "answers" / f"{name}.py").read_text()
    for old, new in edits:
        assert code.count(old) == 1, f"{old!r} occurs {code.count(old)} times in {name}"
        code = code.replace(old, new)
    return code


def _load():
    for kind in ("right", "wrong", "slow", "unruly"):
        for name, table in tomllib.loads((FOLDER / f"{kind}.toml").read_text()).items():
            if "base" in table:
                table["code"] = answer(table.pop("base"), *table.pop("edits", ()))
            table["verdicts"] = tuple(table.get("verdicts", ["accepted"]))
            yield name, Specimen(name, kind, **table)


SPECIMENS = dict(_load())


def attempt(name):
    """Return the path of a file in attempts/, which is named pN_* if it answers part N."""
    [path] = (FOLDER / "attempts").glob(f"{name}.*")
    return path
