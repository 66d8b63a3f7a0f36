"""Finds the parts, and the mistakes that they can name."""

import hashlib
from functools import cache
from importlib import import_module
from pathlib import Path

from . import mistakes
from .mistakes import Mistake
from .part import Part


@cache
def all_parts() -> tuple[Part, ...]:
    """The `PART` of every folder here that holds a statement, by number."""
    folders = [path.parent.name for path in Path(__file__).parent.glob("*/statement.md")]
    parts: list[Part] = [import_module(f".{name}", __package__).PART for name in folders]
    return tuple(sorted(parts, key=lambda part: part.number))


def find_part(name: str | int) -> Part:
    """The part with this id or number. Raises LookupError, which lists the choices."""
    wanted = str(name).strip().lower().replace("_", "-")
    for part in all_parts():
        if wanted in (part.id, str(part.number)):
            return part
    choices = ", ".join(f"{part.number} or {part.id}" for part in all_parts())
    raise LookupError(f"There is no part {name!r}. Choose {choices}.")


def cases_version() -> str:
    """A digest that changes whenever what a seed means does: a case, an answer or a weight.

    It covers the code that decides them, so it errs towards changing.
    """
    return _digest(all_parts())


@cache
def _digest(parts: tuple[Part, ...]) -> str:
    groups = [(p.id, g.name, g.weight, g.limit, len(g.generators)) for p in parts for g in p.groups]
    files = (file for p in parts for file in (p.folder / "__init__.py", *p.problem.case_files()))
    code = [file.read_text(encoding="utf-8") for file in dict.fromkeys(files)]
    return hashlib.sha256(ascii([groups, code]).encode()).hexdigest()[:12]


def find_mistake(mistake_id: str) -> Mistake | None:
    """The mistake with this id, if this release knows it."""
    return _mistakes().get(mistake_id)


@cache
def _mistakes() -> dict[str, Mistake]:
    from .slips import SLIPS

    of_parts = [mistake for part in all_parts() for mistake in part.problem.mistakes()]
    return {each.id: each for each in (*mistakes.defined_in(vars(mistakes)), *of_parts, *SLIPS)}


def summary_of(mistake_id: str) -> str:
    """A mistake in words, for a stored result that keeps only the id."""
    mistake = find_mistake(mistake_id)
    return mistake.summary if mistake else mistake_id
