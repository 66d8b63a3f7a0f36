"""The files under a folder or in a zip, listed without being read, and never unpacked to disk."""

import io
import os
import posixpath
import re
import stat
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..errors import InputError

Reader = Callable[[int], bytes]
"""Reads a file, but no more than that many bytes."""
Tree = dict[str, Reader]
"""By path, with forward slashes."""

FOLDER_MARK = "."
"""The name of an entry that only shows that its folder exists."""
CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "venv"}
CLUTTER |= {"thumbs.db", "desktop.ini"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError, RuntimeError)


@dataclass(frozen=True)
class Limits:
    entries: int
    megabytes: int
    """Of a zip, packed or unpacked."""


def is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in CLUTTER


def _is_venv(folder: Path) -> bool:
    return os.path.exists(folder / "pyvenv.cfg") or os.path.isdir(folder / "conda-meta")


def contents(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder.name} cannot be listed: {error.strerror}.") from None
    return [path for path in paths if not is_clutter(path.name) and not _is_venv(path)]


def read_file(path: Path, most: int) -> bytes:
    try:
        if not path.is_file():  # A pipe or a device would never end.
            raise InputError(f"{path.name} is not a regular file. Give a source file or a folder.")
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None


def folder_tree(folder: Path, limits: Limits) -> Tree:
    tree: Tree = {}
    root, paths = Path(os.path.realpath(folder)), contents(folder)
    for path in paths:
        if len(paths) > limits.entries:
            raise InputError(f"{folder.name} holds over {limits.entries:,} files. Give only code.")
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(root):
            tree[name] = partial(refuse_link, name)
        elif not os.path.isdir(path):
            tree[name] = partial(read_file, path)
        elif not path.is_symlink():
            paths.extend(contents(path))
    return tree


def refuse_link(name: str, _: int) -> bytes:
    raise InputError(f"{name} is a link that leads elsewhere. Put the file itself in its place.")


def zip_tree(name: str, source: Path | bytes, limits: Limits) -> Tree:
    too_large = InputError(f"{name} is over {limits.megabytes:,} MB. Zip only the code.")
    too_many = InputError(f"{name} holds over {limits.entries:,} files. Zip only the code.")
    try:
        size = len(source) if isinstance(source, bytes) else source.stat().st_size
        if size > limits.megabytes * 2**20:
            raise too_large
        # Listing millions of entries would take minutes. Counting their marks does not.
        if isinstance(source, bytes) and source.count(b"PK\1\2") > limits.entries:
            raise too_many
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except _DAMAGE:
        raise InputError(f"{name} is not a readable zip. Make the archive again.") from None
    members = archive.infolist()
    if len(members) > limits.entries:
        raise too_many
    if sum(member.file_size for member in members) > limits.megabytes * 2**20:
        raise too_large
    return dict(_members(name, archive))


def _members(name: str, archive: zipfile.ZipFile) -> Iterator[tuple[str, Reader]]:
    paths = list(map(_member_path, archive.infolist()))
    members, copies = dict(zip(paths, archive.infolist(), strict=True)), Counter(paths)
    venvs = tuple(p.removesuffix("pyvenv.cfg") for p in members if p.endswith("/pyvenv.cfg"))
    for path, member in members.items():
        if _leads_outside(path):
            raise InputError(f"{name} was refused: its entry {path!r} leads outside it.")
        if f"{path}/".startswith(venvs) or any(map(is_clutter, path.split("/"))):
            continue
        read = partial(_read_member, archive, member, path)
        if stat.S_ISLNK(member.external_attr >> 16):
            target = read(4096).decode(errors="replace")
            if _leads_outside(posixpath.join(posixpath.dirname(path), target)):
                raise InputError(f"{name} was refused: its link {path!r} leads outside it.")
        elif member.filename.endswith(("/", "\\")):
            yield f"{path}/{FOLDER_MARK}", read
        else:
            yield path, partial(_refuse_twins, path) if copies[path] > 1 else read


def _refuse_twins(path: str, _: int) -> bytes:
    raise InputError(f"{path} stands twice in its zip. Give each file a name of its own.")


def _member_path(member: zipfile.ZipInfo) -> str:
    path = member.filename
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 names without saying so.
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return posixpath.normpath(unicodedata.normalize("NFC", path).replace("\\", "/"))


def _leads_outside(path: str) -> bool:
    return bool(re.match(r"/|\.\.(/|$)|[A-Za-z]:/", posixpath.normpath(path.replace("\\", "/"))))


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str, most: int) -> bytes:
    # zipfile unpacks the other methods a whole block at a time, whatever size is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{path} is packed in an unusual way. Zip it with the default method.")
    if member.flag_bits & 1:
        raise InputError(f"{path} needs a password. Zip it without one.")
    try:
        with archive.open(member) as file:
            return file.read(most)
    except _DAMAGE:
        raise InputError(f"{path} is damaged in its zip. Make the archive again.") from None
