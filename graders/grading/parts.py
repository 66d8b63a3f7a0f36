"""Turns the parts and the seed that a user names into the options of a grading."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from problems.answers import PartError
from problems.catalog import cases_version, find_part, is_private, load_private, main_parts
from problems.part import Part

from ..errors import InputError
from ..judge.groups import GradeOptions
from ..report import Report

PartName = str | int | os.PathLike[str]
PartNames = Iterable[PartName] | PartName | None


def listed(names: PartNames) -> list[str]:
    """As a list, which can be gone through twice."""
    several = [names] if isinstance(names, str | int | os.PathLike) else names or ()
    return [str(name) for name in several]


def choose_parts(names: PartNames) -> tuple[Part, ...]:
    """Those with these ids, numbers or folders, in order, or parts 1-4. Raises InputError."""
    try:
        found = [load_private(n) if is_private(n) else _find(n) for n in listed(names)]
    except (LookupError, PartError) as error:
        raise InputError(str(error)) from None
    wanted = sorted(set(found), key=lambda part: (not part.number, part.number, part.id))
    if len({part.id for part in wanted}) < len(wanted):
        raise InputError("Two private parts have folders of one name. Rename one.")
    return tuple(wanted) or main_parts()


def _find(name: str) -> Part:
    if os.sep in name or "/" in name:
        raise InputError(f"{name} is no folder. `wordladder new DIR` writes a private part.")
    return find_part(name)


def check_trusted(parts: PartNames, submissions: str | os.PathLike[str]) -> None:
    """A private part's code runs unconfined. Raises InputError if a candidate may have sent it."""
    for name in filter(is_private, listed(parts)):
        if Path(os.path.realpath(name)).is_relative_to(os.path.realpath(submissions)):
            raise InputError(
                f"The part {name} lies inside what is to be graded, so it is not trusted. If it is "
                "yours, move it out."
            )


def choose_seed(seed: str | int | None) -> str:
    """The seed as text, or a new one."""
    return os.urandom(5).hex() if seed is None else str(seed)


def choose_options(parts: PartNames, seed: str | int | None, **others: bool) -> GradeOptions:
    """Options from what a user gave. Raises InputError for an unknown part."""
    chosen = choose_parts(parts)
    folders = tuple(str(part.folder) for part in chosen if not part.number)
    return GradeOptions(choose_seed(seed), tuple(p.id for p in chosen), folders=folders, **others)


def with_cases_version(report: Report) -> Report:
    """Return the report with its `cases` key filled in, which only JSON and the API need."""
    return replace(report, cases=cases_version(part.part for part in report.parts))
