"""Keeps each save of a mock interview, and plays the saves back on a page for the interviewer."""

import difflib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from problems.part import Part

from ..errors import InputError
from ..grading.submission import grade_submission
from ..intake.submission import Submission, read_submission
from ..judge.groups import GradeOptions
from ..languages.catalog import all_languages
from ..report import Verdict
from .clock import minutes_and_seconds

FILE, FORMAT, PAGE = "saves.jsonl", 1, "playback.html"
MAX_GRADED = 40
"""The most different saves, the latest ones, that are graded on every test case for the page."""


@dataclass(frozen=True)
class Save:
    """The answer to one part, as it was saved at one moment of an interview."""

    part: Part
    seconds: float
    """The time on the interview's clock, from its start."""
    submission: Submission
    verdict: Verdict | None = None
    """The verdict on every test case, or None if the save has not been graded on them."""

    @property
    def time(self) -> str:
        return minutes_and_seconds(self.seconds)

    @property
    def text(self) -> str:
        """The text of the part's own file."""
        return dict(self.submission.files)[self.submission.main or self.submission.name]


class Saves:
    """The saves of one interview, which are also appended to a file in its `folder`."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self.all: list[Save] = []

    def keep(self, part: Part, answer: Path, seconds: float) -> None:
        """Keep the file `answer` and those that it imports, unless they are as last kept."""
        try:
            submission = read_submission(answer, all_languages())
        except InputError:  # The screen says why the file cannot be read.
            return
        if submission in [save.submission for save in self.all if save.part is part][-1:]:
            return
        self.all.append(Save(part, seconds, submission))
        record = {"format": FORMAT, "part": part.id, "seconds": round(seconds, 1)}
        with self._path.open("a", encoding="utf-8") as file:
            file.write(json.dumps({**record, "files": dict(submission.files)}) + "\n")

    @property
    def to_grade(self) -> list[tuple[Part, Submission]]:
        """The different saves that `graded` will grade, from the latest."""
        different = dict.fromkeys((save.part, save.submission) for save in reversed(self.all))
        return list(different)[:MAX_GRADED]

    def graded(self, seed: str, step: Callable[[], None]) -> list[Save]:
        """Return the saves with their verdicts on `seed`. `step` is called after each grading."""
        verdicts = {}
        for part, submission in self.to_grade:
            options = GradeOptions(seed, (part.id,), explain=False)
            [report] = grade_submission(submission, options).report.parts
            verdicts[part, submission] = report.verdict
            step()
        return [
            replace(save, verdict=verdicts.get((save.part, save.submission))) for save in self.all
        ]


def playback_page(saves: Sequence[Save]) -> str:
    """Return the page that steps through the `saves`, each with its new lines marked."""
    from ..report.highlight import highlighted
    from ..report.templating import render

    template = Path(__file__).with_name("templates") / "playback.html.j2"
    frames = list(zip(saves, _new_lines(saves), strict=True))
    return "".join(render(template, "stepper.js", frames=frames, highlighted=highlighted))


def _new_lines(saves: Sequence[Save]) -> Iterator[set[int]]:
    """Yield, for each save, the numbers of the lines that the part's previous save did not have."""
    before: dict[Part, list[str]] = {}
    for save in saves:
        lines = save.text.split("\n")
        changes = difflib.SequenceMatcher(None, before.get(save.part, lines), lines).get_opcodes()
        yield {
            n + 1
            for kind, _, _, start, end in changes
            if kind != "equal"
            for n in range(start, end)
        }
        before[save.part] = lines
