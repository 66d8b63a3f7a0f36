"""Loads a word list, and decides whether its accented letters count as distinct letters."""

from dataclasses import dataclass
from pathlib import Path

from solutions.wordlist import ENGLISH, without_accents

from .wordfile import read_words


@dataclass(frozen=True)
class Spelling:
    """The start, the target and the words of their length, spelled as the search needs them."""

    start: str
    target: str
    words: list[str]
    written: dict[str, str]
    """The word list's own spelling of each word whose accents were dropped, by the plain word."""


def load_words(path: str | None) -> list[str]:
    """Return the words in the file at `path`, or the built-in English words if `path` is None.

    Raise InputError if the file cannot be read as a word list.
    """
    return ENGLISH.read_text(encoding="ascii").split() if path is None else read_words(Path(path))


def spelling(start: str, target: str, words: list[str]) -> Spelling:
    """Return `start`, `target` and the `words` of their length, with accents kept or dropped.

    Accents are kept if any two words differ only by accents, as in Swedish. Otherwise accents are
    dropped, so that café is one move from cage.
    """
    words = [word for word in words if len(word) == len(start)]
    accented_ends = {end for end in (start, target) if end != without_accents(end)}
    groups = [
        words,
        {*accented_ends, *(w for w in words if w != without_accents(w))},
        {start, target},
    ]
    if any(len(set(map(without_accents, group))) < len(group) for group in groups):
        start, target = _as_listed(start, target, words), _as_listed(target, start, words)
        return Spelling(start, target, words, {})
    written = {without_accents(word): word for word in words if word != without_accents(word)}
    plain = list(map(without_accents, words))
    return Spelling(without_accents(start), without_accents(target), plain, written)


def _as_listed(end: str, other_end: str, words: list[str]) -> str:
    """Return the only word in `words` that equals `end` once accents are dropped, or else `end`.

    This lets a user type a start or target without accents. The result is never `other_end`.
    """
    meant = [word for word in words if without_accents(word) == end]
    return meant[0] if len(meant) == 1 and meant[0] != other_end else end
