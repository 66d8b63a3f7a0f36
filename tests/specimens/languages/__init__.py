"""Sample submissions, with their expected verdicts, in the languages other than Python.

Each language has a folder with a plain right answer and `specimens.toml`. A table in that file may
have the keys of the Python specimens, and also these:

    kind           right, wrong, slow or unruly
    before, after  text to put before and after the plain answer, once `edits` are applied to it
    file, beside   the name of the specimen's file, and the other files in its folder
    whole          true if the folder is graded, and not the file
    encoding       the encoding in which the files are saved
    entry          the function name to pass as --entry
    line           text on the line that the report must name
    prints         text that the failing call prints
    quadratic      true if the report must say that the answer's time is quadratic
"""

import tempfile
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from graders.grading.submission import start_grading

FOLDER = Path(__file__).parent
LANGUAGES = ("javascript", "typescript", "java", "cpp", "go", "csharp")
MAX_WORDS = 8


@dataclass(frozen=True)
class Specimen:
    name: str
    language: str
    kind: str
    file: str
    code: str
    part: int = 4
    verdicts: tuple = ("accepted",)
    mistake: str | None = None
    also: str | None = None
    large: bool = False
    beside: dict = field(default_factory=dict)
    whole: bool = False
    encoding: str = "utf-8"
    entry: str | None = None
    line: str | None = None
    prints: str = ""
    quadratic: bool = False

    def grade(self, seed, investigate=False):
        """Return the part's report. The line of a time limit comes only from investigating."""
        with tempfile.TemporaryDirectory() as folder:
            for name, text in {self.file: self.code, **self.beside}.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_text(text, encoding=self.encoding)
            path = folder if self.whole else Path(folder, self.file)
            grading = start_grading(path, self.part, seed, stretch=False, entry=self.entry)
            investigate |= bool(self.line) and "time-limit" in self.verdicts
            return (grading.investigate() if investigate else grading.report).parts[0]

    def complaints(self, report):
        """Yield each way in which `report` differs from the specimen. A mistake may go unnamed."""
        if report.verdict not in self.verdicts:
            yield f"verdict {report.verdict}: {report.message} {report.notes}"
        if report.mistake not in (None, self.mistake, self.also):
            yield f"named wrongly: {report.mistake}"
        example = report.counterexample
        if example and not self.large and len(example.words) > MAX_WORDS:
            yield f"a counterexample of {len(example.words)} words"
        step = report.wrong_step
        marked = [frame for frame in step.excerpt if frame.line == step.line] if step else []
        named = "".join(frame.code for frame in report.traceback[-1:] or marked)
        if self.line and self.line not in named:
            yield f"the line named is {named!r}: {report.message}"
        if self.prints not in report.prints:
            yield f"it printed {report.prints!r}"
        if report.verdict == "accepted" and report.is_quadratic != self.quadratic:
            yield f"growth {report.growth}"


def verdicts(path, parts, seed):
    """Return the report as `grade` does, but without the slow search for repairs."""
    return start_grading(path, parts, seed, stretch=False, entry=None).report


def plain_answer(language):
    return next((FOLDER / language).glob("answer.*"))


def answer(language, *edits):
    code = plain_answer(language).read_text()
    for old, new in edits:
        assert code.count(old) == 1, f"{old!r} stands {code.count(old)} times in {language}"
        code = code.replace(old, new)
    return code


def _load():
    for language in LANGUAGES:
        tables = tomllib.loads((FOLDER / language / "specimens.toml").read_text(encoding="utf-8"))
        for name, table in tables.items():
            body = table.pop("code", None) or answer(language, *table.pop("edits", ()))
            code = table.pop("before", "") + body + table.pop("after", "")
            table = {"file": plain_answer(language).name, **table, "code": code}
            yield f"{language}-{name}", Specimen(f"{language}-{name}", language, **table)


SPECIMENS = dict(_load())
