"""Finds the parts: every folder here that holds a statement."""

from functools import cache
from importlib import import_module
from pathlib import Path

from .part import Part


@cache
def all_parts() -> tuple[Part, ...]:
    folders = [path.parent.name for path in Path(__file__).parent.glob("*/statement.md")]
    parts: list[Part] = [import_module(f".{name}", __package__).PART for name in folders]
    return tuple(sorted(parts, key=lambda part: part.number))


def find_part(name: str | int) -> Part:
    """The part with this id or number."""
    wanted = str(name).strip().lower().replace("_", "-")
    for part in all_parts():
        if wanted in (part.id, str(part.number)):
            return part
    choices = ", ".join(f"{part.number} or {part.id}" for part in all_parts())
    raise LookupError(f"There is no part {name!r}. Choose {choices}.")
