"""The files that someone has handed in, listed without being read, and which are their own."""

import os
import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..errors import InputError

Reader = Callable[[int], bytes]
"""Reads a file, but no more than that many bytes. Raises InputError."""
Tree = dict[str, Reader]
"""By path, with forward slashes."""

FOLDER_MARK = "."
"""The name of an entry that only shows that its folder exists."""
UNREADABLE = "\ufffd"
"""In a path, this stands before each byte whose letter is not known."""
_LITTER = re.compile(r"__macosx|thumbs\.db|desktop\.ini|\.ds_store|(\._|~\$|\.wordladder-).*", re.I)
_TOOL_FOLDER = re.compile(
    r"__pycache__|node_modules|site-packages|\.?venv"
    r"|\.(git|hg|svn|idea|vscode|history|tox|ipynb_checkpoints|\w+_cache)",
    re.I,
)
_SECOND_DOWNLOAD = re.compile(r" ?\(\d{1,3}\)(?=(\.\w+){0,2}$)")
_MARKS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
_INSIDE_AN_ENVIRONMENT = re.compile(r"(bin|Scripts|[Ii]nclude|share|Lib|lib64|lib/\w+[\d.]+)(/|$)")


@dataclass(frozen=True)
class Limits:
    entries: int
    megabytes: int
    """Of a zip, packed or unpacked."""


@dataclass(frozen=True)
class Refusal:
    """A `Reader` for an entry that the kit will not read."""

    reason: str
    escapes: bool = False
    """Whether it leads out of its zip."""

    def __call__(self, most: int) -> bytes:
        raise InputError(self.reason)


def link(name: str) -> Refusal:
    """A link could lead to another candidate's work, or to a private file."""
    return Refusal(f"{name} is a link that leads elsewhere. Put the file itself in its place.")


def leads_outside(path: str) -> bool:
    """Whether the path is absolute, or climbs above where it starts."""
    return bool(re.match(r"/|\.\.(/|$)|[A-Za-z]:/", posixpath.normpath(path.replace("\\", "/"))))


def is_litter(name: str) -> bool:
    """Whether a system or an editor leaves files of this name behind."""
    return bool(_LITTER.fullmatch(name))


def is_tool_folder(name: str) -> bool:
    """Whether a folder of this name holds a tool's files, and not a person's."""
    return bool(_TOOL_FOLDER.fullmatch(name))


def saved_twice(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The pairs such as `a.py` and `a (1).py`, which a second download of one name makes."""
    first: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (len(name), name)):
        if (original := first.setdefault(_SECOND_DOWNLOAD.sub("", name), name)) != name:
            yield original, name


def _belongs_to_a_tool(path: str, environments: Collection[str]) -> bool:
    """`environments` are the folders that are virtual environments, each with its last slash."""
    *folders, name = path.split("/")
    if is_litter(name) or any(
        f.startswith(".") or is_litter(f) or is_tool_folder(f) for f in folders
    ):
        return True
    roots = (root for root in environments if path.startswith(root))
    return any(_INSIDE_AN_ENVIRONMENT.match(path, len(root)) for root in roots)


def _environments(tree: Tree) -> list[str]:
    marks = re.compile(rf"(|.*?/)({'|'.join(map(re.escape, _MARKS_OF_AN_ENVIRONMENT))})(/|$)")
    return list(dict.fromkeys(match[1] for match in map(marks.match, tree) if match))[:100]


def own_files(tree: Tree) -> tuple[Tree, Tree]:
    """A person's files: those in plain sight, and those hidden or in an environment's folder."""
    environments = _environments(tree)
    own = {path: read for path, read in tree.items() if not _belongs_to_a_tool(path, environments)}
    below_the_top = tuple(filter(None, environments))
    aside = {
        path: read
        for path, read in own.items()
        if path.startswith(below_the_top) or posixpath.basename(path).startswith(".")
    }
    return {path: read for path, read in own.items() if path not in aside}, aside


def contents(folder: Path) -> list[Path]:
    """What is in a folder, by name. Raises InputError."""
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder.name} cannot be listed: {error.strerror}.") from None


def read_file(path: Path, most: int) -> bytes:
    """The first `most` bytes. Raises InputError."""
    try:
        if not path.is_file():  # A pipe or a device would never end.
            raise InputError(f"{path.name} is not a regular file. Give a source file or a folder.")
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None


def folder_tree(folder: Path, limits: Limits) -> Tree:
    """The files below a folder, without looking into those of tools. Raises InputError."""
    tree: Tree = {}
    environments: list[str] = []
    root, paths = Path(os.path.realpath(folder)), [folder]
    for path in paths:
        if len(paths) > limits.entries:
            raise InputError(f"{folder.name} holds over {limits.entries:,} files. Give only code.")
        name = path.relative_to(folder).as_posix()
        prefix = "" if path is folder else f"{name}/"
        if prefix and path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(root):
            tree[name] = link(name)
        elif not os.path.isdir(path):
            tree[name] = partial(read_file, path)
        elif not (prefix and (path.is_symlink() or _belongs_to_a_tool(prefix, environments))):
            inside = contents(path)
            environments += [prefix] * any(p.name in _MARKS_OF_AN_ENVIRONMENT for p in inside)
            paths += inside
    return tree
