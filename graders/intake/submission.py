"""A submission by content: once read it needs no disk, and can be sent to another machine."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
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
from .tree import (
    Limits,
    Reader,
    Tree,
    contents,
    folder_tree,
    own_files,
    read_file,
    saved_twice,
)

LIMITS = Limits(entries=20_000, megabytes=200)
MAX_FILES = 200
MAX_CODE = 4 * 2**20
MAX_NESTING = 2
MAX_ARCHIVES = 5
MAX_DATA_FILES = 8
ANY_NEIGHBOUR = "*"
_TESTS = re.compile(r"(?<![a-z])tests?(?![a-z])", re.IGNORECASE)


class SourceFormat(Protocol):
    """What reading needs to know about a language."""

    name: str
    suffixes: tuple[str, ...]

    def most_bytes(self, name: str) -> int:
        """The size limit of a file of this name."""

    def source_text(self, name: str, data: bytes) -> str:
        """The code in a file. Raises InputError with the cause and the fix."""

    def recognises(self, text: str) -> bool:
        """Whether the text defines a function in this language."""

    def imported_names(self, text: str) -> set[str]:
        """The stems of the files and folders that the code may need beside it.

        `ANY_NEIGHBOUR` stands for every file of its language there.
        """

    def needed(self, main: str, files: Mapping[str, str]) -> list[str]:
        """Of those files, once they have been read, the ones to keep."""


Formats = Sequence[SourceFormat]
"""The first is taken for a file of which neither the name nor the text says more."""


@dataclass(frozen=True)
class Submission:
    name: str
    files: tuple[tuple[str, str], ...]
    """The path and the text of each."""
    main: str | None = None
    """The file to look in. For a folder, every file is."""
    root: str = ""
    notes: tuple[str, ...] = ()
    data: tuple[tuple[str, str], ...] = ()
    """The other text files of a folder or a zip that the code names."""
    crlf: tuple[str, ...] = ()
    """The files whose lines ended in CR LF. In `files`, all lines end in LF."""
    doubt: str | None = None
    """Why a person should check that these are the files that were meant."""


def format_of(name: str, formats: Formats) -> SourceFormat | None:
    """The format that a file's suffix names."""
    return next((each for each in formats if suffix_of(name) in each.suffixes), None)


def format_of_text(name: str, text: str, formats: Formats) -> SourceFormat:
    """By the file's suffix, or else by what it holds."""
    recognised = (each for each in formats if each.recognises(text))
    return format_of(name, formats) or next(recognised, formats[0])


def read_entry(path: Path, formats: Formats) -> Submission:
    """A folder, a zip, or a file on its own. Raises InputError."""
    if not os.path.exists(path):
        raise InputError(f"{path} does not exist. Give the path of a source file or a folder.")
    path = Path(os.path.abspath(path))
    if path.is_dir():
        return from_tree(path.name, folder_tree(path, LIMITS), formats)
    return from_file(path.name, partial(read_file, path), formats)


def read_submission(path: Path, formats: Formats) -> Submission:
    """As `read_entry`, but a file brings along the files beside it that it may import."""
    alone = read_entry(path, formats)
    if alone.main is None:
        return alone
    folder, files = Path(os.path.abspath(path)).parent, dict(alone.files)
    source_format = format_of_text(alone.main, files[alone.main], formats)
    wanted: set[str] = set()
    while new := set().union(*map(source_format.imported_names, files.values())) - wanted:
        wanted |= new
        for found in _named(folder, wanted, source_format.suffixes):
            name = found.relative_to(folder).as_posix()
            room = len(files) < MAX_FILES and sum(map(len, files.values())) < MAX_CODE
            with suppress(InputError):
                if name not in files and room:
                    files[name] = _text(name, partial(read_file, found), formats)
    files = {name: files[name] for name in source_format.needed(alone.main, files)}
    crlf = (*alone.crlf, *_with_crlf(files))
    return replace(alone, files=_with_lf(files), root=folder.name, crlf=crlf)


def _named(folder: Path, stems: set[str], suffixes: Sequence[str]) -> list[Path]:
    """The files with these stems, in the folder and in any below it that has such a name."""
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
    """An archive, or a file that sees no other. Raises InputError."""
    if is_archive(name):
        return from_tree(name, _unpacked(name, read), formats, nesting=1)
    text = _text(name, read, formats)
    is_default = format_of_text(name, text, formats) is formats[0]
    if is_default and looks_like_another_language(text) and not formats[0].recognises(text):
        if other := next((each for each in formats if each.recognises(text)), None):
            raise InputError(
                f"{name} looks like {other.name}. End its name in {other.suffixes[0]}."
            )
        raise InputError(f"{name} is in another language. {_graded(formats)}")
    return Submission(name, _with_lf({name: text}), main=name, crlf=_with_crlf({name: text}))


