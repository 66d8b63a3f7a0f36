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
from .marks import scale_of
from .sheets import read_number


@dataclass(frozen=True)
class Settings:
    """The options of a round that apply after grading, such as its weights and its pass mark."""

    weights: dict[str, float] = field(default_factory=dict)
    """How much each part counts in the score, by part id. A part that is missing has weight 1."""
    pass_mark: float | None = None
    anonymous: bool = False
    salt: str = field(default_factory=lambda: os.urandom(16).hex())
    """A random secret that makes a candidate's key stable across runs but hard to guess."""
    partial_credit: bool = False
    """Whether the totals are made from the credit, and not from the score."""
    column_weights: dict[str, float] = field(default_factory=dict)
    """How much each column of marks.csv counts beside the parts, by heading. Others count 0."""
    roster: str | None = None
    """The absolute path of the file that lists everyone who should have sent something."""

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Return the settings stored in `data`, the content of round.json.

        A missing key gets its default, because a round from release 0.1.0 has none of these keys.
        """
        weights, columns = (
            {name: float(weight) for name, weight in data.get(key, {}).items()}
            for key in ("weights", "column_weights")
        )
        mark, roster = data.get("pass_mark"), data.get("roster")
        settings = cls(
            weights,
            None if mark is None else float(mark),
            bool(data.get("anonymous")),
            partial_credit=bool(data.get("partial_credit")),
            column_weights=columns,
            roster=roster and str(roster),
        )
        return replace(settings, salt=str(data.get("salt", settings.salt)))

    def updated(
        self,
        pass_mark: str | None,
        anonymous: bool | None,
        partial_credit: bool | None,
        roster: str | None,
    ) -> Self:
        """Return these settings with the options that are not None. Raises InputError."""
        path = None if roster is None or roster.lower() == "none" else os.path.abspath(roster)
        return replace(
            self,
            pass_mark=self.pass_mark if pass_mark is None else _parse_pass_mark(pass_mark),
            anonymous=self.anonymous if anonymous is None else anonymous,
            roster=self.roster if roster is None else path,
            partial_credit=self.partial_credit if partial_credit is None else partial_credit,
        )

    def with_weights(
        self, texts: Sequence[str], parts: Sequence[str], columns: Sequence[str]
    ) -> Self:
        """Return these settings with the weights in `texts`, such as "4=2", if any are given.

        A weight names one of the round's `parts`, or one of the `columns` of marks.csv. Raises
        InputError.
        """
        given = dict(_parse_weight(text, parts, columns) for text in texts)
        new = (
            replace(
                self,
                weights={name: weight for name, weight in given.items() if name in parts},
                column_weights={name: w for name, w in given.items() if name not in parts and w},
            )
            if given
            else self
        )
        if not sum(new.weights.get(part, 1) for part in parts) > 0:
            raise InputError("Every part would weigh 0. Give at least one part a --weight above 0.")
        for name in sorted(new.column_weights.keys() - set(columns)):
            raise InputError(
                f"marks.csv has lost the column {name}, which has a weight. Restore the column, or "
                "give the weights again with --weight."
            )
        return new

    def weighted(self, report: Report) -> Report:
        """Return a copy of `report` in which each part has its weight from these settings."""
        parts = (replace(part, weight=self.weights.get(part.part, 1.0)) for part in report.parts)
        return replace(report, parts=tuple(parts))


def _parse_weight(text: str, parts: Sequence[str], columns: Sequence[str]) -> tuple[str, float]:
    """Return the part's id or the column's heading in `text`, such as "4=2", and its weight."""
    name, _, number = text.rpartition("=")
    if (weight := read_number(number)) is None or weight < 0 or not name.strip():
        raise InputError(f"--weight takes a part and a number of 0 or more, as in 4=2, not {text}.")
    for column in columns:
        if name.strip().casefold() in (column.casefold(), scale_of(column)[0].casefold()):
            return column, weight
    # A private part is looked up by id, so that --weight never runs code from another folder.
    try:
        part = find_part(id_of(Path(os.path.abspath(name))) if is_private(name) else name)
    except LookupError as error:
        raise InputError(f"{error} Or add a column of that name to marks.csv.") from None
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
