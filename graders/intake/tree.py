"""Lists submitted files without reading them, and tells the author's files from those of tools."""

import os
import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..errors import InputError

Reader = Callable[[int], bytes]
"""A function that returns up to a given number of a file's first bytes, or raises InputError."""
Tree = dict[str, Reader]
"""The files of a folder or an archive: a reader for each relative path, with forward slashes."""

FOLDER_MARK = "."
"""The file name of a placeholder entry in a `Tree`, which records that a folder exists."""
UNREADABLE = "\ufffd"
"""The character that marks each byte of a zip entry's name that could not be decoded."""
_LITTER = re.compile(r"__macosx|thumbs\.db|desktop\.ini|\.ds_store|(\._|~\$|\.wordladder-).*", re.I)
_TOOL_FOLDER = re.compile(
    r"__pycache__|node_modules|site-packages|\.?venv|CMakeFiles|_deps|cmake-build-.*"
    r"|vcpkg_installed|lcov-report"
    r"|\.(git|hg|svn|idea|vscode|history|tox|ipynb_checkpoints|\w+_cache)",
    re.I,
)
_DOWNLOAD_NUMBER = re.compile(r" ?\(\d{1,3}\)(?=(\.\w+){0,2}$)")
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")
_INSIDE_AN_ENVIRONMENT = re.compile(r"(bin|Scripts|[Ii]nclude|share|Lib|lib64|lib/\w+[\d.]+)(/|$)")


@dataclass(frozen=True)
class Limits:
    """The size limits of a submitted folder or archive."""

    entries: int
    """The most files and folders that a submitted folder or archive may hold."""
    megabytes: int
    """The largest size of an archive in megabytes, both packed and unpacked."""


@dataclass(frozen=True)
class Refusal:
    """A `Reader` for a file that the kit refuses to read. Calling it raises InputError."""

    reason: str
    escapes: bool = False
    """Whether the refused entry's path or link target leads outside its archive."""

    def __call__(self, most: int) -> bytes:
        raise InputError(self.reason)


def link(name: str) -> Refusal:
    """Return a `Refusal` to read the symbolic link called `name`.

    A link could lead to another candidate's work, or to a private file.
    """
    return Refusal(f"{name} is a link, which is not followed. Replace the link with the real file.")


def leads_outside(path: str) -> bool:
    """Return whether `path` is absolute, or uses `..` to climb above its starting folder."""
    return bool(re.match(r"/|\.\.(/|$)|[A-Za-z]:/", posixpath.normpath(path.replace("\\", "/"))))


def is_litter(name: str) -> bool:
    """Return whether `name` is a file that an OS or editor leaves behind, such as .DS_Store."""
    return bool(_LITTER.fullmatch(name))


def is_tool_folder(name: str) -> bool:
    """Return whether `name` is a folder that a tool creates, such as .git or node_modules."""
    return bool(_TOOL_FOLDER.fullmatch(name))


def saved_twice(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Yield each pair in `names` that looks like two downloads of one file: a.py, a (1).py."""
    first: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (len(name), name)):
        if (original := first.setdefault(_DOWNLOAD_NUMBER.sub("", name), name)) != name:
            yield original, name


def _belongs_to_a_tool(path: str, environments: Collection[str]) -> bool:
    """Return whether the file at `path` was made by a tool, or lies in a hidden folder.

    `environments` holds the paths of the virtual environments, each with a final slash.
    """
    *folders, name = path.split("/")
    if is_litter(name) or any(
        f.startswith(".") or is_litter(f) or is_tool_folder(f) for f in folders
    ):
        return True
    roots = (root for root in environments if path.startswith(root))
    return any(_INSIDE_AN_ENVIRONMENT.match(path, len(root)) for root in roots)


def _environments(tree: Tree) -> list[str]:
    """Return the paths of up to 100 virtual environments in `tree`, each with a final slash."""
    marks = re.compile(rf"(|.*?/)({'|'.join(map(re.escape, _ENVIRONMENT_MARKERS))})(/|$)")
    return list(dict.fromkeys(match[1] for match in map(marks.match, tree) if match))[:100]


def own_files(tree: Tree) -> tuple[Tree, Tree]:
    """Return the files in `tree` that no tool made, as two trees: visible and out of the way.

    A file is out of the way if its name starts with a dot, or if it lies in the folder of a virtual
    environment below the top of `tree`.
    """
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
    """Return the paths in `folder`, sorted by name. Raise InputError if listing fails."""
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder.name} cannot be listed: {error.strerror}.") from None


def read_file(path: Path, most: int) -> bytes:
    """Return the first `most` bytes of the regular file at `path`. Raise InputError on failure."""
    try:
        if not path.is_file():  # Reading a pipe or a device might never end.
            raise InputError(f"{path.name} is not a regular file. Give a source file or a folder.")
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None


def folder_tree(folder: Path, limits: Limits) -> Tree:
    """Return a reader for each file below `folder`, skipping tools' folders such as .git.

    Raise InputError if a folder cannot be listed, or there are more entries than `limits` allows.
    """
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
            if any(child.name in _ENVIRONMENT_MARKERS for child in inside):
                environments.append(prefix)
            paths += inside
    return tree