def from_tree(name: str, tree: Tree, formats: Formats, nesting: int = 0) -> Submission:
    """The code among the files of a folder or a zip. Raises InputError."""
    tree = dict(_flattened(tree, formats, nesting))
    code, files, problems = _code_in(tree, formats), dict[str, str](), list[str]()
    # A site or a bundle beside the answer must not crowd it out, so each language has a turn.
    for source_format in formats:
        own = {p: code[p] for p in code if (format_of(p, formats) or formats[0]) is source_format}
        try:
            files |= _read_all(name, own, formats, problems, files)
        except InputError as error:
            problems.append(str(error))
            if not files:
                raise
    if not any(text.strip() for text in files.values()):
        empty = [str(_empty(path)) for path in files]
        raise InputError([*problems, *empty, _no_code(name, tree, formats)][0])
    notes = tuple(f"Left out: {problem}" for problem in problems[:5])
    data = tuple(islice(_named_data(tree, files), MAX_DATA_FILES))
    doubt = next((f"It holds both {a} and {b}." for a, b in saved_twice(files)), None)
    root, crlf = archive_stem(name), _with_crlf(files)
    return Submission(name, _with_lf(files), None, root, notes, data, crlf, doubt)


def _read_all(
    name: str, code: Tree, formats: Formats, problems: list[str], beside: dict[str, str]
) -> dict[str, str]:
    """Adds to `problems` why a file cannot be read. Raises InputError if there is too much."""
    if len(beside) + len(code) > MAX_FILES:
        raise InputError(f"{name} holds over {MAX_FILES} source files. Give only the answer.")
    files: dict[str, str] = {}
    room = MAX_CODE - sum(map(len, beside.values()))
    for path, read in code.items():
        try:
            files[path] = _text(path, read, formats, may_be_empty=True)
        except InputError as error:
            problems.append(str(error))
        if (room := room - len(files.get(path, ""))) < 0:
            raise InputError(
                f"{name} holds over {MAX_CODE >> 20} MB of code. Give only the answer."
            )
    return files


def _with_lf(files: dict[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple((name, re.sub("\r\n?", "\n", text)) for name, text in files.items())


def _with_crlf(files: dict[str, str]) -> tuple[str, ...]:
    return tuple(name for name, text in files.items() if "\r\n" in text)


def _named_data(tree: Tree, code: dict[str, str]) -> Iterator[tuple[str, str]]:
    named = {word for text in code.values() for word in re.findall(r"[\w.-]+", text)}
    for path, read in own_files(tree)[0].items():
        if path not in code and suffix_of(path) and Path(path).name in named:
            with suppress(InputError):
                check_size(path, len(data := read(MAX_SOURCE_BYTES + 1)), MAX_SOURCE_BYTES)
                yield path, decoded(path, data).replace("\r\n", "\n")


def _code_in(tree: Tree, formats: Formats) -> Tree:
    """Files that lie out of the way, or have no suffix, count only where there is no other code."""
    in_sight, aside = own_files(tree)
    for files in (in_sight, aside):
        if code := {path: files[path] for path in sorted(files) if format_of(path, formats)}:
            return code
    unmarked = sorted(path for path in in_sight if suffix_of(path) in ("", ".txt"))[:MAX_FILES]
    return {path: tree[path] for path in unmarked if _is_code(path, tree[path], formats)}


def _is_code(name: str, read: Reader, formats: Formats) -> bool:
    with suppress(InputError):
        text = _text(name, read, formats)
        return any(each.recognises(text) for each in formats)
    return False


def _text(name: str, read: Reader, formats: Formats, may_be_empty: bool = False) -> str:
    source_format = format_of(name, formats)
    if not source_format and (language := OTHER_LANGUAGES.get(suffix_of(name))):
        raise InputError(f"{name} is {language}. {_graded(formats)}")
    refuse_document(name)
    source_format = source_format or formats[0]
    data = read(source_format.most_bytes(name) + 1)
    refuse_document(name, data)
    check_size(name, len(data), source_format.most_bytes(name))
    text = source_format.source_text(name, data)
    # An empty file can make its folder a package.
    if not (text.strip() or may_be_empty or Path(name).stem.startswith("_")):
        raise _empty(name)
    return text


def _empty(name: str) -> InputError:
    return InputError(f"{name} is empty. Save your code in it first.")


def _unpacked(name: str, read: Reader) -> Tree:
    check_contained(name, tree := archive_tree(name, read, LIMITS))
    return tree


def _flattened(tree: Tree, formats: Formats, nesting: int) -> Iterator[tuple[str, Reader]]:
    """Beside any code but tests, an archive is a backup or data, and is not opened."""
    yield from tree.items()
    in_sight, _ = own_files(tree)
    if any(format_of(path, formats) and not _TESTS.search(path) for path in in_sight):
        return
    archives = list(filter(is_archive, in_sight))
    if len(archives) > MAX_ARCHIVES or (archives and nesting >= MAX_NESTING):
        raise InputError(
            f"{archives[0]} is one of over {MAX_ARCHIVES} archives, or nested over "
            f"{MAX_NESTING} deep. Unpack it first."
        )
    for path in archives:
        inner = _flattened(_unpacked(path, tree[path]), formats, nesting + 1)
        yield from ((f"{archive_stem(path)}/{name}", read) for name, read in inner)


def _graded(formats: Formats) -> str:
    *others, last = (each.name for each in formats)
    return f"The kit grades {', '.join(others)}{' and ' * bool(others)}{last}."


def _no_code(name: str, tree: Tree, formats: Formats) -> str:
    files = [path for path in own_files(tree)[0] if not is_archive(path)]
    kinds = {OTHER_LANGUAGES.get(suffix_of(path)) or document_kind(path) or "" for path in files}
    instead = f", only {' and '.join(sorted(kinds - {''}))}" if any(kinds) else ""
    return f"{name} holds no source file to grade{instead}. {_graded(formats)}"
