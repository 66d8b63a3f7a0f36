"""Turns a file's bytes into text, whatever the locale, and refuses files that are not text."""

import re
from codecs import BOM_UTF8
from math import inf
from pathlib import PurePosixPath

from ..errors import InputError

MAX_SOURCE_BYTES = 2**20
"""The size of the largest source file that the kit reads, in bytes."""
_ENCODING_RANKS = {"utf_8": 0, "ascii": 2, "cp1252": 3, "latin_1": 4}
"""The encodings that a file may be in. Of those that fit the file's bytes, the lowest rank wins.

Latin-1 fits any bytes, so a comment in an unknown encoding never makes a right answer fail.
"""
_DECLARED_RANK = 1
"""The rank of a file's declared encoding: ahead of ASCII, because ISO-2022-JP also has 7 bits."""
OTHER_LANGUAGES = {
    ".c": "C",
    ".kt": "Kotlin",
    ".php": "PHP",
    ".rb": "Ruby",
    ".rs": "Rust",
    ".scala": "Scala",
    ".swift": "Swift",
}
"""The names of languages that the kit does not grade, by file suffix, for error messages.

This table is consulted only for a suffix that no graded language claims.
"""
_DOCUMENTS = {
    **dict.fromkeys((".doc", ".docx", ".rtf"), "a Word file"),
    **dict.fromkeys((".odt", ".pages"), "a word processor's file"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".heic", ".webp"), "a picture"),
    **{f".{kind}": f"a {kind} archive" for kind in ("7z", "rar", "gz", "bz2")},
    ".xz": "an xz archive",
    ".msg": "an Outlook message",
    ".pdf": "a PDF",
}
"""What an error message calls each kind of file that the kit cannot read, by file suffix."""
_MAGIC_BYTES = {b"%PDF-": ".pdf", b"7z\xbc\xaf": ".7z", b"Rar!\x1a": ".rar", b"{\\rtf": ".rtf"}
"""The usual suffix of a PDF, 7z, rar or RTF file, by the bytes that the file starts with."""
_SIGNS_OF_ANOTHER_LANGUAGE = re.compile(
    r"^[ \t]*(#include\b|using namespace|package \w|public[ :]|(pub )?fn \w|func?(tion)? \w"
    r"|(var|let|const) \w+ =|(class|impl) \w+[ \t]*\{|<\?php)",
    re.MULTILINE,
)


def suffix_of(name: str) -> str:
    """Return the last suffix of the file name `name`, in lower case and with its dot."""
    return PurePosixPath(name).suffix.lower()


def document_kind(name: str, data: bytes = b"") -> str | None:
    """Return a phrase such as "a PDF" if a file is of a kind that the kit cannot read, or None.

    The first bytes of `data` decide if they are known. Otherwise the suffix of `name` decides.
    """
    by_content = (suffix for magic, suffix in _MAGIC_BYTES.items() if data.startswith(magic))
    return _DOCUMENTS.get(next(by_content, suffix_of(name)))


def refuse_document(name: str, data: bytes = b"") -> None:
    """Raise InputError if a file's `name` or `data` shows a format such as PDF, Word or rar."""
    if kind := document_kind(name, data):
        fix = "Unpack the archive first." if kind.endswith("archive") else "Give the source file."
        raise InputError(f"{name} is {kind}, which the kit cannot grade. {fix}")


def looks_like_another_language(text: str) -> bool:
    """Return whether `text` has a line typical of a language other than Python, such as C++."""
    return bool(_SIGNS_OF_ANOTHER_LANGUAGE.search(text))


def check_size(name: str, size: int, most: int) -> None:
    """Raise InputError if `size`, the length of the file `name`, is over `most` bytes."""
    if size > most:
        raise InputError(f"{name} is over the {most >> 20} MB limit. Remove data from the file.")


def is_binary(data: bytes, text: str) -> bool:
    """Return whether a file is not plain text, given its bytes and the text decoded from them."""
    return "\0" in text or data.startswith((b"%PDF", b"PK\3\4", b"{\\rtf"))


def decoded(name: str, data: bytes, declared: str | None = None) -> str:
    """Return the text of the file called `name`, given its bytes. Raise InputError if it is binary.

    `declared` is the encoding that the file names for itself, as in Python's `# coding:` line.
    """
    text, _ = decode(data, declared)
    if is_binary(data, text):
        raise InputError(f"{name} is a binary file, not text. Give a plain text file instead.")
    return text


def decode(data: bytes, declared: str | None = None) -> tuple[str, bool]:
    """Return `data` as text, and whether the encoding is only a guess (cp1252 or Latin-1).

    A byte order mark comes first, then UTF-8, and only then the `declared` encoding, as editors
    keep an old declaration when they convert a file. A declared encoding is ignored if the library
    does not know it, as with punycode, which is slow enough to stall the judge.
    """
    # Imported here, so that commands which read no file start faster.
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import iana_name

    # The library's own ranking takes some valid UTF-8 for cp1252, and some cp1252 for UTF-16. So it
    # ranks only data with NUL bytes, which is UTF-16 in one of the two byte orders, or is binary.
    has_nul, without_bom = b"\0" in data.rstrip(b"\0"), ["utf_16_le", "utf_16_be"]
    declared = iana_name(declared or "utf_8", strict=False)
    matches = from_bytes(
        data.removeprefix(BOM_UTF8),  # The mark is no text, even if the rest is not valid UTF-8.
        cp_isolation=[*_ENCODING_RANKS, declared, "utf_16", "utf_32", *without_bom],
        # Python's codec for ISO-2022-JP-2 raises RuntimeError on some bytes.
        cp_exclusion=["iso2022_jp_2", *([] if has_nul else without_bom)],
        threshold=inf,  # Reject no encoding because the text looks odd, as source code does.
        language_threshold=inf,  # Skip no encoding because most of the text looks English.
        preemptive_behaviour=False,  # Do not take `encoding = ...` in the code for a declaration.
    )
    preferred = min(matches, key=lambda match: _ENCODING_RANKS.get(match.encoding, _DECLARED_RANK))
    best = matches[0] if has_nul else preferred
    guessed = best.encoding in ("cp1252", "latin_1") and declared not in best.could_be_from_charset
    return str(best).lstrip("\ufeff").rstrip("\x1a\0"), guessed
