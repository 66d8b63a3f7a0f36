"""Reads a user's word file, which may be gzipped or be a Hunspell dictionary."""

import gzip
import io
import re
import zlib
from contextlib import suppress
from pathlib import Path

from solutions.wordlist import looks_garbled, parse_words

from ..errors import InputError
from ..intake.text import decode, is_binary
from ..intake.tree import read_file

MAX_BYTES = 50 * 2**20
"""The largest word file that is read, in bytes. A gzipped file must also fit once unpacked."""


def read_words(path: Path) -> list[str]:
    """Return the distinct words in the file at `path`, sorted and in lower case.

    Raise InputError if the file is unreadable, is not text in a known encoding, or holds no words.
    """
    data, declared = _read_bytes(path), _hunspell_encoding(path)
    text, guessed = decode(data, declared)
    if is_binary(data, text):
        raise InputError(f"{path} is a binary file. Save the words as plain text, one to a line.")
    if guessed and looks_garbled(text):
        raise InputError(f"{path} is in an unknown encoding. Save the file as UTF-8.")
    if not (words := parse_words(text)):
        problem = "holds no words" if text.strip() else "is empty"
        raise InputError(f"{path} {problem}. Put one word on each line of the file.")
    return words


def _read_bytes(path: Path) -> bytes:
    """Return the bytes of the file or pipe at `path`, unpacked if gzipped, or raise InputError."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if data.startswith(b"\x1f\x8b") and len(data) <= MAX_BYTES:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path} is a damaged gzip file. Compress the word list again.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES >> 20} MB. Remove the words you do not need.")
    return data


def _hunspell_encoding(path: Path) -> str | None:
    """Return the encoding of a Hunspell .dic file, as the .aff file beside it names it, or None."""
    with suppress(InputError):
        affixes = read_file(path.with_suffix(".aff"), 2**20) if path.suffix == ".dic" else b""
        if setting := re.search(rb"(?m)^SET[ \t]+(?:microsoft-)?([\w-]+)", affixes):
            return setting[1].decode()
    return None
