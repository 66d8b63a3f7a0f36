"""A user's word list, and what its accents mean."""

from dataclasses import dataclass
from pathlib import Path

from solutions.wordlist import ENGLISH, without_accents

from .wordfile import read_words


@dataclass(frozen=True)
class Spelling:
    """The two ends and the words of their length, as the search should see them."""

    start: str
    target: str
    words: list[str]
    written: dict[str, str]
    """For each word that has lost its accents, how the list writes it."""


def load_words(path: str | None) -> list[str]:
    """The words in a file, or the built-in ones. Raises InputError."""
    return ENGLISH.read_text(encoding="ascii").split() if path is None else read_words(Path(path))


def spelling(start: str, target: str, words: list[str]) -> Spelling:
    """Accents count as letters if any two words differ only by them, as in Swedish.

    Otherwise they are dropped, so that café is one move from cage.
    """
    words = [word for word in words if len(word) == len(start)]
    accented_ends = {end for end in (start, target) if end != without_accents(end)}
    groups = [
        words,
        {*accented_ends, *(w for w in words if w != without_accents(w))},
        {start, target},
    ]
    if any(len(set(map(without_accents, group))) < len(group) for group in groups):
        return Spelling(
            _as_listed(start, target, words), _as_listed(target, start, words), words, {}
        )
    written = {without_accents(word): word for word in words if word != without_accents(word)}
    plain = list(map(without_accents, words))
    return Spelling(without_accents(start), without_accents(target), plain, written)


def _as_listed(end: str, other_end: str, words: list[str]) -> str:
    """An end that is typed without its accents means the one listed word that it can."""
    meant = [word for word in words if without_accents(word) == end]
    return meant[0] if len(meant) == 1 and meant[0] != other_end else end
