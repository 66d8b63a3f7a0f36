"""Reads a file, a folder or an archive into a `Submission`, which holds the code as text."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Protocol

from ..errors import InputError
from .archives import archive_stem, archive_tree, check_contained, is_archive
from .text import (
    MAX_SOURCE_BYTES,
    OTHER_LANGUAGES,
    check_size,
    decoded,
    document_kind,
    looks_like_another_language,
    refuse_document,
    suffix_of,
)
from .tree import Limits, Reader, Tree, contents, folder_tree, own_files, read_file, saved_twice

LIMITS = Limits(entries=20_000, megabytes=200)
MAX_FILES = 200
"""The most source files that one submission may hold."""
MAX_CODE = 4 * 2**20
"""The most source code that one submission may hold, in characters."""
MAX_NESTING = 2
"""How deep archives are opened: 2 allows an archive inside an archive."""
MAX_ARCHIVES = 5
"""The most archives that are opened in one folder or one outer archive."""
MAX_DATA_FILES = 8
"""The most data files that a submission's code is allowed to read."""
MAX_BUILD_FILES = 20
ANY_NEIGHBOUR = "*"
"""An imported name that stands for every source file of the same language in the folder."""
_TESTS = re.compile(r"(?<![a-z])tests?(?![a-z])", re.IGNORECASE)


class SourceFormat(Protocol):
    """The facts about a programming language that are needed to read its source files."""

    name: str
    suffixes: tuple[str, ...]
    build_files: str
    """A regex for the names of the files that say how a project is laid out, such as go.mod."""

    def most_bytes(self, name: str) -> int:
        """Return the size limit, in bytes, of a source file called `name`."""

    def source_text(self, name: str, data: bytes) -> str:
        """Return the code in the file `name`, given its bytes. Raise InputError if unreadable."""

    def recognises(self, text: str) -> bool:
        """Return whether `text` defines a function in this language."""

    def imported_names(self, text: str) -> set[str]:
        """Return the names, without suffixes, of the files and folders that `text` may import.

        `ANY_NEIGHBOUR` in the result stands for every file of this language in the same folder.
        """

    def needed(self, main: str, files: Mapping[str, str]) -> list[str]:
        """Return the paths in `files` that are needed to run the file `main`, itself included.

        `files` maps the path of `main`, and of each file that `main` may import, to its text.
        """


Formats = Sequence[SourceFormat]
"""The languages that a file may be in. The first is the default for an unrecognised file."""


@dataclass(frozen=True)
class Submission:
    """The code that someone submitted, held in memory so that it can be sent to another machine."""

    name: str
    """The name of the file, folder or archive that was submitted."""
    files: tuple[tuple[str, str], ...]
    """The relative path and the text of each source file. All lines end in LF."""
    main: str | None = None
    """The path of the file to search for the answer, or None to search every file."""
    root: str = ""
    """The name of the folder that holds the files, which the code may import as a package."""
    notes: tuple[str, ...] = ()
    """Remarks for the report, each saying why a source file was left out."""
    data: tuple[tuple[str, str], ...] = ()
    """The path and the text of each submitted data file whose name appears in the code."""
    crlf: tuple[str, ...] = ()
    """The paths of the source files whose lines ended in CR LF before they were read."""
    doubt: str | None = None
    """The reason why a reviewer should check that the right files were graded, or None."""
    build_files: tuple[tuple[str, str], ...] = ()
    """The path and the text of each file that says how the project is laid out. None is run."""


def format_of(name: str, formats: Formats) -> SourceFormat | None:
    """Return the language in `formats` that uses the suffix of the file `name`, or None."""
    return next((each for each in formats if suffix_of(name) in each.suffixes), None)


def format_of_text(name: str, text: str, formats: Formats) -> SourceFormat:
    """Return a file's language, judged by the suffix of `name`, or failing that by `text`.

    If neither decides, return the first of `formats`.
    """
    recognised = (each for each in formats if each.recognises(text))
    return format_of(name, formats) or next(recognised, formats[0])


def read_entry(path: Path, formats: Formats) -> Submission:
    """Read the folder, archive or single file at `path` as a submission, or raise InputError.

    A single file is read without the files beside it, which may belong to other candidates.
    """
    if not os.path.exists(path):
        raise InputError(f"{path} does not exist. Give the path of a source file or a folder.")
    path = Path(os.path.abspath(path))
    if path.is_dir():
        return from_tree(path.name, folder_tree(path, LIMITS), formats)
    return from_file(path.name, partial(read_file, path), formats)


