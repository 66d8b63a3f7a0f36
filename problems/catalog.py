"""Finds the parts, and the mistakes that they can name."""

import os
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path

from . import mistakes
from .answers import PartError
from .mistakes import Mistake
from .part import Part

_private: dict[str, Part] = {}
"""Those that this process has loaded, by id, so that a report's parts can be found again."""


def _parts_in(package: str) -> tuple[Part, ...]:
    """The `PART` of every folder there that holds a statement, by number."""
    home = Path(__file__).parent.joinpath(*package.split(".")[1:])
    folders = [path.parent.name for path in home.glob("*/statement.md")]
    parts: list[Part] = [import_module(f".{name}", package).PART for name in folders]
    return tuple(sorted(parts, key=lambda part: part.number))


@cache
def main_parts() -> tuple[Part, ...]:
    """Those that a command means when it is given no part."""
    return _parts_in("problems")


@cache
def follow_ups() -> tuple[Part, ...]:
    return _parts_in("problems.follow_ups")


@cache
def follow_up_functions() -> dict[str, str]:
    """Each one's id, by its function's name. Reading that is far quicker than importing them."""
    stubs = sorted(Path(__file__).parent.glob("follow_ups/*/stub.py"))
    return {_function_in(stub): stub.parent.name.replace("_", "-") for stub in stubs}


def _function_in(stub: Path) -> str:
    return stub.read_text(encoding="utf-8").partition("\ndef ")[2].partition("(")[0]


def all_parts() -> tuple[Part, ...]:
    """The kit's own."""
    return main_parts() + follow_ups()


def find_part(name: str | int) -> Part:
    """The part with this id or number. Raises LookupError, which lists the choices."""
    if part := _own_part(name) or _private.get(str(name)):
        return part
    choices = ", ".join(f"{part.number} or {part.id}" for part in all_parts())
    raise LookupError(f"There is no part {name!r}. Choose {choices}.")


def _own_part(name: str | int) -> Part | None:
    wanted = str(name).strip().lower().replace("_", "-")
    parts = (part for find in (main_parts, follow_ups) for part in find())
    return next((part for part in parts if wanted in (part.id, str(part.number))), None)


def is_private(name: str | int) -> bool:
    """Whether a user means a folder by this. The kit's own ids and numbers come first."""
    return not _own_part(name) and os.path.isdir(str(name))


def load_private(folder: str) -> Part:
    """The part in this folder, whose reference is run. Raises PartError."""
    from .private.part import FILES, id_of

    path = Path(os.path.abspath(folder))
    if _own_part(id_of(path)):
        raise PartError(f"{folder} has the name of one of the kit's parts. Rename it.")
    stamps = tuple(_contents(path / name) for name in FILES)
    part = _private[id_of(path)] = _loaded(path, stamps)
    return part


def _contents(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() and os.access(path, os.R_OK) else b""


@cache
def _loaded(path: Path, contents: tuple[bytes, ...]) -> Part:
    """Once for each state of its files."""
    from .private.part import load

    return load(path, find_part)


def cases_version(ids: Iterable[str] = ()) -> str:
    """A digest that changes whenever what a seed means does: a case, an answer or a weight.

    It covers the code that decides them for parts 1-4 and any others with these ids, so it errs
    towards changing.
    """
    return _digest(tuple(dict.fromkeys((*main_parts(), *map(find_part, ids)))))


@cache
def _digest(parts: tuple[Part, ...]) -> str:
    import hashlib

    groups = [(p.id, g.name, g.weight, g.limit, len(g.generators)) for p in parts for g in p.groups]
    files = (file for p in parts for file in (p.folder / "__init__.py", *p.problem.case_files()))
    code = [_contents(file).replace(b"\r\n", b"\n") for file in dict.fromkeys(files)]
    return hashlib.sha256(ascii([groups, code]).encode()).hexdigest()[:12]


def find_mistake(mistake_id: str) -> Mistake | None:
    """The mistake with this id, if this release knows it."""
    return _mistakes(main_parts()).get(mistake_id) or _mistakes(follow_ups()).get(mistake_id)


@cache
def _mistakes(parts: tuple[Part, ...]) -> dict[str, Mistake]:
    from .slips import SLIPS

    of_parts = [mistake for part in parts for mistake in part.problem.mistakes()]
    return {each.id: each for each in (*mistakes.defined_in(vars(mistakes)), *of_parts, *SLIPS)}


def summary_of(mistake_id: str) -> str:
    """A mistake in words, for a stored result that keeps only the id."""
    mistake = find_mistake(mistake_id)
    return mistake.summary if mistake else mistake_id
