"""From the bytes of a file as people save it to its text, whatever the locale."""

import codecs
import re
from contextlib import suppress
from pathlib import PurePosixPath

from ..errors import InputError

MAX_SOURCE_BYTES = 2**20
BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
OTHER_LANGUAGES = {
    ".c": "C",
    ".kt": "Kotlin",
    ".php": "PHP",
    ".rb": "Ruby",
    ".rs": "Rust",
    ".scala": "Scala",
    ".swift": "Swift",
}
"""By suffix, for a message. A language that the kit grades takes its suffixes first."""
_DOCUMENTS = {
    **dict.fromkeys((".doc", ".docx", ".rtf"), "a Word file"),
    **dict.fromkeys((".odt", ".pages"), "a word processor's file"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".heic", ".webp"), "a picture"),
    **{f".{kind}": f"a {kind} archive" for kind in ("7z", "rar", "gz", "bz2")},
    ".xz": "an xz archive",
    ".msg": "an Outlook message",
    ".pdf": "a PDF",
}
_MARKS = {b"%PDF-": ".pdf", b"7z\xbc\xaf": ".7z", b"Rar!\x1a": ".rar", b"{\\rtf": ".rtf"}
_SIGNS_OF_ANOTHER_LANGUAGE = re.compile(
    r"^[ \t]*(#include\b|using namespace|package \w|public[ :]|(pub )?fn \w|func?(tion)? \w"
    r"|(var|let|const) \w+ =|(class|impl) \w+[ \t]*\{|<\?php)",
    re.MULTILINE,
)


def suffix_of(name: str) -> str:
    """The last suffix of a file's name, in lower case and with its dot."""
    return PurePosixPath(name).suffix.lower()


def document_kind(name: str, data: bytes = b"") -> str | None:
    """Such as "a PDF", for a file that may hold an answer in a form that the kit cannot read."""
    marked = (suffix for mark, suffix in _MARKS.items() if data.startswith(mark))
    return _DOCUMENTS.get(next(marked, suffix_of(name)))


def refuse_document(name: str, data: bytes = b"") -> None:
    """Raises InputError if the name or the content is that of such a file."""
    if kind := document_kind(name, data):
        fix = "Unpack it first." if kind.endswith("archive") else "Give the source file."
        raise InputError(f"{name} is {kind}, which the kit cannot grade. {fix}")


def looks_like_another_language(text: str) -> bool:
    """For text that no language of the kit's recognises."""
    return bool(_SIGNS_OF_ANOTHER_LANGUAGE.search(text))


def check_size(name: str, size: int, most: int) -> None:
    """Raises InputError if the size is over the limit."""
    if size > most:
        raise InputError(f"{name} is over the limit of {most >> 20} MB. Leave out any data in it.")


def decoded(name: str, data: bytes, declared: str | None = None) -> str:
    """The file's text. `declared` is the encoding that it names. Raises InputError if binary."""
    text = _decode(data, declared).lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text or data.startswith((b"%PDF", b"PK\3\4")):
        raise InputError(f"{name} is a binary file, not source code. Give the source file.")
    return text


def _decode(data: bytes, declared: str | None) -> str:
    encodings = [encoding for bom, encoding in BOMS if data.startswith(bom)][:1]
    head = data[:200]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if len(head) > 3 and zeros.count(0) > 0.4 * len(head):  # UTF-16 without its mark.
            encodings.append(encoding)
    # UTF-8 first: editors keep a declaration when they convert, and other text rarely passes.
    for encoding in (*encodings, "utf-8", declared or "cp1252", "cp1252"):
        with suppress(UnicodeError, LookupError):
            # These two are slow enough on a crafted file to stall the judge.
            if codecs.lookup(encoding).name not in ("punycode", "idna"):
                return data.decode(encoding)
    return data.decode("latin-1")
