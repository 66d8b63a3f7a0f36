"""From a file on disk to its text, however it was packed or encoded."""

import codecs
import gzip
import io
import zlib
from contextlib import suppress
from pathlib import Path

MOST_BYTES = 50 * 2**20


class WordFileError(Exception):
    """One line that gives the cause and the fix."""


def read_text(path: Path) -> str:
    data = _read_bytes(path)
    text = _decode(data).lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text or data.startswith((b"%PDF", b"PK\3\4", b"{\\rtf")):
        raise WordFileError(f"{path} is a binary file. Save it as plain text, one word a line.")
    if not text.strip():
        raise WordFileError(f"{path} is empty. Put one word on each line.")
    return text


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise WordFileError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    if data.startswith(b"\x1f\x8b") and len(data) <= MOST_BYTES:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise WordFileError(f"{path} is a damaged gzip file. Pack it again.") from None
    if len(data) > MOST_BYTES:
        raise WordFileError(
            f"{path} holds over {MOST_BYTES >> 20} MB. Keep only words of the length you need."
        )
    return data


def _decode(data: bytes) -> str:
    encodings = ["utf-8", "cp1252"]
    head = data[:400]
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif head.count(0) > len(head) / 3:  # UTF-16 without its mark.
        encodings = ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
    for encoding in encodings:
        with suppress(UnicodeError):
            return data.decode(encoding)
    return data.decode("latin-1")
