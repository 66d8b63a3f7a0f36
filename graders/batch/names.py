"""Finds people's names in file names, and gives the forms in which a name may be written."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath

from ..intake.archives import archive_stem

WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[^\W\d_][^\W\d_A-Z]*|\d+")
"""Matches a run of letters or of digits. A capital starts a new word, as in `annLee`."""
_TASK_WORD = re.compile(
    r"(part|p|q|task|question|problem|one|two|three|four|or|edit|has|path|shortest|word|ladder"
    r"|wordladder|length|solution|answer|main|src|lib|code|test|init|conftest|setup|bfs|dfs|util"
    r"|helper|common|readme|license|note|doc|data|requirement|pyproject|makefile|sample|[1-9]|127)s?"
)


def personal_part(name: str) -> str:
    """Return the words of the file `name` that are not about the task: "ann" for `ann_part1.py`."""
    stem = archive_stem(name)
    stem = name.removesuffix(PurePosixPath(name).suffix) if stem == name else stem
    words = (word.lower() for word in WORD.findall(stem))
    return " ".join(word for word in words if not _TASK_WORD.fullmatch(word))


@lru_cache(maxsize=2**16)
def folded_word(word: str) -> str:
    """Return `word` without capitals or accents, for comparing names."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_of(text: str) -> list[str]:
    """Return the words of `text`, each without capitals or accents."""
    return [folded_word(word) for word in WORD.findall(unicodedata.normalize("NFC", text))]


def name_orders(words: list[str]) -> Iterator[list[str]]:
    """Yield the `words` of a name in each order and short form that sites and people use."""
    yield from (words[at:] + words[:at] for at in range(len(words)))
    if len(words) > 1:
        yield from (words[::-1], [words[0], words[-1]], [words[-1], words[0]])
        yield [words[0][0], words[-1]]
