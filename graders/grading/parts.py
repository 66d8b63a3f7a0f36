"""Turns the parts and the seed that a user names into the options of a grading."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from problems.answers import PartError
from problems.catalog import find_part, is_private, load_private, main_parts
from problems.part import Part

from ..errors import InputError
from ..intake.text import decoded
from ..judge.groups import GradeOptions

PartName = str | int | os.PathLike[str]
PartNames = Iterable[PartName] | PartName | None


def listed(names: PartNames) -> list[str]:
    """Return the part `names`, given as one name, several or None, as a list of strings."""
    several = [names] if isinstance(names, str | int | os.PathLike) else names or ()
    return [str(name) for name in several]


def choose_parts(names: PartNames) -> tuple[Part, ...]:
    """Return the parts with these ids, numbers or folders, or else parts 1-4. Raises InputError."""
    try:
        found = [_load(n) if is_private(n) else _find(n) for n in listed(names)]
    except (LookupError, PartError) as error:
        raise InputError(str(error)) from None
    wanted = sorted(set(found), key=lambda part: (not part.number, part.number, part.id))
    if len({part.id for part in wanted}) < len(wanted):
        raise InputError("Two private parts have folders of the same name. Rename one folder.")
    return tuple(wanted) or main_parts()


def _load(folder: str) -> Part:
    """Return the private part in `folder`, with an input for each of its wrong answers."""
    part = load_private(folder, decoded)
    if not (part.folder / "wrong").is_dir():
        return part
    from .wrong_answers import keep_failing_inputs

    return load_private(folder, decoded) if keep_failing_inputs(part) else part


def _find(name: str) -> Part:
    if os.sep in name or "/" in name:
        raise InputError(f"{name} is not a folder. `wordladder new DIR` writes a private part.")
    return find_part(name)


def check_trusted(parts: PartNames, submissions: str | os.PathLike[str]) -> None:
    """Raise InputError if one of the private `parts` lies inside the folder of `submissions`.

    A private part's code runs unconfined, so it must not be something that a candidate sent.
    """
    for name in filter(is_private, listed(parts)):
        if Path(os.path.realpath(name)).is_relative_to(os.path.realpath(submissions)):
            raise InputError(
                f"The part {name} lies inside what is to be graded, so it is not trusted. If the "
                "part is yours, move its folder elsewhere."
            )


def choose_seed(seed: str | int | None) -> str:
    """Return `seed` as text, or a new random seed if it is None."""
    return os.urandom(5).hex() if seed is None else str(seed)


def choose_options(parts: PartNames, seed: str | int | None, **others: Any) -> GradeOptions:
    """Return the options for grading `parts` on `seed`. Raises InputError for an unknown part."""
    chosen = choose_parts(parts)
    folders = tuple(str(part.folder) for part in chosen if not part.number)
    return GradeOptions(choose_seed(seed), tuple(p.id for p in chosen), folders=folders, **others)
