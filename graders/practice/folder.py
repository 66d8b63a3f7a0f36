"""A learner's folder. Nothing here ever writes over a file that exists."""

import os
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from problems.part import Part

from ..errors import InputError
from ..languages.catalog import default_language
from .history import Event

TEST_NAME = "test_practice.py"
TEST_FILE = '''\
"""Grades your answers. Run it with pytest, or with your editor's run button."""

import sys

import pytest

from graders import practice_test

test_part = practice_test(__file__)

if __name__ == "__main__":
    sys.exit(pytest.main([__file__, "-q", "-rs"]))
'''


@dataclass(frozen=True)
class Folder:
    path: Path

    @classmethod
    def chosen(cls, given: Path | None) -> "Folder":
        """By default, the current folder if it is one, and otherwise ./practice."""
        return cls(given or Path("." if cls(Path()).is_set_up() else "practice"))

    def answer(self, part: Part) -> Path:
        return self.path / f"{part.stem}.py"

    def text(self, part: Part) -> str:
        try:
            return self.answer(part).read_text(encoding="utf-8", errors="replace")
        except OSError:
            return ""

    def is_untouched(self, part: Part) -> bool:
        return self.text(part) == default_language().stub(part)

    def is_set_up(self) -> bool:
        return (self.path / TEST_NAME).exists() and any(self.path.glob("part*.py"))

    def set_up(self, parts: Iterable[Part]) -> None:
        for part in parts:
            self.reveal(part)
        self._create(self.path / TEST_NAME, TEST_FILE)

    def reveal(self, part: Part, code: str | None = None) -> None:
        """With `code` in place of the stub."""
        self._create(self.answer(part), code or default_language().stub(part))
        self._create(self.answer(part).with_suffix(".md"), part.statement())

    def restart(self, part: Part, code: str | None = None) -> Path | None:
        """Put a new stub in place. Returns where the old file is kept."""
        answer, kept = self.answer(part), None
        if os.path.lexists(answer):
            kept = answer.rename(self._unused(f"{answer.name}.{{}}.bak"))
        self.reveal(part, code)
        return kept

    def new_exercise(self, kind: str, events: Iterable[Event]) -> "Folder":
        """Such as `interview-2`. The history may name folders that are gone."""
        return Folder(self._unused(f"{kind}-{{}}", {event.place for event in events}))

    def _unused(self, pattern: str, taken: Container[str | None] = ()) -> Path:
        paths = (self.path / pattern.format(number) for number in count(1))
        return next(path for path in paths if not os.path.lexists(path) and path.name not in taken)

    def _create(self, path: Path, text: str) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                _write_new(path, text)
        except OSError as error:
            raise InputError(
                f"{self.path} cannot be a practice folder: {error.strerror}. Mend that, or name "
                "another."
            ) from None


def _write_new(path: Path, text: str) -> None:
    """A file that was cut short, as by a full disk, would be taken for the learner's and kept."""
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink()
        raise
