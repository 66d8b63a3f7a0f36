"""The files in a tar, gzipped or not. It is never unpacked to disk."""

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

USUAL_HEADER, MAX_HEADER_COST = 2048, 10**9
_DAMAGE = (tarfile.TarError, zlib.error, EOFError, OSError, ValueError, RecursionError, IndexError)


class _Metered(io.BytesIO):
    """Older Pythons take quadratic time over a long header, so listing has a budget."""

    listing, cost = True, 0

    def read(self, size: int | None = -1, /) -> bytes:
        if self.listing:
            self.cost += max(0, (size or 0) - USUAL_HEADER) ** 2
            if self.cost > MAX_HEADER_COST or size is None or size < 0:
                raise ValueError("headers too long")
        return super().read(size)


def tar_tree(name: str, data: bytes, limits: Limits) -> Tree:
    """Every entry of the tar. Raises InputError if it is damaged or over the limits."""
    most = limits.megabytes * 2**20
    try:
        # By content: some browsers unpack a download and leave its name as it was.
        if data.startswith(b"\x1f\x8b") and len(data) <= most:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most + 1)
        if len(data) > most:
            raise InputError(f"{name} is over {limits.megabytes:,} MB. Pack only the code.")
        file = _Metered(data)
        archive = tarfile.TarFile(fileobj=file, encoding="utf-8", errors="backslashreplace")
        members = list(islice(archive, limits.entries + 1))
        file.listing = False
    except _DAMAGE:
        raise InputError(f"{name} is not a readable tar. Make the archive again.") from None
    if len(members) > limits.entries:
        raise InputError(f"{name} holds over {limits.entries:,} files. Pack only the code.")
    return dict(_entry(name, archive, member) for member in members if member.name.strip("./"))


def _entry(name: str, archive: tarfile.TarFile, member: tarfile.TarInfo) -> tuple[str, Reader]:
    path = unicodedata.normalize("NFC", posixpath.normpath(member.name))
    if leads_outside(path):
        return path, Refusal(f"The entry {path!r} of {name} leads outside it.", escapes=True)
    if member.isdir():
        return f"{path}/{FOLDER_MARK}", Refusal(f"{path} is a folder.")
    if not member.isfile():
        return path, link(path)
    return path, partial(_read_member, archive, member, path)


def _read_member(archive: tarfile.TarFile, member: tarfile.TarInfo, path: str, most: int) -> bytes:
    try:
        file = archive.extractfile(member)
        return file.read(min(most, member.size)) if file else b""
    except _DAMAGE:
        raise InputError(f"{path} is damaged in its tar. Make the archive again.") from None
