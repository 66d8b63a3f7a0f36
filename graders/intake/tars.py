"""Lists the files in a tar archive, which may be gzipped. Nothing is unpacked to disk."""

import gzip
import io
import posixpath
import tarfile
import unicodedata
import zlib
from functools import partial
from itertools import islice

from ..errors import InputError
from .tree import FOLDER_MARK, Limits, Reader, Refusal, Tree, leads_outside, link

USUAL_HEADER_BYTES, MAX_HEADER_COST = 2048, 10**9
_TAR_ERRORS = (
    tarfile.TarError,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    RecursionError,
    IndexError,
)
"""The exceptions that Python's gzip and tarfile modules raise for a damaged archive."""


class _HeaderLimitedFile(io.BytesIO):
    """A tar's bytes, as a file that raises ValueError if the tar's headers are too long.

    Older versions of Python take quadratic time over a long header. So while `listing` is true,
    each read costs the square of its excess over a usual header, and the total cost is limited.
    """

    listing, cost = True, 0

    def read(self, size: int | None = -1, /) -> bytes:
        if self.listing:
            self.cost += max(0, (size or 0) - USUAL_HEADER_BYTES) ** 2
            if self.cost > MAX_HEADER_COST or size is None or size < 0:
                raise ValueError("headers too long")
        return super().read(size)


def tar_tree(name: str, data: bytes, limits: Limits) -> Tree:
    """Return a reader for each entry of the tar archive `data`, which may be gzipped.

    Raise InputError, naming the archive as `name`, if the archive is damaged or exceeds `limits`.
    """
    most = limits.megabytes * 2**20
    try:
        # Test the content, not the name: some browsers unpack a download but keep its .gz.
        if data.startswith(b"\x1f\x8b") and len(data) <= most:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most + 1)
        if len(data) > most:
            raise InputError(f"{name} is over {limits.megabytes:,} MB. Pack only the code.")
        file = _HeaderLimitedFile(data)
        archive = tarfile.TarFile(fileobj=file, encoding="utf-8", errors="backslashreplace")
        members = list(islice(archive, limits.entries + 1))
        file.listing = False
    except _TAR_ERRORS:
        raise InputError(f"{name} is not a readable tar. Make the archive again.") from None
    if len(members) > limits.entries:
        raise InputError(f"{name} holds over {limits.entries:,} files. Pack only the code.")
    return dict(_entry(name, archive, member) for member in members if member.name.strip("./"))


def _entry(name: str, archive: tarfile.TarFile, member: tarfile.TarInfo) -> tuple[str, Reader]:
    """Return the path and reader of a tar's `member`, with a `Refusal` unless it is a safe file."""
    path = unicodedata.normalize("NFC", posixpath.normpath(member.name))
    if leads_outside(path):
        return path, Refusal(f"The entry {path!r} leads outside {name}.", escapes=True)
    if member.isdir():
        return f"{path}/{FOLDER_MARK}", Refusal(f"{path} is a folder.")
    if not member.isfile():
        return path, link(path)
    return path, partial(_read_member, archive, member, path)


def _read_member(archive: tarfile.TarFile, member: tarfile.TarInfo, path: str, most: int) -> bytes:
    """Return up to `most` bytes of a file in a tar. Raise InputError if the file is damaged."""
    try:
        file = archive.extractfile(member)
        return file.read(min(most, member.size)) if file else b""
    except _TAR_ERRORS:
        raise InputError(f"{path} is damaged in its tar. Make the archive again.") from None
