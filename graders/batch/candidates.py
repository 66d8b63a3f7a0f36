"""Splits a round's folder or zip into candidates: one for each top-level entry."""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from problems.catalog import all_parts

from ..errors import InputError
from ..intake.submission import Submission, format_of, from_file, from_tree, read_entry
from ..intake.text import OTHER_LANGUAGES, suffix_of
from ..intake.tree import (
    FOLDER_MARK,
    UNREADABLE,
    Limits,
    Tree,
    contents,
    is_litter,
    is_tool_folder,
    leads_outside,
    link,
)
from ..intake.zips import zip_tree
from ..judge.many import Unreadable, attempt_reading
from ..languages.catalog import all_languages, language_of
from ..sandbox.context import RunContext

ROUND_LIMITS = Limits(entries=500_000, megabytes=5_000)
_WORD = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+")
_TASK_WORD = re.compile(
    r"(part|p|q|task|question|problem|one|two|three|four|or|edit|has|path|shortest|word|ladder"
    r"|wordladder|length|solution|answer|main|src|lib|code|test|init|conftest|setup|bfs|dfs|util"
    r"|helper|common|readme|license|note|doc|data|requirement|pyproject|makefile|[1-9]|127)s?"
)


@dataclass(frozen=True)
class Candidate:
    name: str
    load: Callable[[], Submission]
    inside: Callable[[], "Entries"] | None = None
    """For a folder, its entries, in case it only wraps the round."""

    def read(self) -> Submission | Unreadable:
        return attempt_reading(self.name, self.load)


@dataclass(frozen=True)
class Entries:
    """All that is in a round."""

    candidates: list[Candidate]
    remarks: list[str]
    """A sentence on each entry that gets no row, and on any guess about who is who."""


def find_candidates(source: Path, out: Path) -> Entries:
    """The entries of a folder or a zip, apart from the results folder `out`. Raises InputError."""
    if os.path.isdir(source):
        entries = _in_folder(source, out)
    elif not os.path.exists(source):
        raise InputError(f"{source} does not exist. Give a folder or a zip of submissions.")
    elif suffix_of(source.name) == ".zip":
        entries = _in_tree(zip_tree(source.name, source, ROUND_LIMITS))
    else:
        raise InputError(
            f"{source} is not a folder or a zip. For one file, use `wordladder grade`."
        )
    if not entries.candidates:
        raise InputError(
            f"{source} holds no submissions. Put a file, folder or zip for each in it. "
            + " ".join(entries.remarks[:3])
        )
    entries = _unwrapped(entries) or _with_remark_if_alone(entries)
    if source.is_file() and any(UNREADABLE in candidate.name for candidate in entries.candidates):
        raise InputError(
            f"{source} does not say which encoding its file names are in, so people could not be "
            "named. Unpack it where it was made and give the folder, or zip it again as UTF-8."
        )
    return entries


def _in_folder(folder: Path, out: Path) -> Entries:
    def candidate(path: Path) -> Candidate:
        if path.is_symlink():
            return Candidate(
                path.name, partial(from_file, path.name, link(path.name), all_languages())
            )
        inside = partial(_in_folder, path, out) if os.path.isdir(path) else None
        return Candidate(path.name, partial(read_entry, path, all_languages()), inside)

    results = os.path.realpath(out)
    return _people([candidate(p) for p in contents(folder) if os.path.realpath(p) != results])


def _in_tree(tree: Tree) -> Entries:
    folders: dict[str, Tree] = defaultdict(dict)
    candidates = []
    for path, read in tree.items():
        name, _, rest = path.partition("/")
        if rest and not leads_outside(path):
            folders[name][rest] = read
        elif path != FOLDER_MARK:
            load = partial(from_file, path, read, all_languages())
            candidates.append(Candidate(path, load))
    for name, files in folders.items():
        # A file and a folder can have one name in a zip, and each needs a row.
        name += "/" if name in tree else ""
        load = partial(from_tree, name, files, all_languages())
        candidates.append(Candidate(name, load, partial(_in_tree, files)))
    return _people(sorted(candidates, key=lambda candidate: candidate.name))


