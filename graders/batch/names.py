"""Tells the words of a name that are a person's from those that are the task's."""

import re
from pathlib import PurePosixPath

from ..intake.archives import archive_stem

WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[^\W\d_][^\W\d_A-Z]*|\d+")
"""A run of letters or of digits. A capital begins a new one, as in `annLee`."""
_TASK_WORD = re.compile(
    r"(part|p|q|task|question|problem|one|two|three|four|or|edit|has|path|shortest|word|ladder"
    r"|wordladder|length|solution|answer|main|src|lib|code|test|init|conftest|setup|bfs|dfs|util"
    r"|helper|common|readme|license|note|doc|data|requirement|pyproject|makefile|sample|[1-9]|127)s?"
)


def personal_part(name: str) -> str:
    """What is left of a file's name without the words of the task: `ann` of `ann_part1.py`."""
    stem = archive_stem(name)
    stem = name.removesuffix(PurePosixPath(name).suffix) if stem == name else stem
    words = (word.lower() for word in WORD.findall(stem))
    return " ".join(word for word in words if not _TASK_WORD.fullmatch(word))
