"""A learner's folder. Nothing here ever writes over a file that exists."""

import os
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from problems.part import Part

from ..errors import InputError
from ..languages.catalog import all_languages, default_language
from ..languages.language import Language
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
    language: Language = field(default_factory=default_language)

    @classmethod
    def at(cls, path: Path) -> "Folder":
        """In the language of the answer that was saved there last."""
        saved = {}
        for language in all_languages():
            for file in path.glob(f"part[0-9_]*{language.suffixes[0]}"):
                with suppress(OSError):
                    saved[file.stat().st_mtime_ns] = language
        return cls(path, saved[max(saved)]) if saved else cls(path)

    @classmethod
    def chosen(cls, given: Path | None, language: Language | None = None) -> "Folder":
        """By default, the current folder if it is one, and otherwise ./practice."""
        folder = cls.at(given or Path("." if cls.at(Path()).is_set_up() else "practice"))
        return replace(folder, language=language or folder.language)

    def answer(self, part: Part) -> Path:
        return self.path / f"{part.stem}{self.language.suffixes[0]}"

    def text(self, part: Part) -> str:
        try:
            return self.answer(part).read_text(encoding="utf-8", errors="replace")
        except OSError:
            return ""

    def is_untouched(self, part: Part) -> bool:
        return self.text(part) == self.language.stub(part)

    def is_set_up(self) -> bool:
        answers = self.path.glob(f"part*{self.language.suffixes[0]}")
        return (self.path / TEST_NAME).exists() and any(answers)

    def set_up(self, parts: Iterable[Part]) -> None:
        for part in parts:
            self.reveal(part)
        self._create(self.path / TEST_NAME, TEST_FILE)

    def reveal(self, part: Part, code: str | None = None) -> None:
        """With `code` in place of the stub."""
        self._create(self.answer(part), code or self.language.stub(part))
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
        return replace(self, path=self._unused(f"{kind}-{{}}", {event.place for event in events}))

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
