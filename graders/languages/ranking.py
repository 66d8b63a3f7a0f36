"""Judges from a file's path how likely the file is to be a submission's answer to a part."""

import re

from problems.part import Part

_SIDE_WORD = re.compile(
    r"(?i:(?<![a-z])(tests?|specs?|old|backup|bak|copy|draft|scratch)(?![a-z]))"
    r"|(?<=[a-z])Tests?(?=[./])"  # As in LadderTest.java.
    r"|(?:^|(?<=/))(build|dist|out|target|obj|vendor)/"  # Folders that build tools fill.
)


def plain_name(name: str) -> str:
    """Return `name` in lower case and without separators, for comparing function or file names."""
    return re.sub(r"[-_ ]", "", name).lower()


def count_side_words(path: str) -> int:
    """Return how many words in `path`, such as "test" or "old", suggest that it is no answer."""
    return len(_SIDE_WORD.findall(path))


def is_named_for(part: Part, path: str) -> bool:
    """Return whether `path` contains the id or the title of `part`."""
    return any(plain_name(mark) in plain_name(path) for mark in (part.id, part.title))
