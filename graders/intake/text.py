"""From the bytes of a file as people save it to Python source, whatever the locale."""

import codecs
import re
from contextlib import suppress
from pathlib import PurePosixPath

from ..errors import InputError
from .notebook import code_cells

MOST_SOURCE_BYTES = 2**20
MOST_NOTEBOOK_BYTES = 20 * 2**20  # Outputs and pictures make up most of a notebook.
BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
CODING_LINE = re.compile(rb"\A(?:[^\n]*\n)??[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")
OTHER_LANGUAGES = {
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".hpp"), "C++"),
    ".c": "C",
    ".cs": "C#",
    ".go": "Go",
    ".java": "Java",
    ".js": "JavaScript",
    ".kt": "Kotlin",
    ".php": "PHP",
    ".rb": "Ruby",
    ".rs": "Rust",
    ".scala": "Scala",
    ".swift": "Swift",
    ".ts": "TypeScript",
}
_SIGNS_OF_ANOTHER_LANGUAGE = re.compile(
    r"^[ \t]*(#include\b|using namespace|package \w|public[ :]|(pub )?fn \w|func?(tion)? \w"
    r"|(var|let|const) \w+ =|(class|impl) \w+[ \t]*\{|<\?php)",
    re.MULTILINE,
)


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def most_bytes(name: str) -> int:
    return MOST_NOTEBOOK_BYTES if suffix_of(name) == ".ipynb" else MOST_SOURCE_BYTES


def looks_foreign(text: str) -> bool:
    """For text that does not parse: is it another language rather than faulty Python?"""
    has_def = re.search(r"^[ \t]*def \w", text, re.MULTILINE)
    return not has_def and bool(_SIGNS_OF_ANOTHER_LANGUAGE.search(text))


def source_text(name: str, data: bytes) -> str:
    if language := OTHER_LANGUAGES.get(suffix_of(name)):
        raise InputError(f"{name} is {language}, and only Python is graded. Give a .py file.")
    if suffix_of(name) in (".gz", ".tgz", ".tar", ".7z", ".rar", ".xz", ".bz2"):
        raise InputError(f"{name} is an archive, but not a zip. Unpack it first.")
    if len(data) > most_bytes(name):
        raise _too_large(name, most_bytes(name))
    text = _decode(data).lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text or data.startswith((b"%PDF", b"PK\3\4")):
        raise InputError(f"{name} is a binary file, not Python source. Give the .py file.")
    if suffix_of(name) == ".ipynb" and text.strip():
        text = _code_cells(name, text)
    if not text.strip():
        raise InputError(f"{name} is empty. Save your code in it first.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _too_large(name: str, most: int) -> InputError:
    return InputError(f"{name} is over the limit of {most >> 20} MB. Leave out any data in it.")


def _decode(data: bytes) -> str:
    encodings = [encoding for bom, encoding in BOMS if data.startswith(bom)][:1]
    head = data[:200]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if len(head) > 3 and zeros.count(0) > 0.4 * len(head):  # UTF-16 without its mark.
            encodings.append(encoding)
    # UTF-8 first: editors keep a coding line when they convert, and other text rarely passes.
    encodings.append("utf-8")
    if declared := CODING_LINE.match(data):
        encodings.append(declared[1].decode())
    for encoding in (*encodings, "cp1252"):
        with suppress(UnicodeError, LookupError):
            return data.decode(encoding)
    return data.decode("latin-1")


def _code_cells(name: str, text: str) -> str:
    if (code := code_cells(text)) is None:
        raise InputError(f"{name} is not a readable notebook. Export it as a .py file.")
    if len(code) > MOST_SOURCE_BYTES:
        raise _too_large(f"The code in {name}", MOST_SOURCE_BYTES)
    return code
