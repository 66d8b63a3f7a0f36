"""A part is data: the graders know nothing about any one of them."""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .answers import Answer
from .case import Group
from .misreading import Assumption, Misreading
from .puzzle import Rules


@dataclass(frozen=True)
class FollowUp:
    question: str
    answer: str


@dataclass(frozen=True)
class Guide:
    """What a coach would say about a part."""

    posing: str
    hints: tuple[str, ...]
    follow_ups: tuple[FollowUp, ...]
    common_mistakes: tuple[str, ...]
    approach: str
    """Why the reference answers as it does."""


@dataclass(frozen=True, eq=False)
class Part:
    number: int
    id: str
    entry_names: tuple[str, ...]
    """The stub's name first. Letter case and underscores do not count."""
    rules: Rules
    answer: Answer
    groups: tuple[Group, ...]
    folder: Path
    stretch: Group | None = None
    misreadings: tuple[Misreading, ...] = ()
    assumptions: tuple[Assumption, ...] = ()

    @property
    def label(self) -> str:
        return f"Part {self.number}: {self.id}"

    @property
    def stub(self) -> Path:
        return self.folder / "stub.py"

    def statement(self) -> str:
        return (self.folder / "statement.md").read_text(encoding="utf-8")

    @cached_property
    def guide(self) -> Guide:
        data = tomllib.loads((self.folder / "guide.toml").read_text(encoding="utf-8"))
        follow_ups = tuple(FollowUp(**pair) for pair in data["follow_ups"])
        common = tuple(data["common_mistakes"])
        return Guide(data["posing"], tuple(data["hints"]), follow_ups, common, data["approach"])
