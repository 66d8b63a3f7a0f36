"""Reads a roster of the people who should have sent work, and gives those who did not a row."""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import InputError
from ..intake.text import check_size, decoded
from ..intake.tree import read_file
from ..report import Person
from .entries import Candidate, Entries
from .names import name_orders, personal_part, words_of
from .sheets import parse_with_each_separator

MAX_BYTES = 5 * 2**20
_NAME = re.compile(r"((full|first|given|last|family|student) ?)?name|surname|student|candidate")
_ID = re.compile(r".*\b(id|sid|e-?mail|login|username|number)\b.*")
"""Match the headings, in lower case, of the columns that hold a name and that hold an id."""
_NOT_PEOPLE = ("points possible", "student, test")
"""The names in the rows that Canvas adds to a gradebook."""


@dataclass(frozen=True)
class _Expected:
    """One person on the roster."""

    name: str
    ids: tuple[str, ...]


def with_roster(entries: Entries, path: Path) -> Entries:
    """Return `entries` with a candidate for each person on the roster at `path` who sent nothing.

    Raises InputError if the roster cannot be read.
    """
    missing, unclaimed = list(dict.fromkeys(_read(path))), list(entries.candidates)
    missing, unclaimed = _unmatched(missing, unclaimed, lambda p: _id_forms(p.ids), _ids_of)
    missing, unclaimed = _unmatched(missing, unclaimed, _whole_forms, _stretches)
    missing, unclaimed = _unmatched(
        missing, unclaimed, lambda p: set(words_of(p.name)), _single_names
    )
    taken, absent = {each.name for each in entries.candidates}, []
    for each in missing:
        name = each.name
        while name in taken:
            name += f" ({each.ids[0]})" if each.ids else "+"
        taken.add(name)
        person = Person(each.name, each.ids[0] if each.ids else None)
        absent.append(Candidate(name, dict, person=person, logins=each.ids, is_absent=True))
    unlisted = {each.name for each in unclaimed}
    present = [replace(each, is_unlisted=each.name in unlisted) for each in entries.candidates]
    return replace(entries, candidates=present + absent)


def _unmatched(
    people: list[_Expected],
    candidates: list[Candidate],
    of_person: Callable[[_Expected], set[str]],
    of_candidate: Callable[[Candidate], set[str]],
) -> tuple[list[_Expected], list[Candidate]]:
    """Return the `people` and the `candidates` that share no form of a name or an id.

    A form that several people have identifies nobody.
    """
    owners: dict[str, list[_Expected]] = {}
    for person in people:
        for form in of_person(person) - {""}:
            owners.setdefault(form, []).append(person)
    claims = [
        {owners[form][0] for form in of_candidate(each) if len(owners.get(form, ())) == 1}
        for each in candidates
    ]
    found = set[_Expected]().union(*claims)
    left = [each for each, claimed in zip(candidates, claims, strict=True) if not claimed]
    return [person for person in people if person not in found], left


def _names_of(candidate: Candidate) -> list[list[str]]:
    """Return the words of each name that is known for `candidate`, who may be a team."""
    names = candidate.person.name.split(" & ") if candidate.person else []
    return list(map(words_of, names or [personal_part(candidate.name)]))


def _id_forms(ids: Sequence[str]) -> set[str]:
    return {"".join(words_of(form)) for each in ids for form in (each, each.partition("@")[0])}


def _ids_of(candidate: Candidate) -> set[str]:
    """Return the ids that a site gives, and the name or the numbers that may be one too."""
    ids = [*candidate.logins, *(candidate.person.id or "").split(" & ")] if candidate.person else []
    names = _names_of(candidate)
    numbers = {word for words in names for word in words if word.isdigit() and len(word) > 2}
    return _id_forms(ids) | set(map("".join, names)) | numbers


def _stretches(candidate: Candidate) -> set[str]:
    """Return each run of words in the candidate's name, joined, as a file name may say more."""
    names = _names_of(candidate)
    runs = (w[i:j] for w in names for j in range(len(w) + 1) for i in range(j))
    return set(map("".join, runs if not candidate.person else names))


def _whole_forms(person: _Expected) -> set[str]:
    words = words_of(person.name)
    return set(map("".join, name_orders(words))) if words else set()


def _single_names(candidate: Candidate) -> set[str]:
    return {words[0] for words in _names_of(candidate) if len(words) == 1}


def _read(path: Path) -> list[_Expected]:
    """Return the people in a CSV file with headings, or in a file with one name on each line."""
    if not path.is_file():
        raise InputError(f"The roster {path} is no file. Give its path, or --roster none.")
    check_size(str(path), len(data := read_file(path, MAX_BYTES + 1)), MAX_BYTES)
    try:
        tables = list(parse_with_each_separator(text := decoded(path.name, data)))
    except (InputError, csv.Error):
        raise InputError(f"{path} is not a CSV file. Save the roster as CSV.") from None
    found = [(rows, at) for rows in tables for at, row in enumerate(rows[:5]) if _is_heading(row)]
    if found:
        rows, at = max(found, key=lambda pair: (len(pair[0][pair[1]]), -pair[1]))
        people = [_person([cell.lower() for cell in rows[at]], row) for row in rows[at + 1 :]]
    else:
        lines = (line.strip(' \t",;') for line in text.splitlines())
        people = [_Expected(line, (line,) if " " not in line else ()) for line in lines]
    people = [each for each in people if each.name and each.name.lower() not in _NOT_PEOPLE]
    if not people:
        raise InputError(f"{path} names nobody. Give a CSV file with a column `name` or `id`.")
    return people


def _is_heading(row: list[str]) -> bool:
    return any(
        _NAME.fullmatch(cell) or _ID.fullmatch(cell)
        for cell in map(str.lower, row)
        if "@" not in cell
    )


def _person(heading: list[str], row: list[str]) -> _Expected:
    cells = [(name, cell) for name, cell in zip(heading, row, strict=False) if cell]
    names = [cell for name, cell in cells if _NAME.fullmatch(name)]
    ids = tuple(cell for name, cell in cells if _ID.fullmatch(name))
    whole = [each for each in names if all(other in each for other in names)]
    return _Expected(" ".join(whole[:1] or names or ids[:1]), ids)
