"""A learner's folder. Nothing here ever writes over a file that exists."""

import os
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from problems.catalog import all_parts
from problems.part import Part

from ..errors import InputError
from ..languages.catalog import default_language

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

    def answer(self, part: Part) -> Path:
        """Named so that one part can import another."""
        return self.path / f"part{part.number}_{part.id.replace('-', '_')}.py"

    def text(self, part: Part) -> str:
        try:
            return self.answer(part).read_text(encoding="utf-8", errors="replace")
        except OSError:
            return ""

    def is_untouched(self, part: Part) -> bool:
        return self.text(part) == default_language().stub(part)

    def is_set_up(self) -> bool:
        return (self.path / TEST_NAME).exists() and self.answer(all_parts()[0]).exists()

    def set_up(self) -> None:
        for part in all_parts():
            self.reveal(part)
        self._create(self.path / TEST_NAME, TEST_FILE)

    def reveal(self, part: Part) -> None:
        self._create(self.answer(part), default_language().stub(part))
        self._create(self.answer(part).with_suffix(".md"), part.statement())

    def restart(self, part: Part) -> Path | None:
        """Put a new stub in place. Returns where the old file is kept."""
        answer, kept = self.answer(part), None
        if os.path.lexists(answer):
            kept = answer.rename(self._unused(f"{answer.name}.{{}}.bak"))
        self.reveal(part)
        return kept

    def new_interview(self, earlier: Container[str | None]) -> "Folder":
        """`earlier` are names in the history, whose folders may be gone."""
        return Folder(self._unused("interview-{}", earlier))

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
