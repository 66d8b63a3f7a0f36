"""Hides parts of a source text from the parser or the compiler, and moves none of the rest."""

import re

CONDITIONALS = r"(?ms)^[ \t]*#\s*(if\s+(0|false)\b.*?#\s*(else|endif)|(if|el|endif)(\\\n|[^\n])*)"
"""A regex for an `#if 0` block or a conditional directive, for `Grammar.ignored`. The parser then
sees the code of all other branches, even where a directive stands inside a declaration."""
_PAIRED_DIRECTIVE = r"(?<=\n)[ \t]*#[ \t]*(?:if|ifn?def|elif|else|endif|(?:end)?region)\b.*"


def overwritten(text: str, start: int, end: int, new: str = "") -> str:
    """Return `text` with the characters from `start` to `end` replaced by `new` and then spaces.

    Every line keeps its number, and the text keeps its length if `new` fits. Conditional
    directives stay, because their partners may be outside the overwritten text.
    """
    blank = re.sub(rf"({_PAIRED_DIRECTIVE})|.", lambda found: found[1] or " ", text[start:end])
    return text[:start] + new + re.sub(rf"^ {{0,{len(new)}}}", "", blank) + text[end:]
