"""Which of a submission's files is the likeliest answer to a part, going by its path."""

import re

from problems.part import Part

_SIDE_WORD = re.compile(r"(?<![a-z])(tests?|old|backup|bak|copy|draft|scratch)(?![a-z])")


def plain_name(name: str) -> str:
    """Without letter case and separators, which do not count in the name of a function or file."""
    return re.sub(r"[-_ ]", "", name).lower()


def side_words(path: str) -> int:
    """How many words of the path say that it is not the answer itself."""
    return len(_SIDE_WORD.findall(path.lower()))


def is_named_for(part: Part, path: str) -> bool:
    return any(plain_name(mark) in plain_name(path) for mark in (part.id, part.title))


def rivals_note(graded: str, rivals: list[str]) -> tuple[str, ...]:
    """Says which other files hold the function."""
    also = f"{graded} was graded. The function is also in {', '.join(rivals[:5])}."
    return (also,) if rivals else ()


def rivals_doubt(graded: str, tied: list[str]) -> str | None:
    """For files between which the choice was only a guess."""
    others = ", ".join(tied[:3])
    return f"{graded} was graded, but {others} may be the answer instead." if tied else None
