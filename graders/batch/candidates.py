"""Finds the candidates in a round. Usually each top-level file or folder is one candidate."""

import os
import re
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
from .dates import DATE
from .entries import Candidate, Entries, in_folder, in_tree
from .exports import as_export, near_fit
from .names import personal_part

ROUND_LIMITS = Limits(entries=500_000, megabytes=5_000)
"""The most files, and the most megabytes, that a round's zip may hold."""
MAX_WRAPPING_FOLDERS = 4
"""The most nested folders that are opened in search of a course site's export."""
MAX_HEADER_BYTES = 2**16
"""How many bytes are read from the start of a saved email to find its sender."""


def find_candidates(source: Path, out: Path) -> Entries:
    """Return the candidates in the folder or archive `source`, ignoring the results folder `out`.

    Raises InputError if `source` cannot be read, holds no submissions, or has file names in an
    unknown encoding.
    """
    entries = _entries_of(source, out)
    if not entries.candidates:
        raise InputError(
            f"{source} holds no submissions. Add one file, folder or zip for each candidate. "
            + " ".join(entries.remarks[:3])
        )
    name = archive_stem(os.path.basename(os.path.abspath(source)))
    entries = _export_in(entries, name) or _with_warnings(_unwrapped(entries) or entries)
    if source.is_file() and any(UNREADABLE in candidate.name for candidate in entries.candidates):
        raise InputError(
            f"The file names in {source} are in an unknown encoding. Unpack the archive on the "
            "computer that made it and grade the folder, or zip the files again with UTF-8 names."
        )
    # In a copy flag, "reference" means the kit's own answers, so no candidate may have that name.
    people = (c.renamed(f"./{c.name}") if c.name == REFERENCE else c for c in entries.candidates)
    return replace(entries, candidates=list(people))


def _entries_of(source: Path, out: Path) -> Entries:
    """Return the top-level entries of `source`, a folder or an archive, or raise InputError."""
    if os.path.isdir(source):
        return in_folder(source, out)
    if not os.path.exists(source):
        raise InputError(f"{source} does not exist. Give a folder or a zip of submissions.")
    if suffix_of(source.name) == ".zip":
        return in_tree(zip_tree(source.name, source, ROUND_LIMITS))
    if is_archive(source.name) and suffix_of(source.name) != ".eml":
        in_memory = replace(ROUND_LIMITS, megabytes=LIMITS.megabytes)
        return in_tree(archive_tree(source.name, partial(read_file, source), in_memory))
    raise InputError(f"{source} is not a folder or a zip. Grade one file with `wordladder grade`.")


def _opened(folder: Candidate | None) -> Entries | None:
    """Return the entries inside `folder`, or None if it is not a folder or cannot be read."""
    try:
        return folder.inside() if folder and folder.inside else None
    except InputError:  # The candidate's row in the ranking will report the error.
        return None


def _export_in(entries: Entries, name: str, depth: int = 0) -> Entries | None:
    """Return one candidate per person if `entries` are a course site's export, or else None.

    `name` is the name of the folder that holds `entries`. The export may be nested inside folders
    or a zip that hold no other work.
    """
    if export := as_export(entries, name):
        return export
    folder = entries.lone_folder or entries.lone_zip
    if folder and depth < MAX_WRAPPING_FOLDERS and (inner := _opened(folder)):
        export = _export_in(inner, archive_stem(folder.name), depth + 1)
        return export and entries.with_folder_opened(folder, export)
    return None


def _unwrapped(entries: Entries) -> Entries | None:
    """Return the entries inside the only folder of `entries`, if they are several people's work.

    Returns None if there is no such folder, or if the folder looks like one person's work.
    """
    if not ((folder := entries.lone_folder) and (inner := _opened(folder))):
        return None
    people = _unwrapped(inner) or (inner if _are_several_people(inner.candidates) else None)
    return people and entries.with_folder_opened(folder, people)


