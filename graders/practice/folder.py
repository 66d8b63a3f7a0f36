"""A learner's practice folder. This module never overwrites a file that the learner changed."""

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
from ..model_answers import stub_beside
from .debugging import editor_settings
from .history import FILE_NAME, Event, History

DEFAULT_NAME = "practice"
TEST_NAME = "test_practice.py"
TEST_FILE = '''\
"""Grades the answers in this folder. Run this file with pytest, or your editor's run button."""

import sys

import pytest

from graders import practice_test

test_part = practice_test(__file__)

if __name__ == "__main__":
    sys.exit(pytest.main([__file__, "-q", "-rs"]))
'''
"""The source of the pytest file that is written into every practice folder."""


@dataclass(frozen=True)
class Folder:
    """A folder of a learner's answers and statements, and the language of the answers."""

    path: Path
    language: Language = field(default_factory=default_language)

    @classmethod
    def at(cls, path: Path) -> "Folder":
        """Return the folder at `path`, with the language of its most recently saved answer."""
        saved = {}
        for language in all_languages():
            for file in path.glob(f"part[0-9_]*{language.suffixes[0]}"):
                with suppress(OSError):
                    saved[file.stat().st_mtime_ns] = language
        return cls(path, saved[max(saved)]) if saved else cls(path)

    @classmethod
    def chosen(cls, given: Path | None, language: Language | None = None) -> "Folder":
        """Return the practice folder at `given`, switched to `language` if a language is passed.

        Without `given`, use the current directory if it is a practice folder, or else ./practice.
        """
        folder = cls.at(given or Path("." if cls.at(Path()).is_set_up() else DEFAULT_NAME))
        return replace(folder, language=language or folder.language)

    def answer(self, part: Part) -> Path:
        """Return the path of the learner's answer file for `part`, which may not exist yet."""
        return self.path / f"{part.stem}{self.language.suffixes[0]}"

    def text(self, part: Part) -> str:
        """Return the source of the learner's answer to `part`, or "" if the file is unreadable."""
        file = self.answer(part)
        try:
            return self.language.source_text(file.name, file.read_bytes()).replace("\r\n", "\n")
        except (OSError, InputError):
            return ""

    def is_untouched(self, part: Part) -> bool:
        """Return whether the answer file for `part` still holds exactly the blank stub."""
        for_candidates = stub_beside(part, self.language, f"{part.stem}.md")
        return self.text(part) in (self.language.stub(part), for_candidates)

    def is_set_up(self) -> bool:
        """Return whether the folder has the kit's pytest file, and an answer file or a history."""
        answers = self.path.glob(f"part*{self.language.suffixes[0]}")
        is_used = any(answers) or (self.path / FILE_NAME).exists()
        return (self.path / TEST_NAME).exists() and is_used

    def has_earlier_work(self) -> bool:
        """Return whether the folder, or a subfolder, holds any part's statement or answer."""
        return any(any(self.path.glob(f"{depth}part[0-9_]*.*")) for depth in ("", "*/"))

    def history(self, interview: str | None = None, exercise: str | None = None) -> History:
        """Return the folder's history, for work in its language and in any named subfolder."""
        return History(self.path, interview, exercise, self.language.id)

    def set_up(self, parts: Iterable[Part]) -> None:
        """Create the pytest file, VS Code's settings, and each part's stub and statement."""
        for part in parts:
            self.reveal(part)
        self._create(self.path / TEST_NAME, TEST_FILE)
        kits_own = {text for each in all_languages() for text in editor_settings(each).values()}
        for name, text in editor_settings(self.language).items():
            path = self.path / ".vscode" / name
            with suppress(OSError, UnicodeError):  # The kit's settings for another language can go.
                if path.read_text(encoding="utf-8") in kits_own - {text}:
                    path.unlink()
            self._create(path, text)

    def reveal(self, part: Part, code: str | None = None) -> None:
        """Create the answer file and the statement file for `part`, unless they exist.

        A new answer file holds `code` if that is given, and otherwise the part's blank stub.
        """
        self._create(self.answer(part), code or self.language.stub(part))
        self._create(self.answer(part).with_suffix(".md"), part.statement())

    def restart(self, part: Part, code: str | None = None) -> Path | None:
        """Rename the answer file for `part` to a backup, and write `code` or a stub in its place.

        Returns the path of the backup, or None if there was no answer file.
        """
        answer, kept = self.answer(part), None
        if os.path.lexists(answer):
            kept = answer.rename(self._unused_path(f"{answer.name}.{{}}.bak"))
        self.reveal(part, code)
        return kept

    def new_exercise(self, kind: str, events: Iterable[Event]) -> "Folder":
        """Return an unused subfolder, such as `interview-2`, for an exercise of the given `kind`.

        The subfolder is not created yet. Names that `events` mention count as used, even if those
        folders have been deleted.
        """
        taken = {event.subfolder for event in events}
        return replace(self, path=self._unused_path(f"{kind}-{{}}", taken))

    def _unused_path(self, pattern: str, taken: Container[str | None] = ()) -> Path:
        """Return the first path made of `pattern` and 1, 2, ... that is new and not in `taken`."""
        paths = (self.path / pattern.format(number) for number in count(1))
        return next(path for path in paths if not os.path.lexists(path) and path.name not in taken)

    def _create(self, path: Path, text: str) -> None:
        """Write `text` to `path` unless the file exists. Raises InputError if writing fails."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                _write_new(path, text)
        except OSError as error:
            raise InputError(
                f"{self.path} cannot be a practice folder: {error.strerror}. Fix that error, or "
                "name another folder."
            ) from None


def _write_new(path: Path, text: str) -> None:
    """Create the file `path` with `text` in it, and delete the file again if writing fails.

    A file that was cut short, as by a full disk, would later be mistaken for the learner's own work
    and kept. Raises FileExistsError if the file exists.
    """
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink()
        raise
