"""The files in a zip, listed without being read, and never unpacked to disk."""

import io
import posixpath
import re
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..errors import InputError
from .tree import FOLDER_MARK, UNREADABLE, Limits, Reader, Refusal, Tree, leads_outside, link

UTF8_FLAG, UNICODE_PATH_FIELD = 0x800, 0x7075
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    ValueError,
    OSError,
    RuntimeError,
)


def zip_tree(name: str, source: Path | bytes, limits: Limits) -> Tree:
    """Every entry of the zip. Raises InputError if it is damaged or over the limits."""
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
    # In a round, one person's oversized file is refused when it is read, and costs nobody else.
    if isinstance(source, bytes) and sum(m.file_size for m in members) > limits.megabytes * 2**20:
        raise too_large
    return dict(_entries(name, archive))


def _entries(name: str, archive: zipfile.ZipFile) -> Iterator[tuple[str, Reader]]:
    written = [each.replace("\\", "/") for each in _names(archive.infolist())]
    paths = _composed(list(map(posixpath.normpath, written)))
    copies = Counter(path for path, text in zip(paths, written, strict=True) if text[-1:] != "/")
    for path, text, member in zip(paths, written, archive.infolist(), strict=True):
        read = partial(_read_member, archive, member, path)
        if not path.strip("./"):  # The top folder itself, which some sites list.
            continue
        if leads_outside(path):
            yield path, Refusal(f"The entry {path!r} of {name} leads outside it.", escapes=True)
        elif stat.S_ISLNK(member.external_attr >> 16):
            yield path, _link(path, read)
        elif text.endswith("/"):
            yield f"{path}/{FOLDER_MARK}", read
        elif copies[path] > 1:
            yield (
                path,
                Refusal(f"{path} stands twice in its zip. Give each file a name of its own."),
            )
        else:
            yield path, read


def _link(path: str, read: Reader) -> Refusal:
    with suppress(InputError):
        if leads_outside(
            posixpath.join(posixpath.dirname(path), read(4096).decode(errors="replace"))
        ):
            return Refusal(f"The link {path!r} leads outside its zip.", escapes=True)
    return link(path)


def _composed(paths: list[str]) -> list[str]:
    """macOS writes an accent apart from its letter. Join them, unless two names become one."""
    composed = [unicodedata.normalize("NFC", path) for path in paths]
    before, after = (
        {part for path in each for part in path.split("/")} for each in (paths, composed)
    )
    return composed if len(before) == len(after) else paths


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """A zip may not say which code page its names are in. Only a Western one can be guessed."""
    names = list(map(_unicode_name, members))
    western = all(_is_western(name.decode("cp850")) for name in names if isinstance(name, bytes))

    def legacy(name: bytes) -> str:
        if western:
            return name.decode("cp850")
        # Distinct names stay distinct. In Shift-JIS, a backslash can be half of a letter.
        return re.sub(
            r"[\x80-\xff]\\?",
            lambda match: UNREADABLE + match[0].encode("latin-1").hex(),
            name.decode("latin-1"),
        )

    return [name if isinstance(name, str) else legacy(name) for name in names]


def _unicode_name(member: zipfile.ZipInfo) -> str | bytes:
    """The name, or its bytes if the zip does not give it in UTF-8."""
    if member.flag_bits & UTF8_FLAG:
        return member.orig_filename
    raw, extra = member.orig_filename.encode("cp437"), member.extra
    candidates = [raw]  # macOS writes UTF-8 without saying so.
    while len(extra) >= 4:
        field, size = struct.unpack("<HH", extra[:4])
        if field == UNICODE_PATH_FIELD and extra[4:9] == struct.pack("<BI", 1, zlib.crc32(raw)):
            candidates.insert(0, extra[9 : 4 + size])
        extra = extra[4 + size :]
    for candidate in filter(None, candidates):
        with suppress(UnicodeError):
            return candidate.decode()
    return raw


def _is_western(name: str) -> bool:
    """Whether all that is not ASCII in it looks like the odd accent in a word."""
    for word in re.findall(r"[A-Za-z\x80-\uffff]+", name):
        accented = [i for i, letter in enumerate(word) if not letter.isascii()]
        stray_capital = any(word[i].isupper() and word[:i][-1:].islower() for i in accented)
        if stray_capital or not word.isalpha() or 2 * len(accented) >= len(word):
            return False
    return True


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
