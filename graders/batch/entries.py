"""Lists the top-level entries of a round's folder or archive as candidates, skipping clutter."""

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
from ..report import Person, Verdict
from ..report.model import SentFile


@dataclass(frozen=True)
class Candidate:
    """One candidate in a round: a way to read their files, and what is known of who they are."""

    name: str
    """The name of the candidate's file or folder, which is unique in the round."""
    tree: Callable[[], Tree]
    """A function that returns the candidate's files by path. The function may raise InputError."""
    is_file: bool = False
    """Whether the entry is one file and not a folder. `tree` then holds the file under `name`."""
    inside: Callable[[], "Entries"] | None = None
    """For a folder, a function that lists its entries, in case the folder holds a whole round."""
    person: Person | None = None
    entries: tuple[str, ...] = ()
    """The names of all this person's entries in a course site's export. Otherwise empty."""
    logins: tuple[str, ...] = ()
    """Other strings that identify the person, such as a login or an email address."""
    review: str | None = None
    """Why a person should check that the right files were graded for this candidate, or None."""
    review_if_failing: str | None = None
    """A reason for review that applies only if some part is not accepted, or None."""
    is_absent: bool = False
    """Whether the person is on the roster, and sent nothing."""
    is_unlisted: bool = False
    """Whether the round has a roster, and the candidate is not on it."""

    def read(self) -> Submission | Unreadable:
        """Return the candidate's files as a `Submission`, or the reason why they are unreadable."""
        if self.is_absent:
            reason = "No submission was found for this person, who is on the roster."
            return Unreadable(self.name, reason, Verdict.NOT_ATTEMPTED)
        return attempt_reading(self.name, self._submission)

    def _submission(self) -> Submission:
        if self.is_file:
            return from_file(self.name, self.tree()[self.name], all_languages())
        name = self.person.name if self.person else self.name
        return from_tree(name, self.tree(), all_languages())

    def renamed(self, name: str) -> "Candidate":
        """Return a copy of this candidate that is called `name` in the round."""
        return _of_file(name, self.tree()[self.name]) if self.is_file else replace(self, name=name)

    def first_bytes(self, count: int) -> bytes:
        """Return up to `count` bytes from the start of the file. Empty for a folder or on error."""
        try:
            return self.tree()[self.name](count) if self.is_file else b""
        except InputError:
            return b""

    def sent_files(self) -> list[SentFile]:
        """Return the candidate's files for display on a page. Empty if they cannot be read."""
        try:
            return sent_files(self.tree(), all_languages())
        except InputError:
            return []

    @property
    def may_be_answer(self) -> bool:
        """Return whether the entry is a folder, code or an archive, and not just a document.

        A hidden folder counts only if it can be read as a submission.
        """
        if self.inside and self.name.startswith("."):
            return isinstance(self.read(), Submission)
        return bool(self.inside or may_hold_code(self.name))


@dataclass(frozen=True)
class Entries:
    """The candidates that were found in a round's folder or archive, with notes on the files."""

    candidates: list[Candidate]
    remarks: list[str]
    """Notes for the interviewer: on each entry that was skipped, and each guess at who is who."""
    site: str | None = None
    """The name of the course site that exported the round, such as "Canvas", or None."""

    @property
    def lone_folder(self) -> Candidate | None:
        """Return the only entry that may be an answer, if that entry is a folder, or else None.

        Documents beside the folder are ignored.
        """
        work = [candidate for candidate in self.candidates if candidate.may_be_answer]
        return work[0] if len(work) == 1 and work[0].inside else None

    @property
    def lone_zip(self) -> Candidate | None:
        """Return the only entry that may be an answer, if that entry is a zip, or else None.

        The result can be opened like a folder, because the zip may be a course site's download.
        """
        match [candidate for candidate in self.candidates if candidate.may_be_answer]:
            case [one] if one.is_file and suffix_of(one.name) == ".zip":
                read = one.tree()[one.name]
                return replace(one, inside=lambda: in_tree(archive_tree(one.name, read, LIMITS)))
        return None

    def with_folder_opened(self, folder: Candidate, inner: "Entries") -> "Entries":
        """Return these entries with `folder` replaced by `inner`, the entries inside the folder."""
        names = {candidate.name for candidate in inner.candidates}
        beside = [
            candidate.renamed(f"../{candidate.name}") if candidate.name in names else candidate
            for candidate in self.candidates
            if candidate.name != folder.name
        ]
        return Entries(inner.candidates + beside, self.remarks + inner.remarks, inner.site)


def may_hold_code(name: str) -> bool:
    """Return whether a file called `name` is source code in any language, or an archive."""
    is_code = format_of(name, all_languages()) or suffix_of(name) in OTHER_LANGUAGES
    return bool(is_code or is_archive(name))


def in_folder(folder: Path, out: Path) -> Entries:
    """Return the entries of `folder`, leaving out the results folder `out`.

    Raises InputError if the folder cannot be read.
    """

    def candidate(path: Path) -> Candidate:
        if path.is_symlink():
            return _of_file(path.name, link(path.name))
        if not os.path.isdir(path):
            return _of_file(path.name, partial(read_file, path))
        inside = partial(in_folder, path, out)
        return Candidate(path.name, partial(folder_tree, path, LIMITS), inside=inside)

    results = os.path.realpath(out)
    return _skip_clutter([candidate(p) for p in contents(folder) if os.path.realpath(p) != results])


def in_tree(tree: Tree) -> Entries:
    """Return a candidate for each top-level file or folder in `tree`, an archive's files."""
    folders: dict[str, Tree] = defaultdict(dict)
    candidates = []
    for path, read in tree.items():
        name, _, rest = path.partition("/")
        if rest and not leads_outside(path):
            folders[name][rest] = read
        elif path != FOLDER_MARK:
            candidates.append(_of_file(path, read))
    for name, files in folders.items():
        # In a zip, a file and a folder can have the same name, and each needs its own row.
        name += "/" if name in tree else ""
        candidates.append(Candidate(name, files.copy, inside=partial(in_tree, files)))
    return _skip_clutter(sorted(candidates, key=lambda candidate: candidate.name))


def _of_file(name: str, read: Reader) -> Candidate:
    """Return the candidate whose entry is the one file `name`, whose bytes `read` returns."""
    return Candidate(name, {name: read}.copy, is_file=True)


def _skip_clutter(candidates: list[Candidate]) -> Entries:
    """Return the `candidates` that may be people's work, with a remark on each one skipped."""
    pairs = [(candidate, _reason_to_skip(candidate)) for candidate in candidates]
    return Entries(
        [candidate for candidate, reason in pairs if not reason],
        [f"{candidate.name} was skipped: {reason}." for candidate, reason in pairs if reason],
    )


def _reason_to_skip(candidate: Candidate) -> str | None:
    """Return why `candidate` is clutter and not a person's work, or None to keep the entry."""
    name = candidate.name
    if is_litter(name):
        return "an operating system or an editor created it"
    if candidate.inside and is_tool_folder(name):
        return "tools create folders of that name, so rename the folder if it is a candidate's work"
    if name.startswith(".") and not leads_outside(name) and not candidate.may_be_answer:
        return "it is hidden and holds no code"
    if candidate.is_file and name.lower() in ("index.html", "index.htm"):
        return "it is the index page of a course site's download"
    return None
