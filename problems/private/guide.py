"""Reads guide.toml, in which the author of a private part gives its hints and its rubric."""

import tomllib
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

from ..part import Guide, Question
from ..rubric import Point
from .settings import errors_in, refuse_other_keys

FILE, FORMAT = "guide.toml", 1
_TEXTS = ("posing", "approach", "time", "memory")
Entry = TypeVar("Entry", Point, Question)


def read_guide(path: Path, text: str) -> Guide:
    """Return the guide in `text`, the contents of the file at `path`. Raises PartError."""
    with errors_in(path):
        data = tomllib.loads(text)
        if data.get("format", FORMAT) != FORMAT:
            raise ValueError(
                f"this kit reads format = {FORMAT}. Upgrade the kit, or fix that line."
            )
        refuse_other_keys(data, ("format", "hints", "rubric", "questions", *_TEXTS))
        hints = data.get("hints", [])
        if not (isinstance(hints, list) and all(isinstance(hint, str) for hint in hints)):
            raise ValueError('hints must be a list such as ["First hint.", "Second hint."].')
        return Guide(
            hints=tuple(hints),
            questions=_entries(data, "questions", Question),
            rubric=_entries(data, "rubric", Point),
            common_mistakes=(),
            **{key: _text(data, key) for key in _TEXTS},
        )


def _text(data: dict[str, Any], key: str) -> str:
    if not isinstance(text := data.get(key, ""), str):
        raise ValueError(f"{key} must be text in quotes.")
    return text


def _entries(data: dict[str, Any], key: str, kind: type[Entry]) -> tuple[Entry, ...]:
    """Return the tables under `key`, each as a `kind`. Only the field `question` is needed."""
    names, tables = [field.name for field in fields(kind)], data.get(key, [])
    if not isinstance(tables, list) or not all(
        isinstance(t, dict) and t.get("question") for t in tables
    ):
        raise ValueError(f'begin each entry with the line [[{key}]], and then question = "...".')
    for table in tables:
        refuse_other_keys(table, names)
    return tuple(kind(*(_text(table, name) for name in names)) for table in tables)
