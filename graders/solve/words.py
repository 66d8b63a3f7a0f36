"""The word list that -d names."""

from pathlib import Path

from solutions.wordfile import WordFileError
from solutions.wordlist import ENGLISH, read_words

from ..errors import InputError


def load_words(path: str | None) -> list[str]:
    """The words in a file, or the built-in ones. Raises InputError."""
    if path is None:
        return ENGLISH.read_text(encoding="ascii").split()
    try:
        return read_words(Path(path))
    except WordFileError as error:
        raise InputError(str(error)) from None
