"""A submission by content: once read it needs no disk, and can be sent to another machine."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..errors import InputError
from .imports import with_imports
from .source import Source, parse_source
from .text import OTHER_LANGUAGES, looks_foreign, most_bytes, source_text, suffix_of
from .tree import Limits, Reader, Tree, folder_tree, read_file, zip_tree

LIMITS = Limits(entries=20_000, megabytes=200)
MOST_FILES = 200
MOST_CODE = 4 * 2**20
MOST_NESTING = 2
MOST_ZIPS = 5
CODE_SUFFIXES = (".py", ".ipynb")


@dataclass(frozen=True)
class Submission:
    name: str
    files: tuple[tuple[str, str], ...]
    """The path and the text of each."""
    main: str | None = None
    """The file to look in. For a folder, every file is."""
    root: str = ""
    notes: tuple[str, ...] = ()


def read_entry(path: Path) -> Submission:
    """A folder, a zip, or a file on its own."""
    if not os.path.exists(path):
        raise InputError(f"{path} does not exist. Give the path of a .py file or a folder.")
    path = Path(os.path.abspath(path))
    if path.is_dir():
        return from_tree(path.name, folder_tree(path, LIMITS))
    return from_file(path.name, partial(read_file, path))


def read_submission(path: Path) -> Submission:
    """As `read_entry`, but a file brings along the files beside it that it imports."""
    alone = read_entry(path)
    if alone.main is None:
        return alone
    path = Path(os.path.abspath(path))

    def beside(name: str) -> Source | None:
        with suppress(InputError):
            return parse_source(name, _text(name, partial(read_file, path.parent / name)))
        return None

    main = parse_source(*alone.files[0])
    others = with_imports(main, path.parent.name, beside)[1:]
    files = (*alone.files, *((source.name, source.text) for source in others))
    return Submission(path.name, files, alone.main, path.parent.name)


def from_file(name: str, read: Reader) -> Submission:
    """A zip, or a file that sees no other."""
    if suffix_of(name) == ".zip":
        return from_tree(name, _unzipped(name, read), nesting=1)
    text = _text(name, read)
    if looks_foreign(text) and parse_source(name, text).error:
        raise InputError(f"{name} is in another language, and only Python is graded.")
    return Submission(name, ((name, text),), main=name)


def from_tree(name: str, tree: Tree, nesting: int = 0) -> Submission:
    tree = dict(_flattened(tree, nesting))
    code = {path: tree[path] for path in sorted(tree) if suffix_of(path) in CODE_SUFFIXES}
    if len(code) > MOST_FILES:
        raise InputError(f"{name} holds over {MOST_FILES} Python files. Give only the answer.")
    files, problems = {}, []
    for path, read in code.items():
        try:
            files[path] = _text(path, read)
        except InputError as error:
            problems += [] if path.endswith("__init__.py") else [str(error)]
        if sum(map(len, files.values())) > MOST_CODE:
            raise InputError(
                f"{name} holds over {MOST_CODE >> 20} MB of code. Give only the answer."
            )
    if not files:
        raise InputError(problems[0] if problems else _no_python(name, tree))
    notes = tuple(f"Left out: {problem}" for problem in problems[:5])
    return Submission(name, tuple(files.items()), root=name.removesuffix(".zip"), notes=notes)


def _text(name: str, read: Reader) -> str:
    return source_text(name, read(most_bytes(name) + 1))


def _unzipped(name: str, read: Reader) -> Tree:
    return zip_tree(name, read(LIMITS.megabytes * 2**20 + 1), LIMITS)


def _flattened(tree: Tree, nesting: int) -> Iterator[tuple[str, Reader]]:
    """Zips are opened only where no code lies beside them: otherwise they are backups or data."""
    yield from tree.items()
    if any(suffix_of(path) in CODE_SUFFIXES for path in tree):
        return
    zips = [path for path in tree if suffix_of(path) == ".zip"]
    if len(zips) > MOST_ZIPS or (zips and nesting >= MOST_NESTING):
        raise InputError(
            f"{zips[0]} is one of over {MOST_ZIPS} zips, or nested over {MOST_NESTING} deep. "
            "Unpack it first."
        )
    for path in zips:
        inner = _flattened(_unzipped(path, tree[path]), nesting + 1)
        yield from ((f"{path[:-4]}/{name}", read) for name, read in inner)


def _no_python(name: str, tree: Tree) -> str:
    languages = sorted({OTHER_LANGUAGES.get(suffix_of(path), "") for path in tree} - {""})
    instead = f", only {' and '.join(languages)}" if languages else ""
    return f"{name} holds no .py file or notebook{instead}. Only Python is graded."
