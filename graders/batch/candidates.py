"""Splits a round's folder or zip into candidates: one for each top-level entry."""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from problems.catalog import all_parts

from ..errors import InputError
from ..intake.submission import Submission, format_of, from_file, from_tree, read_entry
from ..intake.text import suffix_of
from ..intake.tree import FOLDER_MARK, Limits, Tree, contents, refuse_link, zip_tree
from ..judge.many import Unreadable, attempt_reading
from ..languages.catalog import all_languages, language_of
from ..sandbox.context import RunContext

ROUND_LIMITS = Limits(entries=500_000, megabytes=5_000)
_NOT_A_PERSON = re.compile(
    r"part|edit|path|ladder|solution|answer|main|src|test|[bd]fs|^\W*\d", re.I
)


@dataclass(frozen=True)
class Candidate:
    name: str
    load: Callable[[], Submission]
    inside: Callable[[], list["Candidate"]] | None = None
    """For a folder, its entries, in case it only wraps the round."""

    def read(self) -> Submission | Unreadable:
        return attempt_reading(self.name, self.load)


def find_candidates(source: Path, out: Path) -> list[Candidate]:
    if os.path.isdir(source):
        candidates = _in_folder(source, out)
    elif not os.path.exists(source):
        raise InputError(f"{source} does not exist. Give a folder or a zip of submissions.")
    elif suffix_of(source.name) == ".zip":
        candidates = _in_tree(zip_tree(source.name, source, ROUND_LIMITS))
    else:
        raise InputError(
            f"{source} is not a folder or a zip. For one file, use `wordladder grade`."
        )
    if not candidates:
        raise InputError(
            f"{source} holds no submissions. Put a file, folder or zip for each in it."
        )
    return _unwrapped(candidates) or candidates


def _in_folder(folder: Path, out: Path) -> list[Candidate]:
    def candidate(path: Path) -> Candidate:
        if path.is_symlink():  # It could lead to another candidate's work, or to a private file.
            return Candidate(
                path.name,
                partial(from_file, path.name, partial(refuse_link, path.name), all_languages()),
            )
        inside = partial(_in_folder, path, out) if path.is_dir() else None
        return Candidate(path.name, partial(read_entry, path, all_languages()), inside)

    results = os.path.realpath(out)
    return [candidate(path) for path in contents(folder) if os.path.realpath(path) != results]


def _in_tree(tree: Tree) -> list[Candidate]:
    folders: dict[str, Tree] = defaultdict(dict)
    candidates = []
    for path, read in tree.items():
        name, _, rest = path.partition("/")
        if rest:
            folders[name][rest] = read
        elif name != FOLDER_MARK:
            candidates.append(Candidate(name, partial(from_file, name, read, all_languages())))
    for name, files in folders.items():
        # A file and a folder can have one name in a zip, and each needs a row.
        name += "/" if name in tree else ""
        candidates.append(
            Candidate(
                name, partial(from_tree, name, files, all_languages()), partial(_in_tree, files)
            )
        )
    return sorted(candidates, key=lambda candidate: candidate.name)


def _unwrapped(candidates: list[Candidate]) -> list[Candidate] | None:
    """What is inside a lone folder, if that is a round rather than one person's work.

    Documents beside the folder do not make it any less lone, and keep their rows.
    """
    work = [
        c
        for c in candidates
        if c.inside or format_of(c.name, all_languages()) or suffix_of(c.name) == ".zip"
    ]
    if len(work) != 1 or not work[0].inside:
        return None
    inner = work[0].inside()
    people = _unwrapped(inner) or (inner if _are_several_people(inner) else None)
    if people is None:
        return None
    names = {person.name for person in people}
    return people + [c for c in candidates if c is not work[0] and c.name not in names]


def _are_several_people(candidates: list[Candidate]) -> bool:
    """Two entries answer one part, or are named like people rather than like parts."""
    answered: set[str] = set()
    people = 0
    for candidate in candidates:
        submission = candidate.read()
        if isinstance(submission, Unreadable):
            people += suffix_of(candidate.name) == ".zip"
            continue
        finder = language_of(submission).finder(submission, RunContext())
        parts = {part.id for part in all_parts() if finder.may_hold(part)}
        people += bool(parts) and not _NOT_A_PERSON.search(candidate.name)
        if parts & answered or people > 1:
            return True
        answered |= parts
    return people > 1
