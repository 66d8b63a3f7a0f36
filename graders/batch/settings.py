"""What an interviewer may change about a round without grading it again."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from problems.catalog import find_part, is_private
from problems.private.part import id_of

from ..errors import InputError
from ..report import Report
from .sheets import read_number


@dataclass(frozen=True)
class Settings:
    weights: dict[str, float] = field(default_factory=dict)
    """By part. One that is left out weighs 1."""
    pass_mark: float | None = None
    anonymous: bool = False
    salt: str = field(default_factory=lambda: os.urandom(16).hex())
    """Keeps a candidate's key the same from run to run, and unguessable from their name."""

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """A round of release 0.1.0 has none of the keys."""
        weights = {part: float(weight) for part, weight in data.get("weights", {}).items()}
        mark = data.get("pass_mark")
        settings = cls(weights, None if mark is None else float(mark), bool(data.get("anonymous")))
        return replace(settings, salt=str(data.get("salt", settings.salt)))

    def updated(
        self,
        parts: Sequence[str],
        weights: Sequence[str],
        pass_mark: str | None,
        anonymous: bool | None,
    ) -> Self:
        """With the options that were given. `parts` are the round's. Raises InputError."""
        new = replace(
            self,
            weights=dict(_weight(text, parts) for text in weights) if weights else self.weights,
            pass_mark=self.pass_mark if pass_mark is None else _pass_mark(pass_mark),
            anonymous=self.anonymous if anonymous is None else anonymous,
        )
        if not sum(new.weights.get(part, 1) for part in parts) > 0:
            raise InputError("Every part would weigh 0. Give one a --weight above that.")
        return new

    def weighted(self, report: Report) -> Report:
        parts = (replace(part, weight=self.weights.get(part.part, 1.0)) for part in report.parts)
        return replace(report, parts=tuple(parts))


def _weight(text: str, parts: Sequence[str]) -> tuple[str, float]:
    name, _, number = text.partition("=")
    if (weight := read_number(number)) is None or weight < 0 or not name.strip():
        raise InputError(f"--weight takes a part and a number of 0 or more, as in 4=2: not {text}.")
    try:  # The round's parts are loaded, and no other folder is to be run.
        part = find_part(id_of(Path(os.path.abspath(name))) if is_private(name) else name)
    except LookupError as error:
        raise InputError(str(error)) from None
    if part.id not in parts:
        raise InputError(f"{part.title} is not in this round. Leave its --weight out.")
    return part.id, weight


def _pass_mark(text: str) -> float | None:
    if re.fullmatch("none", text, re.IGNORECASE):
        return None
    if (mark := read_number(text)) is None or not 0 <= mark <= 1:
        raise InputError(f"--pass-mark takes a score from 0 to 1, such as 0.7 or 70%: not {text}.")
    return mark
