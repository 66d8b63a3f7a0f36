"""The top-level entries of a round's folder or archive, apart from those that are nobody's work."""

import os
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ..errors import InputError
from ..grading.many import Unreadable, attempt_reading
from ..intake.archives import archive_tree, is_archive
from ..intake.listing import sent_files
from ..intake.submission import LIMITS, Submission, format_of, from_file, from_tree
from ..intake.text import OTHER_LANGUAGES, suffix_of
from ..intake.tree import (
    FOLDER_MARK,
    Reader,
    Tree,
    contents,
    folder_tree,
    is_litter,
    is_tool_folder,
    leads_outside,
    link,
    read_file,
)
from ..languages.catalog import all_languages
from ..report import Person
from ..report.model import SentFile


@dataclass(frozen=True)
class Candidate:
    name: str
    """That of a file or a folder, unique in the round."""
    tree: Callable[[], Tree]
    """Its files. Raises InputError."""
    loose: bool = False
    """Whether it is one file, which `tree` holds under the candidate's name."""
    inside: Callable[[], "Entries"] | None = None
    """For a folder, its entries, in case it only wraps the round."""
    person: Person | None = None
    entries: tuple[str, ...] = ()
    """In a site's export, every entry that is theirs."""
    logins: tuple[str, ...] = ()
    """What else identifies them, such as an address."""
    doubt: str | None = None
    """Why a person should check that this row is one candidate's right work."""
    doubt_if_failing: str | None = None

    def read(self) -> Submission | Unreadable:
        return attempt_reading(self.name, self._submission)

    def _submission(self) -> Submission:
        if self.loose:
            return from_file(self.name, self.tree()[self.name], all_languages())
        name = self.person.name if self.person else self.name
        return from_tree(name, self.tree(), all_languages())

    def renamed(self, name: str) -> "Candidate":
        return _loose(name, self.tree()[self.name]) if self.loose else replace(self, name=name)

    def start(self, most: int) -> bytes:
        """The first bytes of a loose file. Empty for a folder, or if it cannot be read."""
        try:
            return self.tree()[self.name](most) if self.loose else b""
        except InputError:
            return b""

    def sent(self) -> list[SentFile]:
        """Their files, for a page. The report says why, if there are none."""
        try:
            return sent_files(self.tree(), all_languages())
        except InputError:
            return []

    @property
    def is_work(self) -> bool:
        """Whether it could be an answer, as a document beside the answers could not."""
        if self.inside and self.name.startswith("."):
            return isinstance(self.read(), Submission)
        return bool(self.inside or may_hold_code(self.name))


@dataclass(frozen=True)
class Entries:
    """All that is in a round."""

    candidates: list[Candidate]
    remarks: list[str]
    """A sentence on each entry that gets no row, and on any guess about who is who."""
    site: str | None = None
    """Whose export it is."""

    @property
    def lone_folder(self) -> Candidate | None:
        """Documents beside a folder do not make it any less lone."""
        work = [candidate for candidate in self.candidates if candidate.is_work]
        return work[0] if len(work) == 1 and work[0].inside else None

    @property
    def lone_zip(self) -> Candidate | None:
        """As a folder, since it may be a site's download."""
        match [candidate for candidate in self.candidates if candidate.is_work]:
            case [one] if one.loose and suffix_of(one.name) == ".zip":
                read = one.tree()[one.name]
                return replace(one, inside=lambda: in_tree(archive_tree(one.name, read, LIMITS)))
        return None

    def with_folder_opened(self, folder: Candidate, inner: "Entries") -> "Entries":
        """These entries, with those of the folder in its place."""
        names = {candidate.name for candidate in inner.candidates}
        beside = [
            candidate.renamed(f"../{candidate.name}") if candidate.name in names else candidate
            for candidate in self.candidates
            if candidate.name != folder.name
        ]
        return Entries(inner.candidates + beside, self.remarks + inner.remarks, inner.site)


def may_hold_code(name: str) -> bool:
    """Whether a file of this name is code, in any language, or an archive."""
    is_code = format_of(name, all_languages()) or suffix_of(name) in OTHER_LANGUAGES
    return bool(is_code or is_archive(name))


def in_folder(folder: Path, out: Path) -> Entries:
    """Apart from the results folder `out`. Raises InputError."""

    def candidate(path: Path) -> Candidate:
        if path.is_symlink():
            return _loose(path.name, link(path.name))
        if not os.path.isdir(path):
            return _loose(path.name, partial(read_file, path))
        inside = partial(in_folder, path, out)
        return Candidate(path.name, partial(folder_tree, path, LIMITS), inside=inside)

    results = os.path.realpath(out)
    return _people([candidate(p) for p in contents(folder) if os.path.realpath(p) != results])


def in_tree(tree: Tree) -> Entries:
    folders: dict[str, Tree] = defaultdict(dict)
    candidates = []
    for path, read in tree.items():
        name, _, rest = path.partition("/")
        if rest and not leads_outside(path):
            folders[name][rest] = read
        elif path != FOLDER_MARK:
            candidates.append(_loose(path, read))
    for name, files in folders.items():
        # A file and a folder can have one name in a zip, and each needs a row.
        name += "/" if name in tree else ""
        candidates.append(Candidate(name, files.copy, inside=partial(in_tree, files)))
    return _people(sorted(candidates, key=lambda candidate: candidate.name))


def _loose(name: str, read: Reader) -> Candidate:
    return Candidate(name, {name: read}.copy, loose=True)


def _people(candidates: list[Candidate]) -> Entries:
    pairs = [(candidate, _why_nobody(candidate)) for candidate in candidates]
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
    if name.startswith(".") and not leads_outside(name) and not candidate.is_work:
        return "it is hidden, and is not code"
    if candidate.loose and name.lower() in ("index.html", "index.htm"):
        return "it is a site's index"
    return None
