"""From a file on disk to its text, however it was packed or encoded."""

import codecs
import gzip
import io
import re
import zlib
from contextlib import suppress
from pathlib import Path

MAX_BYTES = 50 * 2**20
# Letters and all that is not ASCII, but for the punctuation that Western text has beside words.
_TOKEN = re.compile(
    "[^\x00-@[-`{-\x7f\xa0\xab\xad\xbb\u2013\u2014\u2018\u2019\u201c\u201d\u2022\u2026]+"
)
# Three such letters in a row, or nothing else, or a capital among small ones.
_SIGN_OF_GARBLING = re.compile("[^A-Za-z]{3}|^[^A-Za-z]+$|[a-z][\xc0-\xde\u0152\u0160\u0178\u017d]")


class WordFileError(Exception):
    """One line that gives the cause and the fix."""


def read_text(path: Path) -> str:
    """The file's text. Raises WordFileError rather than guess at what it cannot read."""
    data = _read_bytes(path)
    text = _decode(data, path).lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text or data.startswith((b"%PDF", b"PK\3\4", b"{\\rtf")):
        raise WordFileError(f"{path} is a binary file. Save it as plain text, one word a line.")
    if not text.strip():
        raise WordFileError(f"{path} is empty. Put one word on each line.")
    return text


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise WordFileError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    if data.startswith(b"\x1f\x8b") and len(data) <= MAX_BYTES:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise WordFileError(f"{path} is a damaged gzip file. Pack it again.") from None
    if len(data) > MAX_BYTES:
        raise WordFileError(
            f"{path} holds over {MAX_BYTES >> 20} MB. Keep only words of the length you need."
        )
    return data


def _decode(data: bytes, path: Path) -> str:
    encodings = ["utf-8", *_named_by_affix_file(path)]
    head = data[:400]
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif head.count(0) > len(head) / 3:  # UTF-16 without its mark.
        encodings = ["utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"]
    for encoding in encodings:
        with suppress(UnicodeError, LookupError):
            return data.decode(encoding)
    text = data.decode("cp1252", errors="replace")
    if encodings == ["utf-8"] and ("\0" in text or data.startswith(b"%PDF") or _is_western(text)):
        return text  # What is binary is refused as that.
    raise WordFileError(f"{path} is in an encoding that cannot be told. Save it as UTF-8.")


def _named_by_affix_file(path: Path) -> list[str]:
    """The encoding of a Hunspell dictionary, which the .aff file beside it names."""
    affixes = path.with_suffix(".aff")
    with suppress(OSError):
        if path.suffix == ".dic" and affixes.is_file():
            with affixes.open("rb") as file:
                named = re.findall(rb"(?m)^SET[ \t]+(?:microsoft-)?([\w-]+)", file.read(2**20))
            return [name.decode() for name in named]
    return []


def _is_western(text: str) -> bool:
    """Whether, read as cp1252, what is not ASCII is the odd accent in a word, as it should be."""
    marked = [word for word in _TOKEN.findall(text) if len(word) > 1 and not word.isascii()]
    garbled = [word for word in marked if not word.isalpha() or _SIGN_OF_GARBLING.search(word)]
    return len(garbled) <= len(marked) // 20
