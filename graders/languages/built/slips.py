"""Puts one slip of the kind that people make into a working answer of the kit's own."""

import re
from collections.abc import Iterator

from ..language import Slip

# What to find in a line, what to make of it, and the mistakes that the kit may then name.
_RULES = (
    (r"(length :?= |beginWord(?:, |: |\] = ))1\b", r"\g<1>0", "counts-moves-not-words off-by-one"),
    (r"return length \+ 1", "return length", "counts-moves-not-words off-by-one"),
    (r"return length(;?)$", r"return length + 1\1", "counts-one-too-many off-by-one"),
    (r"((?:mutations|turns) :?= )0", r"\g<1>1", "counts-words-not-moves off-by-one"),
    (r"return 0(;?)$", r"return -1\1", "wrong-value-for-no-ladder wrong-constant"),
    (r"return -1(;?)$", r"return 0\1", "wrong-value-for-no-ladder wrong-constant"),
    (r"return false(;?)$", r"return true\1", "wrong-constant"),
    (r"\b(i :?= )0;", r"\g<1>1;", "skips-a-position off-by-one"),
    (r"; (i < [^;]+);", r"; \1 - 1;", "skips-a-position off-by-one"),
    (r"<= 'z'", "< 'z'", "missing-letter off-by-one"),
    (r"= 'a'", "= 'b'", "missing-letter"),
    (r"pqrstu", "prstu", "missing-letter"),
    (r"(\(i|\[i) \+ 1(\)|:\])", r"\1\2", "wrong-slice off-by-one"),
    (r"<= 2\b", "== 2", "exactly-two-letters wrong-comparison"),
    (r"<= 2\b", "< 2", "two-single-moves wrong-comparison"),
    (r"===? 1\b", ">= 1", "too-many-letters wrong-comparison"),
    (r"(\[i\]|\(i\)) !=", r"\1 ==", "inverted-condition wrong-comparison"),
    (r"(\w+)\.equals\((\w+)\)", r"\1 == \2", "is-for-equals"),
    (r"(\.(?:add|push|push_back|Add|Enqueue)\()other\)", r"\1word)", "wrong-variable"),
    (r"(append\(\w+, )other\)", r"\1word)", "wrong-variable"),
    (r"\[other\] = word", "[word] = other", "wrong-variable wrong-order"),
    (r"\bcontinue(;?)$", r"break\1", "stops-too-soon wrong-keyword"),
    (r" && ", " || ", "wrong-operator"),
    (r" % 10", "", "wheel-does-not-wrap"),
)
_COMMENTS = re.compile(r"(?m)^\s*//.*\n| +// .*")


def slips(text: str) -> Iterator[Slip]:
    """Some may change nothing that matters, or not compile, so each has to be tried."""
    lines = _COMMENTS.sub("", text).lstrip("\n").split("\n")
    for at, line in enumerate(lines):
        for pattern, replacement, mistakes in _RULES:
            if (changed := re.sub(pattern, replacement, line, count=1)) != line:
                spoilt = "\n".join([*lines[:at], changed, *lines[at + 1 :]])
                yield Slip(spoilt, at + 1, changed, line, frozenset(mistakes.split()))