def _are_several_people(candidates: list[Candidate]) -> bool:
    """Return whether `candidates` look like several people's work, and not one person's files.

    In doubt the result is True: one person split in two shows in the ranking, but two people merged
    into one do not.
    """
    if len(candidates) > 100:
        return True
    stems = {Path(candidate.name).stem for candidate in candidates}
    imported: set[str] = set()
    answering: list[tuple[str, set[str]]] = []
    for candidate in candidates:
        if isinstance(submission := candidate.read(), Submission):
            imported |= (siblings := _imported_stems(submission) & stems)
            finder = finder_for(submission, RunContext())
            # A file that imports a file beside it may only be testing that file's answer.
            if not siblings and (parts := {p.id for p in all_parts() if finder.may_hold(p)}):
                answering.append((personal_part(candidate.name), parts))
    own = [c for c in candidates if Path(c.name).stem not in imported and personal_part(c.name)]
    answers = [part for _, parts in answering for part in parts]
    return (
        len(answers) > len(set(answers))
        or len({person for person, _ in answering}) > 1
        or (len({personal_part(c.name) for c in own}) > 1 and any(c.may_be_answer for c in own))
    )


def _imported_stems(submission: Submission) -> set[str]:
    """Return the names of the modules that `submission` imports, apart from its own name."""
    files = submission.files
    names = {name for file in files for name in language_of(*file).imported_names(file[1])}
    return names - {Path(submission.name).stem, "__init__"}


def _with_warnings(entries: Entries) -> Entries:
    """Return `entries` with emails' senders, and a warning where a row may not be one person."""
    candidates = list(map(_with_sender, entries.candidates))
    site, by_person = near_fit(entries) or (None, [])
    pairs = [(names[0], name) for names in by_person for name in names[1:]]
    reviews = {
        name: f"{one} and {other} may be two attempts by the same person."
        for one, other in (*pairs, *_possible_resubmissions(candidates))
        for name in (one, other)
    }
    remarks = [*entries.remarks, *_split_work_warnings(entries.candidates, set(reviews))]
    if site:
        remarks.append(
            f"Some entries are named as in a download from {site}, but the whole does not fit that "
            "layout, so each entry got a row of its own. Give the download as the site wrote it."
        )
    if folder := entries.lone_folder:
        remarks.append(
            f"{folder.name} was graded as one person's work. If {folder.name} holds several "
            "people's work, run `wordladder batch` on that folder."
        )
    return Entries([replace(c, review=reviews.get(c.name)) for c in candidates], remarks)


def _possible_resubmissions(candidates: list[Candidate]) -> Iterator[tuple[str, str]]:
    """Yield pairs of candidates' names that may be two attempts by the same person.

    Files are paired by names such as `a.py` and `a (1).py`, or that differ only in a date. Emails
    are paired by sender instead, because many people's emails are saved under the same subject.
    """
    yield from saved_twice(each.name for each in candidates if not each.person)
    first: dict[str, str] = {}
    for each in candidates:
        undated = re.sub(DATE, "", each.name)
        is_dated = undated != each.name and personal_part(undated)
        label = each.person.id if each.person else is_dated and undated
        if label and (name := first.setdefault(label.lower(), each.name)) != each.name:
            yield name, each.name


def _split_work_warnings(candidates: list[Candidate], repeated: set[str]) -> Iterator[str]:
    """Yield a warning for each set of top-level files that look like one person's work.

    Files belong together if their names differ only in words such as "part1", or if one imports
    another. Names in `repeated` already have a warning, and are not grouped by name.
    """
    loose = [c for c in candidates if c.is_file and format_of(c.name, all_languages())]
    by_stem = {Path(candidate.name).stem: candidate.name for candidate in loose}
    groups: dict[str, set[str]] = defaultdict(set)
    for candidate in loose:
        group = groups[personal_part(candidate.name)]
        group |= {candidate.name} - repeated
        if isinstance(submission := candidate.read(), Submission):
            group |= {by_stem[stem] for stem in _imported_stems(submission) & by_stem.keys()}
    for *others, last in (sorted(group)[:5] for group in groups.values() if len(group) > 1):
        yield (
            f"{', '.join(others)} and {last} look like one person's files, but were graded "
            "separately. To grade files together, put them in one folder."
        )


def _with_sender(candidate: Candidate) -> Candidate:
    """Return `candidate` with the email's sender as its `person`, if the entry is a saved email."""
    if not (candidate.is_file and suffix_of(candidate.name) == ".eml"):
        return candidate
    from ..intake.emails import sender

    if found := sender(candidate.first_bytes(MAX_HEADER_BYTES)):
        return replace(candidate, person=Person(*found))
    return candidate
