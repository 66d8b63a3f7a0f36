"""The code that a worker runs for one part."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from problems.puzzle import Puzzle

from .definitions import Definition


@dataclass(frozen=True)
class Program:
    files: Mapping[str, str]
    main: str
    entry: Definition
    root: str = ""
    """The name of the folder that the files came from, by which they may import one another."""
    notes: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    """Other files with as good a claim to be the answer."""
    syntax_error: SyntaxError | None = None

    def message(self) -> dict[str, Any]:
        return {
            "files": self.files,
            "main": self.main,
            "root": self.root,
            "entry": vars(self.entry),
        }

    def call_text(self, puzzle: Puzzle) -> str:
        function = (
            f"{self.entry.owner}().{self.entry.name}" if self.entry.owner else self.entry.name
        )
        return f"{function}({puzzle.start!r}, {puzzle.target!r}, {list(puzzle.words)!r})"
