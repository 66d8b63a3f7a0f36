"""Decides who is who in a round: in the plain case, one candidate for each top-level entry."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from problems.catalog import all_parts

from ..errors import InputError
from ..intake.archives import archive_stem, archive_tree, is_archive
from ..intake.submission import LIMITS, Submission, format_of
from ..intake.text import suffix_of
from ..intake.tree import UNREADABLE, Limits, read_file, saved_twice
from ..intake.zips import zip_tree
from ..languages.catalog import all_languages, finder_for, language_of
from ..report import Person
from ..sandbox.context import RunContext
from .copies import REFERENCE
from .entries import Candidate, Entries, in_folder, in_tree
from .exports import as_export
from .names import personal_part

ROUND_LIMITS = Limits(entries=500_000, megabytes=5_000)
MAX_WRAPPERS = 4
EMAIL_HEADERS = 2**16


def find_candidates(source: Path, out: Path) -> Entries:
    """Those in a folder or an archive, apart from the results folder `out`. Raises InputError."""
    entries = _entries_of(source, out)
    if not entries.candidates:
        raise InputError(
            f"{source} holds no submissions. Put a file, folder or zip for each in it. "
            + " ".join(entries.remarks[:3])
        )
    name = archive_stem(os.path.basename(os.path.abspath(source)))
    entries = _export_in(entries, name) or _with_doubts(_unwrapped(entries) or entries)
    if source.is_file() and any(UNREADABLE in candidate.name for candidate in entries.candidates):
        raise InputError(
            f"{source} does not say which encoding its file names are in, so people could not be "
            "named. Unpack it where it was made and give the folder, or zip it again as UTF-8."
        )
    # Among the copy flags, that name stands for the kit's own answers.
    people = (c.renamed(f"./{c.name}") if c.name == REFERENCE else c for c in entries.candidates)
    return replace(entries, candidates=list(people))


def _entries_of(source: Path, out: Path) -> Entries:
    if os.path.isdir(source):
        return in_folder(source, out)
    if not os.path.exists(source):
        raise InputError(f"{source} does not exist. Give a folder or a zip of submissions.")
    if suffix_of(source.name) == ".zip":
        return in_tree(zip_tree(source.name, source, ROUND_LIMITS))
    if is_archive(source.name) and suffix_of(source.name) != ".eml":
        in_memory = replace(ROUND_LIMITS, megabytes=LIMITS.megabytes)
        return in_tree(archive_tree(source.name, partial(read_file, source), in_memory))
    raise InputError(f"{source} is not a folder or a zip. For one file, use `wordladder grade`.")


def _opened(folder: Candidate | None) -> Entries | None:
    try:
        return folder.inside() if folder and folder.inside else None
    except InputError:  # Its row will say so.
        return None


def _export_in(entries: Entries, name: str, depth: int = 0) -> Entries | None:
    """The people of a site's export, which may lie inside lone folders. `name` is this folder's."""
    if export := as_export(entries, name):
        return export
    folder = entries.lone_folder or entries.lone_zip
    if folder and depth < MAX_WRAPPERS and (inner := _opened(folder)):
        export = _export_in(inner, archive_stem(folder.name), depth + 1)
        return export and entries.with_folder_opened(folder, export)
    return None


def _unwrapped(entries: Entries) -> Entries | None:
    """What is inside a lone folder, if that is a round rather than one person's work."""
    if not ((folder := entries.lone_folder) and (inner := _opened(folder))):
        return None
    people = _unwrapped(inner) or (inner if _are_several_people(inner.candidates) else None)
    return people and entries.with_folder_opened(folder, people)


def _are_several_people(candidates: list[Candidate]) -> bool:
    """In doubt they are: splitting one person shows in the ranking, and merging two does not."""
    if len(candidates) > 100:
        return True
    stems = {Path(candidate.name).stem for candidate in candidates}
    imported: set[str] = set()
    answering: list[tuple[str, set[str]]] = []
    for candidate in candidates:
        if isinstance(submission := candidate.read(), Submission):
            imported |= (siblings := _imported_stems(submission) & stems)
            finder = finder_for(submission, RunContext())
            # A file that imports its neighbour may only be testing that one's answer.
            if not siblings and (parts := {p.id for p in all_parts() if finder.may_hold(p)}):
                answering.append((personal_part(candidate.name), parts))
    own = [c for c in candidates if Path(c.name).stem not in imported and personal_part(c.name)]
    answers = [part for _, parts in answering for part in parts]
    return (
        len(answers) > len(set(answers))
        or len({person for person, _ in answering}) > 1
        or (len({personal_part(c.name) for c in own}) > 1 and any(c.is_work for c in own))
    )


def _imported_stems(submission: Submission) -> set[str]:
    files = submission.files
    names = {name for file in files for name in language_of(*file).imported_names(file[1])}
    return names - {Path(submission.name).stem, "__init__"}


def _with_doubts(entries: Entries) -> Entries:
    """Says where one row may not be one person."""
    candidates = list(map(_with_sender, entries.candidates))
    doubts = {
        name: f"{one} and {other} may be two tries by one person."
        for one, other in _second_tries(candidates)
        for name in (one, other)
    }
    remarks = [*entries.remarks, *_one_persons_files(entries.candidates, set(doubts))]
    if folder := entries.lone_folder:
        remarks.append(
            f"{folder.name} was read as one person's work. If it is a round, give that folder."
        )
    return Entries([replace(c, doubt=doubts.get(c.name)) for c in candidates], remarks)


def _second_tries(candidates: list[Candidate]) -> Iterator[tuple[str, str]]:
    """Emails go by their senders: many are saved under one subject."""
    yield from saved_twice(each.name for each in candidates if not each.person)
    first: dict[str, str] = {}
    for each in candidates:
        address = each.person and each.person.id
        if address and (name := first.setdefault(address.lower(), each.name)) != each.name:
            yield name, each.name


def _one_persons_files(candidates: list[Candidate], doubted: set[str]) -> Iterator[str]:
    """Loose files that differ only in the task's words, or of which one imports another."""
    loose = [c for c in candidates if c.loose and format_of(c.name, all_languages())]
    by_stem = {Path(candidate.name).stem: candidate.name for candidate in loose}
    groups: dict[str, set[str]] = defaultdict(set)
    for candidate in loose:
        group = groups[personal_part(candidate.name)]
        group |= {candidate.name} - doubted
        if isinstance(submission := candidate.read(), Submission):
            group |= {by_stem[stem] for stem in _imported_stems(submission) & by_stem.keys()}
    for *others, last in (sorted(group)[:5] for group in groups.values() if len(group) > 1):
        yield (
            f"{', '.join(others)} and {last} look like one person's files, but each has a row. "
            "If they are, put them in one folder."
        )


def _with_sender(candidate: Candidate) -> Candidate:
    if not (candidate.loose and suffix_of(candidate.name) == ".eml"):
        return candidate
    from ..intake.emails import sender

    if found := sender(candidate.start(EMAIL_HEADERS)):
        return replace(candidate, person=Person(*found))
    return candidate