def _people(candidates: list[Candidate]) -> Entries:
    reasons = [_why_nobody(candidate) for candidate in candidates]
    pairs = list(zip(candidates, reasons, strict=True))
    return Entries(
        [candidate for candidate, reason in pairs if not reason],
        [f"{candidate.name} has no row: {reason}." for candidate, reason in pairs if reason],
    )


def _why_nobody(candidate: Candidate) -> str | None:
    name = candidate.name
    if is_litter(name):
        return "a system or an editor left it behind"
    if candidate.inside and is_tool_folder(name):
        return "a folder of that name is a tool's, so rename it if it is a person's"
    if name.startswith(".") and not leads_outside(name) and not _is_work(candidate):
        return "it is hidden, and is not code"
    return None


def _is_work(candidate: Candidate) -> bool:
    name, suffix = candidate.name, suffix_of(candidate.name)
    if candidate.inside and name.startswith("."):
        return isinstance(candidate.read(), Submission)
    is_code = format_of(name, all_languages()) or suffix in OTHER_LANGUAGES
    return bool(candidate.inside or is_code or suffix == ".zip")


def _lone_folder(entries: Entries) -> Candidate | None:
    """Documents beside a folder do not make it any less lone."""
    work = list(filter(_is_work, entries.candidates))
    return work[0] if len(work) == 1 and work[0].inside else None


def _unwrapped(entries: Entries) -> Entries | None:
    """What is inside a lone folder, if that is a round rather than one person's work."""
    if not ((folder := _lone_folder(entries)) and folder.inside):
        return None
    try:
        inner = folder.inside()
    except InputError:  # Its row will say so.
        return None
    people = _unwrapped(inner) or (inner if _are_several_people(inner.candidates) else None)
    if people is None:
        return None
    names = {person.name for person in people.candidates}
    beside = [
        replace(candidate, name=f"../{candidate.name}") if candidate.name in names else candidate
        for candidate in entries.candidates
        if candidate is not folder
    ]
    return Entries(people.candidates + beside, entries.remarks + people.remarks)


def _with_remark_if_alone(entries: Entries) -> Entries:
    if not (folder := _lone_folder(entries)):
        return entries
    remark = f"{folder.name} was read as one person's work. If it is a round, give that folder."
    return replace(entries, remarks=[*entries.remarks, remark])


def _personal_part(name: str) -> str:
    """What is left of a file's name without the words of the task: `ann` of `ann_part1.py`."""
    words = (word.lower() for word in _WORD.findall(name.removesuffix(Path(name).suffix)))
    return " ".join(word for word in words if not _TASK_WORD.fullmatch(word))


def _are_several_people(candidates: list[Candidate]) -> bool:
    """In doubt they are: splitting one person shows in the ranking, and merging two does not."""
    if len(candidates) > 100:
        return True
    stems = {Path(candidate.name).stem for candidate in candidates}
    imported: set[str] = set()
    answering: list[tuple[str, set[str]]] = []
    for candidate in candidates:
        if isinstance(submission := candidate.read(), Submission):
            language = language_of(submission)
            names = {name for _, text in submission.files for name in language.imported_names(text)}
            imported |= (siblings := names & stems - {Path(candidate.name).stem, "__init__"})
            finder = language.finder(submission, RunContext())
            # A file that imports its neighbour may only be testing that one's answer.
            if not siblings and (parts := {p.id for p in all_parts() if finder.may_hold(p)}):
                answering.append((_personal_part(candidate.name), parts))
    own = [c for c in candidates if Path(c.name).stem not in imported and _personal_part(c.name)]
    answers = [part for _, parts in answering for part in parts]
    return (
        len(answers) > len(set(answers))
        or len({person for person, _ in answering}) > 1
        or (len({_personal_part(c.name) for c in own}) > 1 and any(map(_is_work, own)))
    )