def read_submission(path: Path, formats: Formats) -> Submission:
    """Read the folder, archive or file at `path` as a submission, or raise InputError.

    Unlike `read_entry`, this also reads the neighbouring files that a single file may import.
    """
    alone = read_entry(path, formats)
    if alone.main is None:
        return alone
    folder, files = Path(os.path.abspath(path)).parent, dict(alone.files)
    source_format = format_of_text(alone.main, files[alone.main], formats)
    wanted: set[str] = set()
    while new := set().union(*map(source_format.imported_names, files.values())) - wanted:
        wanted |= new
        for found in _files_named(folder, wanted, source_format.suffixes):
            name = found.relative_to(folder).as_posix()
            room = len(files) < MAX_FILES and sum(map(len, files.values())) < MAX_CODE
            with suppress(InputError):
                if name not in files and room:
                    files[name] = _read_source(name, partial(read_file, found), formats)
    files = {name: files[name] for name in source_format.needed(alone.main, files)}
    crlf = (*alone.crlf, *_crlf_paths(files))
    return replace(alone, files=_with_lf(files), root=folder.name, crlf=crlf)


def _files_named(folder: Path, stems: set[str], suffixes: Sequence[str]) -> list[Path]:
    """Return the source files in `folder` whose names, without suffix, are in `stems`.

    Subfolders whose names are in `stems` are searched too. If `stems` holds `ANY_NEIGHBOUR`, all
    other files with one of `suffixes` follow.
    """
    folders, named, others = [folder], list[Path](), list[Path]()
    for each in folders:
        with suppress(InputError):
            for path in contents(each):
                if path.stem in stems and path.suffix == suffixes[0]:
                    named.append(path)
                elif ANY_NEIGHBOUR in stems and path.suffix in suffixes:
                    (named if path.stem in stems else others).append(path)
                elif path.name in stems and len(folders) < MAX_FILES and path.is_dir():
                    folders.append(path)
    return named + others


def from_file(name: str, read: Reader, formats: Formats) -> Submission:
    """Return the submission in one source file or archive, given its `name` and its reader.

    Raise InputError if the file cannot be read or is in a language that the kit does not grade.
    """
    if is_archive(name):
        return from_tree(name, _unpacked(name, read), formats, nesting=1)
    text = _read_source(name, read, formats)
    is_default = format_of_text(name, text, formats) is formats[0]
    if is_default and looks_like_another_language(text) and not formats[0].recognises(text):
        if other := next((each for each in formats if each.recognises(text)), None):
            raise InputError(
                f"{name} looks like {other.name}. End the file's name in {other.suffixes[0]}."
            )
        raise InputError(f"{name} is in another language. {_graded_languages(formats)}")
    return Submission(name, _with_lf({name: text}), main=name, crlf=_crlf_paths({name: text}))


def from_tree(name: str, tree: Tree, formats: Formats, nesting: int = 0) -> Submission:
    """Return the submission made of the source files in `tree`, a folder or archive `name`.

    `nesting` is the number of archives that `tree` is inside. Raise InputError if `tree` holds no
    readable code, or too much.
    """
    tree = dict(_flattened(tree, formats, nesting))
    code, files, problems = _code_in(tree, formats), dict[str, str](), list[str]()
    # Read one language at a time, so that a website's many scripts cannot crowd out the answer.
    for source_format in formats:
        own = {p: code[p] for p in code if (format_of(p, formats) or formats[0]) is source_format}
        try:
            files |= _read_all(name, own, formats, problems, files)
        except InputError as error:
            problems.append(str(error))
            if not files:
                raise
    if not any(text.strip() for text in files.values()):
        empty = [str(_empty_error(path)) for path in files]
        raise InputError([*problems, *empty, _no_code_message(name, tree, formats)][0])
    notes = tuple(f"Left out: {problem}" for problem in problems[:5])
    data = tuple(islice(_named_data(tree, files), MAX_DATA_FILES))
    doubt = next((f"The submission holds both {a} and {b}." for a, b in saved_twice(files)), None)
    root, crlf = archive_stem(name), _crlf_paths(files)
    patterns = re.compile("|".join(each.build_files for each in formats))
    layout = (path for path in own_files(tree)[0] if patterns.fullmatch(Path(path).name))
    build_files = tuple(islice(_small_texts(tree, layout), MAX_BUILD_FILES))
    return Submission(name, _with_lf(files), None, root, notes, data, crlf, doubt, build_files)


def _read_all(
    name: str, code: Tree, formats: Formats, problems: list[str], beside: dict[str, str]
) -> dict[str, str]:
    """Return the text of each readable file in `code`, and add each failure to `problems`.

    Raise InputError if these files and those already read, `beside`, exceed the size limits.
    """
    if len(beside) + len(code) > MAX_FILES:
        raise InputError(f"{name} holds over {MAX_FILES} source files. Give only the answer.")
    files: dict[str, str] = {}
    room = MAX_CODE - sum(map(len, beside.values()))
    for path, read in code.items():
        try:
            files[path] = _read_source(path, read, formats, may_be_empty=True)
        except InputError as error:
            problems.append(str(error))
        if (room := room - len(files.get(path, ""))) < 0:
            raise InputError(
                f"{name} holds over {MAX_CODE >> 20} MB of code. Give only the answer."
            )
    return files


def _with_lf(files: dict[str, str]) -> tuple[tuple[str, str], ...]:
    """Return `files` as pairs of path and text, with every line ending changed to LF."""
    return tuple((name, re.sub("\r\n?", "\n", text)) for name, text in files.items())


