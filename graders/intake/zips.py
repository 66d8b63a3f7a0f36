"""Lists the files in a zip, and reads each only on request. Nothing is unpacked to disk."""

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
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    ValueError,
    OSError,
    RuntimeError,
)
"""The exceptions that Python's zipfile module raises for a damaged zip."""


def zip_tree(name: str, source: Path | bytes, limits: Limits) -> Tree:
    """Return a reader for each entry of a zip, given the zip's path or bytes as `source`.

    Raise InputError, naming the zip as `name`, if the zip is damaged or exceeds `limits`.
    """
    too_large = InputError(f"{name} is over {limits.megabytes:,} MB. Zip only the code.")
    too_many = InputError(f"{name} holds over {limits.entries:,} files. Zip only the code.")
    try:
        size = len(source) if isinstance(source, bytes) else source.stat().st_size
        if size > limits.megabytes * 2**20:
            raise too_large
        # Listing millions of entries would take minutes. Counting their signatures is quick.
        if isinstance(source, bytes) and source.count(b"PK\1\2") > limits.entries:
            raise too_many
        archive = zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except _ZIP_ERRORS:
        raise InputError(f"{name} is not a readable zip. Make the archive again.") from None
    members = archive.infolist()
    if len(members) > limits.entries:
        raise too_many
    # A zip given by path holds a whole round. There a candidate's oversized file is refused only
    # when it is read, so that the other candidates are still graded.
    if isinstance(source, bytes) and sum(m.file_size for m in members) > limits.megabytes * 2**20:
        raise too_large
    return dict(_entries(name, archive))


def _entries(name: str, archive: zipfile.ZipFile) -> Iterator[tuple[str, Reader]]:
    """Yield the path and reader of each entry in `archive`, with a `Refusal` for unsafe ones."""
    written = [each.replace("\\", "/") for each in _names(archive.infolist())]
    paths = _composed(list(map(posixpath.normpath, written)))
    copies = Counter(path for path, text in zip(paths, written, strict=True) if text[-1:] != "/")
    for path, text, member in zip(paths, written, archive.infolist(), strict=True):
        read = partial(_read_member, archive, member, path)
        if not path.strip("./"):  # Some sites list the zip's top folder as an entry.
            continue
        if leads_outside(path):
            yield path, Refusal(f"The entry {path!r} leads outside {name}.", escapes=True)
        elif stat.S_ISLNK(member.external_attr >> 16):
            yield path, _link_refusal(path, read)
        elif text.endswith("/"):
            yield f"{path}/{FOLDER_MARK}", read
        elif copies[path] > 1:
            yield path, Refusal(f"{path} is in the zip twice. Give each file a different name.")
        else:
            yield path, read


def _link_refusal(path: str, read: Reader) -> Refusal:
    """Return the `Refusal` for a symbolic link in a zip, noting if the link leaves the zip."""
    with suppress(InputError):
        target = read(4096).decode(errors="replace")
        if leads_outside(posixpath.join(posixpath.dirname(path), target)):
            return Refusal(f"The link {path!r} leads outside its zip.", escapes=True)
    return link(path)


def _composed(paths: list[str]) -> list[str]:
    """Return `paths` in Unicode's composed form, or unchanged if two names would then be equal.

    macOS stores an accent separately from its letter.
    """
    composed = [unicodedata.normalize("NFC", path) for path in paths]
    before, after = (
        {part for path in each for part in path.split("/")} for each in (paths, composed)
    )
    return composed if len(before) == len(after) else paths


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Return the file name of each zip member as text, guessing the encoding if none is given.

    Only the Western code page 850 can be guessed. In any other, each non-ASCII byte is written as
    `UNREADABLE` and its hex code, so that different names stay different.
    """
    names = list(map(_unicode_name, members))
    western = all(_is_western(name.decode("cp850")) for name in names if isinstance(name, bytes))

    def from_code_page(name: bytes) -> str:
        if western:
            return name.decode("cp850")
        # A following backslash is escaped too: in Shift-JIS it can be half of a character.
        return re.sub(
            r"[\x80-\xff]\\?",
            lambda match: UNREADABLE + match[0].encode("latin-1").hex(),
            name.decode("latin-1"),
        )

    return [name if isinstance(name, str) else from_code_page(name) for name in names]


def _unicode_name(member: zipfile.ZipInfo) -> str | bytes:
    """Return a zip member's name as text if the zip stores it in UTF-8, or else as raw bytes."""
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
    """Return whether each non-ASCII character in `name` looks like an accent in a Western word."""
    for word in re.findall(r"[A-Za-z\x80-\uffff]+", name):
        accented = [i for i, letter in enumerate(word) if not letter.isascii()]
        stray_capital = any(word[i].isupper() and word[:i][-1:].islower() for i in accented)
        if stray_capital or not word.isalpha() or 2 * len(accented) >= len(word):
            return False
    return True


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str, most: int) -> bytes:
    """Return up to `most` bytes of a file in a zip. Raise InputError if it is unreadable."""
    # With bzip2 or LZMA, zipfile unpacks a whole block at once, however few bytes are asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{path} uses unusual compression. Zip the file with default settings.")
    if member.flag_bits & 1:
        raise InputError(f"{path} needs a password. Make the zip again without a password.")
    try:
        with archive.open(member) as file:
            return file.read(most)
    except _ZIP_ERRORS:
        raise InputError(f"{path} is damaged in its zip. Make the archive again.") from None
