"""Separates a person's name from words about the task, such as "part1", in a file name."""

import re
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