def _crlf_paths(files: dict[str, str]) -> tuple[str, ...]:
    """Return the paths of those `files` that have CR LF line endings."""
    return tuple(name for name, text in files.items() if "\r\n" in text)


def _named_data(tree: Tree, code: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Yield the path and text of each data file in `tree` whose name appears in `code`.

    A JSON file, or a file in a folder of resources, may be named without its suffix.
    """
    named = {word for text in code.values() for word in re.findall(r"[\w.-]+", text)}

    def is_named(path: Path) -> bool:
        needs_no_suffix = path.suffix == ".json" or "resources" in path.parts
        return path.name in named or (needs_no_suffix and path.stem in named)

    others = (path for path in own_files(tree)[0] if path not in code and suffix_of(path))
    return _small_texts(tree, (path for path in others if is_named(Path(path))))


def _small_texts(tree: Tree, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each of the `paths` in `tree` with its text, unless it is too large or unreadable."""
    for path in paths:
        with suppress(InputError):
            check_size(path, len(data := tree[path](MAX_SOURCE_BYTES + 1)), MAX_SOURCE_BYTES)
            yield path, decoded(path, data).replace("\r\n", "\n")


def _code_in(tree: Tree, formats: Formats) -> Tree:
    """Return the files in `tree` that are source code in one of `formats`.

    Hidden files, files in a virtual environment's folder, and files with no suffix or with .txt
    count only if there is no other code.
    """
    in_sight, aside = own_files(tree)
    for files in (in_sight, aside):
        if code := {path: files[path] for path in sorted(files) if format_of(path, formats)}:
            return code
    unmarked = sorted(path for path in in_sight if suffix_of(path) in ("", ".txt"))[:MAX_FILES]
    return {path: tree[path] for path in unmarked if _is_code(path, tree[path], formats)}


def _is_code(name: str, read: Reader, formats: Formats) -> bool:
    with suppress(InputError):
        text = _read_source(name, read, formats)
        return any(each.recognises(text) for each in formats)
    return False


def _read_source(name: str, read: Reader, formats: Formats, may_be_empty: bool = False) -> str:
    """Return the code in the source file `name`. Raise InputError if it cannot be graded."""
    source_format = format_of(name, formats)
    if not source_format and (language := OTHER_LANGUAGES.get(suffix_of(name))):
        raise InputError(f"{name} is {language}. {_graded_languages(formats)}")
    refuse_document(name)
    source_format = source_format or formats[0]
    data = read(source_format.most_bytes(name) + 1)
    refuse_document(name, data)
    check_size(name, len(data), source_format.most_bytes(name))
    text = source_format.source_text(name, data)
    # An empty __init__.py is needed to make its folder a package.
    if not (text.strip() or may_be_empty or Path(name).stem.startswith("_")):
        raise _empty_error(name)
    return text


def _empty_error(name: str) -> InputError:
    return InputError(f"{name} is empty. Save your code in the file first.")


def _unpacked(name: str, read: Reader) -> Tree:
    """Return the entries of the archive `name`. Raise InputError if any leads outside it."""
    check_contained(name, tree := archive_tree(name, read, LIMITS))
    return tree


def _flattened(tree: Tree, formats: Formats, nesting: int) -> Iterator[tuple[str, Reader]]:
    """Yield the path and reader of each file in `tree`, then of each file inside its archives.

    Archives stay closed if `tree` holds code other than tests, as they are then backups or data.
    """
    yield from tree.items()
    in_sight, _ = own_files(tree)
    if any(format_of(path, formats) and not _TESTS.search(path) for path in in_sight):
        return
    archives = list(filter(is_archive, in_sight))
    if len(archives) > MAX_ARCHIVES or (archives and nesting >= MAX_NESTING):
        raise InputError(
            f"{archives[0]} is one of over {MAX_ARCHIVES} archives, or is nested over "
            f"{MAX_NESTING} archives deep. Unpack the archives first."
        )
    for path in archives:
        inner = _flattened(_unpacked(path, tree[path]), formats, nesting + 1)
        yield from ((f"{archive_stem(path)}/{name}", read) for name, read in inner)


def _graded_languages(formats: Formats) -> str:
    """Return a sentence that names the languages in `formats` as the ones that the kit grades."""
    *others, last = (each.name for each in formats)
    return f"The kit grades {', '.join(others)}{' and ' if others else ''}{last}."


def _no_code_message(name: str, tree: Tree, formats: Formats) -> str:
    """Return the error message for a folder or archive `name` that holds no source file."""
    files = [path for path in own_files(tree)[0] if not is_archive(path)]
    kinds = {OTHER_LANGUAGES.get(suffix_of(path)) or document_kind(path) or "" for path in files}
    instead = f", only {' and '.join(sorted(kinds - {''}))}" if any(kinds) else ""
    return f"{name} holds no source file to grade{instead}. {_graded_languages(formats)}"
