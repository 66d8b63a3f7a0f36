"""The settings of a round that an interviewer can change without grading anyone again."""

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
    """A round's weights, pass mark and anonymity, which apply after grading."""

    weights: dict[str, float] = field(default_factory=dict)
    """How much each part counts in the score, by part id. A part that is missing has weight 1."""
    pass_mark: float | None = None
    anonymous: bool = False
    salt: str = field(default_factory=lambda: os.urandom(16).hex())
    """A random secret that makes a candidate's key stable across runs but hard to guess."""

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Return the settings stored in `data`, the content of round.json.

        A missing key gets its default, because a round from release 0.1.0 has none of these keys.
        """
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
        """Return these settings, with the command-line options that were given applied.

        `parts` are the ids of the round's parts. `weights` are texts such as "4=2". Raises
        InputError if an option is invalid.
        """
        new = replace(
            self,
            weights=dict(_parse_weight(text, parts) for text in weights) or self.weights,
            pass_mark=self.pass_mark if pass_mark is None else _parse_pass_mark(pass_mark),
            anonymous=self.anonymous if anonymous is None else anonymous,
        )
        if not sum(new.weights.get(part, 1) for part in parts) > 0:
            raise InputError("Every part would weigh 0. Give at least one part a --weight above 0.")
        return new

    def weighted(self, report: Report) -> Report:
        """Return a copy of `report` in which each part has its weight from these settings."""
        parts = (replace(part, weight=self.weights.get(part.part, 1.0)) for part in report.parts)
        return replace(report, parts=tuple(parts))


def _parse_weight(text: str, parts: Sequence[str]) -> tuple[str, float]:
    """Return the (part id, weight) in `text`, such as "4=2". The part must be among `parts`."""
    name, _, number = text.partition("=")
    if (weight := read_number(number)) is None or weight < 0 or not name.strip():
        raise InputError(f"--weight takes a part and a number of 0 or more, as in 4=2, not {text}.")
    # A private part is looked up by id, so that --weight never runs code from another folder.
    try:
        part = find_part(id_of(Path(os.path.abspath(name))) if is_private(name) else name)
    except LookupError as error:
        raise InputError(str(error)) from None
    if part.id not in parts:
        raise InputError(f"{part.title} is not in this round. Remove the --weight for that part.")
    return part.id, weight


def _parse_pass_mark(text: str) -> float | None:
    """Return the pass mark in `text` as a number from 0 to 1, or None if `text` is "none"."""
    if re.fullmatch("none", text, re.IGNORECASE):
        return None
    if (mark := read_number(text)) is None or not 0 <= mark <= 1:
        raise InputError(f"--pass-mark takes a score from 0 to 1, such as 0.7 or 70%, not {text}.")
    return mark
