"""Judges from a file's path how likely the file is to be a submission's answer to a part."""

import re

from problems.part import Part

_SIDE_WORD = re.compile(r"(?<![a-z])(tests?|old|backup|bak|copy|draft|scratch)(?![a-z])")


def plain_name(name: str) -> str:
    """Return `name` in lower case and without separators, for comparing function or file names."""
    return re.sub(r"[-_ ]", "", name).lower()


def count_side_words(path: str) -> int:
    """Return how many words in `path`, such as "test" or "old", suggest that it is no answer."""
    return len(_SIDE_WORD.findall(path.lower()))


def is_named_for(part: Part, path: str) -> bool:
    """Return whether `path` contains the id or the title of `part`."""
    return any(plain_name(mark) in plain_name(path) for mark in (part.id, part.title))


def rivals_note(graded: str, rivals: list[str]) -> tuple[str, ...]:
    """Return a note that the files `rivals` also define the function in `graded`, if any do."""
    also = f"{graded} was graded. The function is also in {', '.join(rivals[:5])}."
    return (also,) if rivals else ()


def rivals_doubt(graded: str, tied: list[str]) -> str | None:
    """Return a warning that the files `tied` are as likely an answer as `graded`, or else None."""
    others = ", ".join(tied[:3])
    return f"{graded} was graded, but {others} may be the answer instead." if tied else None
