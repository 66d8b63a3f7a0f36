"""Puts one bug of a kind that people write into a correct answer of the kit's own."""

import re
from collections.abc import Iterator, Sequence

from .language import Slip

Rule = tuple[str, str, str]
"""A pattern to find in a line, its replacement, and the ids of the mistakes that this makes."""
_COMMON_RULES = (
    (r"return length \+ 1", "return length", "counts-moves-not-words off-by-one"),
    (r"return length(;?)$", r"return length + 1\1", "counts-one-too-many off-by-one"),
    (r"((?:mutations|turns) :?= )0", r"\g<1>1", "counts-words-not-moves off-by-one"),
    (r"pqrstu", "prstu", "missing-letter"),
    (r"in \(1, 2\)|<= 2\b", "== 2", "exactly-two-letters wrong-comparison"),
    (r"in \(1, 2\)|<= 2\b", "< 2", "two-single-moves wrong-comparison"),
    (r"\[other\] = word", "[word] = other", "wrong-variable wrong-order"),
    (r"\bcontinue(;?)$", r"break\1", "stops-too-soon wrong-keyword"),
    (r" % 10", "", "wheel-does-not-wrap"),
)


def slips_in(text: str, rules: Sequence[Rule], comments: str) -> Iterator[Slip]:
    """Yield a copy of `text` for each line that each of a language's `rules` changes.

    Whatever matches the pattern `comments` is removed first. A change may be harmless or may not
    compile, so the caller has to grade each slip.
    """
    lines = re.sub(comments, "", text).lstrip("\n").split("\n")
    for at, line in enumerate(lines):
        for pattern, replacement, mistakes in (*rules, *_COMMON_RULES):
            changed = re.sub(pattern, replacement, line, count=1)
            if changed != line and _indentation_fits(changed, lines, at):
                buggy = "\n".join([*lines[:at], changed, *lines[at + 1 :]])
                yield Slip(buggy, at + 1, changed, line, frozenset(mistakes.split()))


def _indentation_fits(changed: str, lines: Sequence[str], at: int) -> bool:
    """Return whether `changed` can replace `lines[at]` without causing an indentation error."""
    around = (changed, lines[at], lines[at - 1], "".join(lines[at + 1 : at + 2]))
    new, old, above, below = (len(line) - len(line.lstrip()) for line in around)
    return new == old or below <= new <= above
